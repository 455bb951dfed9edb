"""What the channel is told, and whom it concerns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from actions.channel.contents import LINES_ANNOUNCED, Contents, Subject
from actions.channel.outbox import Claim
from actions.core.permissions import way_to_join
from actions.game.status import EntryView, Gamestate, Leaderboard, OpportunityView
from actions.house.trades import OfferView
from actions.season.victory import Race
from rules import channel as kinds
from rules.core.books import Account, Holder
from rules.core.clock import When
from rules.core.game import Game
from rules.firm.records import DynastyStarted, SetUp
from rules.log import Deed, Record
from rules.players import Notify, Person
from ui import opportunities, records
from ui.core import controls, message, text
from ui.core.message import Button, Message
from ui.core.text import say
from ui.files import exports
from ui.game.status import leaders, rank_line, ranked_by
from ui.house import trades
from ui.market import risks, sales
from ui.season import goal

_MENTIONS_A_MESSAGE = 50  # they fit in 2,000 characters beside the longest of our texts


@dataclass(frozen=True, slots=True)
class Post:
    message: Message | None = None  # for all. Without one, each notice is posted with its mentions
    notices: Mapping[Person, str] = field(default_factory=dict)  # what it means for each
    buttons: Sequence[Button] = ()  # that go with a notice
    comment: Message | None = None  # goes on the Opportunity's post, ahead of the rest
    role_id: int | None = None  # to ping
    for_the_record: bool = False  # whether a notice is posted even for those who want no mention


class Part(NamedTuple):
    """One message of an announcement."""

    message: Message
    is_comment: bool = False
    user_ids: Sequence[int] = ()
    role_id: int | None = None


def parts(post: Post, mentions: list[int]) -> list[Part]:
    """One event is one message, unless its mentions need more."""
    made = [Part(post.comment, is_comment=True)] if post.comment else []
    if not post.message:
        return made + _addressed(post, set(mentions))
    user_ids = {person.number: person.user_id for person in post.notices}
    for start in range(0, max(len(mentions), 1), _MENTIONS_A_MESSAGE):
        numbers = mentions[start : start + _MENTIONS_A_MESSAGE]
        ids = [user_id for number in numbers if (user_id := user_ids.get(number))]
        shown = post.message if start == 0 else Message(say("The above concerns you too."))
        if ids or start == 0:
            content = text.join(" ", [_pings(ids), shown.content])
            made.append(Part(replace(shown, content=content), user_ids=ids, role_id=post.role_id))
    return made


def _addressed(post: Post, mentions: set[int]) -> list[Part]:
    """A line for each notice, after the names of those whom it is for."""
    readers: defaultdict[str, list[str]] = defaultdict(list)
    pinged = {}
    for person, words in post.notices.items():
        if person.number in mentions and person.user_id:
            pinged[_pings([person.user_id])] = person.user_id
            readers[words].append(_pings([person.user_id]))
        elif post.for_the_record and person.notify is Notify.OFF:
            readers[words].append(say("{who}", who=person))

    def lines() -> Iterator[str]:
        for words, names in readers.items():
            for some in text.split(names, text.CONTENT - text.length(words) - 2):
                yield text.join(" ", [*some, words])

    contents = ["\n".join(run) for run in text.split(lines(), text.CONTENT) if run]
    return [
        Part(
            Message(one, buttons=post.buttons),
            user_ids=[pinged[ping] for ping in pinged if ping in one],
        )
        for one in contents
    ]


def _pings(user_ids: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def by_dm(post: Post, person: Person, game: Game) -> Message:
    notice = text.Said(post.notices[person])
    said = say("In <#{channel}>: {notice}", channel=game.channel_id, notice=notice)
    return Message(said, buttons=post.buttons)


def in_plain_words(claim: Claim, part: Part) -> Part:
    """For a message that Discord will not take: nothing in it comes from a user."""
    about = claim.row.announcement.about
    said = say(
        "There is news of {item} that could not be posted as written. `/history` has it.",
        item=_item(about),
    )
    plain = Message(text.join(" ", [_pings(part.user_ids), said]), buttons=part.message.buttons)
    return Part(plain, user_ids=part.user_ids)


def card(subject: Subject) -> Message:
    if isinstance(subject, OfferView):
        return trades.card(subject)
    return sales.card(subject) if isinstance(subject, EntryView) else opportunities.card(subject)


def compose(claim: Claim, contents: Contents) -> Post:
    announcement, game = claim.row.announcement, claim.game
    match announcement, contents.subject:
        case kinds.NewCard(), (EntryView() | OpportunityView() as subject):
            # Always by a mention on the card: a DM to all for every item could get the bot blocked.
            asked = (replace(one, notify=Notify.MENTION) for one in contents.subscribers)
            return Post(card(subject), dict.fromkeys(asked, ""))
        case kinds.NewCard(), OfferView() as offer:
            return Post(card(offer), {} if offer.ending else trades.notices(offer))
        case kinds.Result(), OfferView(ending=Record() as ending) as offer:
            return Post(_report(ending), trades.notices(offer))
        case kinds.Report(), _:
            return Post(_report(contents.records[0]))
        case kinds.Result(), EntryView() as view:
            return Post(sales.result(view), sales.notices(view))
        case kinds.Ready(), EntryView(entry=entry):
            words = "⏰ Entry #{number} may now be resolved: `/market resolve`."
            return Post(Message(say(words, number=entry.number)))
        case kinds.RiskWarning(), _:
            told = {risk.player.person: risks.to_player(risk, game) for risk in contents.risks}
            return Post(notices=told, for_the_record=True)
        case kinds.SeasonEnding(items=[end]), _ if contents.scores:
            return Post(_season_ending(end, contents.scores))
        case kinds.Frozen(), _:
            return Post(Message(_frozen(announcement.about, game)), role_id=game.firm_role_id)
        case kinds.News(), _:
            return Post(Message(text.join("\n", map(records.sentence, contents.records))))
        case kinds.FirmNews(), _:
            record = contents.records[0]
            struck = [record.subject] if record.deed is Deed.STRIKE and record.subject else []
            return Post(_firm_news(game, record), dict.fromkeys(struck, records.sentence(record)))
        case _, OpportunityView() as auction:
            return _of_opportunity(announcement, auction, contents)
    raise LookupError(f"Nothing to say of {announcement}.")


def _of_opportunity(announcement: object, view: OpportunityView, contents: Contents) -> Post:
    button, leader = opportunities.raise_button(view), view.opportunity.purchaser
    match announcement:
        case kinds.Result():
            return Post(opportunities.result(view), opportunities.notices(view))
        case kinds.BiddingClosed():
            return Post(comment=Message(say("Bidding is closed.")))
        case kinds.Ready():
            words = "⏰ Opportunity #{number} may now be closed: `/opportunity close`."
            return Post(Message(opportunities.as_it_stands(words, view)))
        case kinds.Reminder():
            words = (
                "⏰ Opportunity #{number}, for {rewards}, can close {closes}. "
                "{leader} leads with {highest:,}."
                if leader
                else "⏰ Opportunity #{number}, for {rewards}, can close {closes}. No Bid stands."
            )
            return Post(Message(opportunities.as_it_stands(words, view), buttons=button))
        case kinds.Leading() if leader:
            words = (
                "You lead Opportunity #{number}, with **{highest:,}**. If nobody raises, you now pay "
                "{price:,} {Wealth} and get {back:,} back. The closing time is {closes}."
            )
            return Post(notices={leader: opportunities.as_it_stands(words, view)})
        case kinds.Comments(items=changes):
            comments = (
                opportunities.comment(contents.people[one.player], one.bid) for one in changes
            )
            words = (
                "You have been outbid on Opportunity #{number}. The Bid to beat is **{highest:,}**, "
                "and the closing time is {closes}."
            )
            return Post(
                notices=dict.fromkeys(contents.outbid, opportunities.as_it_stands(words, view)),
                buttons=button,
                # A thread's copy of the post has no buttons, so its comments carry one.
                comment=Message(text.join("\n", comments), buttons=button),
            )
    raise LookupError(f"Nothing to say of {announcement}.")


def _season_ending(end: int, scores: Leaderboard) -> Message:
    said = say(
        "The season ends {end}. The active {player} with the highest Score at that moment wins. An "
        "Entry or an Opportunity that ends later does not count.",
        end=When(end),
    )
    last_call = (
        say("Nor does what you have not researched.") if scores.game.settings.research else ""
    )
    embed = message.embed(
        say("⏳ The season ends soon"),
        text.join(" ", [said, last_call]),
        message.OPPORTUNITY,
        {say("Leaders"): leaders(scores, 5)},
    )
    return Message(embeds=[embed], buttons=[controls.play_button()])


def victory(race: Race) -> Post:
    told = say("You have won dynasty {number}!", number=race.game.dynasty)
    firm = race.game.firm_role_id if race.game.is_over else None
    return Post(goal.victory(race), dict.fromkeys(race.winners, told), role_id=firm)


def standings(state: Gamestate, boards: list[Leaderboard], upload_limit: int) -> Post:
    """D8: how a dynasty ended, with its export."""
    # Discord shows 25 fields, and there can be more Resources. The export has them all.
    boards = sorted(boards, key=lambda board: not any(rank.total for rank in board.ranks))[:25]
    game, room = state.game, min(4500 // len(boards) - 60, 300)
    fields = {
        ranked_by(board): text.fit(
            [rank for rank in board.ranks if rank.total], room, show=rank_line
        )
        or say("Nobody has any.")
        for board in boards
    }
    ended = say(
        "**{name}** has ended. `/game export dynasty:{number}` keeps it all.",
        name=game.name,
        number=game.dynasty,
    )
    embed = message.embed(
        say("Final standings of dynasty {number}", number=game.dynasty),
        text.join("\n", [goal.won_by(state.winners), ended]),
        message.FIRM,
        fields,
        footer=text.label("Each list leaves out those who had none."),
    )
    return Post(Message(embeds=[embed], file=exports.gamestate(state, "json", upload_limit).file))


def _item(about: Account) -> text.Said:
    words = {
        Holder.ENTRY: "Entry #{number}",
        Holder.OPPORTUNITY: "Opportunity #{number}",
        Holder.OFFER: "offer #{number}",
    }
    return say(words.get(about.holder, "the game"), number=about.number)


def _frozen(about: Account, game: Game) -> str:
    """T4: the Firm's one alert."""
    what = {
        Holder.ENTRY: "{item} could not be settled, and is frozen. Every bid is safe, and the bot will "
        "try again. `/firm cancel` refunds everyone.",
        Holder.OPPORTUNITY: "{item} could not be settled, and is frozen. Every Bid is safe, and the bot "
        "will try again. `/firm opportunity cancel` refunds everyone.",
        Holder.FIRM: "A payday could not be paid. The bot will try again, and none is lost.",
    }
    return say(
        "⚠️ For <@&{role}>: {what} The host's log has the cause."
        if game.firm_role_id
        else "⚠️ For {the Firm}: {what} The host's log has the cause.",
        role=game.firm_role_id,
        what=say(what[about.holder], item=_item(about)),
    )


