"""Puts the log's records into words, for Discord or for a plain file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules import clock
from rules.books import Account, Bacterium, DishChange, Holder, Memo, Move, Payment
from rules.log import Deed, Record
from rules.players import Person, Player
from ui import text


@dataclass(frozen=True)
class Voice:
    typed: Callable[[str], str]
    reason: Callable[[str], str]
    person: Callable[[Person], str]
    bacterium: Callable[[Bacterium], str]
    when: Callable[[int], str]


DISCORD = Voice(text.escape, text.reason, text.name, text.bacterium, text.when)
PLAIN = Voice(
    typed=str,
    reason=str,
    person=str,
    bacterium=lambda specimen: f"{specimen.name} (#{specimen.number})",
    when=lambda at: text.moment(at).isoformat(timespec="seconds"),
)

_WORDS = {
    Deed.JOIN: "{actor} joined the game.",
    Deed.IDLE: "{actor} went idle.",
    Deed.UNIDLE: "{actor} is back from idling.",
    Deed.DISCARD: "{actor} discarded a Bacterium.",
    Deed.FORGET: "{actor} asked to be forgotten.",
    Deed.LIST: "{actor} listed {item} at {price:,} Agar.",
    Deed.BID: "{actor} bid on {item}.",
    Deed.RECALL: "{subject} recalled their bid on {item}.",
    Deed.RESOLVE: "{item} was resolved{by}: {outcome}.",
    Deed.OPEN: "{actor} opened {item}, for {prizes}.",
    Deed.RAISE: "{subject} changed their Bid on {item} to {bid:,}.",
    Deed.CLOSE: "{item} was closed{by}: {outcome}.",
    Deed.PAYDAY: (
        "Payday: {agar:,} Agar, {wealth:,} Wealth and, where there is room, {grown} "
        "for every active player."
    ),
    Deed.GRACE: "The bot was down at the deadline of {item}, which moves to {deadline}.",
    Deed.FREEZE: "{item} could not be settled, and was frozen.",
    Deed.SETUP: "{actor} set up the game and its channel. The Firm is {firm}.",
    Deed.SET: "{actor} set {change}.",
    Deed.GRANT: "{actor} {granted}.",
    Deed.ADD_BACTERIUM: "{actor} gave a Bacterium to {whom}.",
    Deed.REMOVE_BACTERIUM: "{actor} took a Bacterium from {subject}.",
    Deed.ADD_DISH: "{actor} gave a dish to {whom}.",
    Deed.REMOVE_DISH: "{actor} took a dish from {subject}.",
    Deed.IMPORT: "{actor} imported a roster: {whom} changed, {newcomers} enrolled.",
    Deed.UNDO: "{actor} undid action #{undoes}.",
    Deed.FIRM_IDLE: "{actor} idled {subject}.",
    Deed.SUSPEND: "{actor} suspended {subject}.",
    Deed.FIRM_UNIDLE: "{actor} unidled {subject}.",
    Deed.CANCEL: "{actor} cancelled {item}.",
    Deed.EXTEND: "{actor} moved the End Date of {item} to {deadline}.",
    Deed.CLOSE_EARLY: "{actor} closed {item} early: {outcome}.",
    Deed.PAUSE: "{actor} paused the game. It is in Hiatus, and every deadline waits.",
    Deed.RESUME: "{actor} resumed the game. Every deadline is {later} later.",
    Deed.END_DYNASTY: "{actor} ended the dynasty.",
    Deed.START_DYNASTY: "{actor} started dynasty {dynasty}. Everyone may `/join` again.",
}
_UNSOLD = {"returned": "unsold, and returned", "destroyed": "unsold, and removed from the game"}
_MEMOS = {
    Memo.START: "on joining",
    Memo.FEE: "Listing Fee",
    Memo.BID: "held for the bid",
    Memo.REFUND: "refund",
    Memo.PRICE: "the Price",
    Memo.FORFEIT: "forfeited",
    Memo.REWARD: "Reward",
    Memo.PAYDAY: "payday",
    Memo.FIRM: "by the Firm",
}


def sentence(record: Record, voice: Voice = DISCORD) -> str:
    detail = record.detail
    actor = voice.person(record.actor) if record.actor else "The bot"
    subject = voice.person(record.subject) if record.subject else ""
    figures = {
        **detail,
        "actor": actor,
        "subject": subject,
        "by": f" by {actor}" if record.actor else "",
        "whom": subject or text.count(detail.get("players", 0), "player"),
        "item": f"Entry #{record.entry}" if record.entry else f"Opportunity #{record.opportunity}",
        "undoes": record.undoes,
    }
    match record.deed:
        case Deed.RESOLVE:
            figures["outcome"] = _UNSOLD.get(detail["status"], f"sold to {subject}")
        case Deed.CLOSE | Deed.CLOSE_EARLY:
            figures["outcome"] = f"{subject} is the Purchaser" if subject else "nobody bid"
        case Deed.OPEN:
            prizes = (
                f"{amount:,} {voice.typed(name)}" for name, amount in detail["rewards"].items()
            )
            figures["prizes"] = " and ".join(prizes)
        case Deed.PAYDAY:
            figures["grown"] = text.count(detail["bacteria"], "Bacterium", "Bacteria")
        case Deed.GRACE | Deed.EXTEND:
            figures["deadline"] = voice.when(detail["until"])
        case Deed.SETUP:
            role = f" or <@&{detail['role']}>" if detail["role"] else ""
            figures["firm"] = f"whoever has Manage Server{role}"
        case Deed.SET:
            old, new = (voice.typed(text.setting(detail[key])) for key in ("old", "new"))
            figures["change"] = f"`{detail['name']}` to {new} (it was {old})"
        case Deed.GRANT:
            amount = f"{abs(detail['amount']):,} {voice.typed(detail['resource'])}"
            whom = subject or f"every active player ({detail['players']:,})"
            gave = detail["amount"] > 0
            figures["granted"] = (
                f"gave {amount} to {whom}" if gave else f"took {amount} from {whom}"
            )
        case Deed.IMPORT:
            figures["newcomers"] = len(detail["enrolled"])
        case Deed.RESUME:
            hours, minutes = divmod(round(detail["later_ms"] / clock.MINUTE), 60)
            figures["later"] = f"{hours:,} h {minutes} min"
    words = _WORDS[record.deed]
    if record.deed in (Deed.RECALL, Deed.RAISE) and record.actor != record.subject:
        words = "The bid of {subject} on {item} was returned, as {actor} idled them."
    said = words.format_map(figures)
    return f"{said} Reason: {voice.reason(record.reason)}" if record.reason else said


def change_lines(
    record: Record, voice: Voice = DISCORD, after: Mapping[int, Player] | None = None
) -> list[str]:
    """A line for each thing that moved. A preview knows the players `after`, and gives their balances."""

    def place(account: Account) -> str:
        if account.holder is Holder.PLAYER:
            return f"dish {account.dish} of {voice.person(record.people[account.number])}"
        return f"Entry #{account.number}" if account.number else "out of the game"

    def payment(line: Payment) -> str:
        amount = f"{line.amount:,} {voice.typed(line.resource)}"
        for sign, account in (("−", line.source), ("+", line.target)):
            if account.holder is Holder.PLAYER:
                who = voice.person(record.people[account.number])
                if after:
                    return f"{who} {sign}{amount}, to {after[account.number].has(line.resource):,}"
                return f"{who} {sign}{amount} ({_MEMOS[line.memo]})"
        return f"{amount} left the game ({_MEMOS[line.memo]})"

    def move(line: Move) -> str:
        source = place(line.source) if line.source.number else "the Firm"
        return f"{voice.bacterium(line.bacterium)}: {source} → {place(line.target)}"

    def dish(line: DishChange) -> str:
        verb = "gained" if line.added else "lost"
        return f"{voice.person(record.people[line.player])} {verb} dish {line.label}"

    changes = record.changes
    return [*map(payment, changes.payments), *map(move, changes.moves), *map(dish, changes.dishes)]


def with_changes(heading: str, changes: list[str], most: int, limit: int, rest: str) -> str:
    """The heading and the first changes, then `rest` if there are more."""
    lines = [f"- {line}" for line in changes]
    shown = text.split(lines, limit - text.length(heading + rest), most)[0]
    return "\n".join([heading, *shown, *([f"- {rest}"] if len(shown) < len(lines) else [])])
