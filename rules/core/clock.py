"""Moments and durations are whole milliseconds, so that deadlines compare exactly."""

from rules.core.english import ENGLISH, Language

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

OUTAGE = 15 * MINUTE  # a deadline missed by more than this fell while the bot was down (D2)


def hours(count: float) -> int:
    return round(count * HOUR)


class When(int):
    """A moment inside a message, which each reader is shown in their own time zone."""


class Deadline(When):
    """A moment that a Hiatus will move. During one, it is shown as the time that is left."""


class Span(int):
    """A duration inside a message."""

    def spoken(self, language: Language = ENGLISH) -> str:
        """Return the duration as people say it: "20 seconds", "36 hours" or "2 days 3 hours"."""
        if self < HOUR:
            rounded = -(-self // SECOND) * SECOND  # up, so that a wait is never zero
        else:
            # A long span keeps its minutes only if they are exact, as when somebody chose them.
            unit = HOUR if self > 2 * DAY and self % MINUTE else MINUTE
            rounded = round(self / unit) * unit
        days, rest = divmod(rounded, DAY) if rounded >= 2 * DAY else (0, rounded)
        counts = {
            "day": days,
            "hour": rest // HOUR,
            "minute": rest % HOUR // MINUTE,
            "second": rest % MINUTE // SECOND,
        }
        parts = [language.duration(count, unit) for unit, count in counts.items() if count]
        return language.listed(parts or [language.duration(0, "second")], " ")

    def __str__(self) -> str:
        return self.spoken()


class InHours(float):
    """A duration that was set in hours. It is shown as a Span, but a file keeps the number."""

    def spoken(self, language: Language = ENGLISH) -> str:
        return Span(hours(self)).spoken(language)

    def __str__(self) -> str:
        return self.spoken()
