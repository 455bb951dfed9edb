"""Moments and durations are whole milliseconds, so that deadlines compare exactly."""

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE

OUTAGE = 15 * MINUTE  # D2: a deadline found later than this fell while the bot was down


def hours(count: float) -> int:
    return round(count * HOUR)


class When(int):
    """A moment inside a message, which each reader is shown in their own time zone."""


class Deadline(When):
    """A moment that a Hiatus will move. During one, it is shown as the time that is left."""


class Span(int):
    """A duration inside a message."""
