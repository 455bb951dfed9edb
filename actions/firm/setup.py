"""Starting a game on a server, and choosing its channel and roles."""

from dataclasses import replace

from actions.core.action import Action, atomic
from actions.core.decrees import record_and_announce
from actions.core.table import Table
from rules.core.refusal import Refusal
from rules.core.sentences import N_, Code
from rules.firm import records
from rules.log import Record
from storage.core import games


def set_up(
    channel_id: int,
    role_id: int | None = None,
    *,
    no_role: bool = False,
    player_role_id: int | None = None,
    no_player_role: bool = False,
) -> Action[Record]:
    """Start the game, or move it. Each role stays unless it is changed or dropped."""
    action = _set_up(channel_id, role_id, no_role, player_role_id, no_player_role)
    return replace(action, starts_game_in=channel_id)


@atomic(firm=True)
def _set_up(
    table: Table,
    channel_id: int,
    role_id: int | None,
    no_role: bool,
    player_role_id: int | None,
    no_player_role: bool,
) -> Record:
    game = table.game
    role_id = _role(game.firm_role_id, role_id, no_role, "no_role")
    player_role_id = _role(game.player_role_id, player_role_id, no_player_role, "no_player_role")
    if player_role_id == game.server_id:  # the id of @everyone, which is no limit
        player_role_id = None
    table.game = replace(
        game, channel_id=channel_id, firm_role_id=role_id, player_role_id=player_role_id
    )
    games.place(table.sql, table.game)
    table.cards.mark_open_stale()  # a card that finds itself in the old channel is posted anew
    first = not table.log.last_number()
    return record_and_announce(
        table, records.SetUp(channel_id, role_id, first, player_role_id), None
    )


def _role(now: int | None, given: int | None, dropped: bool, option: str) -> int | None:
    if given and dropped:
        raise Refusal(
            "You gave both a role and {option}.", N_("Give one of them."), option=Code(option)
        )
    return None if dropped else given or now
