import os
import sys

import pytest

from outflank import Game, OutflankError, Position, write_games
from outflank.formats.atomic import atomic_output


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.pgn"
    path.write_text("precious")
    return path


@pytest.mark.parametrize("format", ["pgn", "wthor"])
def test_an_interrupted_write_leaves_the_old_file_and_no_other(old, format):
    def games():
        yield Game()
        assert old.read_text() == "precious"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_games(games(), old, format)
    assert (old.read_text(), list(old.parent.iterdir())) == ("precious", [old])


def test_a_game_that_cannot_be_held_stops_the_write(old):
    with pytest.raises(OutflankError, match="game 2: WTHOR cannot hold a 4x4 game"):
        write_games([Game(), Game(Position.start(4))], old, "wthor")
    assert old.read_text() == "precious"


@pytest.mark.skipif(sys.platform == "win32", reason="it makes a symbolic link")
def test_a_link_is_followed_and_the_mode_is_kept(old):
    old.chmod(0o600)
    mode, link = old.stat().st_mode, old.with_name("link.txt")
    link.symlink_to(old)
    write_games([Game.from_transcript("f5")], link)
    assert (link.is_symlink(), old.read_text(), old.stat().st_mode) == (True, "f5\n", mode)


def test_an_input_is_never_replaced_under_any_name(old):
    other = old.with_name("other.pgn")
    other.hardlink_to(old)
    with old.open() as file:
        for source in (old, file.fileno()):
            with (
                pytest.raises(OutflankError, match="also an input"),
                atomic_output(other, [source]),
            ):
                pass
    assert other.read_text() == "precious"


def test_a_device_is_written_and_not_replaced():
    assert write_games([Game()], os.devnull, "pgn") == 1
    assert not os.path.isfile(os.devnull)  # noqa: PTH113
