"""`/firm`. Anyone can see these; each action checks for itself that the Firm is asking (P7)."""

from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Group

from actions import opportunities
from actions.core import lookups
from actions.core.action import Mode
from actions.core.table import Caller
from actions.firm import dynasty, holdings, moderation, settings, setup, undo
from actions.game import status
from actions.house import house_rules
from actions.market import sales
from actions.market.suggestions import Use
from cogs.announcer import Announcer
from cogs.core import permissions
from cogs.desk import Desk, DeskCog, suggesting
from cogs.firm.importing import preview_import
from ui import choices, records
from ui.core import text
from ui.core.message import Message
from ui.firm import dynasty as firm_dynasty
from ui.firm import previews
from ui.firm import setup as show

_with_reason = app_commands.describe(reason="Why. It is announced to everyone")
_for_one_or_all = app_commands.describe(player="Everyone active, unless given")


def _id(chosen: discord.User | discord.Role | None) -> int | None:
    return chosen.id if chosen else None


class Firm(DeskCog):
    group = Group(
        name="firm", description="Run the game. For Manage Server, or the role chosen at setup."
    )
    bacterium = Group(
        name="bacterium", description="Give and take what is sold on The Market.", parent=group
    )
    dish = Group(
        name="dish", description="Give and take containers, which make room.", parent=group
    )
    opportunity = Group(name="opportunity", description="End an Opportunity early.", parent=group)

    rule = Group(name="rule", description="Write and repeal house rules.", parent=group)

    def __init__(self, desk: Desk, announcer: Announcer) -> None:
        super().__init__(desk)
        self._announcer = announcer

    @group.command()
    @app_commands.describe(
        channel="Where cards and results are posted",
        role="Who runs the game, besides those with Manage Server; unchanged unless given",
        no_role="Drop that role",
        player_role="The role that it takes to join; unchanged unless given",
        no_player_role="Let anyone join again",
    )
    async def setup(
        self,
        interaction: Interaction,
        channel: discord.TextChannel,
        role: discord.Role | None = None,
        no_role: bool = False,
        player_role: discord.Role | None = None,
        no_player_role: bool = False,
    ) -> None:
        """Start the game on this server, or move it to another channel."""

        async def work(caller: Caller) -> Message:
            action = setup.set_up(
                channel.id,
                _id(role),
                no_role=no_role,
                player_role_id=_id(player_role),
                no_player_role=no_player_role,
            )
            game = (await self.desk.engine.perform(caller, action)).game
            await self._announcer.check_channel(game)
            unpinned = await self._announcer.boards.unpinned(caller.server_id)
            granted = permissions.in_channel(interaction.client, caller.server_id, channel.id)
            firm_role = role or channel.guild.get_role(game.firm_role_id or 0)
            silent = bool(firm_role and not (firm_role.mentionable or granted.mention_everyone))
            with text.speaking(game):
                said = show.set_up(
                    game, *permissions.lacking(granted), role_is_silent=silent, unpinned=unpinned
                )
                return show.with_styles(said)

        await self.desk.serve(interaction, work)

    @group.command()
    @app_commands.describe(
        name="classic: the two mechanisms alone. season: four weeks and a winner. nomic: your own rules"
    )
    async def style(
        self, interaction: Interaction, name: Literal["classic", "season", "nomic"]
    ) -> None:
        """Choose how the game is played, after a preview."""
        await self.desk.answer(interaction, settings.preview_style(name), show.style)

    @group.command(name="set")
    @_with_reason
    @app_commands.describe(
        name="The setting", value="Its new value; with a sign, such as +1, a change"
    )
    @app_commands.autocomplete(name=suggesting.texts(lookups.game_as_firm(), choices.settings))
    async def set_setting(
        self, interaction: Interaction, name: str, value: str, reason: str | None = None
    ) -> None:
        """Change one setting."""
        action = settings.set_setting(choices.setting_in(name), choices.value_in(value), reason)
        await self.desk.answer(interaction, action, records.done)

    @group.command()
    @_with_reason
    @app_commands.describe(
        term="What to rename",
        name="What this game calls it; its own name undoes that",
        plural="The name with an s, unless given. A Resource keeps one form, unless given",
    )
    @app_commands.autocomplete(term=suggesting.texts(lookups.game_as_firm(), choices.terms))
    async def rename(
        self, interaction: Interaction, term: str, name: str, reason: str, plural: str | None = None
    ) -> None:
        """Give one of the game's terms the name that every message shows."""
        await self.desk.answer(
            interaction, settings.rename(term, name, reason, plural), records.done
        )

    @group.command()
    @_with_reason
    @_for_one_or_all
    @app_commands.describe(resource="Any Resource", amount="A negative amount takes away")
    @app_commands.autocomplete(resource=suggesting.resources)
    async def grant(
        self,
        interaction: Interaction,
        resource: str,
        amount: int,
        reason: str,
        player: discord.User | None = None,
    ) -> None:
        """Give or take a Resource."""
        await self.desk.answer(
            interaction, holdings.grant(resource, amount, reason, _id(player)), records.done
        )

    @group.command()
    @_with_reason
    @_for_one_or_all
    @app_commands.describe(changes="Steps with commas between, such as: remove #3, add")
    @app_commands.autocomplete(changes=suggesting.steps())
    async def act(
        self,
        interaction: Interaction,
        changes: str,
        reason: str,
        player: discord.User | None = None,
    ) -> None:
        """Perform steps on what somebody holds, all or none."""
        await self.desk.answer(
            interaction, house_rules.firm_act(changes, reason, _id(player)), records.done
        )

    @rule.command(name="add")
    @app_commands.describe(
        name="Up to 40 characters. The same name replaces a rule",
        text="The rule as it was voted, in up to 1,000 characters",
        changes="Steps that /do performs, where “it” is the one chosen, such as: remove it, add",
        cooldown_hours="How long somebody waits between two uses",
    )
    @app_commands.autocomplete(changes=suggesting.steps(with_it=True))
    async def add_rule(
        self,
        interaction: Interaction,
        name: str,
        text: str,
        changes: str | None = None,
        cooldown_hours: float = 0.0,
    ) -> None:
        """Write down a house rule. With steps, anyone active can perform it."""
        await self.desk.answer(
            interaction, house_rules.add_rule(name, text, changes, cooldown_hours), records.done
        )

    @rule.command(name="remove")
    @_with_reason
    @app_commands.describe(name="Which house rule")
    @app_commands.autocomplete(name=suggesting.texts(house_rules.rulebook(), choices.house_rules))
    async def remove_rule(self, interaction: Interaction, name: str, reason: str) -> None:
        """Repeal a house rule."""
        await self.desk.answer(interaction, house_rules.remove_rule(name, reason), records.done)

    @group.command()
    @_with_reason
    @app_commands.describe(player="Whose bid", entry="The Opportunity Bid, unless given")
    @app_commands.autocomplete(entry=suggesting.entries(Use.MEND))
    async def strike(
        self, interaction: Interaction, player: discord.User, reason: str, entry: int | None = None
    ) -> None:
        """Return one illegal bid."""
        await self.desk.answer(
            interaction, moderation.strike(player.id, reason, entry), records.done
        )

    @bacterium.command(name="add")
    @_with_reason
    @app_commands.describe(
        player="Everyone active who has room, unless given", name="Random Genes, unless given"
    )
    async def add_bacterium(
        self,
        interaction: Interaction,
        reason: str,
        player: discord.User | None = None,
        name: str | None = None,
    ) -> None:
        """Transfer a new one to somebody."""
        await self.desk.answer(
            interaction, holdings.add_bacterium(reason, _id(player), name), records.done
        )

    @bacterium.command(name="remove")
    @_with_reason
    @app_commands.describe(bacterium="One that anybody holds")
    @app_commands.autocomplete(
        bacterium=suggesting.numbers(holdings.anyones_bacteria, choices.bacteria)
    )
    async def remove_bacterium(self, interaction: Interaction, bacterium: int, reason: str) -> None:
        """Take one out of the game."""
        await self.desk.answer(
            interaction, holdings.remove_bacterium(bacterium, reason), records.done
        )

    @dish.command(name="add")
    @_with_reason
    @_for_one_or_all
    @app_commands.describe(label="1 to 8 letters or digits")
    async def add_dish(
        self, interaction: Interaction, label: str, reason: str, player: discord.User | None = None
    ) -> None:
        """Give somebody an empty one."""
        await self.desk.answer(
            interaction, holdings.add_dish(label, reason, _id(player)), records.done
        )

    @dish.command(name="remove")
    @_with_reason
    @app_commands.describe(player="Whose", label="An empty one of theirs")
    async def remove_dish(
        self, interaction: Interaction, player: discord.User, label: str, reason: str
    ) -> None:
        """Take an empty one from somebody."""
        await self.desk.answer(
            interaction, holdings.remove_dish(player.id, label, reason), records.done
        )

    @group.command()
    @_with_reason
    @app_commands.describe(player="Whom to idle", suspend="Keep them idle until /firm unidle")
    async def idle(
        self, interaction: Interaction, player: discord.User, reason: str, suspend: bool = False
    ) -> None:
        """Idle somebody. Their bids come back to them."""
        await self.desk.answer(
            interaction, moderation.idle_player(player.id, reason, suspend), records.done
        )

    @group.command()
    @_with_reason
    @app_commands.describe(player="Whom to bring back")
    async def unidle(self, interaction: Interaction, player: discord.User, reason: str) -> None:
        """Bring back somebody who is idle or suspended."""
        await self.desk.answer(
            interaction, moderation.unidle_player(player.id, reason), records.done
        )

    @group.command()
    @_with_reason
    @app_commands.describe(entry="An open Entry")
    @app_commands.autocomplete(entry=suggesting.entries(Use.MEND))
    async def cancel(self, interaction: Interaction, entry: int, reason: str) -> None:
        """Cancel an Entry, and return everything that was paid."""
        await self.desk.answer(interaction, sales.cancel_entry(entry, reason), records.done)

    @group.command()
    @_with_reason
    @app_commands.describe(entry="An open Entry", hours="How much later, from 0.05 to 720")
    @app_commands.autocomplete(entry=suggesting.entries(Use.MEND))
    async def extend(self, interaction: Interaction, entry: int, hours: float, reason: str) -> None:
        """Give an Entry a later End Date."""
        await self.desk.answer(interaction, sales.extend_entry(entry, hours, reason), records.done)

    @opportunity.command(name="cancel")
    @_with_reason
    async def cancel_opportunity(self, interaction: Interaction, reason: str) -> None:
        """Cancel the Opportunity, and return every Bid."""
        await self.desk.answer(interaction, opportunities.cancel_opportunity(reason), records.done)

    @opportunity.command(name="close")
    @_with_reason
    async def close_opportunity(self, interaction: Interaction, reason: str) -> None:
        """Close the Opportunity now, as if its time were up."""
        await self.desk.answer(interaction, opportunities.close_early(reason), records.done)

    @group.command()
    @_with_reason
    @app_commands.describe(action="Its number in /history")
    @app_commands.autocomplete(action=suggesting.numbers(undo.to_undo, choices.actions))
    async def undo(self, interaction: Interaction, action: int, reason: str) -> None:
        """Reverse a grant, an Act, a trade or another change to what somebody holds."""
        await self.desk.answer(interaction, undo.preview_undo(action, reason), previews.changes)

    @group.command()
    @_with_reason
    async def pause(self, interaction: Interaction, reason: str) -> None:
        """Start a Hiatus: play, settlements and paydays stop."""
        await self.desk.answer(interaction, dynasty.pause(reason), records.done)

    @group.command()
    async def resume(self, interaction: Interaction) -> None:
        """End the Hiatus. Every deadline moves later by its length."""
        await self.desk.answer(interaction, dynasty.resume(), records.done)

    @group.command(name="import")
    @_with_reason
    @app_commands.describe(file="A CSV roster, such as /game export csv makes")
    async def import_roster(
        self, interaction: Interaction, file: discord.Attachment, reason: str
    ) -> None:
        """Set what everyone holds from a roster, after a preview."""
        await self.desk.serve(
            interaction,
            lambda caller: preview_import(self.desk, interaction.client, caller, file, reason),
            mode=Mode.HEAVY,
        )

    @group.command()
    async def audit(self, interaction: Interaction) -> None:
        """Check the books."""
        await self.desk.answer(interaction, status.audit(), show.audit)

    @group.command(name="new-dynasty")
    @app_commands.describe(
        name="What the new dynasty is called", winner="Who won the one that ends"
    )
    async def new_dynasty(
        self, interaction: Interaction, name: str, winner: discord.User | None = None
    ) -> None:
        """End this dynasty and start the next, after a preview."""
        await self.desk.answer(
            interaction, dynasty.preview_new_dynasty(name, _id(winner)), firm_dynasty.new_dynasty
        )

    @set_setting.autocomplete("value")
    async def _values(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        show = partial(choices.setting_values, interaction.namespace.name or "", typed=typed)
        return await self.desk.suggest(interaction, lookups.game_as_firm(), show)

    @rename.autocomplete("name")
    async def _names(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        show = partial(choices.names_for, interaction.namespace.term or "", typed=typed)
        return await self.desk.suggest(interaction, lookups.game_as_firm(), show)

    @remove_dish.autocomplete("label")
    async def _dishes(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        action = holdings.empty_dishes(_id(interaction.namespace.player) or 0)
        return await self.desk.suggest(interaction, action, partial(choices.dishes, typed=typed))
