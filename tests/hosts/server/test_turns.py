import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from outflank import Game, Stop
from outflank.app.study import files
from outflank.hosts.server import turns as module
from outflank.hosts.server.turns import Abandoned, Turns
from tests.hosts.server.servers import ThreadServer, browser, wait_until


@pytest.fixture
def turns(monkeypatch):
    """Every pause ends a slice, and nothing is decided by the time that has passed."""
    monkeypatch.setattr(module, "SLICE_SECONDS", 0)
    for name in ("_FRESH_SECONDS", "_GIVE_WAY_SECONDS", "_OVERDUE_SECONDS"):
        monkeypatch.setattr(module, name, 60)
    return Turns()


def work(turns, player, steps, done, stop=None):
    with turns.running(player, stop or Stop()) as pause:
        for _ in range(steps):
            pause()
            done.append(player)


def test_players_take_turns_however_many_requests_each_has(turns):
    done = []
    with ThreadPoolExecutor() as pool, turns.running("cy", Stop()) as pause:
        pause()
        for count, player in enumerate(("ann", "ann", "ann", "bob"), 1):
            pool.submit(work, turns, player, 3, done)
            wait_until(lambda count=count: len(turns._waiting) == count)
    assert done == ["ann", "bob"] * 3 + ["ann"] * 6


def test_long_work_waits_until_a_move_is_done(turns):
    done = []
    with ThreadPoolExecutor() as pool, turns.running("bob", Stop()):
        pool.submit(work, turns, "ann", 1, done)
        wait_until(lambda: turns._holder)
        done.append("the move")
    assert done == ["the move", "ann"]


def test_a_large_file_is_not_begun_while_a_move_is_passing(turns, monkeypatch):
    monkeypatch.setattr(module, "_GIVE_WAY_TO_MOVES_SECONDS", 60)
    done = []

    def read_a_file():
        with turns.running("ann", Stop(), is_long=True):
            done.append("the file")

    with ThreadPoolExecutor() as pool, turns.passing_a_move():
        pool.submit(read_a_file)
        wait_until(lambda: turns._holder)
        done.append("the move")
    assert done == ["the move", "the file"]


def test_long_work_is_not_held_up_by_a_request_that_never_pauses_again(turns, monkeypatch):
    monkeypatch.setattr(module, "_OVERDUE_SECONDS", 0.01)
    done = []
    with turns.running("bob", Stop()) as pause:
        pause()
        work(turns, "ann", 2, done)
    assert done == ["ann", "ann"]


def test_work_that_nobody_waits_for_ends_at_its_next_pause(turns):
    done, stop = [], Stop()
    stop.set()
    with pytest.raises(Abandoned):
        work(turns, "ann", 2, done, stop)
    work(turns, "bob", 1, done)
    assert done == ["bob"]


@pytest.fixture
def endless(monkeypatch):
    """Make a large file one that never ends, and list those that are being read."""
    reading, read_files, game = set(), files.read_files, Game.from_transcript("f5")

    def read_for_ever():
        reading.add(threading.get_ident())
        try:
            while True:
                yield game
        finally:
            reading.remove(threading.get_ident())

    def read(uploads, *rest):
        return read_for_ever() if len(uploads[0][1]) > 10**6 else read_files(uploads, *rest)

    monkeypatch.setattr(files, "MOST_GAMES", 10**12)
    monkeypatch.setattr(files, "read_files", read)
    return reading


def test_long_files_hold_up_no_short_one_and_stop_when_their_pages_go(engines, endless):
    with ThreadServer(engines, owner_key="key") as server, browser(server.url) as third:
        with ExitStack() as pages:
            for guest in range(8):
                page = pages.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                page.sendall(
                    b"POST /api/files HTTP/1.1\r\nHost: localhost\r\nCookie: outflank=%043d\r\n"
                    b"Content-Length: 1200000\r\n\r\n%s" % (guest, bytes(1_200_000))
                )
            wait_until(lambda: len(endless) == 8)
            assert third.post("files", content="f5d6c3").json()["games"][0]["moves"] == "f5d6c3"
            assert third.begin("f5", level=None)["transcript"] == "f5"
            assert len(endless) == 8
        wait_until(lambda: not endless)
