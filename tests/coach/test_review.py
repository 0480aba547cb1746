import json
from random import Random

import pytest

from outflank import Color, Game, Limit, Move, Position, Stop, Symmetry
from outflank.coach.judge import StoppedError, judge
from outflank.coach.review import judge_game, restore
from tests.coach import checker
from tests.coach.boards import KINDS, minimax, random_line, random_position
from tests.coach.geometry import replay

QUICK = Limit(depth=4)
PERFECT_6X6 = "c2b4c5d2e4e3d1c1b1d5d6f4b3b2f3f2e2b6a4c6a6a2b5a5e6e5a3a1f5f6e1f1"


def random_game(seed, start):
    game = Game(start)
    game.extend(" ".join(random_line(start, Random(seed))))
    return game


def black_margin(position):
    black, white = position.official_score
    return black - white


@pytest.mark.parametrize(("size", "rules"), KINDS)
@pytest.mark.slow
def test_exact_losses_are_those_of_plain_minimax(engine, size, rules):
    for seed in range(4):
        game = random_game(seed, random_position(Random(seed), size, rules, empties=7))
        for each in judge_game(engine, game):
            value = -minimax(each.position.play(each.move))
            assert (each.score, each.exact) == (value, True)
            assert each.loss == minimax(each.position) - value
            assert -minimax(each.position.play(each.best)) == value + each.loss


@pytest.mark.parametrize(("size", "rules"), KINDS)
@pytest.mark.slow
def test_every_reason_in_a_whole_game_is_true(engine, size, rules):
    judgements = judge_game(engine, random_game(1, Position.start(size, rules)), QUICK)
    mistakes = [each for each in judgements if each.reason]
    assert mistakes
    assert all(each.exact for each in judgements if each.position.empties <= 18)
    for each in mistakes:
        reason = each.reason
        lines = each.line, each.better_line
        checker.check(each.position, *lines, each.exact, reason)
        if each.exact:
            ends = [black_margin(replay(each.position, line)[-1]) for line in lines]
            assert ends[0] == each.black_score
            assert abs(ends[1] - ends[0]) in (each.loss, each.loss - 2)


def test_a_proven_score_keeps_its_sign_across_passes(engine):
    games = (random_game(seed, Position.start(4)) for seed in range(200))
    with_passes = [game for game in games if game.moves.count("pass") >= 2]
    assert len(with_passes) > 5
    for game in with_passes[:10]:
        score = -10  # The value of the 4x4 start.
        for each in judge_game(engine, game):
            score -= each.loss if each.position.turn is Color.BLACK else -each.loss
            assert each.black_score == score
        assert score == black_margin(game.position)


def test_perfect_play_loses_nothing_once_it_is_proven(engine):
    judgements = judge_game(engine, Game.from_transcript(PERFECT_6X6, size=6), QUICK)
    assert {(each.loss, each.black_score) for each in judgements if each.exact} == {(0, -4)}


def test_the_engines_own_moves_lose_nothing_at_the_same_limit(engine):
    game = Game()
    while game.position.empties > 24:
        engine.clear()
        game.play(engine.analyse(game.position, QUICK).move)
    assert {(x.loss, x.reason, x.best == x.move) for x in judge_game(engine, game, QUICK)} == {
        (0, None, True)
    }


def test_a_judgement_does_not_depend_on_earlier_searches(engine):
    position = Game.from_transcript("f5d6c3d3c4f4f6").position
    first = judge(engine, position, Move("b3"), Limit(depth=6))
    engine.analyse_moves(position, Limit(depth=9))
    assert judge(engine, position, Move("b3"), Limit(depth=6)) == first


def test_all_four_openings_score_the_same(engine):
    game = Game.from_transcript("b1a1a2c1d4c4", size=4)
    turned = (Symmetry.ROTATE_180, Symmetry.FLIP_DIAGONAL, Symmetry.FLIP_ANTIDIAGONAL)
    scores = {
        tuple((each.loss, each.black_score) for each in judge_game(engine, image))
        for image in (game, *map(game.transform, turned))
    }
    assert len(scores) == 1


def test_an_early_wipeout_is_a_proven_win_by_every_square(engine):
    *_, blunder, last = judge_game(engine, Game.from_transcript("e6f4e3f6g5d6e7f5c5"), QUICK)
    assert (last.black_score, last.loss, last.exact) == (64, 0, True)
    assert str(blunder.explanation).startswith("f5 loses every one of your discs: Black plays c5")
    assert (blunder.chances()[1] < 0.01, last.chances()) == (True, (1, 1))


def test_a_stopped_judgement_gives_no_answer_and_the_next_works(engine):
    stop = Stop()
    stop.set()
    with pytest.raises(StoppedError):
        judge(engine, Position.start(4), Move("b1"), stop=stop)
    assert judge(engine, Position.start(4), Move("b1")).score == -10


def test_stored_judgements_come_back_as_far_as_they_fit_the_game(engine):
    game = random_game(2, Position.start(4))
    judgements = judge_game(engine, game)
    stored = json.loads(json.dumps([each.to_data() for each in judgements]))
    assert restore(game, stored) == judgements
    assert not any(id in json.dumps(stored) for id in ("fault", "remedy", "missed"))
    changes = [{"loss": -2}, {"best": "h8"}, {"line": ""}, {"score": "1"}, {"better": "pass"}]
    for damage in ("", [], stored[4], *(stored[3] | change for change in changes)):
        assert restore(game, [*stored[:3], damage, *stored[4:]]) == judgements[:3]
