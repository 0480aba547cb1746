"""Server-sent events: one stream for a tab, with the answer of each route that it follows.

A target is the path and query of a watched route. Its answer is sent at once, and again whenever
it changes. A tab that wants other targets opens another stream in this one's place.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial

from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from outflank.app.routes import Answer
from outflank.app.visit import Visit
from outflank.hosts.server.requests import RefusedError, while_connected
from outflank.messages import Message

MOST_STREAMS = 2000
MOST_TARGETS = 16
STREAMS_A_BROWSER = 3  # It has six connections for all its tabs, and needs some for moves.

_QUIET_SECONDS = 10  # The page takes a longer silence for a dropped connection.
_PAUSE_SECONDS = 0.1  # Changes that come together are sent as one.
_LINGER_SECONDS = 1.5  # A tab that is only changing streams is not shown as away.
_MEDIA_TYPE = "text/event-stream"
# Unless it is told, nginx collects an answer before it passes any of it on.
_HEADERS = [(b"content-type", _MEDIA_TYPE.encode()), (b"x-accel-buffering", b"no")]

Ask = Callable[[str], Awaitable[Answer]]


class Streams:
    """All streams that are held open. They are ordinary requests, so the guard has checked each."""

    def __init__(self) -> None:
        self._held: list[Stream] = []

    async def open(self, visit: Visit, targets: list[str], ask: Ask, once: bool) -> Response:
        """Return a stream. With `once`, it ends after the first answers."""
        if len(targets) > MOST_TARGETS:
            raise RefusedError(422, Message("app.server.too_many_targets", most=MOST_TARGETS))
        if once:
            events = [_event(target, await ask(target)) for target in targets]
            return Response(b"".join(events), media_type=_MEDIA_TYPE)
        # The oldest makes way, since it may be dead. If not, its tab asks again within a second.
        own = [each for each in self._held if each.browser == visit.browser and not each.is_ending]
        if len(own) >= STREAMS_A_BROWSER:
            own[0].end()
        elif len(self._held) >= MOST_STREAMS:
            raise RefusedError(503, Message("app.server.too_many_streams"))
        return Stream(visit, targets, ask, self._held)

    def close(self) -> None:
        """End them all, so that the server can stop."""
        for stream in self._held:
            stream.end(lingers=False)


class Stream(Response):
    """The response that sends the events. While it is open, it is listed in `held`."""

    def __init__(self, visit: Visit, targets: list[str], ask: Ask, held: "list[Stream]") -> None:
        super().__init__()
        self.browser, self.is_ending, self._lingers = visit.browser, False, True
        self._events, self._ask, self._held = visit.app.events, ask, held
        self._sent = dict[str, Answer | None].fromkeys(targets)
        self._stale, self._woken = set(targets), asyncio.Event()

    def end(self, lingers: bool = True) -> None:
        """End the stream. The page asks again."""
        self.is_ending, self._lingers = True, lingers
        self._woken.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Send events until the stream is ended, or its page goes."""
        loop = asyncio.get_running_loop()
        with ExitStack() as watching:
            self._held.append(self)
            try:
                for target in self._sent:
                    wake = partial(loop.call_soon_threadsafe, self._mark_stale, target)
                    topic = target.partition("?")[0]
                    watching.enter_context(self._events.watching(topic, self.browser, wake))
                with suppress(ClientDisconnect):
                    await while_connected(receive, self._send_changes(send))
            finally:
                self._held.remove(self)
            if self._lingers:
                with suppress(asyncio.CancelledError):  # The server may stop meanwhile.
                    await asyncio.sleep(_LINGER_SECONDS)

    def _mark_stale(self, target: str) -> None:
        self._stale.add(target)
        self._woken.set()

    async def _send_changes(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        while True:
            events = await self._changes() or b":\n\n"
            is_last = self.is_ending
            await send({"type": "http.response.body", "body": events, "more_body": not is_last})
            if is_last:
                return
            await asyncio.sleep(_PAUSE_SECONDS)
            try:
                await asyncio.wait_for(self._woken.wait(), _QUIET_SECONDS)
            except TimeoutError:
                self._stale.update(self._sent)  # Time alone can change a view.

    async def _changes(self) -> bytes:
        self._woken.clear()
        stale, self._stale, events = self._stale, set(), b""
        for target in filter(stale.__contains__, self._sent):
            answer = await self._ask(target)
            if answer != self._sent[target]:
                self._sent[target] = answer
                events += _event(target, answer)
        return events


def _event(target: str, answer: Answer) -> bytes:
    fields = json.dumps(target).encode(), answer.status, answer.content
    return b'data: {"target":%s,"status":%d,"body":%s}\n\n' % fields
