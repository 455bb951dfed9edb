"""The Firm's previews and receipts."""

from actions.confirming import Rehearsal, Succession
from rules.log import Deed, Record
from ui import buttons, message, records, text
from ui.message import File, Message

_LINES_PREVIEWED = 20


def done(record: Record) -> Message:
    """The answer to any command of the Firm's, and to any Confirm."""
    if record.deed is Deed.FORGET:
        return Message("You are forgotten: this server's game no longer holds your id or name.")
    if record.deed is Deed.DISCARD:
        return Message(f"You discarded {text.bacterium(record.changes.moves[0].bacterium)}.")
    embed = message.embed(f"Done: action #{record.number}", records.sentence(record), message.FIRM)
    return Message(embeds=[embed])


def set_up(record: Record, lacking: list[str], optional: dict[str, str]) -> Message:
    channel = f"<#{record.detail['channel']}>"
    lines = [
        f"The game is in {channel}. Players start with `/join`; `/game rules` has the settings."
    ]
    if lacking:
        lines.append(
            f"⚠️ The bot lacks **{', '.join(lacking)}** there. Announcements wait until you allow "
            "that in the channel's permissions."
        )
    lines += [f"Without **{label}** there, {loss}." for label, loss in optional.items()]
    return Message("\n".join(lines))


def ask(rehearsal: Rehearsal) -> Message:
    """The preview of an undo or an import. What does not fit is in the attached file."""
    record, after = rehearsal.record, rehearsal.after
    enrolled = [record.people[number] for number in record.detail.get("enrolled", ())]
    heading = f"This undoes action #{record.undoes}:"
    if staying := record.detail.get("staying"):
        heading = f"The {text.count(staying, 'member')} whom it enrolled will stay, with nothing. {heading}"
    if record.deed is Deed.IMPORT:
        heading = f"This roster makes {text.count(len(record.changes), 'change')}:"
    rest = "…and more: the attached file has every change."
    body = records.with_changes(
        heading, records.change_lines(record, after=after), _LINES_PREVIEWED, text.PAGE, rest
    )
    names = text.fit([text.name(person) for person in enrolled], joint=", ")
    embed = message.embed("Nothing happens until you confirm", body, message.FIRM, Enrols=names)
    file = None
    if body.endswith(rest) or names.endswith("more"):
        lines = [f"{person} is enrolled" for person in enrolled]
        lines += records.change_lines(record, records.PLAIN, after)
        file = File("changes.txt", "\n".join([*lines, ""]).encode())
    return Message(embeds=[embed], buttons=buttons.confirm(rehearsal.token), file=file)


def ask_new_dynasty(plan: Succession) -> Message:
    ending = text.count(plan.open_entries, "Entry", "Entries")
    ending += " and an Opportunity" * plan.open_opportunity
    return Message(
        f"End dynasty {plan.game.dynasty}, **{text.escape(plan.game.name)}**, and start "
        f"**{text.escape(plan.name)}**? This cannot be undone.\n"
        f"- Open now: {ending}. What is due settles; the rest is cancelled and refunded.\n"
        "- The final standings and export are posted, and the old dynasty stays readable.\n"
        "- The settings carry over. Everyone joins again, from scratch.",
        buttons=buttons.confirm(plan.token),
    )


def audit(faults: list[str]) -> Message:
    if not faults:
        said = (
            "Balances equal the ledger, escrow equals the open bids, "
            "and every Bacterium is in one place."
        )
        return Message(embeds=[message.embed("The books are in order", said, message.FIRM)])
    said = text.fit([f"- {text.escape(fault)}" for fault in faults], text.PAGE)
    said += "\n\n`/firm pause` the game and tell whoever hosts the bot, who can restore a backup."
    return Message(embeds=[message.embed("The books are wrong", said, message.TROUBLE)])
