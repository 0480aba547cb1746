"""Answers the page's requests from the table of routes, as the server would."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, cast

from outflank.app.clocks import resume_turns, timed_turns
from outflank.app.routes import Answer, find_route, refusal
from outflank.app.visit import Application, EngineState, Priority, T, Visit, Work
from outflank.coach.judge import TABLE_MB
from outflank.engine.limit import Stop
from outflank.facade import Engine
from outflank.hosts.browser.deferred import NotLoaded, forget_abandoned_imports, guard_placeholders
from outflank.hosts.browser.foresight import OWN_ROUTES
from outflank.hosts.browser.searcher import Interrupted, Kernels, WasmSearcher
from outflank.messages import Message
from outflank.rules.errors import message_of
from outflank.store.database import Database, StoreError

_HELPERS = "helpers"  # The worker starts their threads when this "file" is first missed.


class Attempt(NamedTuple):
    """How one run of a request ended: with an answer, for want of a file, or interrupted.

    `turns` is the JSON of `timed_turns`, which the page keeps counting and sends with each request.
    """

    answer: Answer | None = None
    missing: str | None = None
    turns: str | None = None


class WasmEngine(Engine):
    """The engine, on the kernels that a browser can run."""

    def __init__(self, kernels: Kernels, table_mb: int) -> None:
        self._kernels = kernels
        super().__init__(table_mb=table_mb)

    @contextmanager
    def all_threads(self) -> Iterator[None]:
        """Have the helpers search too. That drains a battery, so most work does without."""
        if self._kernels.awaits_helpers:
            raise NotLoaded(_HELPERS)
        searcher = cast(WasmSearcher, self._searcher)
        before, searcher.with_helpers = searcher.with_helpers, True
        try:
            yield
        finally:
            searcher.with_helpers = before

    def _new_searcher(self, _threads: int, table_mb: int, _weights: object) -> WasmSearcher:
        return WasmSearcher(self._kernels, table_mb)


class _OneEngine:
    """Runs engine work at once, on the caller's stack, unless something more urgent waits."""

    state: EngineState = "ready"

    def __init__(self, kernels: Kernels, may_think: Callable[[int], bool]) -> None:
        self._kernels, self._may_think = kernels, may_think

    @cached_property
    def _engine(self) -> WasmEngine:
        return WasmEngine(self._kernels, TABLE_MB)

    def run(
        self, player: str, priority: Priority, work: Work[T], stop: Stop, all_threads: bool = False
    ) -> T:
        if not self._may_think(int(priority)):
            raise Interrupted
        with self._engine.all_threads() if all_threads else nullcontext():
            return work(self._engine, stop)


# The whole archive is held in memory, and this many games take about 10 MB.
_MOST_ARCHIVE_GAMES = 20_000


class Host:
    """One tab's application. `may_think(priority)` says if it is the running request's turn."""

    def __init__(self, record: str, kernels: Kernels, may_think: Callable[[int], bool]) -> None:
        self._record = Path(record)
        self._engines = _OneEngine(kernels, may_think)
        self._app: Application | None = None
        self._is_stale = False

    def reopen(self) -> None:
        """Open the record afresh before the next request: its file has been replaced."""
        self._is_stale = True

    def close(self) -> None:
        """Close the record."""
        if self._app:
            self._app.database.close()

    def attempt(
        self, method: str, target: str, body: bytes | memoryview, language: str, turns: str = "{}"
    ) -> Attempt:
        """Run a request, whose target is a path and a query, such as "/record?size=6"."""
        route, given = find_route(method, target)
        route = route or OWN_ROUTES.get((method, target))
        if route is None:
            return Attempt(refusal(404, Message("site.no_route"), language))
        if len(body) > route.largest:
            return Attempt(refusal(413, Message("site.too_large", most=route.largest), language))
        try:
            visit = Visit(self._application(), language=language)
            resume_turns(visit, json.loads(turns))
            answer = route.answer(visit, given, bytes(body))
            return Attempt(answer, turns=json.dumps(timed_turns(visit)))
        except StoreError as error:
            return Attempt(refusal(503, message_of(error), language))
        except NotLoaded as placeholder:
            forget_abandoned_imports()
            return Attempt(missing=placeholder.path)
        except Interrupted:
            return Attempt()

    def _application(self) -> Application:
        if self._app is None:
            self._app = Application(
                Database(self._record), self._engines, most_archive_games=_MOST_ARCHIVE_GAMES
            )
        elif self._is_stale:
            self._app.database.close()
            self._app.database = Database(self._record)
        self._is_stale = False
        return self._app


def prepare(language: str, targets: Iterable[str] = ("/status", "/settings")) -> dict[str, Any]:
    """Play a move on a scratch record, and return what some targets answered before it.

    That imports and caches all that a visit begins with. The worker then takes its snapshot.
    """
    guard_placeholders()
    record, game_id = Path("/tmp/rehearsal.sqlite"), "0" * 16
    host = Host(str(record), cast(Any, None), lambda _: False)  # Easy needs no engine.

    def ask(method: str, target: str, **body: object) -> Any:
        answer = host.attempt(method, target, json.dumps(body).encode(), language).answer
        if answer is None or answer.status != 200:
            raise RuntimeError(f"{target} has no answer before the engine is there: {answer}")
        return json.loads(answer.content)

    ask("POST", "/foreseen", game_id=game_id, revision=0, moves="", seconds=[])
    answers = {target: ask("GET", target) for target in targets}
    ask("POST", f"/games/{game_id}/move", revision=0, move="f5")
    ask("POST", f"/games/{game_id}/reply", revision=1)
    host.close()
    record.unlink()
    return answers
