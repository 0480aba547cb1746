"""A player who comes back to Practice day after day."""

import json
from collections import defaultdict

import pytest

from outflank import Game
from outflank.app.routes import routes

MINUTE, DAY = 60, 86_400
MISTAKES = [Game.from_transcript(line).position for line in ("f5", "c4e3")]
KNOWN, SHAKY = map(str, MISTAKES)


@pytest.fixture
def ask(session, clock):
    for position in MISTAKES:
        session.visit.puzzles.add_mistake(position, "f6", None, clock())

    def answer(route, **arguments):
        status, content, _ = routes()[route].answer(session.visit, arguments)
        assert status == 200, content
        return json.loads(content)

    return answer


def sitting(ask, solves):
    """Try each puzzle that is due, and return their boards."""
    boards = []
    while (view := ask("GET /practice"))["due"]:
        board = view["puzzle"]["position"]["board"]
        assert board not in boards
        boards.append(board)
        for _ in range(2):  # The page sends a result again if it hears no answer.
            ask("POST /practice", board=board, solved=solves(board))
    return boards


def test_over_ten_weeks_a_solved_puzzle_comes_ever_later_and_a_miss_starts_it_again(ask, clock):
    days = defaultdict(list)
    for day in range(70):
        for board in sitting(ask, lambda board, day=day: (board, day) != (SHAKY, 11)):
            days[board].append(day)
        clock.now += DAY + MINUTE
    assert days == {KNOWN: [0, 1, 4, 11, 27, 62], SHAKY: [0, 1, 4, 11, 12, 13, 16, 23, 39]}


def test_a_miss_returns_in_ten_minutes_and_weeks_away_pile_nothing_up(ask, clock):
    assert len(sitting(ask, lambda board: board == KNOWN)) == 2
    clock.now += 9 * MINUTE
    assert sitting(ask, bool) == []
    clock.now += 2 * MINUTE
    assert sitting(ask, bool) == [SHAKY]
    clock.now += 42 * DAY
    assert sitting(ask, bool) == [KNOWN, SHAKY]
    assert ask("GET /practice")["next_due_in"] == pytest.approx(3 * DAY, abs=1)


def test_a_shipped_puzzle_solved_at_sight_never_returns_and_outlasts_a_reset(ask, clock):
    sitting(ask, bool)
    board = ask("GET /practice")["puzzle"]["position"]["board"]
    ask("POST /practice", board=board, solved=True)
    ask("DELETE /record")
    clock.now += 400 * DAY
    view = ask("GET /practice")
    assert (view["due"], view["solved"]) == (0, 1)
    assert view["puzzle"]["position"]["board"] != board
