import json
import zlib
from itertools import pairwise
from random import Random

import pytest

from outflank import OPPONENTS, Color, Game, OutflankError, Position
from outflank.lab.ladder.beginners import at_random
from outflank.opponents.ladder import LADDER_VERSION, RATINGS

NAMES = [opponent.name for opponent in OPPONENTS]

# A checksum of one game of each opponent. If it changes, so has an opponent: mend that, or else
# raise the version in ladder.toml and repeat the round robin.
GAMES_BY_VERSION = {1: 2689885855}


def test_the_levels_stand_among_twenty_opponents_in_order_of_rating():
    levels = ["easy", "medium", "hard", "expert", "master"]
    assert len(NAMES) == 20
    assert [name for name in NAMES if name in levels] == levels
    assert all(weaker.rating < stronger.rating for weaker, stronger in pairwise(OPPONENTS))


def test_the_round_robin_found_every_step_small():
    measured = json.loads(RATINGS.read_text())
    steps = [measured["against_the_one_below"][name] for name in NAMES[1:]]
    assert measured["ladder"] == LADDER_VERSION
    assert all(0.6 <= step["score"] <= 0.78 for step in steps[:-1])
    assert all(step["games"] >= 1000 for step in steps[:-3])


def test_every_opponent_has_a_name_and_a_style_of_its_own():
    assert [str(opponent.title).lower() for opponent in OPPONENTS] == NAMES
    assert len({str(opponent.style) for opponent in OPPONENTS}) == len(NAMES)


@pytest.mark.slow
def test_the_opponents_play_as_they_did_when_they_were_rated(engine):
    checksum = 0
    for name in NAMES[:-1]:
        game = Game()
        while not game.position.is_over:
            game.play(engine.choose(game.position, name, seed=1))
        checksum = zlib.crc32("".join(game.moves).encode(), checksum)
    assert checksum == GAMES_BY_VERSION[LADDER_VERSION]


@pytest.mark.slow
def test_random_moves_are_enough_to_beat_the_weakest(engine):
    random, wins = Random(0), 0
    for seed in range(40):
        position = Position.start()
        while not position.is_over:
            if position.turn is Color.BLACK:
                position = position.play(at_random(position, random))
            else:
                position = position.play(engine.choose(position, NAMES[0], seed=seed))
        wins += position.winner is Color.BLACK
    assert wins > 20


def test_an_unknown_name_gets_the_nearest_ones(engine):
    with pytest.raises(OutflankError, match="Did you mean otter"):
        engine.choose(Position.start(), "Oter")
    with pytest.raises(OutflankError, match=r"Choose tadpole, duckling, .* or master"):
        engine.choose(Position.start(), "xyz")


@pytest.mark.parametrize("start", [Position.start(6), Position.start(rules="reversi")])
def test_other_games_have_only_the_levels(engine, start):
    with pytest.raises(OutflankError, match=r"The levels for .* are easy, medium, hard"):
        engine.choose(start, "otter")
