"""The only code that moves value, and the books in which it writes each movement."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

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
    Rename,
)
from rules.log import Deed
from storage.store import Store

_THESE = "game_id = :game AND action BETWEEN :first AND :last"
_IN_ORDER = "ORDER BY action, line LIMIT :most"
_FROM_PLAYER = "(source = 'player' AND source_number = :player)"
_TO_PLAYER = "(target = 'player' AND target_number = :player)"
_AT_EITHER_END = f"(:player IS NULL OR {_FROM_PLAYER} OR {_TO_PLAYER})"
_THEIRS = "(:player IS NULL OR player = :player)"


class BooksError(Exception):
    """A movement of something that is not there. The rules never ask for one."""


class Ledger(Store):
    def post(self, action: int, changes: Changes) -> Changes:
        """Carry out `changes` under a record of the log. Returns them with new Bacteria numbered."""
        for line, payment in enumerate(changes.payments):
            self._pay(payment)
            self.insert(
                "ledger",
                action=action,
                line=line,
                resource=payment.resource,
                amount=payment.amount,
                source=payment.source.holder,
                source_number=payment.source.number,
                target=payment.target.holder,
                target_number=payment.target.number,
                memo=payment.memo,
            )
        # A dish is there before anything enters it, and goes after everything has left.
        for player, label, added in changes.dishes:
            if added:
                self.insert("dishes", player=player, label=label)
        moves = tuple(self._move(action, line, move) for line, move in enumerate(changes.moves))
        for line, rename in enumerate(changes.renames):
            self._rename(action, line, rename)
        for line, (player, label, added) in enumerate(changes.dishes):
            if not added:
                self.execute(
                    "DELETE FROM dishes WHERE game_id = :game AND player = :player AND label = :label",
                    player=player,
                    label=label,
                )
            self.insert(
                "dish_changes", action=action, line=line, player=player, label=label, added=added
            )
        return replace(changes, moves=moves) if moves else changes

    def read(self, actions: range, player: int | None = None, most: int = -1) -> dict[int, Changes]:
        """What each record changed: for one player if given, and at most `most` lines of each kind."""

        def lines(source: str) -> defaultdict[int, list[sqlite3.Row]]:
            by_action = defaultdict(list)
            for row in self.execute(
                f"SELECT * FROM {source} {_IN_ORDER}",
                first=actions[0],
                last=actions[-1],
                player=player,
                most=most,
            ):
                by_action[row["action"]].append(row)
            return by_action

        payments = lines(f"ledger WHERE {_THESE} AND {_AT_EITHER_END}")
        moves = lines(
            f"""moves CROSS JOIN bacteria ON bacteria.game_id = :game AND number = bacterium
            WHERE moves.{_THESE} AND {_AT_EITHER_END}"""
        )
        dishes = lines(f"dish_changes WHERE {_THESE} AND {_THEIRS}")
        renames = lines(f"renames WHERE {_THESE} AND {_THEIRS}")
        return {
            action: Changes(
                tuple(map(_payment, payments[action])),
                tuple(map(move_in, moves[action])),
                tuple(
                    DishChange(row["player"], row["label"], bool(row["added"]))
                    for row in dishes[action]
                ),
                tuple(map(_rename, renames[action])),
            )
            for action in actions
        }

    def payments(self, resources: Sequence[str], up_to: int) -> Iterator[tuple[int, Deed, Payment]]:
        """In order, each with the time and the Deed of its record."""
        for row in self.execute(
            """SELECT at, deed, ledger.* FROM ledger
            CROSS JOIN log ON log.game_id = :game AND log.number = action
            WHERE ledger.game_id = :game AND action <= :up_to
            AND resource IN (SELECT value FROM json_each(:resources)) ORDER BY action, line""",
            up_to=up_to,
            resources=json.dumps(resources),
        ):
            yield row["at"], Deed(row["deed"]), _payment(row)

    def gains_since(self, player: int, action: int) -> dict[int, Counter[str]]:
        """What each later record added to a player's balances, or took from them."""
        gains: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for number, resource, amount in self.execute(
            f"""SELECT action, resource, amount * ({_TO_PLAYER} - {_FROM_PLAYER})
            FROM involved CROSS JOIN ledger USING (game_id, action)
            WHERE game_id = :game AND person = :player AND action > :action AND {_AT_EITHER_END}""",
            player=player,
            action=action,
        ):
            gains[number][resource] += amount
        return gains

    def _pay(self, payment: Payment) -> None:
        resource, amount, source, target, _ = payment
        if source.holder == Holder.PLAYER:
            taken = self.execute(
                """UPDATE balances SET amount = amount - :amount
                WHERE game_id = :game AND player = :player AND resource = :resource""",
                amount=amount,
                player=source.number,
                resource=resource,
            )
            if not taken.rowcount:
                raise BooksError(f"Player {source.number} has never held {resource}.")
        if target.holder == Holder.PLAYER:
            self.execute(
                """INSERT INTO balances (game_id, player, resource, amount)
                VALUES (:game, :player, :resource, :amount)
                ON CONFLICT DO UPDATE SET amount = amount + :amount""",
                amount=amount,
                player=target.number,
                resource=resource,
            )

    def _move(self, action: int, line: int, move: Move) -> Move:
        (number, name), source, target = move
        if number == UNNUMBERED:
            number = self.value("SELECT max(number) FROM bacteria WHERE game_id = :game") or 0
            number += 1
            self.insert("bacteria", number=number, name=name, **place(target))
        elif not self.execute(
            """UPDATE bacteria SET player = :player, dish = :dish, entry = :entry
            WHERE game_id = :game AND number = :number
            AND player IS :old_player AND dish IS :old_dish AND entry IS :old_entry""",
            number=number,
            **place(target),
            **{f"old_{column}": value for column, value in place(source).items()},
        ).rowcount:
            raise BooksError(f"Bacterium {number} is not at {source}.")
        self.insert(
            "moves",
            action=action,
            line=line,
            bacterium=number,
            source=source.holder,
            source_number=source.number,
            source_dish=source.dish,
            target=target.holder,
            target_number=target.number,
            target_dish=target.dish,
        )
        return Move(Bacterium(number, name), source, target)

    def _rename(self, action: int, line: int, rename: Rename) -> None:
        (number, old_name), new_name, player = rename
        if not self.execute(
            "UPDATE bacteria SET name = :new WHERE game_id = :game AND number = :number AND name = :old",
            number=number,
            old=old_name,
            new=new_name,
        ).rowcount:
            raise BooksError(f"Bacterium {number} has another name.")
        self.insert(
            "renames",
            action=action,
            line=line,
            bacterium=number,
            player=player,
            old_name=old_name,
            new_name=new_name,
        )


def place(account: Account) -> dict[str, int | str | None]:
    """An account as the player, dish and entry columns of a Bacterium."""
    held = account.holder == Holder.PLAYER
    return {
        "player": account.number if held else None,
        "dish": account.dish if held else None,
        "entry": account.number if account.holder == Holder.ENTRY else None,
    }


def _payment(row: sqlite3.Row) -> Payment:
    source = Account(Holder(row["source"]), row["source_number"])
    target = Account(Holder(row["target"]), row["target_number"])
    return Payment(row["resource"], row["amount"], source, target, Memo(row["memo"]))


def move_in(row: sqlite3.Row) -> Move:
    source = Account(Holder(row["source"]), row["source_number"], row["source_dish"])
    target = Account(Holder(row["target"]), row["target_number"], row["target_dish"])
    return Move(Bacterium(row["bacterium"], row["name"]), source, target)


def _rename(row: sqlite3.Row) -> Rename:
    return Rename(Bacterium(row["bacterium"], row["old_name"]), row["new_name"], row["player"])
