from contextlib import closing

import pytest

from outflank import Book, Game, Move
from outflank.match.entrant import read_entrant
from outflank.match.players import make_player


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "uses_book"),
    [
        ("master", True),
        ("master:book=off", False),
        ("engine:depth=4", False),
        ("engine:depth=4,book=on", True),
    ],
)
def test_the_book_is_turned_on_and_off(text, uses_book, monkeypatch):
    monkeypatch.setattr(Book, "choose", lambda *_: Move("f4"))  # No search would choose it.
    with closing(make_player(read_entrant(text), 60)) as player:
        assert (player.think(Game.from_transcript("f5"), None) == "f4") == uses_book
