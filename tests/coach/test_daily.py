from datetime import date, timedelta

import pytest

from outflank.coach import daily
from outflank.coach.daily import puzzle_of, streak_on
from outflank.coach.puzzles import shipped_puzzles

FIRST = date(2027, 12, 20)
DAYS = [FIRST + timedelta(n) for n in range(90)]


def test_three_months_have_no_puzzle_twice():
    assert len({puzzle_of(day).board for day in DAYS}) == len(DAYS)


def test_a_days_puzzle_stays_when_others_are_withdrawn(monkeypatch):
    before = {day: puzzle_of(day) for day in DAYS[:20]}
    left = dict(list(shipped_puzzles().items())[::2])
    monkeypatch.setattr(daily, "shipped_puzzles", lambda: left)
    kept = {day: puzzle for day, puzzle in before.items() if puzzle.board in left}
    assert kept
    assert {day: puzzle_of(day) for day in kept} == kept


@pytest.mark.parametrize(
    ("calendar", "days", "rests"),  # The last letter is today.
    [
        (".", 0, []),
        ("x", 1, []),
        ("xxx.", 3, []),
        ("xxx..", 3, [3]),
        ("xxx...", 0, []),
        ("xxx.x", 4, [3]),
        ("xxx..x", 1, []),
        ("x.xxxxx.xx", 2, []),
        ("x.xxxxxx.x", 8, [1, 8]),
        ("x.x.x.x", 2, [5]),
    ],
)
def test_one_missed_day_in_seven_is_forgiven(calendar, days, rests):
    active = [day for day, mark in zip(DAYS, calendar, strict=False) if mark == "x"]
    assert streak_on(DAYS[len(calendar) - 1], active) == (days, tuple(DAYS[n] for n in rests))


def test_days_that_are_still_to_come_here_do_not_count():
    assert streak_on(DAYS[1], DAYS[:3]).days == 2
