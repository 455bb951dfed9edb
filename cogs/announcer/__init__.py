"""The announcer: it posts what actions leave in the outbox, and keeps the cards current."""

from cogs.announcer.cog import Announcer

__all__ = ["Announcer"]
