import json
import socket
import threading

import pytest

from outflank import Engine
from tests.hosts.server.servers import wait_until


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.test"},
        {"Host": "localhost.elsewhere.test"},
        {"Host": "elsewhere.test@localhost"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Referer": "https://elsewhere.test/"},
        {"Forwarded": "for=127.0.0.1"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Proto": "https"},
        {"X-Real-IP": "127.0.0.1"},
        {"Via": "1.1 proxy"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_foreign_requests_are_refused(client, headers):
    game = client.begin("f5")
    assert client.post("games", json={}, headers=headers).status_code == 403
    assert client.get("data", headers=headers).status_code == 403
    assert client.read("games/current")["id"] == game["id"]


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "[::1]"])
def test_this_machines_own_names_are_accepted(server, client, name):
    host = f"{name}:{server.port}"
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert client.post("games", json={}, headers=headers).status_code == 200


def test_every_answer_carries_a_strict_policy(server, client):
    for path in ("", "static/main.js", "api/status", "missing"):
        headers = client.get(server.url + path).headers
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_a_large_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(
            b"POST /api/files HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000000\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_large_body_of_unstated_length_is_refused(client):
    response = client.post("games", content=iter([b" " * 1024] * 20))
    assert response.status_code == 413
    assert "16 kB" in response.json()["error"]


def test_a_route_with_an_argument_in_its_path_has_its_own_size_limit(client):
    pgn = '[Event "Club"]\n\n1. f5 d6 {%s} *\n\n' % ("The usual reply. " * 100)
    response = client.post("repertoire/white/file", content=pgn * 20)  # about 34 kB
    assert response.status_code == 200, response.text
    assert [line["moves"] for line in client.read("repertoire/white")["lines"]] == ["f5d6"]


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[" * 16000,
        b"\xff\xfe\xfd",
        b'{"size": 10}',
        b'{"level": "\\ud800"}',
        b'{"seed": NaN}',
    ],
    ids=["cut short", "nested", "not text", "no such size", "half a character", "not a number"],
)
@pytest.mark.slow
def test_a_bad_body_gets_one_sentence(client, body):
    response = client.post("games", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422)
    assert 0 < len(response.json()["error"]) < 200


def test_work_for_a_closed_page_is_stopped_and_dropped(server, client, monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def think_until_stopped(engine, position, level, seed, stop):
        started.set()
        wait_until(stop.is_set)
        stopped.set()
        return "d6"

    monkeypatch.setattr(Engine, "choose", think_until_stopped)
    game = client.begin("f5", level="master")
    body = json.dumps({"revision": game["revision"]})
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(
            f"POST /api/games/{game['id']}/reply HTTP/1.1\r\nHost: localhost\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        assert started.wait(120)
    assert stopped.wait(60)
    assert client.read("games/current")["transcript"] == "f5"
