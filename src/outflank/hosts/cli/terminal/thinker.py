"""The engine, on a thread of its own so that Ctrl-C is heard at once."""

from concurrent.futures import Future
from contextlib import nullcontext
from typing import TYPE_CHECKING

from rich.console import Console

from outflank.app.visit import EngineState, Priority, T, Work
from outflank.engine.limit import Stop
from outflank.hosts.cli.terminal.background import in_background, result_of, wait_for
from outflank.messages import Message
from outflank.native.warmup import warm_up

if TYPE_CHECKING:
    from outflank.facade import Engine

_USUAL_START_SECONDS = 2.0


class Thinker:
    """Loads the engine when it is first wanted, and runs one piece of work at a time."""

    def __init__(self, console: Console, language: str) -> None:
        self.state: EngineState = "ready"  # Work waits for the engine, so it may always be asked.
        self._console, self._language = console, language
        self._engine: Future[Engine] | None = None

    def prepare(self) -> "Future[Engine]":
        """Begin loading, while the player is still thinking."""
        self._engine = self._engine or in_background(_load)
        return self._engine

    def run(
        self, player: str, priority: Priority, work: Work[T], stop: Stop, all_threads: bool = False
    ) -> T:
        """Return what `work(engine, stop)` returns."""
        loading = self.prepare()
        if not wait_for(loading, _USUAL_START_SECONDS):
            self._console.print(Message("terminal.engine_starting").render(self._language))
        thinking = Message("terminal.thinking").render(self._language)
        with self._console.status(thinking) if self._console.is_terminal else nullcontext():
            engine = result_of(loading)
            try:
                return result_of(in_background(lambda: work(engine, stop)))
            except KeyboardInterrupt:
                stop.set()
                engine.close()
                raise


def _load() -> "Engine":
    warm_up()
    from outflank.facade import Engine

    return Engine()
