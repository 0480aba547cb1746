"""Comments, times and tags: kept where a format has a place for them, and named where not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outflank import Color, Game, Result, format_game
from outflank.formats.writing import encode_games
from tests.formats.helpers import only
from tests.rules import samples

AWKWARD = [
    '\n[Black "x"]\n',
    "\n\n1. f5\n",
    "[%emt 3]",
    "&#125;",
    "(;GM[2]",
    " 1-0\n",
    *"{}[]\\;é山(",
]
comments = st.lists(st.sampled_from(AWKWARD), max_size=4).map(lambda bits: f"a{''.join(bits)}z")


def shape(game):
    return [(moves, node.comment.split()) for moves, node in game.root.walk()]


@settings(max_examples=60)
@given(
    samples.positions,
    st.lists(st.tuples(st.integers(0, 3), st.integers(1, 5), comments), min_size=1, max_size=5),
)
def test_a_tree_comes_back_with_its_variations_and_comments(start, lines):
    games = [samples.random_game(seed, start, length) for seed, length, _ in lines]
    for game, (seed, _, comment) in zip(games, lines, strict=True):
        game.comments[min(seed, len(game.transcript) // 2)] = comment
    game, *game.variations = games
    for format in ("pgn", "sgf"):
        back = only(format_game(game, format))
        assert back.moves == game.moves
        assert shape(back) == shape(game)
        assert all(back.root.find(line.transcript) for line in games)


def test_comments_as_other_programs_write_them():
    game = only('[Black "a"]\n{Intro} 1. f5 {Usual} d6 ({Or} 1... f6 {Fine}) 2. c3 ; The Tiger\n*')
    assert game.comments == {0: "Intro", 1: "Usual", 3: "The Tiger"}
    assert game.variations[0].comments == {0: "Intro", 1: "Usual", 2: "Or\nFine"}
    assert only("(;GM[2]C[Intro];B[fe]C[Two\nlines])").comments == {0: "Intro", 1: "Two\nlines"}


@pytest.mark.parametrize(
    ("format", "written"),
    [("ggf", ["TI[05:00/00:05/00:00]", "W[C1//61.25]B[PA//0]"]), ("pgn", ["{[%emt 0:01:01.25]}"])],
)
def test_the_clock_and_the_times_of_moves(format, written):
    game = Game.from_transcript(samples.BLACK_MUST_PASS + "e3")
    game.tags["TimeControl"], game.move_times = "300+5", {0: 10, 7: 61.25, 8: 0, 9: 3700.5}
    text = format_game(game, format)
    assert [part for part in written if part not in text] == []
    assert (only(text), only(text).move_times) == (game, game.move_times)


def test_readings_of_a_clock_become_times():
    moves = "1. f5 {[%clk 0:05:02]} d6 {[%clk 0:04:55]} 2. c3 {[%clk 0:05:00]}"
    assert only(f'[TimeControl "300+5"]\n{moves}').move_times == {0: 3, 1: 10, 2: 7}
    assert only("(;GM[Othello]TI[15:00//02:00]B[f5])").tags["TimeControl"] == "900"


@pytest.mark.parametrize("format", ["ggf", "sgf", "pgn"])
def test_any_tag_and_an_agreed_ending_are_kept(format):
    game = Game(event="Club [B]", recorded_result=Result(None, 0, "agreed"))
    game.tags = {"BlackElo": "3 dan", "WhiteElo": "1500", "Komi": "0", "会場": "a: b", "場所": "c"}
    assert only(format_game(game, format)) == game


def notes(format, **attributes):
    game, said = Game.from_transcript(samples.WIPEOUT), []
    for name, value in attributes.items():
        setattr(game, name, value)
    encode_games([game, game], format, said.append)
    return " ".join(map(str, said))


@pytest.mark.parametrize(
    ("format", "attributes", "named"),
    [
        ("csv", {"tags": {"BlackElo": "1", "Clock": "5:00"}}, "them: BlackElo and Clock."),
        ("sgf", {"move_times": {0: 1}}, "them: times of moves."),
        ("ggf", {"comments": {0: "a"}}, "them: comments."),
        ("transcript", {"black": "Ann", "date": "2021"}, "them: names and years."),
        ("wthor", {"date": "2021-03-11"}, "them: dates."),
        ("wthor", {"black": "Ann"}, "Names were left out."),
        ("wthor", {"recorded_result": Result(Color.WHITE, None, "timeout")}, "how games ended"),
    ],
)
def test_what_a_format_leaves_out_is_named_once(format, attributes, named):
    assert notes(format, **attributes).count(named) == 1
    assert notes(format) == notes("pgn", **attributes) == ""
