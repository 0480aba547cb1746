"""Damaged files raise nothing but Outflank's own errors, and what does load can be saved."""

import json
from random import Random

import pytest

from outflank import Game, ParseError, Position, parse_games
from outflank.formats.writing import FORMATS, encode_games
from tests.rules.samples import BLACK_MUST_PASS, WIPEOUT, random_game

pytestmark = pytest.mark.slow

ROUNDS = 400
SCRAPS = [
    *(bytes([mark]) for mark in b"()[]{};:,\"'\\|/-+*#%$. \t\r\n\x00\x1b\xff019abxoBW"),
    *map(str.encode, "²٣ｆ５…\u2028İ\ufeff"),
    *(
        b"pass",
        b"--",
        b"null",
        b"[]",
        b"(;",
        b"AB[",
        b"SZ[",
        b"CA[utf-16]",
        b"9" * 30,
        b"1e999",
        b"\\ud800",
    ),
]


def seed_files():
    games = [Game.from_transcript(WIPEOUT), Game.from_transcript(BLACK_MUST_PASS + "e3")]
    games[0].black, games[0].date, games[0].variations = "Zoë", "2021-03-11", [games[1]]
    small = [random_game(1, Position.start(4, "reversi")), random_game(2, games[1].position, 3)]
    files = {name: encode_games(games + small * (name != "wthor"), name) for name in FORMATS}
    moves = [{"m": "d6"}, {"m": "c3"}, {"s": "LOSE:RESIGN"}]
    game = {
        "players": [{"name": "a"}, {}],
        "position": {"size": 8, "startPos": "f5", "moves": moves},
    }
    return files | {
        "quest": json.dumps([game, game]).encode(),
        "wthor": bytes([20, 24, 5, 6]) + files["wthor"][4:],
        "typed": b"Title\n1. f5 d6 (1... f6) {x}\n2. c3 *\n+f5-d6: -04 10\n"
        b"7,Ann,f5f6\nXO---OX--XO----- O; C1:+4;",
        "columns": b"id;size;winner;black_score;date;moves\n1;6;-1;20;1/2/2021;c2b4\n",
        "fen": b'[FEN "p3/1pP1/1Pp1/4 b"]\n[Result "1-0"]\n[Margin "+2.5"]\n1. b1',
    }


def damage(data, random):
    data = bytearray(data)
    for _ in range(random.choice([1, 1, 2, 3, 8])):
        at, other = random.randrange(len(data) + 1), random.randrange(len(data) + 1)
        cut = random.choice([0, 0, 1, 1, 2, 20, 999])
        data[at : at + cut] = random.choice(
            [
                b"",
                random.choice(SCRAPS),
                random.choice(SCRAPS),
                random.randbytes(1),
                data[other : other + 12],
            ]
        )
    return bytes(data)


@pytest.mark.parametrize("kind", seed_files())
def test_a_damaged_file_gives_games_and_printable_errors(kind):
    random, sound = Random(kind), seed_files()[kind]
    loaded, errors = 0, []
    for _ in range(ROUNDS):
        games = list(parse_games(damage(sound, random), on_error=errors.append))
        again = parse_games(encode_games(games, random.choice(["ggf", "sgf", "pgn", "csv"])))
        assert [game.moves for game in again] == [game.moves for game in games]
        loaded += len(games)
    assert loaded
    assert any(isinstance(error, ParseError) for error in errors)
    assert all(str(error).isprintable() and len(str(error)) < 400 for error in errors)
