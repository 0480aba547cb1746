from dataclasses import replace

import pytest

from outflank import Color, ParseError
from outflank.play import clock
from outflank.play.state import TimeControl
from outflank.play.transitions import Setup, begin, place
from tests.play.games import BLACK_MUST_PASS


def timed(transcript, times):
    state = begin(Setup(None, clock="1+2"), 0)
    for at, seconds in enumerate(times):
        state = place(state, transcript[2 * at : 2 * at + 2], seconds)
    return state


@pytest.mark.parametrize(
    ("text", "control"), [("5+3", (300, 3)), ("10", (600, 0)), (" 0.5 + 1 ", (30, 1))]
)
def test_a_time_control_is_minutes_and_an_increment(text, control):
    assert clock.parse_time_control(text) == control
    assert clock.parse_time_control(clock.notation(TimeControl(*control))) == control


@pytest.mark.parametrize("text", ["", "0+5", "five", "5+", "-1", "181", "5+181", "5+3+1"])
def test_a_bad_time_control_is_explained(text):
    with pytest.raises(ParseError, match=r"5 or 5\+3"):
        clock.parse_time_control(text)


def test_first_moves_are_free_and_later_ones_earn_the_increment():
    assert clock.running(timed("f5", [500])) is None
    state = timed("f5d6c3d3", [500, 400, 10, 20.5])
    assert clock.running(state) is Color.BLACK
    assert clock.seconds_left(state, Color.BLACK, spent=4) == 60 - 10 + 2 - 4
    assert clock.seconds_left(state, Color.WHITE, spent=4) == 60 - 20.5 + 2


def test_a_pass_costs_nothing_and_earns_nothing():
    count = len(BLACK_MUST_PASS) // 2
    state = timed(BLACK_MUST_PASS, [0] * count)
    assert clock.running(state) is Color.WHITE
    assert clock.seconds_left(state, Color.BLACK) == 60 + 2 * (count // 2 - 1)


def test_whoever_runs_out_loses_however_the_board_stands():
    state = timed("f5d6c3", [1, 1, 1])
    assert place(state, "d3", 59.9).result is None
    lost = place(state, "d3", 60)
    assert lost.result is Color.BLACK
    assert clock.seconds_left(lost, Color.WHITE) == 0
    assert place(replace(state, clock=None), "d3", 1e6).result is None
