"""House rules, and when each player may next use each."""

from rules import steps, values
from rules.house_rules import HouseRule
from rules.players import Person
from storage.store import Store


class HouseRules(Store):
    def all(self) -> list[HouseRule]:
        """In the order that they were first written."""
        return [
            HouseRule(
                row["name"],
                row["text"],
                steps.stored(row["steps"]),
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
        self.replace(
            "house_rules",
            key=rule.key,
            place=place,
            name=rule.name,
            text=rule.text,
            steps=str(steps.written(rule.steps)),
            cooldown_hours=rule.cooldown_hours,
        )

    def remove(self, rule: HouseRule) -> None:
        self.execute("DELETE FROM house_rules WHERE game_id = :game AND key = :key", key=rule.key)

    def ready_at(self, person: Person) -> dict[str, int]:
        """By each rule's key. A cooldown outlasts its rule, in case that is written again."""
        rows = self.rows(
            "SELECT rule, ready_at FROM cooldowns WHERE game_id = :game AND player = :player",
            player=person.number,
        )
        return {row["rule"]: row["ready_at"] for row in rows}

    def set_ready_at(self, person: Person, key: str, moment: int) -> None:
        self.replace("cooldowns", player=person.number, rule=key, ready_at=moment)
