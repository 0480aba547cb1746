from dataclasses import replace
from random import Random

import pytest

from outflank import Color, Game, Position, review
from outflank.coach.judge import judge
from outflank.coach.moments import key_moments, question, remarks
from outflank.coach.review import judge_game, turns
from outflank.coach.story import story
from tests.coach.boards import random_line

LOST_AT_47 = (
    "d3c3b3e3f3e2f5a3b2g6e1g3g2c5c4c2e6h1b5a5h7f1a2a1b1f7c6b7e7c1g7e8h3g4d7h5a4c8g5g8d1f6h4c7g1h2"
    "a7f4b6d8b4a6b8d6h6a8d2f2f8h8"
)


@pytest.fixture(scope="module")
def judged(engine):
    return judge_game(engine, Game.from_transcript(LOST_AT_47))


@pytest.mark.slow
def test_the_move_that_lost_the_game_comes_first(engine):
    reviewed = review(Game.from_transcript(LOST_AT_47), engine=engine)
    lost = reviewed.moves[reviewed.key_moments[0] - 1]
    assert (reviewed.key_moments[0], lost.move, lost.better) == (47, "a7", "f8")
    assert "a7 cost you 26 discs" in reviewed.story["black"]
    assert "move 47, when Black played a7" in reviewed.story["white"]
    assert all(text.count(". ") == 2 and "Next game" in text for text in reviewed.story.values())
    assert all((each.better is None) == (each.reason is None) for each in reviewed.moves)


@pytest.mark.slow
def test_other_moments_are_clear_come_while_the_game_is_in_doubt_and_differ(judged):
    moments = key_moments(judged)
    kinds = set()
    for moment in moments[1:]:
        each = judged[moment.index]
        assert each.motif
        assert each.score < 20
        assert each.score + each.loss > -20
        kinds.add((moment.side, each.motif, each.reason.is_chance))
    assert len(kinds) == len(moments) - 1 > 0


@pytest.mark.slow
def test_the_same_mistake_twice_is_one_moment_called_a_habit(judged):
    mistake = replace(judged[46], idea=judged[46].idea._replace(strength=90))
    [moment] = key_moments([mistake, mistake, mistake])
    assert (moment.index, moment.repeats, moment.lost_the_game) == (2, [0, 1], True)
    assert str(remarks(moment, mistake)[1]) == "This is a habit: it happened at moves 1 and 2 too."


@pytest.mark.slow
def test_a_decided_game_has_no_moment_but_the_losers_first_blunder(judged):
    mistake = replace(judged[46], idea=judged[46].idea._replace(strength=90))
    assert key_moments([replace(mistake, score=-60, loss=10)]) == []
    blunder = replace(mistake, score=-60)
    assert [each.index for each in key_moments([blunder, blunder])] == [0]
    assert key_moments([replace(mistake, score=30)]) == []


def test_a_hard_one_is_a_moment_only_if_it_lost_the_game(judged):
    hard = replace(judged[46], idea=None)
    assert [each.index for each in key_moments([hard, hard])] == [1]


def test_a_chance_is_asked_for_by_what_the_opponent_has_just_done(engine):
    game = Game.from_transcript("c4e3f4c5c6g3e2b6g5c7h2f2e1g1b5a5c8b3f5h4a6h6b4f6g6d8a7b7a3")
    judged = [judge(engine, *turn) for turn in turns(game)[-2:]]
    assert str(question(judged, 1, Color.WHITE)) == "Black played a3 here. Find a better move."
    assert str(question(judged, 1, Color.BLACK)).startswith("White has just played an X-square.")


@pytest.mark.parametrize("seed", range(12))
def test_any_game_has_a_story_for_each_side_in_both_languages(engine, seed):
    game = Game(Position.start(4))
    game.extend(" ".join(random_line(game.position, Random(seed), plies=seed + 1)))
    judged = judge_game(engine, game)
    for side in Color:
        told = story(judged, key_moments(judged), side)
        assert str(told).count(". ") == 2
        assert told.render("ja").count("。") == 3


def test_only_a_game_that_was_won_on_the_board_suggests_a_stronger_opponent(engine):
    for moves, winner in (("b1a1a2c1", None), ("b1a1a2c1d4a3d1b4a4c4", "white")):
        stories = review(Game.from_transcript(moves, size=4), engine=engine).story
        assert [side for side in stories if "stronger" in stories[side]] == [winner] * bool(winner)


def test_the_story_does_not_say_that_a_corner_was_lost_if_the_player_took_it(engine):
    game = Game.from_transcript(
        "d3c5b6d2e6f5e3f3g5a7e2h5g4g3c6b7b5a5c2d1e1f2g6h7c3e7g1b2b4f1a2b3g2h2c4b1f7g8c1h1"
        "d6d7a3f4h3h4e8f6c7c8g7f8h8a4a1d8a8a6b8h6"
    )
    told = review(game, engine=engine).story["black"]
    assert ("g7 cost you" in told, "h8 corner" in told) == (True, False)
