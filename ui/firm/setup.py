"""The Firm's receipts."""

from typing import NamedTuple

from actions.core.permissions import way_to_join
from rules.core.game import Game
from rules.log import Deed, Record
from ui import records
from ui.core import message, text
from ui.core.message import Message
from ui.core.text import Said, say


def done(record: Record) -> Message:
    """The answer to any action that needs no words of its own: its sentence, and what it changed."""
    if record.deed is Deed.FORGET:
        return Message(
            say("You are forgotten: this server's game no longer holds your id or name.")
        )
    if record.deed is Deed.DISCARD:
        return Message(
            say("You discarded {bacterium}.", bacterium=record.changes.moves[0].bacterium)
        )
    title = say("Done: action #{number}", number=record.number)
    return Message(embeds=[records.embed(record, title)])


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
