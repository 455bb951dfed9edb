"""Interaction handling that every command and button shares: admit, run and answer."""

from cogs.desk.serving import Desk, DeskCog

__all__ = ["Desk", "DeskCog"]
