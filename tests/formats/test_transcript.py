import textwrap

import pytest

from outflank import Color, Game, Position, Result, Symmetry
from tests.formats.helpers import complaint, only, read, transcripts
from tests.rules.samples import (
    BLACK_MUST_PASS,
    EARLY_DRAW,
    PERFECT,
    PERFECT_6X6,
    WIPEOUT,
    random_game,
)

SET_UP = "XO---OX--XO----- O"


def split(moves):
    return textwrap.wrap(moves, 2)


@pytest.mark.parametrize("width", [2, 3, 4, 7, 20, 39, 40, 79])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.slow
def test_games_wrapped_at_any_width(width, between):
    games = [PERFECT, WIPEOUT, *(random_game(seed).transcript for seed in range(8))]
    assert transcripts(between.join(textwrap.fill(game, width) for game in games)) == games


def test_numbered_pairs_a_line():
    lines = [
        f"{n}. {pair[:2]} {pair[2:]}" for n, pair in enumerate(textwrap.wrap("f5f6e6f4", 4), 1)
    ]
    assert transcripts("\n".join(lines * 2)) == ["f5f6e6f4"] * 2


def test_a_wrapped_game_with_double_spacing():
    assert transcripts(textwrap.fill(PERFECT, 30).replace("\n", "\r\r\n")) == [PERFECT]


def test_lines_that_could_be_one_game_or_two_are_not_guessed_at():
    assert "could be one game or 2" in complaint("f5f6\ne6f4")
    assert transcripts("f5f6\n\ne6f4") == ["f5f6", "e6f4"]
    assert transcripts("f5f6\ne6f4\nf5d6") == ["f5f6", "e6f4", "f5d6"]
    assert transcripts("f5d6\nf5f6\ne6f4") == ["f5d6", "f5f6", "e6f4"]


@pytest.mark.parametrize(
    "layout",
    [
        "My games\n{0}\n{1}\n",
        "A1 league, Q3 2024\n=========\n\n{0}\n\n\n{1}\n\nSaved on Monday",
        "Openings\n-----------------\n{0}\n{1}",
        "Ann vs Bob\n{0}\nBob vs Ann\n{1}",
        "Game 1\n{0}\nGame 2\n{1}",
        "# f5 is best\n{0} # a draw\n% another remark\n{1}",
        "```text\n{0}\n{1}\n```",
        "1. {0}\n2. {1}",
        "#1 {0}\n#2 {1}",
        "Tiger: {0}\nCow: {1}",
        '"{0}"\n"{1}"',
        "{0};\n;;\n{1};",
        "Ann Bob {0} Club\n{1} (Tiger)",
        "{0} Draw\n{1}\nBlack wins",
        "{0} 32-32\n{1} *",
        "{0}\n32-32\n{1}",
        "1056798,1,{0}\n1050515,-1,{1}",
        "Ann;{0};Bob\nb2;Bob;{1}",
        "{0}\tAnn\n{1}\tBob",
        "Ann    {0}\nBob    {1}",
        "Nr;Spieler;Züge\n1;Ann;{0}\n2;Bob;{1}",
    ],
)
def test_titles_remarks_and_other_columns(layout):
    assert transcripts(layout.format(EARLY_DRAW, "f5d6c3")) == [EARLY_DRAW, "f5d6c3"]


def test_a_move_in_each_column():
    row = ",".join(split(BLACK_MUST_PASS)) + ",,e3,,,"
    assert transcripts(f"{row}\n7,-1,{row}") == [BLACK_MUST_PASS + "e3"] * 2
    assert transcripts(f"Ann,Bob,{','.join(split(WIPEOUT))},checked") == [WIPEOUT]


@pytest.mark.parametrize(
    "damaged",
    [
        "f5f5",
        "x5d6c3d3",
        "zzd6c3d3c4",
        "f5d6c3 oops d3",
        "f5,d6,zz,d3",
        "f5,d6,c3,zz",
        "f5 zz",
        "f5d6c",
        "a1",
        "f9",
        "q5q6q3",
        "F 5 D 6 C 3",
        "56 64 33",
        "--X-Z--OO-XXO--O-X",
        "XO---OX--XO-----",
    ],
)
@pytest.mark.parametrize(
    "layout", ["{bad}\nf5d6c3\n{good}", "f5d6c3\n{bad}\n{good}", "f5d6c3\n{good}\n\n{bad}"]
)
def test_a_damaged_game_is_reported_and_never_taken_for_a_title(damaged, layout):
    games, [error] = read(layout.format(bad=damaged, good=WIPEOUT), name="a.txt")
    assert [game.transcript for game in games] == ["f5d6c3", WIPEOUT]
    assert error.startswith(f"a.txt, game {layout.split().index('{bad}') + 1}")


