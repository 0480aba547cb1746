"""The puzzle of the day, and days in a row."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple
from zlib import crc32

from outflank.coach.puzzles import PLAY_OUT_EMPTIES, Puzzle, shipped_puzzles

_RATINGS = range(700, 1400)  # A beginner has a chance, and a club player still has to look.
_RING = 1 << 32
_GOLDEN_STEP = 0x9E3779B9  # of the ring. Steps of this size take longest to come near an old place.
_DAY = timedelta(1)
_BETWEEN_RESTS = timedelta(7)


def puzzle_of(day: date) -> Puzzle:
    """Return everybody's puzzle for a day.

    Puzzles and days have places on a ring, and a day takes the next puzzle round. So a change to
    some puzzles leaves the links to the others as they were.
    """
    place = day.toordinal() * _GOLDEN_STEP
    return min(
        filter(_suits_everybody, shipped_puzzles().values()),
        key=lambda puzzle: (crc32(puzzle.board.encode()) - place) % _RING,
    )


def _suits_everybody(puzzle: Puzzle) -> bool:
    is_long = puzzle.is_endgame and puzzle.board.count("-") > PLAY_OUT_EMPTIES
    return puzzle.rating in _RATINGS and not is_long


class Streak(NamedTuple):
    """How many days a player has come in a row, and the days missed but forgiven among them."""

    days: int = 0
    rests: tuple[date, ...] = ()


def streak_on(today: date, active: Iterable[date]) -> Streak:
    """Count the active days, given in order. One miss in seven days is forgiven; today is none."""
    days, rests, last = 0, list[date](), today
    earlier = [day for day in active if day <= today]
    for day in (*earlier, today):
        missed = (day - last).days - 1
        if missed == 1 and (not rests or day - _DAY - rests[-1] >= _BETWEEN_RESTS):
            rests.append(day - _DAY)
        elif missed > 0:
            days, rests = 0, []
        days, last = days + 1, day
    return Streak(days - 1, tuple(rests))  # Today was added to the end, whether done or not.
