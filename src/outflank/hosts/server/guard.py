"""What every request goes through: who may ask, how much they may send, and for how long."""

import asyncio
import ipaddress
import re
from collections.abc import Callable, Collection
from contextlib import nullcontext

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from outflank.app.routes import KIB, LARGEST_BODY, MIB, Answer, find_route, refusal
from outflank.messages import Message, spoken
from outflank.rules.errors import OutflankError, message_of

_UPLOAD_SECONDS = 60
LARGEST_FROM_A_GUEST = 128 * MIB
_FILES_AT_ONCE = 2  # Whole files are held in memory, so the others wait their turn.

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::\d{1,5})?")


class RefusedError(OutflankError):
    """A request that does not get as far as its route."""

    def __init__(self, status: int, message: Message) -> None:
        super().__init__(message)
        self.status = status


def language_of(scope: Scope) -> str:
    """Return the language that a request asks for first, if Outflank speaks it."""
    return spoken(Headers(scope=scope).get("accept-language", ""))


def response_of(answer: Answer) -> Response:
    """Return an answer as HTTP."""
    if answer.file_name is None:
        return Response(answer.content, answer.status, media_type="application/json")
    headers = {"Content-Disposition": f'attachment; filename="{answer.file_name}"'}
    return Response(answer.content, headers=headers, media_type="application/octet-stream")


def is_loopback(host: str) -> bool:
    """Return whether a name or address can only mean this machine."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """ASGI middleware. `shared_as` holds the machine's names, if other devices may connect."""

    def __init__(
        self, app: ASGIApp, shared_as: Collection[str], is_owner: Callable[[Scope], bool]
    ) -> None:
        self._app, self._is_owner = app, is_owner
        self._names = {name.lower() for name in shared_as}
        self._uploads = asyncio.Semaphore(_FILES_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Refuse the request, or pass it on."""
        if scope["type"] != "http":
            return  # Nothing but HTTP is served, so nothing else passes unchecked.

        async def send_with_headers(message: Event) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                private = scope["path"].startswith("/api/")
                headers["Cache-Control"] = "no-store" if private else "no-cache"
            await send(message)

        try:
            self._check_source(scope)
            limit = _largest_body(scope["method"], scope["path"])
            if limit > LARGEST_FROM_A_GUEST and not await asyncio.to_thread(self._is_owner, scope):
                limit = LARGEST_FROM_A_GUEST
            async with self._uploads if limit > MIB else nullcontext():
                if (body := await _read_body(scope, receive, limit)) is not None:
                    await self._run_while_connected(scope, body, receive, send_with_headers)
        except RefusedError as refused:
            answer = refusal(refused.status, message_of(refused), language_of(scope))
            await response_of(answer)(scope, receive, send_with_headers)

    def _check_source(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        found = _HOST.fullmatch(host)
        if not found or not self._is_ours(found["v6"] or found["name"]):
            raise RefusedError(403, Message("app.server.wrong_host"))
        origin = headers.get("origin")
        foreign = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
        # A link or an image on another site sends no Origin, but the browser still tells.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or (embedded and scope["path"].startswith("/api/")):
            raise RefusedError(403, Message("app.server.wrong_origin"))

    def _is_ours(self, host: str) -> bool:
        if is_loopback(host) or host in self._names:
            return True
        # Another site can point its name at this machine, but it cannot own a bare address.
        try:
            ipaddress.ip_address(host)
        except ValueError:
            return False
        return bool(self._names)

    async def _run_while_connected(
        self, scope: Scope, body: bytes, receive: Receive, send: Send
    ) -> None:
        """Run the route, and cancel it if the page goes away. Uvicorn alone would let it run."""
        unread: list[Event] = [{"type": "http.request", "body": body}]
        answered = False

        async def replay() -> Event:
            return unread.pop() if unread else await asyncio.Future[Event]()

        async def answer(message: Event) -> None:
            nonlocal answered
            answered = message["type"] == "http.response.body" and not message.get("more_body")
            await send(message)

        route = asyncio.ensure_future(self._app(scope, replay, answer))
        hang_up = asyncio.ensure_future(receive())
        try:
            await asyncio.wait((route, hang_up), return_when=asyncio.FIRST_COMPLETED)
            # The server also reports a disconnection once the answer is complete.
            if answered or route.done():
                await route
        finally:
            route.cancel()
            hang_up.cancel()


async def _read_body(scope: Scope, receive: Receive, limit: int) -> bytes | None:
    """Return the request's body, or None if the sender left before finishing it."""
    unit, size = ("mb", limit // MIB) if limit >= MIB else ("kb", limit // KIB)
    too_large = RefusedError(413, Message(f"app.server.too_many_{unit}", size=size))
    declared = Headers(scope=scope).get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > limit:
                    raise too_large
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise RefusedError(408, Message("app.server.too_slow")) from None
    return None


def _largest_body(method: str, path: str) -> int:
    route = find_route(method, path.removeprefix("/api"))[0] if path.startswith("/api/") else None
    return route.largest if route else LARGEST_BODY
