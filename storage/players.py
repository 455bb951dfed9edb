"""Players and what they hold. Holdings change only through the ledger."""

from collections import defaultdict

from rules.books import Bacterium
from rules.game import Game
from rules.players import Person, Player, Standing
from rules.settings import AGAR, WEALTH
from storage import people
from storage.connection import Sql

_PLAYERS = "players JOIN people USING (server_id, number)"

# All that some players hold, in one statement: (player, what, key, number, name).
_HOLDINGS = """
    SELECT player, 'resource', resource, amount, NULL FROM balances
    WHERE game_id = ?1 AND player BETWEEN ?2 AND ?3
    UNION ALL SELECT player, 'dish', label, NULL, NULL FROM dishes
    WHERE game_id = ?1 AND player BETWEEN ?2 AND ?3
    UNION ALL SELECT player, 'bacterium', dish, number, name FROM bacteria
    WHERE game_id = ?1 AND player BETWEEN ?2 AND ?3
    UNION ALL SELECT player, 'bid', entry, price, NULL FROM bidders INDEXED BY bidders_held
    CROSS JOIN entries ON entries.game_id = ?1 AND entries.number = entry
    WHERE bidders.game_id = ?1 AND player BETWEEN ?2 AND ?3 AND state = 'held'"""


def find(sql: Sql, game: Game, number: int) -> Player | None:
    found = _between(sql, game, number, number)
    return found[0] if found else None


def get(sql: Sql, game: Game, number: int) -> Player:
    return _between(sql, game, number, number)[0]


def everyone(sql: Sql, game: Game) -> list[Player]:
    return _between(sql, game, 0, 2**62)


def _between(sql: Sql, game: Game, first: int, last: int) -> list[Player]:
    resources: defaultdict[int, dict[str, int]] = defaultdict(dict)
    dishes: defaultdict[int, dict[str, tuple[Bacterium, ...]]] = defaultdict(dict)
    bids: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for player, what, key, number, name in sql.rows(_HOLDINGS, game.id, first, last):
        if what == "resource":
            resources[player][key] = number
        elif what == "bid":
            bids[player][key] = number
        else:
            held = dishes[player].get(key, ())
            dishes[player][key] = (*held, Bacterium(number, name)) if name else held
    rows = sql.rows(
        f"""SELECT {people.COLUMNS}, standing, idled_at FROM {_PLAYERS}
        WHERE game_id = ? AND players.number BETWEEN ? AND ? ORDER BY players.number""",
        *(game.id, first, last),
    )
    return [
        Player(
            people.person(row),
            Standing(row["standing"]),
            row["idled_at"],
            resources[row[0]],
            dishes[row[0]],
            bids[row[0]],
        )
        for row in rows
    ]


def add(sql: Sql, game: Game, player: Player) -> None:
    sql.change(
        """INSERT INTO players (game_id, number, server_id, standing, idled_at)
        VALUES (?, ?, ?, ?, ?)""",
        *(game.id, player.person.number, game.server_id, player.standing, player.idled_at),
    )


def set_standing(sql: Sql, game: Game, person: Person, standing: Standing, at: int | None) -> None:
    sql.change(
        "UPDATE players SET standing = ?, idled_at = ? WHERE game_id = ? AND number = ?",
        *(standing, at, game.id, person.number),
    )


def set_forgotten_hash(sql: Sql, game: Game, person: Person, keyed_hash: str | None) -> None:
    sql.change(
        "UPDATE players SET forgotten_hash = ? WHERE game_id = ? AND number = ?",
        *(keyed_hash, game.id, person.number),
    )


def forgotten(sql: Sql, game: Game, keyed_hash: str) -> Player | None:
    number = sql.value(
        """SELECT number FROM players INDEXED BY players_forgotten
        WHERE game_id = ? AND forgotten_hash = ?""",
        *(game.id, keyed_hash),
    )
    return get(sql, game, number) if number else None


def drop_forgotten_hashes(sql: Sql, game: Game) -> None:
    sql.change("UPDATE players SET forgotten_hash = NULL WHERE game_id = ?", game.id)


def holder_of(sql: Sql, game: Game, bacterium: int) -> Player | None:
    number = sql.value(
        "SELECT player FROM bacteria WHERE game_id = ? AND number = ?", game.id, bacterium
    )
    return get(sql, game, number) if number else None


def bacteria_in_dishes(
    sql: Sql, game: Game, search: str, limit: int
) -> list[tuple[Person, Bacterium, str]]:
    rows = sql.rows(
        f"""SELECT {people.COLUMNS}, bacteria.number, bacteria.name, dish FROM bacteria
        CROSS JOIN people ON server_id = ?2 AND people.number = player
        WHERE game_id = ?1 AND player IS NOT NULL AND (?3 = '' OR instr(fold(
            '#' || bacteria.number || ' ' || bacteria.name || ' ' || coalesce(people.name, '')
        ), fold(?3))) LIMIT ?4""",
        *(game.id, game.server_id, search, limit),
    )
    return [(people.person(row), Bacterium(row[4], row[5]), row[6]) for row in rows]


def resources_held(sql: Sql, game: Game) -> set[str]:
    """What a forgotten player left behind does not count: nobody could take it away."""
    rows = sql.rows(
        f"""SELECT DISTINCT resource FROM {_PLAYERS}
        CROSS JOIN balances ON balances.game_id = ?1 AND player = players.number
        WHERE players.game_id = ?1 AND amount > 0 AND user_id IS NOT NULL""",
        game.id,
    )
    return {row[0] for row in rows}


def census(sql: Sql, game: Game) -> tuple[int, int]:
    """How many players are active, and how many idle. The forgotten are neither."""
    row = sql.rows(
        f"""SELECT count(*) FILTER (WHERE standing = 'active'), count(*) FROM {_PLAYERS}
        WHERE game_id = ? AND user_id IS NOT NULL""",
        game.id,
    )[0]
    return row[0], row[1] - row[0]


def totals(sql: Sql, game: Game, resource: str) -> list[tuple[Person, bool, int, int]]:
    """Each player who is not forgotten: whether idle, their balance, and what their bids hold."""
    held = {
        AGAR: """SELECT sum(price) FROM bidders INDEXED BY bidders_held
            CROSS JOIN entries ON entries.game_id = ?1 AND entries.number = entry
            WHERE bidders.game_id = ?1 AND player = players.number AND state = 'held'""",
        WEALTH: """SELECT amount FROM bids WHERE game_id = ?1 AND player = players.number
            AND opportunity = (SELECT number FROM opportunities INDEXED BY opportunities_open
                WHERE game_id = ?1 AND status = 'open')""",
    }.get(resource, "NULL")
    rows = sql.rows(
        f"""SELECT {people.COLUMNS}, standing != 'active', ({held}), (SELECT amount FROM balances
            WHERE game_id = ?1 AND player = players.number AND resource = ?2)
        FROM {_PLAYERS} WHERE game_id = ?1 AND user_id IS NOT NULL""",
        *(game.id, resource),
    )
    return [(people.person(row), bool(row[4]), row[6] or 0, row[5] or 0) for row in rows]
