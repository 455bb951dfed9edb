"""The plumbing of interactions, which every command and button shares."""

from cogs.desk.serving import Desk, DeskCog

__all__ = ["Desk", "DeskCog"]
