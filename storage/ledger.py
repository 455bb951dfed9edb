"""The only code that moves value, and the books in which it writes each movement."""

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


def read(sql: Sql, game: Game, action: int, player: int | None = None, most: int = -1) -> Changes:
    """What a record changed: for one player if given, and at most `most` lines of each kind."""
    values = (game.id, action, player, most)
    touches = """(?3 IS NULL OR (source = 'player' AND source_number = ?3)
        OR (target = 'player' AND target_number = ?3))"""
    payments = sql.rows(
        f"""SELECT resource, amount, source, source_number, target, target_number, memo FROM ledger
        WHERE game_id = ?1 AND action = ?2 AND {touches} ORDER BY line LIMIT ?4""",
        *values,
    )
    moves = sql.rows(
        f"""SELECT bacterium, name, source, source_number, source_dish,
        target, target_number, target_dish FROM moves
        CROSS JOIN bacteria ON bacteria.game_id = ?1 AND number = bacterium
        WHERE moves.game_id = ?1 AND action = ?2 AND {touches} ORDER BY line LIMIT ?4""",
        *values,
    )
    dishes = sql.rows(
        """SELECT player, label, added FROM dish_changes
        WHERE game_id = ?1 AND action = ?2 AND (?3 IS NULL OR player = ?3) ORDER BY line LIMIT ?4""",
        *values,
    )
    return Changes(
        tuple(
            Payment(row[0], row[1], _account(*row[2:4]), _account(*row[4:6]), Memo(row[6]))
            for row in payments
        ),
        tuple(Move(Bacterium(*row[:2]), _account(*row[2:5]), _account(*row[5:])) for row in moves),
        tuple(DishChange(row[0], row[1], bool(row[2])) for row in dishes),
    )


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
