"""Players and what they hold. Holdings change only through the ledger."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.books import Bacterium
from rules.players import Person, Player, Standing
from rules.settings import AGAR, WEALTH
from storage import people
from storage.store import Store

_PLAYERS = "players JOIN people USING (server_id, number)"
_THE_PLAYER = "game_id = :game AND number = :number"
_THEIRS = "game_id = :game AND player BETWEEN :first AND :last"
_HELD_BIDS = """bidders INDEXED BY bidders_held
    CROSS JOIN entries ON entries.game_id = :game AND entries.number = entry AND state = 'held'"""

# All that some players hold, in one statement: (player, what, key, number, more).
_HOLDINGS = f"""
    SELECT player, 'resource', resource, amount, NULL FROM balances WHERE {_THEIRS}
    UNION ALL SELECT player, 'dish', label, NULL, NULL FROM dishes WHERE {_THEIRS}
    UNION ALL SELECT player, 'bacterium', dish, number, name FROM bacteria WHERE {_THEIRS}
    UNION ALL SELECT player, 'bid', entry, price, frozen FROM {_HELD_BIDS} WHERE bidders.{_THEIRS}"""

# What a player's bids hold of each Resource that is bid with.
_IN_BIDS = {
    AGAR: f"""SELECT sum(price) FROM {_HELD_BIDS}
        WHERE bidders.game_id = :game AND player = players.number""",
    WEALTH: """SELECT amount FROM bids WHERE game_id = :game AND player = players.number
        AND opportunity = (SELECT number FROM opportunities INDEXED BY opportunities_open
            WHERE game_id = :game AND status = 'open')""",
}


class Total(NamedTuple):
    person: Person
    idle: bool
    balance: int
    held: int  # in bids


class Players(Store):
    def find(self, number: int) -> Player | None:
        found = self._between(number, number)
        return found[0] if found else None

    def get(self, person: Person) -> Player:
        return self._between(person.number, person.number)[0]

    def everyone(self) -> list[Player]:
        return self._between(0, 2**62)

    def _between(self, first: int, last: int) -> list[Player]:
        resources: defaultdict[int, dict[str, int]] = defaultdict(dict)
        dishes: defaultdict[int, dict[str, tuple[Bacterium, ...]]] = defaultdict(dict)
        bids: defaultdict[int, dict[int, int]] = defaultdict(dict)
        frozen = set()
        for player, what, key, number, more in self.rows(_HOLDINGS, first=first, last=last):
            if what == "resource":
                resources[player][key] = number
            elif what == "bid":
                bids[player][key] = number
                frozen.update([key] if more else [])
            else:
                held = dishes[player].get(key, ())
                dishes[player][key] = (*held, Bacterium(number, more)) if more else held
        rows = self.rows(
            f"""SELECT {people.COLUMNS}, standing, idled_at, target,
                (SELECT number FROM entries INDEXED BY entries_open
                WHERE game_id = :game AND seller = players.number AND status = 'open') AS selling
            FROM {_PLAYERS} WHERE game_id = :game AND players.number BETWEEN :first AND :last
            ORDER BY players.number""",
            first=first,
            last=last,
        )
        return [
            Player(
                person=people.person(row),
                standing=Standing(row["standing"]),
                idled_at=row["idled_at"],
                resources=resources[row[0]],
                dishes=dishes[row[0]],
                market_bids=bids[row[0]],
                selling=row["selling"],
                target=row["target"],
                frozen_bids=frozenset(frozen.intersection(bids[row[0]])),
            )
            for row in rows
        ]

    def add(self, player: Player) -> None:
        self.insert(
            "players",
            number=player.person.number,
            server_id=self.game.server_id,
            standing=player.standing,
            idled_at=player.idled_at,
            target=player.target,
        )

    def set_standing(self, person: Person, standing: Standing, since: int | None = None) -> None:
        self.execute(
            f"UPDATE players SET standing = :standing, idled_at = :since WHERE {_THE_PLAYER}",
            number=person.number,
            standing=standing,
            since=since,
        )

    def is_one_active(self) -> bool:
        return bool(self.row("SELECT 1 FROM players WHERE game_id = :game AND standing = 'active'"))

    def target_of(self, user_id: int) -> str | None:
        target: str | None = self.value(
            """SELECT target FROM people CROSS JOIN players USING (server_id, number)
            WHERE server_id = :server AND user_id = :user AND game_id = :game""",
            user=user_id,
        )
        return target

    def without_target(self) -> list[int]:
        return self.column("SELECT number FROM players WHERE game_id = :game AND target IS NULL")

    def set_target(self, number: int, target: str) -> None:
        self.execute(
            f"UPDATE players SET target = :target WHERE {_THE_PLAYER}", number=number, target=target
        )

    def count_wanting(self, letters: Collection[str]) -> int:
        """How many active players have one of these letters in their Target."""
        count: int = self.value(
            """SELECT count(*) FROM players
            WHERE game_id = :game AND standing = 'active' AND target GLOB :any""",
            any=f"*[{''.join(letters) or '?'}]*",
        )
        return count

    def suspended(self) -> list[Person]:
        """Not those who have since been forgotten."""
        rows = self.rows(
            f"""SELECT {people.COLUMNS} FROM {_PLAYERS}
            WHERE game_id = :game AND standing = 'suspended' AND user_id IS NOT NULL"""
        )
        return [people.person(row) for row in rows]

    def set_forgotten_hash(self, person: Person, keyed_hash: str | None) -> None:
        self.execute(
            f"UPDATE players SET forgotten_hash = :hash WHERE {_THE_PLAYER}",
            number=person.number,
            hash=keyed_hash,
        )

    def forgotten(self, keyed_hash: str) -> Player | None:
        number = self.value(
            """SELECT number FROM players INDEXED BY players_forgotten
            WHERE game_id = :game AND forgotten_hash = :hash""",
            hash=keyed_hash,
        )
        return self.find(number) if number else None

    def drop_forgotten_hashes(self) -> None:
        self.execute("UPDATE players SET forgotten_hash = NULL WHERE game_id = :game")

    def holder_of(self, bacterium: int) -> Player | None:
        number = self.value(
            "SELECT player FROM bacteria WHERE game_id = :game AND number = :number",
            number=bacterium,
        )
        return self.find(number) if number else None

    def bacteria_in_dishes(self) -> list[tuple[Person, Bacterium, str]]:
        rows = self.rows(
            """SELECT player, number, name, dish FROM bacteria
            WHERE game_id = :game AND player IS NOT NULL"""
        )
        owners = people.People(self).numbered({row["player"] for row in rows})
        return [
            (owners[owner], Bacterium(number, name), dish) for owner, number, name, dish in rows
        ]

    def bacteria_names(self) -> set[str]:
        """Of those in the game, or in a past dynasty as it ended."""
        names = self.column(
            """SELECT bacteria.name FROM games CROSS JOIN bacteria USING (game_id)
            WHERE server_id = :server AND (player IS NOT NULL OR entry IS NOT NULL)"""
        )
        return set(names)

    def resources_held(self) -> set[str]:
        """What a forgotten player left behind does not count: nobody could take it away."""
        held = self.column(
            f"""SELECT DISTINCT resource FROM {_PLAYERS}
            CROSS JOIN balances ON balances.game_id = :game AND player = players.number
            WHERE players.game_id = :game AND amount > 0 AND user_id IS NOT NULL"""
        )
        return set(held)

    def census(self) -> tuple[int, int]:
        """How many players are active, and how many idle. The forgotten are neither."""
        ((active, everyone),) = self.rows(
            f"""SELECT count(*) FILTER (WHERE standing = 'active'), count(*) FROM {_PLAYERS}
            WHERE game_id = :game AND user_id IS NOT NULL"""
        )
        return active, everyone - active

    def totals(self, resources: Sequence[str], among: Collection[int] | None = None) -> list[Total]:
        """Their sum, for each player who is not forgotten."""
        held = " + ".join(f"coalesce(({_IN_BIDS[one]}), 0)" for one in resources if one in _IN_BIDS)
        some = (
            "" if among is None else "AND players.number IN (SELECT value FROM json_each(:among))"
        )
        rows = self.rows(
            f"""SELECT {people.COLUMNS}, standing, {held or 0} AS held,
                (SELECT sum(amount) FROM balances WHERE game_id = :game AND player = players.number
                AND resource IN (SELECT value FROM json_each(:resources))) AS balance
            FROM {_PLAYERS} WHERE game_id = :game AND user_id IS NOT NULL {some}""",
            resources=json.dumps(resources),
            among=json.dumps(list(among or ())),
        )
        return [
            Total(
                people.person(row),
                idle=row["standing"] != Standing.ACTIVE,
                balance=row["balance"] or 0,
                held=row["held"] or 0,
            )
            for row in rows
        ]
