"""The house rules in force, players' waits and the next turns, for `model.py` (H3, H11).

It too is written from docs/rules.md, and imports none of the bot.
"""

from types import SimpleNamespace

from tests.support.referee import HOUR


class Rulebook:
    def __init__(self, dynasty):
        self.dynasty, self.tally = dynasty, dynasty.tally
        self.rules = dict(dynasty.before.rulebook.rules) if dynasty.before else {}
        self.waits = {}  # by Discord user, as forget-me leaves them, and by rule
        self.turns = {}  # each scheduled rule's next, unless some have passed that left no record

    def after(self, record):
        if meaning := getattr(self, f"on_{record.deed}", None):
            meaning(record, self.dynasty.referee.time(record))

    def on_start_dynasty(self, record, now):
        self.turns = {name: now + rule.every for name, rule in self.rules.items() if rule.every}

    def on_add_rule(self, record, now):
        facts = record.facts
        name, old = facts["rule"], self.rules.get(facts["rule"])
        rule = self.rules[name] = SimpleNamespace(
            steps=facts["steps"],
            length=round(facts["cooldown_hours"] * HOUR),
            every=round(facts["every_hours"] * HOUR),
            group=facts["group"].lower(),
        )
        if not rule.every:
            self.turns.pop(name, None)
        elif not old or old.every != rule.every:
            self.turns[name] = now + rule.every
        for (_, used), wait in self.waits.items():
            if used == name and rule.steps and not rule.every and wait.start + wait.length > now:
                wait.length = min(wait.length, rule.length)

    def on_remove_rule(self, record, now):
        del self.rules[record.facts["rule"]]
        self.turns.pop(record.facts["rule"], None)

    def on_do(self, record, now):
        name, user = record.facts["rule"], self.dynasty.users[record.actor]
        rule = self.rules[name]
        assert (rule.steps, rule.every) == (record.facts["steps"], 0), "it is not the rule in force"
        assert self.ready_at(user, name) <= now, "a house rule was used before its wait was over"
        if rule.length:
            self.waits[user, name] = SimpleNamespace(
                start=now, length=rule.length, group=rule.group
            )

    def on_rule_turn(self, record, now):
        name = record.facts["rule"]
        assert self.rules[name].steps == record.facts["steps"], "it is not the rule in force"
        assert self.turns[name] <= record.at, "a house rule took its turn early"
        self.turns[name] += self.rules[name].every

    def on_resume(self, record, now):
        later = record.facts["later_ms"]  # which the referee checks
        self.turns = {name: moment + later for name, moment in self.turns.items()}
        for wait in self.waits.values():
            wait.start += later

    def ready_at(self, user, name):
        group = self.rules[name].group
        ends = (
            wait.start + wait.length
            for (who, used), wait in self.waits.items()
            if who == user and (used == name or (group and wait.group == group))
        )
        return max(ends, default=0)

    def compare(self, shown):
        for (user, name), found in shown.waits.items():
            assert self.ready_at(user, name) == found, f"the model has another wait for {name}"
            self.tally["waits for a group"] += bool(found) and (user, name) not in self.waits
        assert shown.turns.keys() == self.turns.keys(), f"the model has the turns {self.turns}"
        for name, found in shown.turns.items():
            passed, off = divmod(found - self.turns[name], self.rules[name].every)
            assert (passed >= 0, off) == (True, 0), f"the model has another turn for {name}"
        self.turns = dict(shown.turns)
