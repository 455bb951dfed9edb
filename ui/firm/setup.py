"""The Firm's receipts."""

from typing import NamedTuple

from actions.core.permissions import way_to_join
from actions.firm import settings
from actions.previews import Preview
from rules.core.game import Game
from rules.season import styles
from ui.core import message, text
from ui.core.controls import Answer, Control, Press
from ui.core.message import Message
from ui.core.text import Said, label, say
from ui.previews import confirm_buttons
from ui.season import goal


class Unpinned(NamedTuple):
    """Why the bot could not pin the board. With no cause, Discord is failing."""

    lacks_permission: bool = False
    full: bool = False
    code: int = 0  # of Discord's refusal


def not_pinned(why: Unpinned) -> Said:
    if why.lacks_permission:
        return say("The board is not pinned, as the bot lacks **Pin Messages** in the channel.")
    if why.full:
        return say(
            "⚠️ The board is not pinned, as the channel's pins are full. Once a message is unpinned "
            "there, {the Firm}'s `/firm setup` tries again."
        )
    if why.code:
        return say(
            "⚠️ The board is not pinned, as Discord refused (code {code}). {The Firm}'s "
            "`/firm setup` tries again.",
            code=why.code,
        )
    return say("⚠️ The board is not pinned yet, as Discord is failing. The bot keeps trying.")


def set_up(
    game: Game,
    lacking: list[str],
    optional: dict[str, str],
    *,
    role_is_silent: bool,
    unpinned: Unpinned | None = None,
) -> Message:
    lines = [
        say(
            "The game is in <#{channel}>, where its board has a **Play** button. {joining} "
            "`/game rules` has the settings.",
            channel=game.channel_id,
            joining=way_to_join(game),
        )
    ]
    if lacking:
        lines.append(
            say(
                "⚠️ The bot lacks **{permissions}** there. Announcements wait until you allow that in "
                "the channel's permissions.",
                permissions=tuple(lacking),
            )
        )
    for permission, loss in optional.items():
        lines.append(
            say("Without **{permission}** there, {loss}.", permission=permission, loss=Said(loss))
        )
    if unpinned and not unpinned.lacks_permission:  # which the lines above have said
        lines.append(not_pinned(unpinned))
    if role_is_silent:
        lines.append(
            say(
                "<@&{role}> is not mentionable, so an alert for {the Firm} will ping nobody. To change "
                "that, turn on **Allow anyone to @mention this role** in the role's settings.",
                role=game.firm_role_id,
            )
        )
    return Message(text.join("\n", lines))


def audit(faults: list[str]) -> Message:
    if not faults:
        said = say(
            "Balances equal the ledger, escrow equals the open bids, and every {Bacterium} is in one place."
        )
        return Message(embeds=[message.embed(say("The books are in order"), said, message.FIRM)])
    said = say(
        "{faults}\n\nIf the game is running, `/firm pause` it. "
        "Tell whoever hosts the bot, who can restore a backup.",
        faults=text.fit(faults, text.PAGE, show=lambda fault: f"- {text.escape(fault)}"),
    )
    return Message(embeds=[message.embed(say("The books are wrong"), said, message.TROUBLE)])


class ChooseStyle(Control, verb="style"):
    style: styles.Style

    def answer(self, press: Press) -> Answer[Preview]:
        return Answer(settings.preview_style(self.style), style)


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
    return Message(said, buttons=confirm_buttons(preview.token))
