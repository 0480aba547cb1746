import subprocess
import sys

import pytest
from typer.testing import CliRunner

from outflank import OutflankError, Position, Stop
from outflank.app.visit import Application
from outflank.hosts.cli.main import app
from outflank.match import own_bot
from outflank.match.own_bot import own_bots
from outflank.store.database import Database
from tests.app.sessions import Clock, OneEngine
from tests.app.together.conftest import Browser

pytestmark = pytest.mark.slow

FIRST = "print('thinking'); return position.legal_moves[0].square"


@pytest.fixture
def write(tmp_path):
    def write(body):
        (tmp_path / "mine.py").write_text(f"import os, time\ndef bot(position):\n    {body}\n")
        return str(tmp_path / "mine.py")

    return write


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("1 / 0", r"(?s)raised ZeroDivisionError.*line 3, in bot\n    1 / 0"),
        ("time.sleep(600)", r"(?s)did not answer within 1 s.*line 3, in bot\n    time.sleep"),
        ("return 'a1'", r"(?s)illegal move: a1 outflanks nothing.*Position: -+OX-+XO-+ X"),
        ("input()", "raised EOFError"),
        ("os._exit(3)", "crashed with status 3"),
    ],
)
def test_a_fault_is_told_with_the_bots_own_traceback_and_can_be_mended(
    write, monkeypatch, body, said
):
    monkeypatch.setattr(own_bot, "MOVE_SECONDS", 1)
    bot = own_bots([write(body)])["bot:mine"]
    with pytest.raises(OutflankError, match=said) as raised:
        bot(Position.start(), Stop())
    assert "bot_process" not in str(raised.value)
    write(FIRST)
    assert bot(Position.start(), Stop()) == "d3"


def test_the_page_plays_only_the_bots_that_it_was_started_with(write, tmp_path):
    path = write("raise ValueError('secret')")
    with Database(tmp_path / "db") as database:
        served = Application(database, OneEngine(), Clock(), (), bots=own_bots([path]))
        owner, guest = Browser(served, "owner", "owner"), Browser(served, "guest", None)
        assert owner("GET /status")["bots"] == ["bot:mine"]
        for level in ("mine.py", "bot:mine.py"):
            with pytest.raises(Exception, match=r"mine\.py"):
                owner("POST /games", level=level)
        for who, said in ((guest, r"mine could not move\. The game is kept\.$"), (owner, "secret")):
            game = who("POST /games", level="bot:mine", color="white")
            with pytest.raises(Exception, match=said):
                who.does(game["id"], "reply")
        write(FIRST)
        game = owner.does(game["id"], "reply")
        assert (game["transcript"], game["names"]["black"], game["rated"]) == ("d3", "mine", False)
        result = owner.does(game["id"], "resign")["result"]
        assert result["rating"]["text"] == "Games against a bot are not rated."
        assert "mine" in owner.past()[0]["title"]


def test_the_terminal_keeps_the_game_of_a_bot_that_fails(write):
    def play(typed, *options):
        return CliRunner().invoke(app, ["play", *options], typed, catch_exceptions=False).stdout

    assert "Press Enter to ask it again" in play("f5\n", "--level", write("1 / 0"))
    assert "mine is not running" in play("", "--resume")
    assert "mine plays f4" in play("", "--resume", "--level", write(FIRST))


def test_gtp_plays_a_bot_and_refuses_when_it_fails(write):
    path = write("print('hi'); return 'f5' if position.empties == 60 else 1 / 0")
    command = [sys.executable, "-m", "outflank", "gtp", "--level", path]
    said = subprocess.check_output(command, input="genmove b\ngenmove w\nname\n", text=True)
    first, second, third, _ = said.split("\n\n")
    assert (first, third) == ("= F5", "= Outflank")
    assert second.startswith("? mine raised ZeroDivisionError")
