"""Collects each round's figures, and reports the median with the spread."""

import statistics
from collections import defaultdict


class Figures:
    def __init__(self) -> None:
        self._rounds: defaultdict[str, list[float]] = defaultdict(list)

    def add(self, **figures: float) -> None:
        for key, figure in figures.items():
            self._rounds[key].append(figure)

    def rounds(self, key: str) -> list[float]:
        return self._rounds[key]

    def summary(self) -> dict[str, float]:
        summary = {}
        for key, rounds in self._rounds.items():
            summary[key] = round(statistics.median(rounds), 4)
            if len(rounds) > 1:
                summary[f"{key}_min"] = round(min(rounds), 4)
                summary[f"{key}_max"] = round(max(rounds), 4)
        return summary

    def table(self, *, mean: bool = False) -> str:
        lines = [
            f"{'':38}{'mean' if mean else 'median':>10}{'lowest':>10}{'highest':>10}{'rounds':>8}"
        ]
        for key, rounds in self._rounds.items():
            middle = statistics.mean(rounds) if mean else statistics.median(rounds)
            three = (middle, min(rounds), max(rounds))
            cells = "".join(f"{figure:>10,.{0 if figure >= 1000 else 3}f}" for figure in three)
            lines.append(f"{key:38}{cells}{len(rounds):>8}")
        return "\n".join(lines)