def _firm_news(game: Game, record: Record) -> Message:
    """P7: what the Firm did, with its reason and its changes."""
    facts, lines = record.facts, [records.sentence(record)]
    if isinstance(facts, DynastyStarted):
        lines.insert(0, say("**{name}** begins.", name=game.name))
        if unsuspended := [record.people[number] for number in facts.unsuspended]:
            lines.append(say("These suspensions ended: {names}.", names=text.names(unsuspended)))
    begins = isinstance(facts, DynastyStarted) or (isinstance(facts, SetUp) and facts.first)
    if begins and game.ended_at is None:
        lines.append(say("{joining} `/help` says how to play.", joining=way_to_join(game)))
    if (begins or record.deed is Deed.STYLE) and game.ended_at is None and game.settings.has_goal:
        lines.append(say("🏆 {goal}", goal=text.Said(goal.goal(game))))
    title = say("{The Firm} · action #{number}", number=record.number)
    most = 0 if record.deed is Deed.GRANT else LINES_ANNOUNCED  # a grant's sentence has said it all
    return Message(embeds=[records.embed(record, title, text.join("\n", lines), most)])


def _report(record: Record) -> Message:
    title = say("Action #{number}", number=record.number)
    return Message(embeds=[records.embed(record, title, most=LINES_ANNOUNCED)])
