"""Importing a roster: finding whom each row means, and applying all rows or none."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from actions.action import query
from actions.firm import decree
from actions.players import enrol
from actions.table import Table, stored_name
from rules import roster as rules
from rules.books import combine
from rules.limits import MOST_ENROLLED
from rules.log import Deed, Record
from rules.players import Player
from rules.refusal import Refusal, together
from rules.roster import Row
from rules.values import fold
from storage import people, players

_ID = re.compile(r"<@!?([0-9]{1,19})>|'?([0-9]{15,19})")
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?e\+?1\d")


def _user_id(row: Row) -> int | None:
    match = _ID.fullmatch(row.player)
    user_id = int(match[1] or match[2]) if match else None
    return user_id if user_id and user_id < 2**63 else None


@query(firm=True)
def strangers(table: Table, rows: Sequence[Row]) -> list[int]:
    """The ids in a roster that are no player's. Only Discord knows whether they are members."""
    known = {player.person.user_id for player in players.everyone(table.sql, table.game)}
    new = {user_id: row for row in rows if (user_id := _user_id(row)) and user_id not in known}
    if len(new) > MOST_ENROLLED:
        raise Refusal(
            "Row {row}, column player: this file would enrol {count:,} members, and the limit is "
            "{limit} a file. Split it.",
            row=list(new.values())[MOST_ENROLLED].number,
            count=len(new),
            limit=MOST_ENROLLED,
        )
    return list(new)


def import_roster(
    table: Table, rows: Sequence[Mapping[str, Any]], members: Mapping[str, str], reason: str
) -> Record:
    """`members` gives the name of each of the `strangers` who is on the server."""
    seats = _Seats(table, members)
    steps, causes = [], []
    for row in (Row(**fields) for fields in rows):
        try:
            with rules.cell(row.number, "player"):
                player = seats.take(row)
            steps.append(rules.apply_row(row, player, table.settings))
        except Refusal as cause:
            causes.append(cause)
    if causes:
        raise together(rules.REFUSED, causes)
    changes = combine(*steps)
    if not changes and not seats.enrolled:
        raise Refusal("The roster matches the game as it is, so there is nothing to change.")
    enrolled = [player.person for player in seats.enrolled]
    numbers = [person.number for person in enrolled]
    return decree(table, Deed.IMPORT, reason, changes, involving=enrolled, enrolled=numbers)


class _Seats:
    """Matches rows to players, each once."""

    def __init__(self, table: Table, members: Mapping[str, str]) -> None:
        self.enrolled: list[Player] = []
        self._table = table
        self._members = members
        self._rows: dict[int, int] = {}
        self._by_id: dict[int, Player] = {}
        self._by_name: defaultdict[str, list[Player]] = defaultdict(list)
        for player in players.everyone(table.sql, table.game):
            if player.person.user_id:
                self._by_id[player.person.user_id] = player
                self._by_name[fold(player.person.name)].append(player)

    def take(self, row: Row) -> Player:
        user_id = _user_id(row)
        player = self._with_id(user_id) if user_id else self._named(row.player)
        first = self._rows.setdefault(player.person.number, row.number)
        if first != row.number:
            raise Refusal(
                "{player} is repeated from row {first}. Keep one row for each player.",
                player=player.person,
                first=first,
            )
        return player

    def _with_id(self, user_id: int) -> Player:
        if user_id not in self._by_id:
            if str(user_id) not in self._members:
                raise Refusal(
                    "{user_id} is not the id of a member of this server. A spreadsheet may have "
                    "rounded it: write it as a mention, which it leaves alone.",
                    user_id=user_id,
                )
            sql, game = self._table.sql, self._table.game
            person = people.meet(
                sql, game.server_id, user_id, stored_name(self._members[str(user_id)])
            )
            enrol(self._table, person)
            self._by_id[user_id] = self._table.holdings(person)
            self.enrolled.append(self._by_id[user_id])
        return self._by_id[user_id]

    def _named(self, name: str) -> Player:
        found = self._by_name[fold(name)] or self._by_name[fold(name.removeprefix("@"))]
        if len(found) == 1:
            return found[0]
        if found:
            cause = "“{name}” is the name of {count} players. Give a Discord id or mention instead."
        elif _ROUNDED_ID.fullmatch(fold(name)):
            cause = "“{name}” is an id that a spreadsheet has rounded. Write it as a mention."
        else:
            cause = "no player is called “{name}”. Check the spelling, or give a Discord id."
        raise Refusal(cause, name=name, count=len(found))
