"""Opportunities and their Bids."""

import json

from rules.core.people import Person
from rules.opportunities import Opportunity, Status
from storage.core import people
from storage.core.store import Store

_THIS = "game_id = :game AND number = :number"


class Opportunities(Store):
    def find(self, number: int) -> Opportunity | None:
        row = self.row(f"SELECT * FROM opportunities WHERE {_THIS}", number=number)
        if not row:
            return None
        bids = self.rows(
            f"""SELECT {people.COLUMNS}, amount FROM bids
            CROSS JOIN people ON server_id = :server AND number = player
            WHERE game_id = :game AND opportunity = :number""",
            number=number,
        )
        return Opportunity(
            number=number,
            opened_at=row["opened_at"],
            closes_at=row["closes_at"],
            quiet_ms=row["quiet_ms"],
            rewards=json.loads(row["rewards"]),
            seed=row["seed"],
            drawn_from=tuple(json.loads(row["drawn_from"])),
            most_reward=row["most_reward"],
            bids={people.person(bid): bid["amount"] for bid in bids},
            status=Status(row["status"]),
            frozen=bool(row["frozen"]),
            reminded=bool(row["reminded"]),
            ended_by=row["ended_by"],
        )

    def last_number(self) -> int:
        return self.value("SELECT max(number) FROM opportunities WHERE game_id = :game") or 0

    def latest(self) -> Opportunity | None:
        return self.find(self.last_number())

    def current(self) -> Opportunity | None:
        opportunity = self.latest()
        return opportunity if opportunity and opportunity.is_open else None

    def is_one_open(self) -> bool:
        return bool(
            self.row(
                """SELECT 1 FROM opportunities INDEXED BY opportunities_open
                WHERE game_id = :game AND status = 'open'"""
            )
        )

    def add(self, opportunity: Opportunity) -> None:
        self.insert(
            "opportunities",
            number=opportunity.number,
            opened_at=opportunity.opened_at,
            closes_at=opportunity.closes_at,
            quiet_ms=opportunity.quiet_ms,
            rewards=json.dumps(opportunity.rewards),
            seed=opportunity.seed,
            drawn_from=json.dumps(opportunity.drawn_from),
            most_reward=opportunity.most_reward,
        )

    def save(self, opportunity: Opportunity) -> None:
        """All but the Bids."""
        self.execute(
            f"""UPDATE opportunities SET closes_at = :closes_at, reminded = :reminded,
            status = :status, ended_by = :ended_by, frozen = :frozen WHERE {_THIS}""",
            number=opportunity.number,
            closes_at=opportunity.closes_at,
            reminded=opportunity.reminded,
            status=opportunity.status,
            ended_by=opportunity.ended_by,
            frozen=opportunity.frozen and opportunity.is_open,
        )

    def save_bid(self, opportunity: Opportunity, person: Person) -> None:
        key = {"opportunity": opportunity.number, "player": person.number}
        self.execute(
            "DELETE FROM bids WHERE game_id = :game AND opportunity = :opportunity AND player = :player",
            **key,
        )
        if person in opportunity.bids:
            self.insert("bids", **key, amount=opportunity.bids[person])

    def freeze(self, number: int) -> None:
        self.execute(f"UPDATE opportunities SET frozen = 1 WHERE {_THIS}", number=number)
