"""The half of the model that keeps the game's clock and decides who wins, and when.

Like `model.py`, it is written from docs/rules.md and imports none of the bot. It is shown each
record before and after the holdings change, and fails at one that comes too early or too late.
"""

from types import SimpleNamespace

HOUR = 3_600_000
DAY = 24 * HOUR
_ON_A_DEADLINE = ("resolve", "close", "grace", "payday")


class Referee:
    has_run_out = False  # only a league's season does

    def __init__(self, dynasty, tally):
        self.dynasty, self.settings, self.tally = dynasty, dynasty.settings, tally
        self.paused_at, self.paused_for = None, 0
        self.moment = None  # when the current record counts as done, however late it was written
        self.due = {}  # the first moment at which each open item may be settled
        self.graced = {}  # when each item was given grace in this outage, and how much
        self.quiet = self.payday = None
        self.last_day = None
        self.decided_at = None  # the last day or, if a victory outlasted that, its withdrawal
        self.earlier_ends = {}  # by the action that changed `goal_days`, for an undo
        self.reached_by = None  # the action that reached the goal, until the victory is declared
        self.victory = None

    @property
    def is_decided(self):
        return bool(self.victory)

    def hours(self, setting):
        return round(self.settings[setting] * HOUR)

    def time(self, record):
        """The game's clock stands still in a Hiatus (D1)."""
        return record.at if self.paused_at is None else self.paused_at

    # Scores

    def scored(self):
        return [name.lower() for name in self.settings["score"] or self.settings["resources"]]

    def score(self, player, scored=None):
        """What is held in bids counts (G3)."""
        dynasty = self.dynasty
        held = {
            "agar": sum(one.price for one in dynasty.entries.values() if player in one.bidders),
            "wealth": dynasty.bids.get(player, 0),
        }
        return sum(
            dynasty.purse[player, name] + held.get(name, 0) for name in scored or self.scored()
        )

    def scores(self, scored=None):
        return {player: self.score(player, scored) for player in self.dynasty.players}

    def standing(self, scored=None):
        return {player: self.score(player, scored) for player in self.dynasty.active()}

    def at_the_goal(self):
        goal = self.settings["goal_score"]
        if self.is_decided or not goal:
            return set()
        return {player for player, score in self.standing().items() if score >= goal}

    def leaders(self, scored=None):
        standing = self.standing(scored)
        return {one for one, score in standing.items() if score and score == max(standing.values())}

    # Each record

    def before(self, record):
        # What the ending of a dynasty refunds wins nothing (D8).
        is_ending = record.deed == "cancel" and record.reason == "The dynasty has ended."
        if (record.interaction_id and not is_ending) or record.deed in _ON_A_DEADLINE:
            self.check_victory_is_declared()
        if record.deed in _ON_A_DEADLINE and not record.actor:
            assert self.paused_at is None, f"the {record.deed} came in a Hiatus"
            self.moment = self.pay(record) if record.deed == "payday" else self.due[_item(record)]
            assert self.moment <= record.at, f"the {record.deed} came early"
            self.check_all_is_done(by=self.moment - 1)
        elif record.deed == "rule_turn":  # `model_rulebook.py` checks that it was due
            assert self.paused_at is None, "a house rule took a turn in a Hiatus"
            self.check_victory_is_declared()
            self.moment = record.facts["missed_at"] or record.at
        elif record.interaction_id:
            self.moment = self.time(record)
            self.check_all_is_done(by=record.at)  # an action settles what is due first (T1)
            self.graced.clear()  # any outage is over
        if record.deed in ("set", "style", "undo"):
            scored = self.victory and self.victory.scored  # what it was won by, if that has changed
            self.was = SimpleNamespace(
                settings=dict(self.settings),
                scores=self.scores(scored),
                leaders=self.leaders(scored),
            )

    def after(self, record):
        if meaning := getattr(self, f"on_{record.deed}", None):
            meaning(record)
        self.reached_by = (self.reached_by or record.number) if self.at_the_goal() else None

    def check_victory_is_declared(self):
        assert not self.reached_by, f"action #{self.reached_by} reached the goal, and nobody won"

    def check_all_is_done(self, by, last_day_too=True):
        if self.paused_at is not None:
            return
        if last_day_too and self.decided_at and not self.victory:
            assert self.decided_at > by, "play went on past the last day"
        late = [item for item, due in self.due.items() if due <= by]
        assert not (late and self.settings["auto_settle"]), f"{late} should have been settled first"
        self.pass_paydays(by)

    def pass_paydays(self, by):
        """A payday that gives nothing leaves no record."""
        while self.payday and self.payday <= by:
            pays = self.settings["payday_agar"] or self.settings["payday_wealth"]
            assert not (pays and self.dynasty.active()), "a payday was missed"
            self.payday += self.hours("payday_hours")

    def pay(self, record):
        """Returns the moment of the record's last payday."""
        self.payday += record.facts["paydays"] * self.hours("payday_hours")
        return self.payday - self.hours("payday_hours")

    # Deadlines

    def on_list(self, record):
        self.due[_item(record)] = self.moment + self.hours("sale_hours") + 1  # past the End Date

    def on_extend(self, record):
        self.due[_item(record)] = record.facts["until"] + 1

    def on_open(self, record):
        self.due[_item(record)] = self.time(record) + self.hours("opportunity_hours")
        self.quiet = self.hours("quiet_hours")

    def on_raise(self, record):
        if record.opportunity:
            self.due[_item(record)] = max(self.due[_item(record)], self.time(record) + self.quiet)

    on_strike = on_raise

    def on_grace(self, record):
        grace = self.hours("grace_hours") + bool(record.entry)  # an Entry is due past its End Date
        self.due[_item(record)], self.graced[_item(record)] = (
            record.at + grace,
            (record.at, grace),
        )

    def on_resolve(self, record):
        del self.due[_item(record)]
        self.graced.pop(_item(record), None)

    on_close = on_close_early = on_cancel = on_resolve

    def on_pause(self, record):
        self.paused_at = record.at

    def on_resume(self, record):
        length = max(record.at - self.paused_at, 0)
        assert record.facts["later_ms"] == length, f"the Hiatus lasted {length} ms"
        self.moment, self.paused_at, self.paused_for = record.at, None, self.paused_for + length
        self.due = {item: due + length for item, due in self.due.items()}
        self.payday = self.payday and self.payday + length
        self.last_day = self.last_day and self.last_day + length
        self.decided_at = self.decided_at and self.decided_at + length
        self.tally["last days moved by a Hiatus"] += bool(
            length and self.last_day and not self.victory
        )

    # The goals

    def end_on(self, last_day):
        self.last_day, self.decided_at = last_day, last_day and max(last_day, self.moment)

    def from_now(self, length):
        return self.moment + length if length else None

    def on_start_dynasty(self, record):
        self.moment = record.at
        self.payday = self.from_now(self.hours("payday_hours"))
        self.end_on(self.from_now(self.settings["goal_days"] * DAY))

    def on_set(self, record):
        old, new = self.was.settings, self.settings
        if new["payday_hours"] != old["payday_hours"]:
            self.payday = self.from_now(self.hours("payday_hours"))
        is_for_the_next = self.has_run_out and new["goal_days"]
        if (change := new["goal_days"] - old["goal_days"]) and not is_for_the_next:
            last_day = self.last_day and self.last_day - self.paused_for
            self.earlier_ends[record.number] = old["goal_days"], last_day
            signed = record.interaction_id in self.dynasty.signed
            if signed and new["goal_days"] and self.last_day and not self.is_decided:
                self.end_on(self.last_day + change * DAY)
                assert self.last_day > self.moment, "the last day was moved into the past"
            elif signed and new["goal_days"] and not self.is_decided:
                self.end_on(self.from_now(change * DAY))
            else:
                self.end_on(self.from_now(new["goal_days"] * DAY))
        start = sum(new.get(f"starting_{name}", 0) for name in self.scored())
        assert not 0 < new["goal_score"] <= start, "a newcomer would meet the goal at once"
        assert not self.at_the_goal(), "a player meets the goal at once"

    on_style = on_set

    def on_victory(self, record):
        way = record.facts["way"]
        assert way == "hand" or not self.victory, "a dynasty has one victory"
        if way == "hand":
            winners = {record.subject}
        elif way == "score":
            winners = self.at_the_goal()
            assert winners, "nobody has reached the goal"
        else:
            self.check_last_day_has_come(record)
            self.moment, winners = self.decided_at, self.leaders()
        assert set(record.facts["winners"]) == winners, f"the model's winners are {winners}"
        self.tally[f"victories by {way}" if winners else "last days with no winner"] += 1
        self.tally["shared victories"] += len(winners) > 1
        if not winners:
            self.end_on(None)
            return
        self.victory = SimpleNamespace(
            way=way,
            winners=winners,
            number=record.number,
            action=self.reached_by,
            goal=self.settings["goal_score"],
            scored=self.scored(),
        )
        if self.paused_at is None:
            self.paused_at = self.moment
            for item, (given_at, grace) in self.graced.items():
                if given_at > self.moment:  # in the same outage, so all of it is still left (D2)
                    self.due[item] = self.moment + grace

    def check_last_day_has_come(self, record):
        self.check_victory_is_declared()
        assert self.decided_at, "there is no last day"
        assert self.decided_at <= self.time(record), "the last day has not come"
        self.check_all_is_done(by=self.decided_at, last_day_too=False)

    def on_undo(self, record):
        if record.undoes in self.earlier_ends:
            self.settings["goal_days"], last_day = self.earlier_ends[record.undoes]
            self.end_on(last_day and last_day + self.paused_for)
        withdrawn = self.rested_on(record.undoes)
        assert record.facts["withdrew_victory"] == withdrawn, (
            f"the victory should {'be withdrawn' if withdrawn else 'stand'}"
        )
        if withdrawn:
            self.victory = None
            self.end_on(self.last_day)
            self.tally["victories withdrawn"] += 1

    def rested_on(self, action):
        """Whether the victory goes with this action, which has just been undone."""
        won, before = self.victory, self.was.scores
        if not won or action > won.number:
            return False
        if won.way == "days":
            still_stopped = self.paused_at is not None and self.paused_at == self.last_day
            return still_stopped and self.leaders(won.scored) != self.was.leaders
        fallen = (self.score(one, won.scored) < won.goal <= before[one] for one in won.winners)
        return action == won.action or any(fallen)

    # What players are shown

    def compare(self, shown):
        self.check_victory_is_declared()
        if shown.payday:
            self.pass_paydays(by=shown.payday - 1)
        expected = {
            "paused_at": self.paused_at,
            "last_day": self.last_day,
            "payday": self.payday,
            "due": self.due,
            "winners": self.victory.winners if self.victory else set(),
        }
        for name, value in expected.items():
            found = getattr(shown, name)
            assert value == found, f"the model has {name} {value}, not {found}"
        scores = self.scores()
        for view, found in shown.scores.items():
            wrong = {one: score for one, score in found.items() if score != scores[one]}
            assert not wrong, f"the model has Scores {scores}, but {view} shows {wrong}"


def _item(record):
    return ("entry", record.entry) if record.entry else ("opportunity", record.opportunity)
