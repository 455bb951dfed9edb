"""The game at large: its history, leaderboard and status."""

from typing import NamedTuple

from actions.views import LINES_A_RECORD, HistoryPage, Leaderboard, Rank, Status
from rules.log import Record
from ui import buttons, message, records, text
from ui.message import Message

_LINES_FOR_ALL = 6  # of one record, when the history is nobody's in particular


class Delay(NamedTuple):
    """Why a server's announcements are not going out."""

    why: str
    retry_at: int


def history(page: HistoryPage) -> Message:
    narrowed = page.person or page.entry

    def block(record: Record) -> str:
        heading = f"`#{record.number}` {text.stamp(record.at, 'f')}\n{records.sentence(record)}"
        where = "`/game export log`" if page.person else "`/history player`"
        most = LINES_A_RECORD if narrowed else _LINES_FOR_ALL
        return records.with_changes(
            heading, records.change_lines(record), most, 3500, f"…and more: see {where}"
        )

    blocks = text.split(map(block, page.records), 3800)[0]
    more = page.more or len(blocks) < len(page.records)
    shown = sorted(
        zip((record.number for record in page.records), blocks, strict=False), reverse=True
    )

    about = [text.name(page.person)] if page.person else []
    about += [f"Entry #{page.entry}"] if page.entry else []
    lead = [f"For {' and '.join(about)}, newest first."] if about else []
    body = [words for _, words in shown] or ["Nothing has happened yet."]
    embed = message.embed("History", "\n\n".join(lead + body), message.FIRM)
    if not shown:
        return Message(embeds=[embed])
    filters = (page.person.user_id if page.person else None, page.entry)
    return Message(
        embeds=[embed],
        buttons=buttons.turn(
            buttons.make_id("history", "newer", shown[0][0], *filters),
            buttons.make_id("history", "older", shown[-1][0], *filters),
            back=page.turned if page.older else more,
            on=more if page.older else True,
        ),
    )


def rank_line(rank: Rank) -> str:
    held = f" ({rank.held:,} held in bids)" if rank.held else ""
    return f"`{rank.place}.` {text.name(rank.person)}: {rank.total:,}{held}" + " · idle" * rank.idle


def leaderboard(board: Leaderboard, page: int = 0) -> Message:
    lines = [*map(rank_line, board.ranks)] or ["Nobody has joined yet. `/join` to be the first."]
    paged = buttons.page_of(
        lines, page, lambda to: buttons.make_id("ranks", to, board.resource), 20
    )
    body = "\n".join([f"By **{text.escape(board.resource)}**", *paged.lines])
    embed = message.embed("Leaderboard", body, message.FIRM).set_footer(text=paged.footer)
    return Message(embeds=[embed], buttons=paged.buttons)


def status(shown: Status, delay: Delay | None) -> Message:
    game, opportunity, backlog = shown.game, shown.opportunity, shown.backlog
    state = (
        "Running"
        if game.paused_at is None
        else f"⏸️ In Hiatus since {text.stamp(game.paused_at, 'f')}: the times below will move later"
    )
    auction = "None open: `/opportunity open`"
    if opportunity:
        auction = (
            f"#{opportunity.number}: {text.amounts(opportunity.rewards)}. The highest Bid is "
            f"{opportunity.highest:,}, and it can close {text.stamp(opportunity.closes_at)}."
        )
    waiting = ["None waiting."]
    if backlog.since is not None:
        waiting = [f"{backlog.waiting:,} waiting, since {text.stamp(backlog.since)}."]
    if delay:
        waiting.append(
            f"⚠️ {delay.why} Nothing is dropped; the next try is {text.stamp(delay.retry_at)}."
        )
    if backlog.set_aside:
        waiting.append(
            f"{backlog.set_aside:,} set aside, and in `/history`. {backlog.why_set_aside}"
        )
    embed = message.embed(
        "Game status",
        f"Dynasty {game.dynasty}, **{text.escape(game.name)}**, "
        f"since {text.stamp(game.started_at, 'D')}. {state}.",
        message.TROUBLE if delay else message.FIRM,
        Players=f"{shown.active:,} active, {shown.idle:,} idle",
        Market=f"{text.count(shown.open_entries, 'Entry', 'Entries')} open",
        Log=text.count(shown.actions, "action"),
        Opportunity=auction,
        Next_payday=text.stamp(shown.payday_at) if shown.payday_at else "",
        Announcements="\n".join(waiting),
        Commitment_for_the_next_Opportunity=f"`{game.next_commitment}`",
    )
    return Message(f"The game is in <#{game.channel_id}>.", [embed])
