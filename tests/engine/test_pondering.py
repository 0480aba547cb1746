from itertools import pairwise

import pytest

from outflank import Game, Limit, Position, Stop, Symmetry
from outflank.engine.findings import Findings
from outflank.engine.pondering import Goal
from tests.engine.minimax import minimax, played_out, random_position

pytestmark = pytest.mark.slow


def turns(engine, position, goal, seconds=None):
    found = [Findings(position)]
    while not goal.is_met(found[-1]):
        found.append(engine.deepen(found[-1], goal, seconds, carry_on=len(found) > 1))
    return found[1:]


@pytest.mark.parametrize("rules", ["othello", "reversi"])
@pytest.mark.parametrize("seed", range(6))
def test_every_move_ends_with_its_true_value_and_a_whole_line(engine, seed, rules):
    position = random_position(seed, 8, 6, rules)
    for found in turns(engine, position, Goal())[-1:]:
        expected = {move: -minimax(position.play(move)) for move in position.legal_moves}
        assert {value.move: value.score for value in found.values} == expected
        assert [played_out(position, x.line) for x in found.values] == sorted(
            expected.values(), reverse=True
        )


def test_short_turns_reach_the_proof_and_prove_the_best_move_first(engine):
    position = random_position(3, 19)
    engine.clear()
    found = turns(engine, position, Goal(proof_first=True), seconds=0.003)
    for before, after in pairwise(found):
        assert all(after.reached_by(x.move).rank >= x.iteration.rank for x in before.values)
    for each in found:
        proven = [value for value in each.values if value.iteration == each.proof]
        assert not proven or proven[0] == each.values[0]
    engine.clear()
    solved = {each.move: each.score for each in engine.analyse_moves(position, Limit())}
    assert {value.move: value.score for value in found[-1].values} == solved


def test_a_stopped_turn_keeps_what_was_known_and_values_every_move(engine):
    position, stop = Game.from_transcript("f5d6c3d3c4").position, Stop()
    stop.set()
    first = engine.deepen(Findings(position), Goal(), stop=stop)
    assert {value.move for value in first.values} == set(position.legal_moves)
    [known] = turns(engine, position, Goal(depth=8))
    assert {value.iteration.depth for value in known.values} == {8}
    assert engine.deepen(known, Goal(), stop=stop).iteration.depth >= 8


def test_moves_that_are_alike_get_one_value(engine):
    [found] = turns(engine, Position.start(), Goal(depth=11))
    assert (len(found.values), len({value.score for value in found.values})) == (4, 1)


def test_findings_turn_with_their_position(engine):
    [found] = turns(engine, Position.start(4).play("b1"), Goal())
    turned = found.transform(Symmetry.ROTATE_90)
    assert [played_out(turned.position, x.line) for x in turned.values] == [
        x.score for x in found.values
    ]
