from random import Random

import pytest

from outflank import Game, Position, Symmetry
from outflank.rules.opening_names import named_openings, opening_at, opening_of
from outflank.rules.orientation import orient, position_of


def test_there_are_over_seventy_names_in_both_languages_each_for_one_position():
    openings = named_openings()
    assert len({opening.english for opening in openings}) == len(openings) > 70
    assert not any(opening.japanese.isascii() for opening in openings)
    for opening in openings:
        assert Game.from_transcript("".join(opening.moves)).opening == opening.english


@pytest.mark.parametrize("symmetry", Symmetry)
def test_a_name_is_found_in_every_orientation(symmetry):
    assert Game.from_transcript("f5d6c3d3c4").transform(symmetry).opening == "Tiger"


def test_a_name_is_found_through_a_transposition():
    assert Game.from_transcript("f5d6c4d3c3").opening == "Tiger"


def test_a_game_keeps_the_last_name_that_it_passed():
    assert Game.from_transcript("f5d6c3d3c4f4f6f3e6e7").opening == "Comp'Oth"


def test_a_list_of_games_gives_each_the_name_that_replaying_it_does():
    random, start = Random(1), Position.start()
    symmetries = [each for each in Symmetry if start.transform(each) == start]
    for opening in named_openings():
        begun = opening.transcript[: 2 * random.randint(1, 20)]
        game = Game.from_transcript(begun).transform(random.choice(symmetries))
        while len(game.moves) < 20 and not game.position.is_over:
            game.play(random.choice(game.position.legal_moves))
        found = opening_of(game.transcript)
        assert (found and found.english) == game.opening
    assert [opening_of(damaged) for damaged in ("", "f", "d6f5", "f5f5", "\0,?!")] == [None] * 5


def test_other_games_have_no_name():
    assert Game.from_transcript("f5").opening is None
    assert Game.from_transcript("d4e4e5d5", rules="reversi").opening is None
    assert Game.from_transcript("e4c5", size=6).opening is None


def test_every_traditional_name_stands_at_its_published_position(shared_data):
    for row in (shared_data / "openings" / "names-english.txt").read_text().splitlines():
        cells, name = row.split(" ", 1)
        # The list marks the side that has just moved in some rows, and Black in others.
        turn = " O" if cells.count(".") % 2 else " X"
        boards = (cells.translate(str.maketrans("10.", marks)) + turn for marks in ("XO-", "OX-"))
        found = filter(None, (opening_at(Position.parse(board)) for board in boards))
        assert name.lower() in [opening.english.lower() for opening in found]


def test_the_quick_orientation_agrees_with_the_plain_symmetries():
    random, game = Random(1), Game()
    while not game.position.is_over:
        position, move = game.position, random.choice(game.position.legal_moves)
        key, symmetries = orientation = orient(position)
        assert {orient(position.transform(symmetry)).key for symmetry in Symmetry} == {key}
        assert {position.transform(symmetry) for symmetry in symmetries} == {position_of(key)}
        assert move in orientation.from_key(orientation.to_key(move))
        game.play(move)
