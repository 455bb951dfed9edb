"""The ways in which a request to Discord fails, and what each means for us."""

import aiohttp
import discord

# RateLimited is no HTTPException, and discord.py lets the network's own errors through.
NETWORK = (aiohttp.ClientError, OSError)
FAILED = (discord.HTTPException, discord.RateLimited, *NETWORK)

UNKNOWN_MESSAGE = 10008
MESSAGE_LOST = (UNKNOWN_MESSAGE, 50005)  # deleted, or another bot's since the game was moved
NO_ACCESS = (10004, 50001)  # to the server, or perhaps only to the channel
PINS_FULL = 30003
ALREADY_ACKNOWLEDGED = 40060
THREAD_EXISTS = 160004
THREAD_SHUT = (50083, 160005)  # archived, locked
_UNSENDABLE = {
    40005,  # too large
    50006,  # empty
    50035,  # past a limit
    160002,  # a reply, without Read Message History
    200000,  # AutoMod
    200001,
    240000,  # a harmful link
    400001,  # a file, where uploads are limited
}


class LacksPermission(Exception):
    """Known without asking: Discord would drop part of the message, and say nothing."""


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_unsendable(error: BaseException) -> bool:
    """The message is at fault, so trying it again would not help."""
    return isinstance(error, discord.HTTPException) and (
        error.code in _UNSENDABLE or error.status == 413
    )


def is_channel_closed(error: BaseException) -> bool:
    """The channel is at fault, until a person mends it."""
    if isinstance(error, discord.HTTPException):
        return not is_unsendable(error) and error.status in (400, 401, 403, 404)
    return isinstance(error, LacksPermission)


def explain(error: BaseException) -> str:
    """For the Firm, in `/game status`."""
    if isinstance(error, discord.NotFound):
        return "The channel has been deleted: choose another with `/firm setup`."
    if isinstance(error, discord.Forbidden | LacksPermission):
        return (
            "The bot lacks permission in the channel: allow it View Channel, Send Messages and "
            "Embed Links there, or choose another with `/firm setup`."
        )
    if is_channel_closed(error):
        return (
            f"Discord refuses the bot's messages there (code {code(error)}): try another channel."
        )
    if isinstance(error, FAILED):
        return "Discord is failing, or limiting the bot's requests."
    return "The bot has met a fault, and its host's log has the cause."


def brief(error: BaseException) -> str:
    """For the host's log. An aiohttp error's text may hold a URL with an interaction's token."""
    return (
        str(error)
        if isinstance(error, discord.DiscordException | LacksPermission)
        else type(error).__name__
    )
