import json
import subprocess
import sys

import pytest

from outflank.app.routes import routes
from tools.page_types import page_types


def ask(session, key, body=b"", **given):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    answer = routes()[key].answer(session.visit, given, body)
    return answer.status, json.loads(answer.content)


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"size": 5}, "size"),
        ({"size": 4.5}, "size"),
        ({"level": 3}, "level"),
        ({"level": "x" * 99}, "level"),
        ({"level": "\ud800"}, "level"),
        ({"color": "green"}, "color"),
        ({"balanced": "perhaps"}, "balanced"),
        ({"seed": -1}, "seed"),
        ({"rules": ["othello"]}, "rules"),
        (b"[]", "JSON"),
        (b"\xff", "JSON"),
    ],
)
def test_a_bad_argument_is_named(session, body, named):
    status, said = ask(session, "POST /games", body)
    assert (status, named in said["error"]) == (422, True)


def test_a_missing_argument_is_named(session):
    assert ask(session, "POST /study/values") == (422, {"error": "'board' is missing."})


def test_a_querys_text_is_read_as_its_type(session):
    assert ask(session, "GET /record", size="6", unknown="1")[1]["size"] == 6


def test_the_pages_types_come_from_the_use_cases():
    move = "{ args: { game_id: string; revision: number; move: string }; result: GameView }"
    assert f'"POST /games/{{game_id}}/move": {move};' in page_types()
    assert "export type ByColor = { black: number; white: number };" in page_types()


@pytest.mark.slow
def test_the_application_loads_without_what_a_browser_lacks():
    script = "import sys; from outflank.app.routes import routes; routes(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "numba", "starlette", "platformdirs"} & set(loaded) == set()