def test_words_in_a_list_of_games_are_titles():
    assert transcripts("f5d6c3\nlost in the post\nf5f6") == ["f5d6c3", "f5f6"]


@pytest.mark.parametrize("at", [2, 22, 40, 60, 118])
def test_damage_in_a_wrapped_game_spoils_that_game_and_no_other(at):
    damaged = PERFECT[:at] + "zz" + PERFECT[at + 2 :]
    games, [error] = read("\n".join(textwrap.fill(game, 40) for game in (damaged, PERFECT)))
    assert [game.transcript for game in games] == [PERFECT]
    assert error.startswith(f"game 1, move {at // 2 + 1}: ")


def test_an_error_says_what_where_and_why():
    _, errors = read("f5\nf5d6\nf5d6a1", name="game.txt")
    assert errors == [
        "game.txt, game 3, move 3: a1 outflanks nothing. Black can play c3, c4, c5, c6 or c7."
    ]


def test_a_game_from_the_mirrored_start_loads_as_such():
    mirrored = Game.from_transcript(WIPEOUT).transform(Symmetry.FLIP_TOP_BOTTOM)
    game = only(mirrored.transcript)
    assert (game.start.color_at("d4"), game.position.counts) == (Color.BLACK, (13, 0))
    assert "read from the mirrored start" in complaint("f4a1")


def test_size_and_rules_serve_only_the_games_that_do_not_state_them():
    games, _ = read(f"{PERFECT_6X6}\n{SET_UP}", size=6)
    assert [game.position.counts for game in games] == [(16, 20), (3, 3)]
    assert only("d4e4d5e5", rules="reversi").position.supply == (30, 30)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (PERFECT_6X6, "legal in 6x6 Othello: --size 6"),
        ("d4e4d5e5f4", "legal in 8x8 Reversi: --rules reversi"),
        ("g6e7d8i9j10b9a10", "10x10"),
        ("-" * 44 + "OX--------XO" + "-" * 44 + " X", "10x10"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5", "chess"),
        ("Dear diary", "No game was found"),
    ],
)
def test_other_kinds_of_game_are_named(text, named):
    assert named in complaint(text)


def test_logistello_signs_are_colours():
    assert only("+f5-d6+c3: -04 10").recorded_result == Result(Color.WHITE, -4)
    assert "move 3: White plays c3, but it is Black's turn" in complaint("+f5-d6-c3: -04 10")


@pytest.mark.parametrize(
    "typed",
    [
        SET_UP,
        "xo---ox--xo-----o;",
        "XO--\n-OX-\n-XO-\n----\nO",
        "X O - -\n- O X -\n- X O -\n- - - - O",
        "XO--/-OX-/-XO-/---- White to move",
        "*w...w*..*w..... w % from a book",
        "XO---OX--XO-----;O",
        "7,XO---OX--XO-----,O",
        "Problem 1\nXO---OX--XO----- O",
    ],
)
def test_boards_as_people_type_them(typed):
    assert str(only(typed).start) == SET_UP


def test_a_board_of_eight_rows_after_a_rule():
    rows = textwrap.fill(str(Position.start()).replace("-", "."), 8).replace(".", "-")
    assert only(f"Start\n----------\n{rows}").start == Position.start()


@pytest.mark.parametrize("between", [";", "; ", " ", "\n", ","])
def test_moves_after_a_board(between):
    game = only(f"{SET_UP}{between}b4")
    assert (str(game.start), game.transcript) == (SET_UP, "b4")


def test_obf_scores():
    assert only(f"{SET_UP}; C1:+4; b4: -10; --:-127;").move_scores == {"c1": 4, "b4": -10}
    assert "d4 outflanks nothing" in complaint(f"{SET_UP}; D4:+4;")
    assert "'b4:' is not a move and its score" in complaint(f"{SET_UP}; C1:+4; b4:")


@pytest.mark.parametrize("empty", ["", " \r\n", b"", b"\xef\xbb\xbf"])
def test_an_empty_file_has_no_games_and_no_fault(empty):
    assert read(empty) == ([], [])
