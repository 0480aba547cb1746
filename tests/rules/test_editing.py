from outflank import Color, Game, Result
from outflank.rules import editing


def game_with(main, *variations):
    game = Game.from_transcript(main)
    for line in variations:
        game.root.add_line(line)
    return game


def lines(game):
    return [line.transcript for line in (game, *game.variations)]


def test_moves_at_the_end_extend_a_game_unless_it_has_a_result():
    going_on, resigned = game_with("f5d6"), game_with("f5d6")
    resigned.recorded_result = Result(Color.WHITE, None, "resigned")
    for game in (going_on, resigned):
        editing.add_line(game, "f5d6c3")
        editing.add_line(game, "f5f6")
    assert (lines(going_on), lines(resigned)) == (["f5d6c3", "f5f6"], ["f5d6", "f5d6c3", "f5f6"])


def test_promoting_and_deleting():
    game = game_with("f5d6c3", "f5f6e6", "f5f6c4", "f5f4")
    editing.promote(game, "f5f6")
    assert lines(game) == ["f5f6e6", "f5f6c4", "f5d6c3", "f5f4"]
    editing.delete(game, "f5d6")
    editing.delete(game, "f5f6e6")
    editing.delete(game, "")
    assert lines(game) == ["f5f6c4", "f5f4"]


def test_a_replaced_move_keeps_the_rest_with_its_comments_and_variations():
    game = game_with("f5d6c3d3c4f4", "f5d6c3d3c4g5")
    game.comments = {5: "Miswritten", 6: "Usual"}
    assert editing.mend(game, "f5d6c3d3c4", "c2") == (1, 1)
    assert lines(game) == ["f5d6c3d3c2f4", "f5d6c3d3c2g5"]
    assert game.comments == {5: "Miswritten", 6: "Usual"}


def test_what_no_longer_fits_stays_in_the_old_line():
    game = game_with("f5d6c3d3")
    game.comments[4] = "Kept"
    assert editing.mend(game, "f5d6", "f6") == (0, 2)  # After f5 f6, c3 outflanks nothing.
    assert lines(game) == ["f5f6", "f5d6c3d3"]
    assert game.root.find("f5d6c3d3").comment == "Kept"


def test_an_inserted_move_comes_before_the_rest():
    opening = "f5d6c3d3c4f4c5b3c2e6"
    game = game_with(f"{opening}b4b5")  # c6 is missing.
    assert editing.mend(game, f"{opening}b4", "c6", insert=True) == (2, 2)
    assert lines(game) == [f"{opening}c6b4b5"]
