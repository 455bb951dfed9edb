"""Players' parts in open Entries, and which of them they have been warned of (T5)."""

import json
from collections.abc import Iterable, Sequence

from rules.core.books import Bacterium
from rules.market.risks import Stake
from rules.players import Player
from storage.core.store import Store
from storage.market.sales import IS_OPEN, OPEN

_THEIRS = "game_id = :game AND player = value"


class Stakes(Store):
    def of(self, players: Sequence[Player]) -> list[list[Stake]]:
        """Return each player's stakes, in the order of the players."""
        rows = self.many(
            "entries.number, ends_at, bacterium, name, full_dish_refund, frozen",
            """json_each(:entries)
            CROSS JOIN entries ON entries.game_id = :game AND entries.number = value
            CROSS JOIN bacteria ON bacteria.game_id = :game AND bacteria.number = bacterium""",
            entries=json.dumps(sorted({entry for player in players for entry in player.entries})),
        )
        entries = {row[0]: row[1:] for row in rows}

        def stake(player: Player, entry: int) -> Stake:
            ends_at, bacterium, name, full_dish_refund, frozen = entries[entry]
            return Stake(
                entry=entry,
                ends_at=ends_at,
                bacterium=Bacterium(bacterium, name),
                as_seller=entry == player.selling,
                as_bidder=entry in player.market_bids,
                full_dish_refund=bool(full_dish_refund),
                frozen=bool(frozen),
            )

        return [[stake(one, entry) for entry in sorted(one.entries)] for one in players]

    def holders(self) -> list[int]:
        """Return every player who sells or bids on an open Entry."""
        return self.column(
            f"""SELECT seller FROM {OPEN} WHERE {IS_OPEN} UNION
            SELECT player FROM bidders INDEXED BY bidders_held WHERE game_id = :game AND state = 'held'"""
        )

    def maybe_at_risk(self, players: Iterable[int]) -> list[int]:
        """Pick the players who have been warned, or may have more stakes than free places."""
        rows = self.many(
            "value",
            f"""json_each(:players)
            WHERE EXISTS (SELECT 1 FROM warnings INDEXED BY warnings_player WHERE {_THEIRS})
            OR (SELECT count(*) FROM bidders INDEXED BY bidders_held WHERE {_THEIRS} AND state = 'held')
                + EXISTS (SELECT 1 FROM {OPEN} WHERE {IS_OPEN} AND seller = value)
                + (SELECT count(*) FROM bacteria INDEXED BY bacteria_dish WHERE {_THEIRS})
                > :capacity * (SELECT count(*) FROM dishes WHERE {_THEIRS})""",
            players=json.dumps(sorted(players)),
            capacity=self.game.settings.dish_capacity,
        )
        return [number for (number,) in rows]

    def set_warned(self, players: Sequence[int], now: set[tuple[int, int]]) -> set[tuple[int, int]]:
        """Replace these players' warnings, each a (player, Entry) pair, and return the new ones."""
        rows = self.many(
            "player, entry",
            f"json_each(:players) CROSS JOIN warnings INDEXED BY warnings_player ON {_THEIRS}",
            players=json.dumps(players),
        )
        before = {(player, entry) for player, entry in rows}
        self.change_many(
            """DELETE FROM warnings WHERE (game_id, player, entry) IN
            (SELECT column1, column2, column3 FROM ({rows}))""",
            sorted(before - now),
        )
        self.insert_many("warnings", "player, entry", sorted(now - before))
        return now - before
