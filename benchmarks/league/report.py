"""Prints the league's figures, each beside its target."""

from pathlib import Path

from benchmarks.league import checked, trials
from benchmarks.league.trials import Estimate, Trial
from rules.core.settings import Settings
from rules.season import styles

_TUNED_FOR = 10  # players


async def check_model(folder: Path, seasons: int) -> None:
    for seed in range(seasons):
        for name, roles in trials.MIXED.items():
            await checked.check(folder / f"league-{name}-{seed}.db", roles, seed)
    print(f"Seasons in which the model matched the real engine: {seasons * len(trials.MIXED)}\n")


def verdict(trial: Trial, found: Estimate) -> str:
    """A target is met or missed only if the whole margin lies on one side of it."""
    if trial.at_least is not None:
        target, lead = f"at least {trial.at_least}", found.value - trial.at_least
    elif trial.at_most is not None:
        target, lead = f"at most {trial.at_most}", trial.at_most - found.value
    else:
        return ""
    if abs(lead) < found.margin:
        return f"{target}: too close to tell"
    return f"{target}: {'met' if lead >= 0 else 'MISSED'}"


def show(count: int, seasons: int | None) -> None:
    """The tricks and the targets' verdicts are for ten players only."""
    _, settings = styles.choose("league", Settings())
    tuned = count == _TUNED_FOR
    print(f"{f'league, {count} players':34}{'figure':>8}{'± 95%':>8}{'seasons':>9}")
    for trial in trials.TARGETS + (trials.ENDINGS + trials.TRICKS if tuned else ()):
        # Shares and ratios that have a target need the most seasons to tell.
        is_close = (
            tuned and trial in trials.TARGETS and trial.measure in (trials.wins, trials.score)
        )
        played = seasons or (1000 if is_close else 200)
        found = trial.estimate(settings, count, played)
        line = f"{trial.name:34}{found.value:>8.3f}{found.margin:>8.3f}{played:>9}"
        print(f"{line}  {verdict(trial, found) if tuned else ''}".rstrip(), flush=True)
    print()
