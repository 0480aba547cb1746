import re
from random import Random

import pytest

from outflank import Game, Move, OutflankError, Position
from outflank.coach.advice import hint, warning
from outflank.coach.judge import judge
from outflank.coach.retry import attempt, retry
from tests.coach.boards import KINDS, board, minimax, random_position

# Solved: f6 wins by 26, and every other move loses; f2 by 20, letting White into f1.
CORNER = board("------ ------ --OOOX OOOOOO --XX-O --X---")


def endgames(count, empties):
    random = Random(3)
    for trial in range(count):
        position = random_position(random, *KINDS[trial % len(KINDS)], empties)
        if len(position.legal_moves) > 1:
            yield position


def test_a_hint_gives_its_reason(engine):
    found = hint(engine, CORNER)
    assert re.match(r"Try f6, not (..)\. .*\1.* f6 .*corner", str(found.text))[1] == found.rival


def test_a_hint_is_a_best_move(engine):
    for position in endgames(40, empties=6):
        assert -minimax(position.play(hint(engine, position).move)) == minimax(position)


def test_there_is_no_hint_after_the_end(engine):
    with pytest.raises(OutflankError, match="over"):
        hint(engine, Game.from_transcript("e6f4e3f6g5d6e7f5c5").position)


@pytest.mark.parametrize(("size", "rules"), KINDS)
def test_a_hint_at_the_start_is_legal(engine, size, rules):
    start = Position.start(size, rules)
    assert hint(engine, start).move in start.legal_moves


def test_the_coach_warns_of_a_blunder_and_not_of_a_good_move(engine):
    assert warning(engine, CORNER, Move("f6")) is None
    found = warning(engine, CORNER, Move("f2"))
    assert "corner" in str(found.text)
    assert found.squares


@pytest.mark.slow
def test_any_move_as_good_as_the_best_is_accepted_and_no_other(engine):
    ties = 0
    for position in endgames(40, empties=5):
        values = {move: -minimax(position.play(move)) for move in position.legal_moves}
        best = {move for move, value in values.items() if value == max(values.values())}
        ties += len(best) > 1
        assert attempt(engine, position, None).line[0] in best
        for move in values:
            found = attempt(engine, position, move)
            assert found.verdict == ("right" if move in best else "wrong")
            assert move in best or not all(each in str(found.text) for each in best)
    assert ties > 0


@pytest.mark.slow
def test_a_mistake_has_one_idea_and_one_answer_whatever_is_tried(engine):
    others = 0
    for position in endgames(40, empties=6):
        values = {move: -minimax(position.play(move)) for move in position.legal_moves}
        best, worst = max(values.values()), min(values, key=values.get)
        mistake = judge(engine, position, worst)
        if not mistake.motif:
            continue
        assert values[mistake.better] >= best - 2
        assert retry(engine, mistake, None, position.turn).line[0] == mistake.better
        for move, value in values.items():
            found = retry(engine, mistake, move, position.turn)
            as_good = value > values[worst] and value >= best - 2 and sign(value) == sign(best)
            assert (found.verdict == "right", found.motif) == (as_good, mistake.motif)
            assert str(mistake.explanation) in str(found.text) or not as_good
            assert mistake.better not in str(found.text) or as_good
            others += as_good and move != mistake.better
    assert others > 0


def sign(value):
    return (value > 0) - (value < 0)
