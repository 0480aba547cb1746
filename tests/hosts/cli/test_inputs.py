import pytest
import typer

from outflank import Color, Game, Position
from outflank.hosts.cli.inputs import Inputs, shield_boards
from tests.rules.samples import BLACK_MUST_PASS, PERFECT

BOARD = str(Position.start())


def test_nothing_means_the_start():
    assert list(Inputs(None, 6, "reversi").positions()) == [Position.start(6, "reversi")]


@pytest.mark.parametrize(
    "typed", ["f5d6", "1. F5 d6", f"{BOARD};f5d6", "(;GM[2];B[fe];W[df])", '[Site "a.org"] f5 d6']
)
def test_a_game_may_be_typed_in_any_format(typed):
    assert [game.transcript for game in Inputs(typed).games()] == ["f5d6"]


def test_a_typed_game_may_be_longer_than_any_file_name():
    assert [game.transcript for game in Inputs(PERFECT + " " * 5000).games()] == [PERFECT]


def test_a_typed_board_keeps_its_side_to_move_even_if_it_must_pass():
    stuck = Game.from_transcript(BLACK_MUST_PASS).positions[8]
    turns = [position.turn for position in Inputs([str(stuck), BLACK_MUST_PASS]).positions()]
    assert turns == [Color.BLACK, Color.WHITE]


def test_a_file_wins_over_a_move_list_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "f5").write_text("e6\nf5f5\nd3")
    inputs = Inputs("f5")
    assert inputs.count() == 3
    assert [(game.transcript, str(inputs.where)) for game in inputs.games()] == [
        ("e6", "f5, game 1"),
        ("d3", "f5, game 3"),
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("f5d6.txt", "f5d6.txt: No such file"),
        ("games", "games: No such file"),
        ("f5f5", "move 2: f5 is occupied"),
        ("z9", "z9 is off the board"),
        ("f5 pass", "only when forced"),
        ("XO- X", "No game was found"),
        (BOARD[1:], "16, 36 or 64 cells"),
        ("", "holds no games"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(typed, message, capsys):
    with pytest.raises(typer.Exit) as caught, Inputs(typed) as inputs:
        assert list(inputs.games()) == []
    [line] = capsys.readouterr().err.splitlines()
    assert caught.value.exit_code == 2
    assert message in line


def test_boards_are_shielded_from_the_option_parser_and_options_are_not():
    others = ["-", "-o", "x", "--workers", "2", "--"]
    assert shield_boards([*others, BOARD, *BOARD.split()]) == [*others, f" {BOARD}", f" {BOARD}"]
