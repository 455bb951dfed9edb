"""Verifiable draws: each follows from a seed whose SHA-256 was public beforehand (D9).

Players check old draws by this method (docs/draws.md), so it can never change.
"""

import hashlib
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Roll(NamedTuple):
    step: int
    sides: int
    digest: str
    face: int


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def roll(seed: str, step: int, sides: int) -> Roll:
    """Roll a fair die, with faces from 1 to `sides`."""
    # The few highest digests would favour the low faces, so they are thrown again.
    fair = 2**256 - 2**256 % sides
    digests = (commitment(f"{seed}:{step}:{attempt}") for attempt in itertools.count())
    digest = next(digest for digest in digests if int(digest, 16) < fair)
    return Roll(step, sides, digest, int(digest, 16) % sides + 1)


def draw_buyer(seed: str, bidders: int) -> Roll:
    """Roll for the Buyer. The face is a place among the Bidders left, in order of bidding (M4)."""
    return roll(seed, 1, bidders)


class Prize(NamedTuple):
    resource: str
    choice: Roll
    reward: Roll


@dataclass(frozen=True, slots=True)
class RewardDraw:
    die: Roll
    prizes: tuple[Prize, ...]

    @property
    def rewards(self) -> dict[str, int]:
        return {prize.resource: prize.reward.face for prize in self.prizes}


def draw_rewards(seed: str, resources: Sequence[str], most: int) -> RewardDraw:
    """Draw one or two Resources, by a two-sided die, and roll a Reward for each (O1)."""
    die = roll(seed, 1, 2)
    left = list(resources)
    prizes = []
    for turn in range(1, min(die.face, len(left)) + 1):
        choice = roll(seed, 2 * turn, len(left))
        prizes.append(Prize(left.pop(choice.face - 1), choice, roll(seed, 2 * turn + 1, most)))
    return RewardDraw(die, tuple(prizes))
