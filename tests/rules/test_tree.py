import copy
import pickle

import pytest

from outflank import Game, IllegalMoveError, OutflankError, Position, Symmetry
from tests.rules.samples import BLACK_MUST_PASS


def study():
    game = Game.from_transcript("f5d6c3")
    game.comments, game.move_times = {0: "Openings", 3: "The Tiger"}, {2: 1.5}
    game.root.add_line("f5d6c5").mark = "!?"
    game.root.add_line("f5f6").comment = "Diagonal"
    return game


def said(game):
    return {line: node.annotations() for line, node in game.root.walk() if node.annotations()}


def lines(game):
    return [line.transcript for line in (game, *game.variations)]


def test_comments_times_and_variations_are_views_of_one_tree():
    game = study()
    assert said(game) == {
        "": {"comment": "Openings"},
        "f5d6c3": {"comment": "The Tiger", "seconds": 1.5},
        "f5d6c5": {"mark": "!?"},
        "f5f6": {"comment": "Diagonal"},
    }
    assert game.variations == [Game.from_transcript("f5d6c5"), Game.from_transcript("f5f6")]
    assert game.variations[1].comments == {0: "Openings", 2: "Diagonal"}
    game.comments[1] = "Usual"
    del game.comments[0], game.variations[0]
    game.variations.append(Game.from_transcript("f5f4"))
    assert (game.nodes[1].comment, lines(game)) == ("Usual", ["f5d6c3", "f5f6", "f5f4"])
    with pytest.raises(OutflankError):
        game.variations.append(Game(Position.start(6)))


@pytest.mark.parametrize("twin_of", [copy.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_has_the_whole_tree_to_itself(twin_of):
    game = study()
    twin = twin_of(game)
    assert (twin, said(twin)) == (game, said(game))
    twin.root.find("f5f6").add("e6")
    assert twin != game == study()


def test_a_turned_game_turns_its_variations():
    turned = study().transform(Symmetry.ROTATE_180)
    assert lines(turned) == ["c4e3f6", "c4e3f4", "c4c3"]
    assert turned.root.find("c4c3").comment == "Diagonal"


def test_playing_into_a_variation_makes_it_the_main_line():
    game = study()
    game.undo(), game.undo()
    assert (game.comments, game.move_times) == ({0: "Openings"}, {})
    with pytest.raises(IllegalMoveError):
        game.extend("f6e6a1")
    assert lines(game) == ["f5", "f5d6c5", "f5f6"]
    game.play("f6")
    assert (lines(game), game.comments[2]) == (["f5f6", "f5d6c5"], "Diagonal")


def test_a_forced_pass_has_no_node_and_an_illegal_move_gets_none():
    root = Game.from_transcript(BLACK_MUST_PASS).root
    assert root.find(BLACK_MUST_PASS).add("e3").position.counts == (6, 7)
    with pytest.raises(IllegalMoveError):
        root.add("a1")
    assert root.find("a1") is None
