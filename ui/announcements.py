"""What the channel is told, and whom it concerns."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from actions.announcements import LINES_ANNOUNCED, Claim, Contents, Subject, Topic
from actions.views import EntryView, Gamestate, Leaderboard, OpportunityView
from rules.books import Account, Holder
from rules.log import Deed, Record
from rules.players import Person
from ui import buttons, market, message, opportunities, records, text
from ui.files import exports
from ui.game import rank_line
from ui.message import Message

_MENTIONS_A_MESSAGE = 60  # they fit in 2,000 characters beside the longest of our texts


@dataclass(frozen=True, slots=True)
class Post:
    message: Message
    notices: dict[Person, Message] = field(default_factory=dict)  # as each would get it by DM
    only_for_mentions: bool = False  # whether `message` is pointless with nobody to mention
    comment: Message | None = None  # goes on the Opportunity's post, ahead of `message`
    role_id: int | None = None  # to ping


class Part(NamedTuple):
    """One message of an announcement."""

    message: Message
    is_comment: bool = False
    user_ids: Sequence[int] = ()
    role_id: int | None = None


def parts(post: Post, mentions: list[int]) -> list[Part]:
    """One event is one message, unless its mentions need more."""
    user_ids = {person.number: person.user_id for person in post.notices}
    made = [Part(post.comment, is_comment=True)] if post.comment else []
    for start in range(0, max(len(mentions), 1), _MENTIONS_A_MESSAGE):
        numbers = mentions[start : start + _MENTIONS_A_MESSAGE]
        ids = [user_id for number in numbers if (user_id := user_ids.get(number))]
        shown = post.message if start == 0 else Message("The above concerns you too.")
        if ids or (start == 0 and not post.only_for_mentions):
            pings = " ".join(f"<@{user_id}>" for user_id in ids)
            content = f"{pings} {shown.content}".strip()
            made.append(Part(replace(shown, content=content), user_ids=ids, role_id=post.role_id))
    return made


def in_plain_words(claim: Claim, part: Part) -> Part:
    """For a message that Discord will not take: nothing in it comes from a user."""
    about = claim.row.about
    where = {Holder.ENTRY: "`/market view`", Holder.OPPORTUNITY: "`/opportunity view`"}
    said = (
        f"There is news of {_item(about)} that could not be posted as written. "
        f"{where.get(about.holder, '`/game status`')} and `/history` have it."
    )
    pings = " ".join(f"<@{user_id}>" for user_id in part.user_ids)
    plain = Message(f"{pings} {said}".strip(), buttons=part.message.buttons)
    return Part(plain, user_ids=part.user_ids)


def card(subject: Subject) -> Message:
    return market.card(subject) if isinstance(subject, EntryView) else opportunities.card(subject)


def compose(claim: Claim, contents: Contents) -> Post:
    row, subject = claim.row, contents.subject
    match row.topic, subject:
        case Topic.CARD, EntryView() | OpportunityView():
            return Post(card(subject))
        case Topic.RESULT, EntryView():
            return Post(market.result(subject), _by_dm(claim, market.notices(subject)))
        case Topic.RESULT, OpportunityView():
            return Post(
                opportunities.result(subject), _by_dm(claim, opportunities.notices(subject))
            )
        case Topic.COMMENTS, OpportunityView():
            return _comments(claim, subject, contents.people)
        case Topic.BIDDING_CLOSED, _:
            return Post(
                Message(), only_for_mentions=True, comment=Message(opportunities.BIDDING_CLOSED)
            )
        case Topic.REMINDER, OpportunityView():
            return _reminder(subject, closes_at=row.items[0])
        case Topic.WARNING, EntryView():
            return _warning(claim, subject, contents.people)
        case Topic.READY, _:
            verb, command = ("resolved", "/market resolve")
            if row.about.holder is Holder.OPPORTUNITY:
                verb, command = ("closed", "/opportunity close")
            return Post(Message(f"⏰ {_item(row.about)} may now be {verb}: `{command}`."))
        case Topic.FROZEN, _:
            return _frozen(claim)
        case Topic.NEWS, _:
            return Post(Message("\n".join(map(records.sentence, contents.records))))
        case Topic.FIRM, _:
            return Post(_decree(claim, contents.records[0]))
    raise LookupError(f"Nothing to say of {row.topic} and {row.about}.")


def standings(state: Gamestate, boards: list[Leaderboard], upload_limit: int) -> Post:
    """D8."""
    game = state.game
    embed = message.embed(
        f"Final standings of dynasty {game.dynasty}",
        f"**{text.escape(game.name)}** has ended. `/game export dynasty:{game.dynasty}` keeps it all.",
        message.FIRM,
    )
    for board in boards:
        lines = [rank_line(rank) for rank in board.ranks if rank.total]
        top = text.fit(lines, min(5000 // len(boards) - 50, 300))
        embed.add_field(
            name=text.escape(board.resource), value=top or "Nobody has any.", inline=False
        )
    return Post(Message(embeds=[embed], file=exports.gamestate(state, "json", upload_limit).file))


def _item(about: Account) -> str:
    return f"{about.holder.title()} #{about.number}" if about.number else "the game"


def _by_dm(
    claim: Claim, said: dict[Person, str], *with_buttons: message.Button
) -> dict[Person, Message]:
    where = f"In <#{claim.game.channel_id}>:"
    return {
        person: Message(f"{where} {words}", buttons=with_buttons) for person, words in said.items()
    }


def _comments(claim: Claim, view: OpportunityView, people: dict[int, Person]) -> Post:
    opportunity, items = view.opportunity, claim.row.items
    comments = "\n".join(opportunities.comment(people[player], bid) for player, bid, _ in items)
    # By now some may lead again, or it may all be over.
    outbid = [people[number] for _, _, number in items if number and opportunity.is_open]
    said = (
        f"You have been outbid on Opportunity #{opportunity.number}. The Bid to beat is "
        f"**{opportunity.highest:,}**, and it closes {text.stamp(opportunity.closes_at)}."
    )
    button = buttons.raise_bid(opportunity, view.game.server_id)
    told = {person: said for person in outbid if person != opportunity.purchaser}
    return Post(
        Message(said, buttons=button),
        _by_dm(claim, told, *button),
        only_for_mentions=True,
        comment=Message(comments),
    )


def _reminder(view: OpportunityView, closes_at: int) -> Post:
    opportunity = view.opportunity
    lead = "Nobody has bid."
    if opportunity.purchaser:
        lead = f"{text.name(opportunity.purchaser)} leads with {opportunity.highest:,}."
    said = (
        f"⏰ Opportunity #{opportunity.number}, for {text.amounts(opportunity.rewards)}, "
        f"can close {text.when(closes_at)}. {lead}"
    )
    return Post(Message(said, buttons=buttons.raise_bid(opportunity, view.game.server_id)))


def _warning(claim: Claim, view: EntryView, people: dict[int, Person]) -> Post:
    entry = view.entry
    stake = "refunded" if entry.full_dish_refund else "not refunded"
    risks = (
        f"As the Seller, you would see {text.bacterium(entry.bacterium)} destroyed. ",
        f"As a Bidder, you would be dropped from the draw, and {stake}. ",
    )

    def said(as_seller: bool, as_bidder: bool) -> str:
        return (
            f"⚠️ Entry #{entry.number} ends {text.stamp(entry.ends_at)}, and you have no dish with room. "
            f"{risks[0] * as_seller}{risks[1] * as_bidder}{market.MAKE_ROOM}"
        )

    items = claim.row.items if entry.is_open else []
    to_all = said(any(item[1] for item in items), any(item[2] for item in items))
    told = {people[number]: said(as_seller, as_bidder) for number, as_seller, as_bidder in items}
    return Post(Message(to_all), _by_dm(claim, told), only_for_mentions=True)


def _frozen(claim: Claim) -> Post:
    """T4."""
    about, role_id = claim.row.about, claim.game.firm_role_id
    said = "A payday could not be paid. The bot will try again, and none is lost."
    if about.number:
        command = "/firm cancel" if about.holder is Holder.ENTRY else "/firm opportunity cancel"
        said = (
            f"{_item(about)} could not be settled, and is frozen. Every bid is safe, and the bot "
            f"will try again. `{command}` refunds everyone."
        )
    firm = f"<@&{role_id}>" if role_id else "the Firm"
    return Post(Message(f"⚠️ For {firm}: {said} The host's log has the cause."), role_id=role_id)


def _decree(claim: Claim, record: Record) -> Message:
    """P7."""
    said = records.sentence(record)
    if record.deed is Deed.START_DYNASTY:
        said = f"**{text.escape(claim.game.name)}** begins. {said}"
    if record.detail.get("first"):
        said += "\n`/join` to play, and `/help` to learn how."
    if record.deed is not Deed.GRANT:  # whose sentence has said it all
        rest = "…and more: see `/history`"
        said = records.with_changes(said, records.change_lines(record), LINES_ANNOUNCED, 4000, rest)
    return Message(
        embeds=[message.embed(f"The Firm · action #{record.number}", said, message.FIRM)]
    )
