"""Past a limit the refusal comes before much is read. Below it, files stream."""

import io
import json
import tracemalloc

import pytest

from outflank import Game, ParseError, format_game, read_games
from outflank.formats.limits import MAX_CHARACTERS
from outflank.formats.writing import encode_games
from tests.formats.helpers import complaint, only

pytestmark = pytest.mark.slow


class Endless(io.RawIOBase):
    """A file that repeats its body for ever, and counts what is read of it."""

    def __init__(self, head, body):
        self.waiting, self.body, self.given = head, body * (70_000 // len(body) + 1), 0

    def read(self, size):
        self.waiting += self.body * (len(self.waiting) < size)
        data, self.waiting = self.waiting[:size], self.waiting[size:]
        self.given += size
        return data


@pytest.mark.parametrize(
    ("head", "body"),
    [
        (b"", b"f5"),
        (b"", b"x"),
        (b"", b" "),
        (b"", b"("),
        (b"(;GM[2]C[", b"a\n"),
        (b'[Black "a"]\n{', b"a" * 99 + b"\n"),
        (b"black,white,moves\n", b"a,"),
        (b'{"position": "', b"a"),
    ],
)
def test_an_endless_line_or_game_is_refused_early(head, body):
    file = Endless(head, body)
    with pytest.raises(ParseError, match="limit of 2,000,000 characters"):
        next(read_games(file))
    assert file.given < 1.1 * MAX_CHARACTERS


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("(" * 1_000_000, "nested deeper"),
        ("(;GM[2]" + "(;" * 900_000, "nested deeper"),
        ("(;GM[2]" + "(;" * 1_000_000 + ")" * 1_000_001, "limit"),
        ("(;GM[2]" + "(;)" * 20_000 + ")", "more variations"),
        ('[Black "a"]\nf5 ' + "(f5 " * 100_000, "nested deeper"),
        ('[Black "a"]\nf5 ' + "(e6)" * 20_000, "more variations"),
        ('{"a":' + "[" * 100_000 + "}", "The JSON is"),  # Too deep or damaged, by the Python.
        (f"(;GM[2]PB[{'a' * 20_000}])", "limit of 10,000 characters"),
    ],
    ids=range(8),
)
def test_limits_on_nesting_variations_and_names(text, limit):
    assert limit in complaint(text)


def test_a_game_that_nests_at_every_move_is_within_the_limits():
    game = Game()
    while not game.position.is_over:
        game.variations.append(
            game.copy() if not game.variations else Game.from_transcript(game.transcript)
        )
        game.play(game.position.legal_moves[0])
    assert len(only(format_game(game, "sgf")).variations) == len(game.variations)


def peak_while_reading(data):
    file = io.BytesIO(data)
    tracemalloc.start()
    try:
        return sum(1 for _ in read_games(file)), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("format", ["transcript", "ggf", "sgf", "pgn", "csv", "quest"])
def test_memory_is_flat_at_ten_times_the_size(format):
    # Padding makes few games fill many reads.
    if format == "quest":
        one = json.dumps({"id": "x" * 4000, "position": {"moves": []}}).encode() + b","
    else:
        one = encode_games([Game(black="x" * 4000)], format) + b" " * 4000 + b"\n"
    (few, usual), (many, tenfold) = (peak_while_reading(one * n) for n in (60, 600))
    assert (few, many) == (60, 600)
    assert tenfold - usual < 0.1 * len(one) * (many - few)
