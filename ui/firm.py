"""The Firm's receipts."""

from actions.permissions import way_to_join
from rules.game import Game
from rules.log import Deed, Record
from ui import message, records, text
from ui.message import Message
from ui.text import Said, say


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


def set_up(
    game: Game, lacking: list[str], optional: dict[str, str], *, role_is_silent: bool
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
