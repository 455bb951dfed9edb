"""The game at large: its leaderboard and its status."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from actions.core import permissions
from actions.game import status as views
from actions.game.status import Leaderboard, Rank, Status
from rules.core.clock import Deadline
from rules.core.game import Game
from rules.core.sentences import Term, amounts
from rules.players import Person
from ui.core import message, paging, text
from ui.core.controls import Answer, Control, Press
from ui.core.message import Message
from ui.core.paging import FIRST, Page
from ui.core.text import Said, label, say
from ui.firm.setup import Unpinned, not_pinned
from ui.season import goal


class Delay(NamedTuple):
    """Why a server's announcements are not going out."""

    why: str
    retry_at: int


@dataclass(frozen=True)
class TurnRanks(Control, verb="ranks"):
    page: Page
    resource: str

    def answer(self, press: Press) -> Answer[Leaderboard]:
        show = partial(leaderboard, page=self.page)
        return Answer(views.leaderboard(self.resource), show, in_place=True)


def rank_line(rank: Rank, own: Rank | None = None) -> str:
    words = "`{place}.` {who}: {total:,}"
    if rank.held:
        words = "`{place}.` {who}: {total:,} ({held:,} held in bids)"
    said = say(words, place=rank.place, who=rank.person, total=rank.total, held=rank.held)
    return text.join(
        " · ", [said, say("idle") if rank.idle else "", say("◀ you") if rank == own else ""]
    )


def leaders(board: Leaderboard, count: int) -> str:
    """The top of the ranking, and what it leaves out."""
    shown = board.leaders(count)
    lines = list(map(rank_line, shown))
    if more := sum(bool(rank.total) for rank in board.ranks) - len(shown):
        lines.append(say("…and {count:,} more: `/leaderboard`", count=more))
    return text.join("\n", [*lines, _idle_note(board, shown)])


def _idle_note(board: Leaderboard, shown: Sequence[Rank]) -> str:
    in_a_race = board.by_score and board.game.settings.has_goal
    return say("Idle {players} cannot win.") if in_a_race and any(one.idle for one in shown) else ""


def ranked_by(board: Leaderboard) -> Said:
    return say("Score") if board.by_score else say("{resource}", resource=Term(board.resource))


def leaderboard(board: Leaderboard, page: Page = FIRST) -> Message:
    shown = paging.page_of(
        board.ranks,
        page,
        lambda to: TurnRanks(to, "" if board.by_score else board.resource),
        size=20,
        key=lambda rank: rank.person.number,
    )
    lines = [rank_line(rank, board.own) for rank in shown.items] or [
        say("Nobody has joined yet. {step}", step=permissions.way_to_join(board.game))
    ]
    if board.own and board.own not in shown.items:
        lines += ["…", rank_line(board.own, board.own)]
    body = text.join(
        "\n", [say("By **{what}**", what=ranked_by(board)), *lines, _idle_note(board, shown.items)]
    )
    fields = _race(board) if board.by_score else {}
    embed = message.embed(say("Leaderboard"), body, message.FIRM, fields, footer=shown.footer)
    return Message(embeds=[embed], buttons=shown.buttons)


def _race(board: Leaderboard) -> dict[Said, str]:
    best = next((rank.total for rank in board.ranks if not rank.idle), 0)
    own = goal.progress(board.own.total, best, board.game, idle=board.own.idle) if board.own else ""
    return {say("Goal"): goal.goal(board.game), say("Your Score"): own}


def _past(shown: Status) -> str:
    def line(past: tuple[Game, Sequence[Person]]) -> str:
        game, winners = past
        said = say("Dynasty {number}, **{name}**.", number=game.dynasty, name=game.name)
        return text.join(" ", [said, goal.won_by(winners, 250) or say("No winner.")])

    return text.fit(shown.past, show=line)


def status(shown: Status, delay: Delay | None, unpinned: Unpinned | None = None) -> Message:
    game = shown.game
    state = say("Running.")
    if game.is_over:
        state = say("🏁 The season is over.")
    elif game.paused_at is not None:
        state = say("⏸️ In Hiatus since {since}.", since=text.stamp(game.paused_at, "f"))
    lead = say(
        "Dynasty {number}, **{name}**, since {since}. {state}",
        number=game.dynasty,
        name=game.name,
        since=text.stamp(game.started_at, "D"),
        state=state,
    )
    payday = say("{moment}", moment=Deadline(shown.payday_at)) if shown.payday_at else ""
    race: dict[Said, str] = {}
    if board := shown.scores:
        race = _race(board) | {say("Leaders"): leaders(board, 3)}
    fields = {
        **race,
        say("{Players}"): say(
            "{active:,} active, {idle:,} idle", active=shown.active, idle=shown.idle
        ),
        say("Market"): text.count(
            "{count:,} Entry open", "{count:,} Entries open", shown.open_entries
        ),
        say("Log"): text.count("{count:,} action", "{count:,} actions", shown.actions),
        say("Opportunity"): _opportunity(shown),
        say("Next payday"): payday,
        say("Past dynasties"): _past(shown),
        say("Announcements"): _backlog(shown, delay),
        say("Board"): not_pinned(unpinned) if unpinned else "",
    }
    commitments = label(
        "Commitment for the next Opportunity: {opportunity}\nCommitment for the next roll: {roll}",
        opportunity=Said(game.next_commitment),
        roll=Said(game.roll_commitment),
    )
    embed = message.embed(
        say("Game status"),
        text.join("\n", [lead, goal.won_by(shown.winners)]),
        message.TROUBLE if delay else message.FIRM,
        fields,
        footer=commitments,
    )
    return Message(say("The game is in <#{channel}>.", channel=game.channel_id), [embed])


def _opportunity(shown: Status) -> str:
    opportunity, running = shown.opportunity, shown.game.paused_at is None
    if not opportunity:
        return say(
            "None open: `/opportunity open`"
            if running and not shown.game.settings.auto_open
            else "None open"
        )
    if shown.game.is_over:
        closing = say("It did not count, and is on hold.")
    elif opportunity.frozen:
        closing = say("It is frozen until it can be closed.")
    elif running and shown.now >= opportunity.closes_at:
        closing = say("Its time is up: `/opportunity close` settles it.")
    else:
        closing = say("Its closing time is {moment}.", moment=Deadline(opportunity.closes_at))
    return say(
        "Opportunity #{number}: {rewards}. The highest Bid is {highest:,}. {closing}",
        number=opportunity.number,
        rewards=amounts(opportunity.rewards),
        highest=opportunity.highest,
        closing=closing,
    )


def _backlog(shown: Status, delay: Delay | None) -> str:
    backlog, lines = shown.backlog, [say("None waiting.")]
    if backlog.since is not None:
        since = text.stamp(backlog.since)
        lines = [say("{count:,} waiting, since {since}.", count=backlog.waiting, since=since)]
    if delay:
        words = "⚠️ {why} No result is dropped; the next try is {retry}."
        lines.append(say(words, why=Said(delay.why), retry=text.stamp(delay.retry_at)))
    if backlog.set_aside:
        words = "{count:,} set aside, and in `/history`. {why}"
        lines.append(say(words, count=backlog.set_aside, why=backlog.why_set_aside))
    return text.join("\n", lines)
