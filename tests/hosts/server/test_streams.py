import json
import signal
import sys
from contextlib import contextmanager

import pytest

from outflank.hosts.server import streams
from tests.hosts.server.servers import Client, ProcessServer, wait_until

EVENTS = {"Accept": "text/event-stream"}


@contextmanager
def browser(server):
    with Client(server.url) as client:
        client.get(server.url)
        yield client


@contextmanager
def watching(client, path):
    with client.stream("GET", path, headers=EVENTS) as response:
        lines = response.raise_for_status().iter_lines()
        yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))


def test_moves_and_presence_reach_the_other_browser(server):
    with browser(server) as ann, browser(server) as bob:
        path = f"shared/{ann.post('shared').json()['id']}"
        bob.post(f"{path}/join")
        with watching(bob, path) as views:
            assert next(views)["away"] == ["black"]
            with watching(ann, path):
                assert any(view["away"] == [] for view in views)
                ann.post(f"{path}/move", json={"revision": 0, "move": "f5"})
                assert any(view["transcript"] == "f5" for view in views)
            assert any(view["away"] == ["black"] for view in views)
        wait_until(lambda: not server.application.events.browsers(f"/{path}"))


def test_a_stream_is_guarded_like_any_request(server):
    with browser(server) as ann:
        path = f"shared/{ann.post('shared').json()['id']}"
        for header in ({"Host": "evil.example"}, {"Origin": "http://evil.example"}):
            assert ann.get(path, headers=EVENTS | header).status_code == 403
        assert ann.get(f"shared/{'0' * 32}", headers=EVENTS).status_code == 404


def test_too_many_streams_are_refused_with_the_reason(server, monkeypatch):
    monkeypatch.setattr(streams, "STREAMS_A_BROWSER", 1)
    with browser(server) as ann:
        path = f"shared/{ann.post('shared').json()['id']}"
        with watching(ann, path):
            refusal = ann.get(path, headers=EVENTS)
        assert (refusal.status_code, "Close some tabs" in refusal.text) == (503, True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_stopping_the_server_ends_its_streams(capfd):
    with ProcessServer() as server, browser(server) as ann:
        with watching(ann, f"shared/{ann.post('shared').json()['id']}") as views:
            next(views)
            server.process.send_signal(signal.SIGINT)
            assert all(view["open_seat"] for view in views)
        assert server.process.wait(60) == 0
    assert "Traceback" not in capfd.readouterr().err
