"""Every button and the Raise form. All that a press needs is in its id, so it outlives a restart.

discord.py's DynamicItem does this for buttons but not for forms, and leaves an id that it does not
know unanswered.
"""

import asyncio
import dataclasses
from typing import Any

import discord
from discord import Interaction
from discord.ext import commands

from actions import confirming, market, opportunities, views
from actions.table import Caller
from cogs import failures
from cogs.desk import Desk, DeskCog, replies
from cogs.desk.serving import caller_of
from cogs.importing import member_name
from rules.refusal import Refusal
from ui import buttons, firm, game, players
from ui import market as show_market
from ui import opportunities as show_opportunity
from ui.message import Message

_FORM_SECONDS = 1.5  # a form must be the first response, so it cannot be deferred
_UNKNOWN = Message("That button no longer does anything. Run the command again for a fresh one.")


def _optional(part: str) -> int | None:
    return int(part) if part else None


class Buttons(DeskCog):
    def __init__(self, desk: Desk, privacy: Message) -> None:
        super().__init__(desk)
        self._privacy = privacy

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        data: Any = interaction.data or {}
        if custom_id := data.get("custom_id"):
            try:
                await self._press(interaction, custom_id.split(":"))
            except ValueError:  # a part that is not what its place in the id calls for
                await replies.tell(interaction, _UNKNOWN)

    async def _press(self, interaction: Interaction, parts: list[str]) -> None:
        answer = self.desk.answer
        match parts:
            case [buttons.PREFIX, "bid", number, mark]:
                await answer(
                    interaction, market.place_bid(int(number), mark), show_market.bid_placed
                )
            case [buttons.PREFIX, "recall", number, mark]:
                await answer(
                    interaction, market.recall_bid(int(number), mark), show_market.recalled
                )
            case [buttons.PREFIX, "raise", server, number, mark]:
                await self._offer_form(interaction, int(server), (int(number), mark))
            case [buttons.PREFIX, "form", server, number, mark]:
                await self._take_form(interaction, int(server), (int(number), mark))
            case [buttons.PREFIX, "next", number, mark]:
                action = opportunities.open_opportunity((int(number), mark))
                await answer(interaction, action, show_opportunity.opened)
            case [buttons.PREFIX, "confirm", token]:
                await answer(interaction, confirming.confirm(token), firm.done, in_place=True)
            case [buttons.PREFIX, "privacy"]:
                await self.desk.serve(interaction, self._show_privacy)
            case [buttons.PREFIX, *page]:
                await self._turn(interaction, page)
            case _:
                await replies.tell(interaction, _UNKNOWN)

    async def _turn(self, interaction: Interaction, parts: list[str]) -> None:
        match parts:
            case ["browse", page, sort, seller, price, mine, *search]:
                wanted = views.Filter(
                    ":".join(search),
                    _optional(seller),
                    _optional(price),
                    mine == "1",
                    views.Sort(sort),
                )
                action = views.browse(wanted, int(page)).then(show_market.browse)
            case ["history", way, past, player, entry]:
                records = views.history(
                    _optional(player), _optional(entry), int(past), way == "older"
                )
                action = records.then(game.history)
            case ["entry", page, number, mark]:
                action = views.entry(int(number), mark).then(
                    lambda view: show_market.entry_page(view, int(page))
                )
            case ["bids", page, number, mark]:
                bids = views.opportunity(int(number), mark)
                action = bids.then(lambda view: show_opportunity.view_page(view, int(page)))
            case ["profile", page, player]:
                action = views.profile(int(player)).then(
                    lambda shown: players.profile(shown, int(page))
                )
            case ["ranks", page, *resource]:
                ranks = views.leaderboard(":".join(resource))
                action = ranks.then(lambda board: game.leaderboard(board, int(page)))
            case _:
                await replies.tell(interaction, _UNKNOWN)
                return
        await self.desk.answer(interaction, action, lambda shown: shown, in_place=True)

    async def _show_privacy(self, _: Caller) -> Message:
        return self._privacy

    async def _offer_form(
        self, interaction: Interaction, server_id: int, target: opportunities.Target
    ) -> None:
        if not self.desk.is_new(interaction):
            return
        caller = caller_of(interaction, server_id)
        try:
            async with asyncio.timeout(_FORM_SECONDS):
                await self.desk.admit(caller)
                position = await self.desk.engine.run(caller, opportunities.position(target))
        except TimeoutError:
            position = None
        except Exception as error:
            await replies.tell(interaction, replies.explain(interaction, error))
            return
        form = show_opportunity.raise_form(
            buttons.make_id("form", server_id, *target), target[0], position
        )
        try:
            await interaction.response.send_modal(form)
        except failures.FAILED as error:
            replies.unanswered(interaction, error)

    async def _take_form(
        self, interaction: Interaction, server_id: int, target: opportunities.Target
    ) -> None:
        async def work(caller: Caller) -> Message:
            if not interaction.guild_id:  # from a DM, which someone who has left can still press
                name = await member_name(interaction.client, server_id, caller.user_id)
                if not name:
                    raise Refusal("You are no longer on that server. Rejoin it to bid.")
                caller = dataclasses.replace(caller, name=name)
            action = opportunities.raise_bid(_typed(interaction), target)
            return show_opportunity.raised(await self.desk.engine.run(caller, action))

        await self.desk.serve(interaction, work, server_id=server_id)


def _typed(interaction: discord.Interaction) -> str:
    """The form's one field, which Discord wraps in a label or in a row."""
    data: Any = interaction.data
    wrapper = data["components"][0]
    return str((wrapper.get("component") or wrapper["components"][0]).get("value") or "")
