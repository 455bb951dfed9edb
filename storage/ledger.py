"""The only code that moves value, and the books in which it writes each movement."""

from collections import defaultdict

from rules.books import (
    UNNUMBERED,
    Account,
    Bacterium,
    Changes,
    DishChange,
    Holder,
    Memo,
    Move,
    Payment,
)
from rules.game import Game
from storage.connection import Sql


class BooksError(Exception):
    """A movement of something that is not there. The rules never ask for one."""


def post(sql: Sql, game: Game, action: int, changes: Changes) -> Changes:
    """Carry out `changes` under a record of the log. Returns them with new Bacteria numbered."""
    for line, payment in enumerate(changes.payments):
        _pay(sql, game, payment)
        resource, amount, source, target, memo = payment
        sql.change(
            "INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(game.id, action, line, resource, amount, *source[:2], *target[:2], memo),
        )
    # A dish is there before anything enters it, and goes after everything has left.
    for player, label, added in changes.dishes:
        if added:
            sql.change("INSERT INTO dishes VALUES (?, ?, ?)", game.id, player, label)
    moves = tuple(_move(sql, game, move) for move in changes.moves)
    for line, move in enumerate(moves):
        sql.change(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(game.id, action, line, move.bacterium.number, *move.source, *move.target),
        )
    for line, dish in enumerate(changes.dishes):
        if not dish.added:
            sql.change(
                "DELETE FROM dishes WHERE game_id = ? AND player = ? AND label = ?",
                *(game.id, dish.player, dish.label),
            )
        sql.change(
            "INSERT INTO dish_changes VALUES (?, ?, ?, ?, ?, ?)", game.id, action, line, *dish
        )
    return Changes(changes.payments, moves, changes.dishes)


def read(
    sql: Sql, game: Game, actions: range, player: int | None = None, most: int = -1
) -> dict[int, Changes]:
    """What each record changed: for one player if given, and at most `most` lines of each kind."""
    values = (game.id, actions[0], actions[-1], player, most)
    these = "game_id = ?1 AND action BETWEEN ?2 AND ?3"
    in_order = "ORDER BY action, line LIMIT ?5"
    touches = """(?4 IS NULL OR (source = 'player' AND source_number = ?4)
        OR (target = 'player' AND target_number = ?4))"""
    payments: defaultdict[int, list[Payment]] = defaultdict(list)
    for action, resource, amount, memo, *ends in sql.rows(
        f"""SELECT action, resource, amount, memo, source, source_number, target, target_number
        FROM ledger WHERE {these} AND {touches} {in_order}""",
        *values,
    ):
        payments[action].append(
            Payment(resource, amount, _account(*ends[:2]), _account(*ends[2:]), Memo(memo))
        )
    moves: defaultdict[int, list[Move]] = defaultdict(list)
    for action, number, name, *ends in sql.rows(
        f"""SELECT action, bacterium, name, source, source_number, source_dish,
        target, target_number, target_dish FROM moves
        CROSS JOIN bacteria ON bacteria.game_id = ?1 AND number = bacterium
        WHERE moves.{these} AND {touches} {in_order}""",
        *values,
    ):
        moves[action].append(
            Move(Bacterium(number, name), _account(*ends[:3]), _account(*ends[3:]))
        )
    dishes: defaultdict[int, list[DishChange]] = defaultdict(list)
    for action, holder, label, added in sql.rows(
        f"""SELECT action, player, label, added FROM dish_changes
        WHERE {these} AND (?4 IS NULL OR player = ?4) {in_order}""",
        *values,
    ):
        dishes[action].append(DishChange(holder, label, bool(added)))
    return {
        one: Changes(tuple(payments[one]), tuple(moves[one]), tuple(dishes[one])) for one in actions
    }


def _account(holder: str, number: int, dish: str = "") -> Account:
    return Account(Holder(holder), number, dish)


def _pay(sql: Sql, game: Game, payment: Payment) -> None:
    resource, amount, source, target, _ = payment
    if source.holder == Holder.PLAYER and not sql.change(
        "UPDATE balances SET amount = amount - ? WHERE game_id = ? AND player = ? AND resource = ?",
        *(amount, game.id, source.number, resource),
    ):
        raise BooksError(f"Player {source.number} has never held {resource}.")
    if target.holder == Holder.PLAYER:
        sql.change(
            """INSERT INTO balances VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT DO UPDATE SET amount = amount + ?4""",
            *(game.id, target.number, resource, amount),
        )


def _move(sql: Sql, game: Game, move: Move) -> Move:
    bacterium, source, target = move
    if bacterium.number == UNNUMBERED:
        number = sql.value(
            """INSERT INTO bacteria SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5
            FROM bacteria WHERE game_id = ?1 RETURNING number""",
            *(game.id, bacterium.name, *place(target)),
        )
        return Move(Bacterium(number, bacterium.name), source, target)
    if not sql.change(
        """UPDATE bacteria SET player = ?, dish = ?, entry = ?
        WHERE game_id = ? AND number = ? AND player IS ? AND dish IS ? AND entry IS ?""",
        *(*place(target), game.id, bacterium.number, *place(source)),
    ):
        raise BooksError(f"Bacterium {bacterium.number} is not at {source}.")
    return move


def place(account: Account) -> tuple[int | None, str | None, int | None]:
    """An account as the player, dish and entry columns of a Bacterium."""
    if account.holder == Holder.PLAYER:
        return account.number, account.dish, None
    return None, None, account.number if account.holder == Holder.ENTRY else None
