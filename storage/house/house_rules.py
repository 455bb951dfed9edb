"""House rules, and when each player may next use each."""

import json
import sqlite3
from collections.abc import Sequence

from rules.core import clock, values
from rules.core.people import Person
from rules.house import steps
from rules.house.house_rules import Cooldown, HouseRule
from storage.core.store import Store, attributes, from_row

_THEIRS = "game_id = :game AND player = players.number"


class HouseRules(Store):
    def all(self) -> list[HouseRule]:
        """Return the house rules in the order in which they were first written."""
        query = "SELECT * FROM house_rules WHERE game_id = :game ORDER BY place"
        return list(map(_rule, self.rows(query)))

    def at(self, place: int) -> HouseRule:
        query = "SELECT * FROM house_rules WHERE game_id = :game AND place = :place"
        return _rule(self.rows(query, place=place)[0])

    def place_of(self, rule: HouseRule) -> int:
        """Return the rule's place in the order, which numbers its timer. A new rule comes last."""
        place: int = self.value(
            """SELECT coalesce(max(place) FILTER (WHERE key = :key), max(place) + 1, 1)
            FROM house_rules WHERE game_id = :game""",
            key=rule.key,
        )
        return place

    def put(self, rule: HouseRule) -> None:
        self.replace(
            "house_rules",
            place=self.place_of(rule),
            steps=steps.to_json(rule.steps),
            group_name=rule.group,
            **attributes(rule, "key name text cooldown_hours every_hours"),
        )

    def remove(self, rule: HouseRule) -> None:
        self.execute("DELETE FROM house_rules WHERE game_id = :game AND key = :key", key=rule.key)

    def ready_at(self, person: Person) -> dict[str, Cooldown]:
        """Return a player's cooldowns by rule key. They outlast a rule, in case it is rewritten."""
        query = "SELECT * FROM cooldowns WHERE game_id = :game AND player = :player"
        rows = self.rows(query, player=person.number)
        return {row["rule"]: from_row(Cooldown, row) for row in rows}

    def set_ready_at(self, person: Person, key: str, wait: Cooldown) -> None:
        self.replace("cooldowns", player=person.number, rule=key, **wait._asdict())

    def shorten_waits(self, rule: HouseRule, now: int) -> int:
        """Shorten running waits that exceed the rule's cooldown, and return how many there were."""
        return self.execute(
            """UPDATE cooldowns SET ready_at = ready_at - length + :length, length = :length
            WHERE game_id = :game AND rule = :key AND length > :length AND ready_at > :now""",
            key=rule.key,
            length=clock.hours(rule.cooldown_hours),
            now=now,
        ).rowcount

    def most(self, resource: str, *, but: Sequence[Person]) -> int:
        """Return the most that another active player has of a Resource, or of `steps.BACTERIA`."""
        held = f"SELECT amount FROM balances WHERE {_THEIRS} AND resource = :resource"
        if resource == steps.BACTERIA:
            held = f"SELECT count(*) FROM bacteria INDEXED BY bacteria_dish WHERE {_THEIRS}"
        most = self.value(
            f"""SELECT max(({held})) FROM players WHERE game_id = :game AND standing = 'active'
            AND number NOT IN (SELECT value FROM json_each(:but))""",
            resource=resource,
            but=json.dumps([person.number for person in but]),
        )
        return int(most or 0)


def _rule(row: sqlite3.Row) -> HouseRule:
    hours = (values.tidy(row["cooldown_hours"]), values.tidy(row["every_hours"]))
    performed = steps.from_json(row["steps"])
    return HouseRule(row["name"], row["text"], performed, *hours, row["group_name"])
