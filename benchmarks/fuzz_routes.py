"""Run Schemathesis on every route of a server on loopback: no 500s allowed.

Install it apart, and FastAPI too, which describes the routes to it.

python -m benchmarks.fuzz_routes --schemathesis PATH
"""

import argparse
import inspect
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import get_args, is_typeddict

from fastapi import FastAPI
from pydantic import create_model

from outflank.app.routes import Route, routes
from tests.hosts.server.servers import Client, ProcessServer


def _plain(annotation: object) -> object:
    """Return any list in place of one of TypedDicts, which pydantic refuses before Python 3.12."""
    return list[dict] if _has_typed_dict(annotation) else annotation


def _has_typed_dict(annotation: object) -> bool:
    return is_typeddict(annotation) or any(map(_has_typed_dict, get_args(annotation)))


def _described(route: Route) -> Callable[..., None]:
    """Return a function whose signature tells FastAPI where the route's arguments go."""
    named = [p.replace(kind=p.KEYWORD_ONLY) for p in route.parameters if p.kind != p.VAR_KEYWORD]
    sent = [p for p in named if route.method == "POST" and f"{{{p.name}}}" not in route.path]
    fields = {
        p.name: (_plain(p.annotation), ... if p.default is p.empty else p.default) for p in sent
    }
    parameters = [p for p in named if p not in sent]
    if fields:
        body = create_model(route.use_case.__name__, **fields)
        parameters.append(
            inspect.Parameter("body", inspect.Parameter.KEYWORD_ONLY, annotation=body)
        )

    def endpoint() -> None: ...

    endpoint.__signature__ = inspect.Signature(parameters)
    return endpoint


def _schema(game_ids: list[str]) -> dict:
    """Return the routes, naming real games: made-up ids would all stop at the first check."""
    app = FastAPI()
    for route in routes().values():
        app.add_api_route(f"/api{route.path}", _described(route), methods=[route.method])
    schema = app.openapi()
    for path in schema["paths"].values():
        for operation in path.values():
            for parameter in operation.get("parameters", ()):
                if parameter["name"] == "game_id":
                    parameter["schema"] = {"type": "string", "enum": game_ids}
    for model in schema["components"]["schemas"].values():
        if revision := model.get("properties", {}).get("revision"):
            revision.update(minimum=0, maximum=3)
    return schema


def main() -> None:
    """Exit with Schemathesis's status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--schemathesis", default="schemathesis")
    parser.add_argument("--examples", default="100")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["OUTFLANK_HOME"] = home
        with ProcessServer() as server, Client(server.url) as client:
            games = [
                client.begin(size=4, level=level, color=color, rules=rules)
                for level in (None, "easy", "hard")
                for color in ("black", "white")
                for rules in ("othello", "reversi")
            ]
            schema = _schema([game["id"] for game in games])
            Path(home, "schema.json").write_text(json.dumps(schema))
            command = [options.schemathesis, "run", "schema.json", "--url", server.url]
            command += ["--checks", "not_a_server_error", "--max-examples", options.examples]
            command += ["--phases", "examples,coverage,fuzzing", "--seed", "1"]
            # A reset would delete those games, so it is tried last.
            status = 0
            for methods in ("--exclude-method", "--include-method"):
                status |= subprocess.call([*command, methods, "DELETE"], cwd=home)
    sys.exit(status)


if __name__ == "__main__":
    main()
