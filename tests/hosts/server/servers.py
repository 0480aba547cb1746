"""Real servers on loopback: on a thread for speed, or as the command itself."""

import json
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import uvicorn

from outflank.app.visit import Application
from outflank.hosts.home import database_path
from outflank.hosts.server.app import create_app
from outflank.hosts.server.server import listen
from outflank.hosts.server.sharing import Sharing
from outflank.store.database import Database


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


class Client(httpx.Client):
    """Speaks to /api/ as the page does."""

    def __init__(self, url):
        super().__init__(base_url=f"{url}api/", timeout=90, trust_env=False, verify=False)

    def read(self, path, **params):
        return self.get(path, params=params).raise_for_status().json()

    @contextmanager
    def watching(self, *targets, **params):
        """Open a tab's stream, and give its events."""
        with self.stream("GET", "events", params={"watch": targets, **params}) as response:
            lines = response.raise_for_status().iter_lines()
            yield (json.loads(line[5:]) for line in lines if line.startswith("data:"))

    def begin(self, moves="", **setup):
        """Begin a game and make a person's moves, as in a game between two people."""
        game = self.post("games", json=setup).raise_for_status().json()
        for move in re.findall("..", moves):
            game = self.act(game, "move", move=move)
        return game

    def attempt(self, game, action, **body):
        return self.post(
            f"games/{game['id']}/{action}", json={"revision": game["revision"], **body}
        )

    def act(self, game, action, **body):
        return self.attempt(game, action, **body).raise_for_status().json()


@contextmanager
def browser(url):
    """Open the page, which gives the cookie."""
    with Client(url) as client:
        client.get(url)
        yield client


class ThreadServer:
    def __init__(self, engines, owner_key=None, shared_as=(), public_url=None):
        self.database = Database(database_path())
        self.application = Application(self.database, engines)
        sharing = owner_key and Sharing(owner_key, shared_as, public_url)
        self.app = create_app(self.application, sharing)
        listener = listen("127.0.0.1", 0)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        config = uvicorn.Config(self.app, log_config=None, ws="none", lifespan="off")
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def drop_connections(self):
        """Cut every open connection, as a failing network would."""
        for connection in list(self._server.server_state.connections):
            connection.loop.call_soon_threadsafe(connection.transport.abort)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # Uvicorn takes a fifth of a second to stop, which no test needs to wait for.
        self._server.should_exit = self._server.force_exit = True


class ProcessServer:
    """`outflank serve`, which can be killed and started again on the same port."""

    python = (sys.executable,)
    program = ("-m", "outflank")

    def __init__(self, *options):
        self._options, self.port = options, 0
        self.start()

    def start(self):
        command = [*self.python, *self.program, "serve", "--no-browser", *self._options]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port)], stdout=subprocess.PIPE, text=True
        )
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, "the server did not start"
            self.greeting += line
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.greeting)[1])
        self.url = f"http://127.0.0.1:{self.port}/"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
