"""House rules, and when each player may next use each."""

from rules.core import clock, values
from rules.core.people import Person
from rules.house import steps
from rules.house.house_rules import Cooldown, HouseRule
from storage.core.store import Store, attributes


class HouseRules(Store):
    def all(self) -> list[HouseRule]:
        """Return the house rules in the order in which they were first written."""
        return [
            HouseRule(
                row["name"],
                row["text"],
                steps.from_json(row["steps"]),
                values.tidy(row["cooldown_hours"]),
            )
            for row in self.rows("SELECT * FROM house_rules WHERE game_id = :game ORDER BY place")
        ]

    def put(self, rule: HouseRule) -> None:
        place = self.value(
            """SELECT coalesce(max(place) FILTER (WHERE key = :key), max(place) + 1, 1)
            FROM house_rules WHERE game_id = :game""",
            key=rule.key,
        )
        columns = attributes(rule, "key name text cooldown_hours")
        self.replace("house_rules", place=place, steps=steps.to_json(rule.steps), **columns)

    def remove(self, rule: HouseRule) -> None:
        self.execute("DELETE FROM house_rules WHERE game_id = :game AND key = :key", key=rule.key)

    def ready_at(self, person: Person) -> dict[str, Cooldown]:
        """Return a player's cooldowns by rule key. They outlast a rule, in case it is rewritten."""
        query = "SELECT * FROM cooldowns WHERE game_id = :game AND player = :player"
        rows = self.rows(query, player=person.number)
        return {row["rule"]: Cooldown(row["ready_at"], row["length"]) for row in rows}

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
