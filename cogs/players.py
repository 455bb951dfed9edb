"""The top-level commands: a player's own affairs, the history, the leaderboard and help."""

from contextlib import suppress
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from actions import confirming, players, suggestions, views
from actions.table import Caller
from cogs.desk import DeskCog
from rules.players import Notify
from rules.refusal import Refusal
from rules.settings import AGAR
from ui import choices, game, guide
from ui import players as show
from ui.message import Message


class Players(DeskCog):
    @app_commands.command()
    async def join(self, interaction: Interaction) -> None:
        """Join the game, and get your Agar, Wealth, dishes and Bacteria."""
        await self.desk.answer(interaction, players.join(), show.joined)

    @app_commands.command()
    async def idle(self, interaction: Interaction) -> None:
        """Step away. Your bids come back, and you must wait before you return."""
        await self.desk.answer(interaction, players.idle(), show.idled)

    @app_commands.command()
    async def unidle(self, interaction: Interaction) -> None:
        """Come back from idling."""
        await self.desk.answer(interaction, players.unidle(), show.unidled)

    @app_commands.command()
    @app_commands.describe(player="Whose profile; yours unless given")
    async def profile(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Show Resources, bids, dishes and what is for sale."""
        await self.desk.answer(
            interaction, views.profile((player or interaction.user).id), show.profile
        )

    @app_commands.command()
    @app_commands.describe(mode="A mention in the game's channel, a DM, or nothing")
    async def notify(self, interaction: Interaction, mode: Literal["off", "mention", "dm"]) -> None:
        """Choose how you hear that you are outbid, or have won, lost or sold."""
        await self.desk.answer(interaction, players.notify(Notify(mode)), show.notifying)

    @app_commands.command()
    @app_commands.describe(bacterium="One from your dishes")
    async def discard(self, interaction: Interaction, bacterium: int) -> None:
        """Remove one of your Bacteria from the game, to make room."""
        await self.desk.answer(interaction, confirming.discard(bacterium), show.ask_discard)

    @app_commands.command()
    @app_commands.describe(player="Only what concerns this player", entry="Only this Market Entry")
    async def history(
        self, interaction: Interaction, player: discord.User | None = None, entry: int | None = None
    ) -> None:
        """Page through the numbered log, with what each action changed."""
        await self.desk.answer(
            interaction, views.history(player.id if player else None, entry), game.history
        )

    @app_commands.command()
    @app_commands.describe(resource="What to rank by; Agar unless given")
    async def leaderboard(self, interaction: Interaction, resource: str = AGAR) -> None:
        """Rank the players, counting what they hold in bids."""
        await self.desk.answer(interaction, views.leaderboard(resource), game.leaderboard)

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """How to play, in one screen."""

        async def work(caller: Caller) -> Message:
            with suppress(Refusal):
                return await self.desk.engine.run(caller, views.game().then(guide.help_screen))
            return guide.help_screen(None)

        await self.desk.serve(interaction, work)

    @discard.autocomplete("bacterium")
    async def _own_bacteria(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        return await self.desk.suggest(
            interaction, suggestions.own_bacteria(), choices.bacteria, typed
        )

    @history.autocomplete("entry")
    async def _entries(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        return await self.desk.suggest(
            interaction, suggestions.recent_entries(), choices.entries, typed
        )

    @leaderboard.autocomplete("resource")
    async def _resources(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.desk.suggest(interaction, views.game(), choices.resources, typed)
