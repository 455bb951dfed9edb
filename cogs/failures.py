"""The ways in which a request to Discord fails, and what each means for us."""

import aiohttp
import discord

# RateLimited is no HTTPException, and discord.py lets the network's own errors through.
FAILED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_MESSAGE = 10008
ALREADY_ACKNOWLEDGED = 40060
THREAD_EXISTS = 160004
THREAD_SHUT = (50083, 160005)  # archived, locked
_BLOCKED_TEXT = (200000, 200001, 240000)  # AutoMod, a harmful link
_TAKES_NO_MESSAGES = (40058, 50008)


class LacksPermission(Exception):
    """Known without asking: Discord would drop part of the message, and say nothing."""


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_unsendable(error: BaseException) -> bool:
    """The message is at fault, so trying it again would not help."""
    if not isinstance(error, discord.HTTPException) or error.code in _TAKES_NO_MESSAGES:
        return False
    return error.code in _BLOCKED_TEXT or error.status in (400, 413)


def is_refusal(error: BaseException) -> bool:
    """The channel is at fault, until a person mends it."""
    if isinstance(error, discord.HTTPException):
        return not is_unsendable(error) and error.status in (400, 401, 403, 404)
    return isinstance(error, LacksPermission)


def explain(error: BaseException) -> str:
    """For the Firm, in `/game status`."""
    if isinstance(error, discord.NotFound):
        return "The channel has been deleted: choose another with `/firm setup`."
    if is_refusal(error):
        return (
            "The bot lacks permission in the channel: allow it View Channel, Send Messages and "
            "Embed Links there, or choose another with `/firm setup`."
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
