"""Run Schemathesis (installed apart) on every route of a server on loopback: no 500s allowed.

python -m benchmarks.fuzz_routes --schemathesis PATH
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from outflank.hosts.server.app import create_app
from outflank.hosts.server.thinking import EngineQueue
from outflank.store.database import Database
from tests.hosts.server.servers import Client, ProcessServer


def _schema(game_ids: list[str]) -> dict:
    """Return the routes, naming real games: made-up ids would all stop at the first check."""
    with Database() as database:
        schema = create_app(database, EngineQueue()).openapi()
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
