import os
import signal
import socket

import pytest

from benchmarks.kill_server import kill_repeatedly
from outflank import OutflankError
from outflank.hosts.home import database_path
from outflank.hosts.server import server
from outflank.store.database import Database
from outflank.store.games import Games
from outflank.store.players import OWNER
from tests.hosts.server.servers import Client, ProcessServer

pytestmark = pytest.mark.slow


def test_a_free_port_is_taken_when_the_usual_one_is_busy(monkeypatch):
    with server.listen("127.0.0.1", 0) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server.listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port
            assert other.proto == socket.IPPROTO_TCP
        with pytest.raises(OutflankError, match=f"Port {port} is in use"):
            server.listen("127.0.0.1", port)


def test_a_host_that_is_no_address_is_refused():
    with pytest.raises(OutflankError, match="Cannot listen"):
        server.listen("a..b", 0)


@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
def test_the_game_is_on_loopback_and_ends_cleanly_at_ctrl_c():
    with ProcessServer() as running, Client(running.url) as client:
        assert running.greeting.startswith("Outflank is at http://127.0.0.1:")
        assert not client.read("status")["guest"]
        running.process.send_signal(signal.SIGINT)
        assert running.process.wait(60) == 0


def test_sharing_prints_the_owners_link_and_asks_for_a_cookie():
    with ProcessServer("--host", "0.0.0.0") as running, Client(running.url) as client:
        assert f"{running.url}?key=" in running.greeting
        assert client.get("record").status_code == 401


def test_what_was_acknowledged_survives_a_kill():
    assert kill_repeatedly(kills=2, seed=1).moves > 0


@pytest.mark.parametrize("freed", [True, False])
def test_a_move_made_on_a_full_disk_is_saved_on_the_way_out_or_the_exit_fails(freed):
    resource = pytest.importorskip("resource")
    unlimited = resource.RLIM_INFINITY
    with ProcessServer() as running, Client(running.url) as client:
        game = client.begin(level=None)
        resource.prlimit(running.process.pid, resource.RLIMIT_FSIZE, (0, unlimited))
        client.act(game, "move", move="f5")
        if freed:
            resource.prlimit(running.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        running.process.terminate()
        assert (running.process.wait(60) == 0) == freed
    with Database(database_path()) as database:
        assert Games(database, OWNER).get(game["id"]).transcript == ("f5" if freed else "")
