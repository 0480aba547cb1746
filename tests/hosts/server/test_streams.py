import signal
import sys
from contextlib import ExitStack

import pytest

from outflank.hosts.server import streams
from tests.hosts.server.servers import ProcessServer, browser, wait_until


def invite(client):
    """Return the path of a new live game."""
    return f"/games/{client.begin(origin='live')['id']}"


def views(events):
    return (event["body"] for event in events)


def test_moves_and_presence_reach_the_other_browser(server, monkeypatch):
    monkeypatch.setattr(streams, "_LINGER_SECONDS", 0)
    with browser(server.url) as ann, browser(server.url) as bob:
        path = invite(ann)
        bob.post(f"{path}/join")
        with bob.watching(path) as events:
            assert next(views(events))["friend"]["away"] == ["black"]
            with ann.watching(path):
                assert any(view["friend"]["away"] == [] for view in views(events))
                ann.post(f"{path}/move", json={"revision": 0, "move": "f5"})
                assert any(view["transcript"] == "f5" for view in views(events))
            assert any(view["friend"]["away"] == ["black"] for view in views(events))
        wait_until(lambda: not server.application.events.browsers(path))


def test_one_stream_follows_several_routes_and_outlives_a_refusal(server):
    with browser(server.url) as ann, browser(server.url) as bob:
        first, second = invite(ann), f"{invite(ann)}?spare=1"
        targets = [first, "/rooms/none", "/data", second]
        with ann.watching(*targets) as events:
            heard = [next(events) for _ in targets]
            assert [event["target"] for event in heard] == targets
            assert [event["status"] for event in heard] == [200, 404, 404, 200]
            bob.post(second.replace("?", "/join?"))
            assert next(events)["target"] == second


def test_a_hidden_tab_is_answered_once_and_holds_no_connection(server):
    with browser(server.url) as ann, ann.watching(invite(ann), once=1) as events:
        assert [event["status"] for event in events] == [200]


def test_streams_never_hold_all_six_connections_of_a_browser(server):
    with browser(server.url) as ann, browser(server.url) as bob, ExitStack() as stack:
        path = invite(ann)
        others = stack.enter_context(bob.watching(path))
        tabs = [stack.enter_context(ann.watching(path)) for _ in range(6)]
        assert all(list(ended) for ended in tabs[:3])
        bob.post(f"{path}/join")
        ann.post(f"{path}/move", json={"revision": 0, "move": "f5"})
        for events in (others, *tabs[3:]):
            assert any(view["transcript"] == "f5" for view in views(events))


def test_a_stream_is_guarded_like_any_request(client):
    for header in ({"Host": "elsewhere.test"}, {"Origin": "http://elsewhere.test"}):
        assert client.get("events", headers=header).status_code == 403
    assert client.get("events", params={"watch": list(range(17))}).status_code == 422


def test_too_many_streams_are_refused_with_the_reason(server, monkeypatch):
    monkeypatch.setattr(streams, "MOST_STREAMS", 1)
    with browser(server.url) as ann, ann.watching(invite(ann)):
        refusal = ann.get("events")
    assert (refusal.status_code, "Too many people" in refusal.text) == (503, True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_stopping_the_server_ends_its_streams(capfd):
    with ProcessServer() as server, browser(server.url) as ann:
        with ann.watching(invite(ann)) as events:
            next(events)
            server.process.send_signal(signal.SIGINT)
            assert list(events) == []
        assert server.process.wait(60) == 0
    assert "Traceback" not in capfd.readouterr().err
