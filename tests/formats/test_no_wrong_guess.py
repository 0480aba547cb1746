"""Text that looks like a game and is not one, and details that a conversion must not lose."""

import json

import pytest

from outflank import Color, Game, Position, format_game, read_games
from outflank.formats.text import CHUNK
from outflank.formats.writing import encode_games
from tests.formats.helpers import complaint, only, read, transcripts
from tests.formats.test_pasted import INPUTS, MIDGAME
from tests.rules.samples import BLACK_MUST_PASS, random_game

LATE = [random_game(seed, Position.start(), 54 + seed % 6).position for seed in range(12)]


@pytest.mark.parametrize("position", [MIDGAME.position, *(it for it in LATE if not it.is_over)])
@pytest.mark.parametrize(
    ("heading", "entry", "between"),
    [
        ("Legal moves:\n", "{move}", "\n"),
        ("Possible moves:\n", "{move}", " "),
        ("Available actions:\n", " {n}) {move}", "\n"),
        ("Valid: ", "{move}", ", "),
    ],
)
def test_the_legal_moves_under_a_board_are_not_played(position, heading, entry, between):
    moves = [entry.format(n=n, move=move) for n, move in enumerate(position.legal_moves, 1)]
    game = only(f"{position.draw()}\n\n{heading}{between.join(moves)}")
    assert (game.start, game.transcript) == (position, "")


def test_they_need_no_heading_if_they_are_all_there():
    listed = "\n".join(MIDGAME.position.legal_moves)
    assert only(f"{MIDGAME.position}\nZüge zur Wahl\n{listed}").transcript == ""


def turns():
    return list(zip(MIDGAME.positions, MIDGAME.moves, strict=False))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"Legal moves:\n{' '.join(p.legal_moves)}\nPlayed {m}" for p, m in turns()),
        "\n".join(
            f"{p.draw()}\nLegal:\n" + "\n".join(p.legal_moves) + f"\n> {m}" for p, m in turns()
        ),
        "\n".join(f"sent: play {m}\n{n}: {m}" for n, (_, m) in enumerate(turns(), 1)),
        "turn,options_available,chosen\n"
        + "\n".join(f"{p.turn},{' '.join(p.legal_moves)},{m}" for p, m in turns()),
        "move,best_move,square\n"
        + "\n".join(f"{n},{p.legal_moves[0]},{m}" for n, (p, m) in enumerate(turns(), 1)),
        json.dumps({"plies": [{"validMoves": p.legal_moves, "at": m} for p, m in turns()]}),
        "\n".join(json.dumps({"legal_moves": p.legal_moves, "move": m}) for p, m in turns()),
    ],
    ids=range(7),
)
def test_the_move_played_is_told_from_the_choices_and_its_echo(text):
    assert transcripts(text) == [MIDGAME.transcript]


@pytest.mark.parametrize("layout", ['{{"board": "{}", "legal_moves": {}}}', 'board,legal\n{},"{}"'])
def test_a_position_with_its_choices(layout):
    moves = json.dumps(MIDGAME.position.legal_moves)
    game = only(
        layout.format(MIDGAME.position, moves if "{{" in layout else moves.replace('"', ""))
    )
    assert (game.start, game.transcript) == (MIDGAME.position, "")


@pytest.mark.parametrize(
    "layout",
    [
        "{0}",
        "actions = {0}",
        "{1}",
        "{2}",
        '{{"id": 7, "history": {0}}}',
        "id,actions\n7,{1}",
        "7,{1}",
    ],
)
def test_action_numbers(layout):
    game = Game.from_transcript(BLACK_MUST_PASS + "e3")
    numbers = [move.square for move in game.moves]
    text = layout.format(numbers, " ".join(map(str, numbers)), json.dumps(numbers, indent=1))
    assert transcripts(f"{text}\n{text}") == [game.transcript] * 2


def test_a_wrong_action_number_is_an_error():
    assert "move 4: a1 outflanks nothing" in complaint("[37, 43, 18, 0, 19]")


def test_a_board_with_only_a_score_has_x_to_move():
    games = list(read_games(INPUTS / "board-score.txt"))
    assert [(game.start.turn, game.root.value) for game in games] == [
        (Color.BLACK, score) for score in (-2, 28, -12)
    ]
    assert str(games[0].start)[:16] == "--XO-XXO-OXXXXXX"


def test_playstrategy():
    [game] = read_games(INPUTS / "playstrategy-setup.sgf")
    assert str(game.start)[:24] == "----OX----XOXX----OOO---"
    assert str(game.position)[:24] == "-XO-OX---OOOXX----OXXXX-"
    assert "anti game" in complaint((INPUTS / "playstrategy-anti.sgf").read_bytes())
    assert "anti game" in complaint('[Event "Casual Anti Flipello game"]\n1. f5')
    assert only('[Event "Antibes Othello Open"]\n1. f5').transcript == "f5"


def test_text_in_the_date_column_stays_as_typed():
    dates = [game.date for game in read_games(INPUTS / "not-a-date.csv")]
    assert dates == ["Denmark Open, round 3, 2019", "2009/10"]


def test_pgn_to_pgn_keeps_all_that_is_said_of_a_move():
    moves = (
        "1. f5!? $14 {[%eval -1.5] [%clk 0:04:58] [%cal Gf5d6] see [3]} 1... d6 $6 "
        "( 1... f6?? {[%eval #3]} ) 2. c3! *"
    )
    assert moves in format_game(only(f'[Black "Ann"]\n\n{moves}'), "pgn")
    assert moves in format_game(only(moves), "pgn")


def test_ggf_to_ggf_keeps_the_time_of_day_the_type_and_the_values():
    parts = ["DT[2003.12.15_12:33:18.MST]", "TY[s8r18]", "B[F5/1.50/2]W[D6/-0.50]"]
    game = only(f"(;GM[Othello]{''.join(parts)};)")
    assert (game.date, [node.value for node in game.nodes]) == ("2003-12-15", [None, 1.5, 0.5])
    assert [part for part in parts if part not in format_game(game, "ggf")] == []


def test_what_is_dropped_is_named():
    notes = []
    read("(;GM[2];B[fe]TR[aa]BL[30])(;GM[2];B[fe]TR[bb])", on_note=notes.append)
    encode_games([only("1. f5! {[%eval 2]}")], "sgf", notes.append)
    assert [str(note).partition(": ")[2] for note in notes] == [
        "BL and TR.",
        "marks on moves and evaluations.",
    ]


@pytest.mark.parametrize("before", [1, 2])
@pytest.mark.parametrize("name", ["Élie", "青木"])
def test_utf_8_whose_first_such_letter_lies_across_two_reads(before, name):
    head = b'[Black "'
    data = b"\n" * (CHUNK - len(head) - before) + head + f'{name}"]\n1. f5'.encode()
    assert only(data).black == name


def test_central_european_names():
    assert only('[Black "Dvořák"]\n[White "Bob"]\n\n1. f5'.encode("cp1250")).black == "Dvořák"
