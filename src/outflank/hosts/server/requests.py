"""One request: its body, its answer, and ending its work when the sender goes away."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope

from outflank.app.routes import KIB, MIB, Answer
from outflank.app.visit import T
from outflank.hosts.server.thinking import JOBS_IN_ALL
from outflank.messages import Message, spoken
from outflank.rules.errors import OutflankError

SMALL_BODY = 64 * KIB
_LARGE_BODY = 4 * MIB
_UPLOAD_SECONDS = 60

# A request that waits for the engine holds its thread, and others must still get through.
_threads = ThreadPoolExecutor(JOBS_IN_ALL + 50, "request")


class RefusedError(OutflankError):
    """A request that does not get as far as its route."""

    def __init__(self, status: int, message: Message) -> None:
        super().__init__(message)
        self.status = status


class Uploads:
    """Bounds the files held in memory. A file waits only for others of about its own size."""

    def __init__(self) -> None:
        self._medium, self._large = asyncio.Semaphore(16), asyncio.Semaphore(2)
        self._players = WeakValueDictionary[tuple[str, bool], asyncio.Lock]()

    @asynccontextmanager
    async def room_for(self, player: str, size: int) -> AsyncIterator[None]:
        """Wait for a place. A player has one of each size, and so cannot take them all."""
        is_large = size > _LARGE_BODY
        own = self._players.setdefault((player, is_large), asyncio.Lock())
        async with own, self._large if is_large else self._medium:
            yield


def language_of(scope: Scope) -> str:
    """Return the language that a request asks for first, if Outflank speaks it."""
    return spoken(Headers(scope=scope).get("accept-language", ""))


def response_of(answer: Answer) -> Response:
    """Return an answer as HTTP."""
    if answer.file_name is None:
        return Response(answer.content, answer.status, media_type="application/json")
    headers = {"Content-Disposition": f'attachment; filename="{answer.file_name}"'}
    return Response(answer.content, headers=headers, media_type="application/octet-stream")


def body_size(request: Request, limit: int) -> int:
    """Return the most that a request's body can hold, or refuse one that says it is too large."""
    if "transfer-encoding" in request.headers:
        return limit
    if (size := int(request.headers.get("content-length", 0))) > limit:
        raise _too_large(limit)
    return size


async def read_body(request: Request, limit: int) -> bytes:
    """Return a request's body."""
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise _too_large(limit)
    except TimeoutError:
        raise RefusedError(408, Message("app.server.too_slow")) from None
    return bytes(body)


async def in_thread(work: Callable[[], T]) -> T:
    """Run what may block, away from the event loop."""
    return await asyncio.wrap_future(_threads.submit(work))


async def while_connected(receive: Receive, work: Awaitable[T]) -> T:
    """Await some work, or cancel it and raise if the sender leaves. Uvicorn would let it run."""

    async def hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(hang_up())
    try:
        await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


def _too_large(limit: int) -> RefusedError:
    unit, size = ("mb", limit // MIB) if limit >= MIB else ("kb", limit // KIB)
    return RefusedError(413, Message(f"app.server.too_many_{unit}", size=size))
