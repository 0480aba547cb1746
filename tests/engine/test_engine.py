import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import pytest
from hypothesis import given, settings

from outflank import Engine, Limit, OutflankError, Position, Stop
from outflank.engine.timing import budget_for
from tests.engine.minimax import random_position
from tests.rules.samples import positions

START = Position.start()


def test_importing_the_engine_loads_neither_numpy_nor_the_web_stack():
    script = "import sys, outflank; outflank.Engine; print({'numpy', 'starlette'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@settings(max_examples=150)
@given(positions)
def test_any_position_gets_a_legal_line(engine, position):
    results = [engine.analyse(position, Limit(nodes=3000))]
    results += engine.analyse_moves(position, Limit(depth=2))
    assert sorted(result.move for result in results[1:]) == sorted(position.legal_moves)
    for result in results:
        assert abs(result.score) <= position.size**2
        assert (result.move is None) == position.is_over
        end = position
        for move in result.line:
            end = end.play(move)


def test_a_position_with_more_moves_than_any_game_has(engine):
    wide = Position.parse("---------OOXO-O--OXXXXO--X---XX--OXO--OX-OXXXX---O-OXOO--------- X")
    assert len(wide.legal_moves) > 33
    assert engine.analyse(wide, Limit(depth=6)).move in wide.legal_moves


def test_depth_and_node_limits_hold_and_repeat(engine):
    position = random_position(1, 40)
    for limit in (Limit(depth=9), Limit(nodes=50_000)):
        engine.clear()
        first = engine.analyse(position, limit)
        engine.solve(random_position(2, 14))
        engine.clear()
        again = engine.analyse(position, limit)
        assert (again.line, again.score, again.nodes) == (first.line, first.score, first.nodes)
        assert first.depth == 9 if limit.depth else 50_000 <= first.nodes < 52_000


@pytest.mark.parametrize("empties", [60, 45, 36, 30])
def test_a_time_limit_ends_a_search_that_would_take_hours(two_threads, empties):
    position = random_position(5, empties)
    assert two_threads.solve(position, Limit(seconds=0.02)).move in position.legal_moves


def test_progress_deepens(engine):
    depths = []
    engine.analyse(START, Limit(depth=6), on_progress=lambda result: depths.append(result.depth))
    assert depths == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("by_signal", [True, False])
def test_a_stop_ends_a_solve_and_the_next_one_works(two_threads, by_signal):
    stop, deep = Stop(), Event()

    def on_progress(result):
        if result.depth >= 14:
            deep.set()

    with ThreadPoolExecutor() as pool:
        running = pool.submit(two_threads.solve, START, on_progress=on_progress, stop=stop)
        assert deep.wait(60)
        stop.set() if by_signal else two_threads.stop()
        result = running.result(60)
    assert not result.exact
    assert result.move in START.legal_moves
    assert two_threads.solve(Position.start(4)).exact


def test_a_stop_set_beforehand_still_gives_an_answer(engine):
    stop = Stop()
    stop.set()
    assert engine.solve(START, stop=stop).depth == 1
    assert len(engine.analyse_moves(START, Limit(), stop=stop)) == 4


def test_a_clock_lasts_the_game_even_if_every_move_takes_its_longest():
    for left in ([0.05], [1], [900]):
        for empties in range(60, 0, -2):
            left.append(left[-1] - budget_for(Limit(clock=left[-1]), empties, choices=5).hard)
        assert left[0] > left[-1] > 0
    assert budget_for(Limit(clock=60), 40, choices=1).soft == 0


@pytest.mark.parametrize(
    "make",
    [
        lambda: Engine(threads=0),
        lambda: Engine(table_mb=0),
        lambda: Limit(seconds=float("nan")),
        lambda: Limit(depth=0),
        lambda: Limit(depth=2.5),
        lambda: Limit(nodes=-1),
    ],
)
def test_senseless_settings_are_refused(make):
    with pytest.raises(OutflankError):
        make()


def test_huge_limits_are_no_limits(engine):
    limit = Limit(seconds=1e300, depth=10**30, nodes=10**30, clock=1e300)
    assert engine.analyse(Position.start(4), limit).score == -10


def test_a_closed_engine_says_so():
    with Engine(table_mb=1) as engine:
        pass
    with pytest.raises(OutflankError, match="closed"):
        engine.solve(Position.start(4))


def test_closing_ends_the_running_search_and_turns_away_a_waiting_caller():
    engine, running = Engine(table_mb=1), Event()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(engine.solve, START, on_progress=lambda _: running.set())
        assert running.wait(60)
        waiting = pool.submit(engine.solve, START)
        assert not wait([waiting], timeout=0.02).done
        engine.close()
        assert first.result(60).move in START.legal_moves
        with pytest.raises(OutflankError, match="closed"):
            waiting.result(60)


def test_on_progress_may_close_the_engine_but_not_search_with_it():
    engine = Engine(table_mb=1)
    with pytest.raises(OutflankError, match="middle of a search"):
        engine.solve(START, on_progress=lambda _: engine.analyse(START))
    assert engine.solve(START, on_progress=lambda _: engine.close()).depth == 1
    with pytest.raises(OutflankError, match="closed"):
        engine.solve(START)


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_an_engine_that_has_used_its_threads_works_after_a_fork(two_threads):
    def solve():
        assert two_threads.solve(Position.start(4)).score == -10

    solve()
    child = multiprocessing.get_context("fork").Process(target=solve, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
