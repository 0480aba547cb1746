import pytest

from outflank import Limit, Position, Stop
from outflank.engine.deepening import Task
from outflank.engine.searcher import SearchResult
from outflank.kernels.tuning import DISC
from outflank.rules.move import Move
from tests.engine.minimax import random_position

F5, D3 = Move("f5"), Move("d3")
CUT_SHORT = SearchResult(False, 0, None, 0)


class Scripted:
    """A searcher that finds f5 even at each depth up to 3, and then gives these results."""

    nodes, can_select = 0, True

    def __init__(self, *results):
        self.results = iter([SearchResult(True, 0, F5, 0)] * 3 + list(results))

    def begin(self, carry_on):
        pass

    def limit(self, *_):
        pass

    def search(self, *_):
        return next(self.results)

    def table_move(self, _):
        return None


@pytest.mark.parametrize(
    ("results", "move", "score"),
    [
        ([], F5, 0),
        ([SearchResult(True, 3 * DISC, D3, 3 * DISC)], D3, 3),
        ([SearchResult(True, -3 * DISC, None, 0)], F5, -3),
    ],
)
def test_an_unfinished_iteration_gives_its_news_good_or_bad(results, move, score):
    task = Task(Scripted(*results, CUT_SHORT), Position.start(), Limit(depth=9), Stop(), Stop())
    result = task.best_move(None)
    assert (result.move, result.score, result.depth) == (move, score, 3)


@pytest.mark.slow
def test_selective_passes_to_the_end_come_near_the_proof(engine):
    errors = []
    for seed in range(30):
        engine.clear()
        passes = []
        exact = engine.solve(random_position(seed, 18), on_progress=passes.append)
        errors += [each.score - exact.score for each in passes if each.depth == 18]
    assert len(errors) >= 25
    assert sum(map(abs, errors)) / len(errors) < 2
