"""What is shown before a step that asks for Confirm."""

from dataclasses import dataclass

from discord import ButtonStyle

from actions import confirming
from actions.confirming import DynastyPreview, Preview
from actions.play import screens
from rules.firm.records import Imported, Undone
from rules.log import Record
from rules.season import styles
from ui import records
from ui.core import message, text
from ui.core.controls import Answer, Control, Press
from ui.core.message import Button, File, Message
from ui.core.text import Style, label, say
from ui.firm import setup
from ui.market import risks
from ui.season import goal

_LINES_PREVIEWED = 20


@dataclass(frozen=True)
class Confirm(Control, verb="confirm"):
    token: str

    def answer(self, press: Press) -> Answer[Record]:
        return Answer(confirming.confirm(self.token), setup.done, in_place=True)


@dataclass(frozen=True)
class Cancel(Control, verb="cancel"):
    token: str

    def answer(self, press: Press) -> Answer[bool]:
        return Answer(screens.cancel_preview(self.token), _cancelled, in_place=True)


def _cancelled(in_time: bool) -> Message:
    return Message(
        say(
            "Cancelled. Nothing was changed."
            if in_time
            else "That preview had been used or had lapsed. `/history` shows what was done."
        )
    )


@dataclass(frozen=True)
class ChooseStyle(Control, verb="style"):
    style: styles.Style

    def answer(self, press: Press) -> Answer[Preview]:
        return Answer(confirming.style(self.style), style)


def with_styles(said: Message) -> Message:
    """G6: `/firm setup` offers the three."""
    lines = [
        said.content,
        say("Choose a style, now or later with `/firm style`:"),
        *(f"- {goal.style_line(one)}" for one in styles.Style),
    ]
    names = {
        styles.Style.CLASSIC: label("Classic"),
        styles.Style.SEASON: label("Season"),
        styles.Style.NOMIC: label("Nomic"),
    }
    return Message(
        text.join("\n", lines),
        buttons=[ChooseStyle(one).button(name) for one, name in names.items()],
    )


def style(preview: Preview) -> Message:
    chosen = styles.StyleChosen.of(preview.record)
    sets = (
        say("This sets {values}.", values=chosen.values)
        if chosen.changed
        else say("These settings are in use already.")
    )
    days = chosen.changed.get("goal_days")
    start = say("The days to the goal count from when you confirm.") if days else ""
    said = text.join(
        "\n", [goal.style_line(styles.Style(chosen.style)), sets, start, *map(say, preview.notes)]
    )
    return Message(said, buttons=_confirm(preview.token))


def _confirm(token: str) -> list[Button]:
    return [
        Confirm(token).button(label("Confirm"), ButtonStyle.danger),
        Cancel(token).button(label("Cancel")),
    ]


def changes(preview: Preview) -> Message:
    """Of an undo or an import. What does not fit is in the attached file."""
    record, facts = preview.record, preview.record.facts
    enrolled = [record.people[number] for number in facts.people]
    heading = say("This undoes action #{number}:", number=record.undoes)
    if isinstance(facts, Imported):
        heading = text.count(
            "This roster makes {count:,} change:",
            "This roster makes {count:,} changes:",
            len(record.changes),
        )
    elif isinstance(facts, Undone) and facts.staying:
        heading = say(
            "This undoes action #{number}, but those whom it enrolled ({count:,}) stay, with nothing:",
            number=record.undoes,
            count=facts.staying,
        )
    rest = say("the attached file")
    lines = text.fit(
        records.lines_of(record),
        2600,
        show=lambda line: f"- {records.change_line(record, line, preview.after)}",
        most=_LINES_PREVIEWED,
        rest=rest,
    )
    fields = {
        say("Enrols"): text.names(enrolled, rest=rest),
        say("Please check"): text.fit(preview.notes, show=say, rest=rest),
        say("Put at risk"): text.fit(preview.risks, show=risks.of_player, rest=rest),
    }
    title, body = say("Nothing happens until you confirm"), text.join("\n", [heading, lines])
    file = None
    if any(part.left_out for part in (lines, *fields.values())):
        with text.speaking(style=Style.FILE):
            whole = [
                *map(say, preview.notes),
                *map(risks.of_player, preview.risks),
                *(say("{who} is enrolled", who=person) for person in enrolled),
                *records.change_lines(record, preview.after),
            ]
        file = File("changes.txt", "\n".join([*whole, ""]).encode())
    embed = message.embed(title, body, message.FIRM, fields)
    return Message(embeds=[embed], buttons=_confirm(preview.token), file=file)


def new_dynasty(preview: DynastyPreview) -> Message:
    game = preview.game
    lines = [
        say(
            "End dynasty {number}, **{old}**, and start **{new}**? This cannot be undone.",
            number=game.dynasty,
            old=game.name,
            new=preview.name,
        ),
        say(
            "Open now: {entries} and an Opportunity."
            if preview.open_opportunity
            else "Open now: {entries}.",
            entries=text.count("{count:,} Entry", "{count:,} Entries", preview.open_entries),
        ),
    ]
    if preview.overdue:
        words = "⚠️ What is past its deadline ({count:,}) is **settled** first, with its draw."
        lines.append(say(words, count=preview.overdue))
    lines += [
        say("What is still open is cancelled and refunded."),
        say("The final standings and export are posted, and the old dynasty stays readable."),
        say(
            "The settings carry over. Everyone joins again, from scratch."
            if game.settings.joining
            else "⚠️ The settings carry over, and `joining` is off: **nobody can `/join`** until you turn "
            "it on. An import still enrols."
        ),
    ]
    if game.paused_at is not None:
        lines.append(say("⚠️ The Hiatus ends: the new dynasty is running from the start."))
    if preview.winner and preview.won_by:
        words = "⚠️ {who} is named the winner, in place of {names}."
        lines.append(say(words, who=preview.winner, names=text.names(preview.won_by, 300)))
    elif preview.winner:
        lines.append(say("{who} is named the winner.", who=preview.winner))
    if game.settings.goal_days:
        lines.append(say("The days to the next goal count from when you confirm."))
    if preview.numbered_rules:
        lines.append(
            say(
                "⚠️ These house rules name {a Bacterium} by its number, and numbers start again: {names}.",
                names=tuple(preview.numbered_rules[:10]),
            )
        )
    if preview.suspended:
        lines.append(
            say("⚠️ These suspensions end: {names}.", names=text.names(preview.suspended, 600))
        )
    return Message(text.join("\n- ", lines), buttons=_confirm(preview.token))


def discard(preview: Preview) -> Message:
    bacterium, dish, _ = preview.record.changes.moves[0]
    words = "Discard {bacterium} from {dish} {label}? It leaves the game for good."
    return Message(
        say(words, bacterium=bacterium, label=dish.dish), buttons=_confirm(preview.token)
    )


def forget_me(token: str) -> Message:
    said = say(
        "**Erase yourself from this server's game?** This cannot be undone.\n"
        "- You go idle, and your Discord id and name are erased, from past dynasties too.\n"
        "- What you hold or are selling stays with an anonymous former {player}. If you join again in "
        "this dynasty you start with nothing, and a suspension or a wait still holds.\n"
        "- Messages already posted on Discord, your name where someone typed it as plain text, and "
        "other servers' games are not touched."
    )
    return Message(said, buttons=_confirm(token))
