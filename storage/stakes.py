"""Players' parts in open Entries, and which of them they have been warned of (T5)."""

import json
from collections.abc import Iterable

from rules.books import Bacterium
from rules.players import Player
from rules.risks import Stake
from storage.market import IS_OPEN, OPEN
from storage.store import Store

_THEIRS = "game_id = :game AND player = value"


class Stakes(Store):
    def of(self, player: Player) -> list[Stake]:
        rows = self.rows(
            """SELECT entries.number, ends_at, bacterium, name, full_dish_refund, frozen
            FROM json_each(:entries)
            CROSS JOIN entries ON entries.game_id = :game AND entries.number = value
            CROSS JOIN bacteria ON bacteria.game_id = :game AND bacteria.number = bacterium""",
            entries=json.dumps(sorted(player.entries)),
        )
        return [
            Stake(
                entry=row["number"],
                ends_at=row["ends_at"],
                bacterium=Bacterium(row["bacterium"], row["name"]),
                as_seller=row["number"] == player.selling,
                as_bidder=row["number"] in player.market_bids,
                full_dish_refund=bool(row["full_dish_refund"]),
                frozen=bool(row["frozen"]),
            )
            for row in rows
        ]

    def holders(self) -> list[int]:
        """Everyone who sells or bids."""
        return self.column(
            f"""SELECT seller FROM {OPEN} WHERE {IS_OPEN} UNION
            SELECT player FROM bidders INDEXED BY bidders_held WHERE game_id = :game AND state = 'held'"""
        )

    def worth_a_look(self, players: Iterable[int]) -> list[int]:
        """Those who have been warned, or may have more stakes than places. Most have neither."""
        return self.column(
            f"""SELECT value FROM json_each(:players)
            WHERE EXISTS (SELECT 1 FROM warnings INDEXED BY warnings_player WHERE {_THEIRS})
            OR (SELECT count(*) FROM bidders INDEXED BY bidders_held WHERE {_THEIRS} AND state = 'held')
                + EXISTS (SELECT 1 FROM {OPEN} WHERE {IS_OPEN} AND seller = value)
                + (SELECT count(*) FROM bacteria INDEXED BY bacteria_dish WHERE {_THEIRS})
                > :capacity * (SELECT count(*) FROM dishes WHERE {_THEIRS})""",
            players=str(sorted(players)),  # a list of ints is JSON already
            capacity=self.game.settings.dish_capacity,
        )

    def set_warned(self, player: int, entries: set[int]) -> set[int]:
        """Returns those of `entries` that the player had not been warned of."""
        theirs = "warnings INDEXED BY warnings_player WHERE game_id = :game AND player = :player"
        warned = set(self.column(f"SELECT entry FROM {theirs}", player=player))
        for entry in warned - entries:
            self.execute(f"DELETE FROM {theirs} AND entry = :entry", player=player, entry=entry)
        for entry in entries - warned:
            self.insert("warnings", entry=entry, player=player)
        return entries - warned
