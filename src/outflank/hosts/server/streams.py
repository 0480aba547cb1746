"""Server-sent events: a watched route's answer, sent again whenever it changes."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from outflank.app.routes import Answer
from outflank.app.visit import Visit
from outflank.hosts.server.guard import RefusedError, response_of
from outflank.messages import Message

MEDIA_TYPE = "text/event-stream"
MOST_STREAMS = 2000
STREAMS_A_BROWSER = 12

_QUIET_SECONDS = 10  # The page takes a longer silence for a dropped connection.
_PAUSE_SECONDS = 0.1  # Changes that come together are sent as one.


class Streams:
    """All open streams. They are ordinary requests, so the guard has checked each."""

    def __init__(self) -> None:
        self._open: dict[asyncio.Event, str | None] = {}
        self._closed = False

    def close(self) -> None:
        """End them all, so that the server can stop."""
        self._closed = True
        for changed in self._open:
            changed.set()

    async def run(
        self, visit: Visit, topic: str, answer: Callable[[], Awaitable[Answer]], send: Send
    ) -> Answer | None:
        """Send answers until one is a refusal. If the first is, return it unsent."""
        own = Counter(self._open.values())[visit.browser]
        if len(self._open) >= MOST_STREAMS or own >= STREAMS_A_BROWSER:
            who = "own" if own >= STREAMS_A_BROWSER else "all"
            raise RefusedError(503, Message(f"together.too_many_connections.{who}"))
        loop, changed = asyncio.get_running_loop(), asyncio.Event()
        self._open[changed] = visit.browser
        try:
            with visit.app.events.watching(
                topic, visit.browser, lambda: loop.call_soon_threadsafe(changed.set)
            ):
                return await self._send_changes(changed, answer, send)
        finally:
            del self._open[changed]

    async def _send_changes(
        self, changed: asyncio.Event, answer: Callable[[], Awaitable[Answer]], send: Send
    ) -> Answer | None:
        latest, sent = await answer(), b""
        if latest.status != 200:
            return latest
        headers = [(b"content-type", MEDIA_TYPE.encode())]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        while latest.status == 200 and not self._closed:
            event = b":\n\n" if latest.content == sent else b"data: %s\n\n" % latest.content
            await send({"type": "http.response.body", "body": event, "more_body": True})
            sent = latest.content
            await asyncio.sleep(_PAUSE_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(_QUIET_SECONDS):
                    await changed.wait()
            changed.clear()
            latest = await answer()
        await send({"type": "http.response.body"})  # The page asks again, and hears why.
        return None


class StreamResponse(Response):
    """The response that runs a stream."""

    def __init__(self, run: Callable[[Send], Awaitable[Answer | None]]) -> None:
        super().__init__()
        self._run = run

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Stream, or send the refusal."""
        if refusal := await self._run(send):
            await response_of(refusal)(scope, receive, send)
