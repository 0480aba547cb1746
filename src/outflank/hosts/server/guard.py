"""What every request goes through: who may ask, and what a browser may do with the answer."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from outflank.app.routes import refusal
from outflank.hosts.server.requests import language_of, response_of
from outflank.hosts.server.sharing import Sharing, is_loopback, name_in
from outflank.messages import Message

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip")


class Guard:
    """ASGI middleware. `sharing` is None while the server is the owner's alone."""

    def __init__(self, app: ASGIApp, sharing: Sharing | None) -> None:
        self._app, self._sharing = app, sharing
        self._public_url = sharing.public_url if sharing else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Refuse the request, or pass it on."""
        if scope["type"] != "http":
            return  # Nothing but HTTP is served, so nothing else passes unchecked.
        # Some proxies take the public address's folder off the path, and some leave it on.
        if self._public_url and scope["path"].startswith(f"{self._public_url.folder}/"):
            scope["path"] = scope["path"].removeprefix(self._public_url.folder)

        async def send_with_headers(message: Event) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-store" if _is_for_data(scope) else "no-cache"
            await send(message)

        objection = self._objection(scope)
        app = response_of(refusal(403, objection, language_of(scope))) if objection else self._app
        await app(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> Message | None:
        headers = Headers(scope=scope)
        if not self._sharing and _is_forwarded(scope):
            return Message("app.server.not_shared")
        host = headers.get("host", "").lower()
        name = name_in(host)
        if not (is_loopback(name) or (self._sharing and self._sharing.answers_to(name))):
            return Message("app.server.wrong_host")
        own = [f"http://{host}/", f"https://{host}/"]
        if self._public_url:
            own.append(f"{self._public_url.origin}/")
        pages = [headers.get("origin"), headers.get("referer") if _is_for_data(scope) else None]
        foreign = any(not f"{page}/".lower().startswith(tuple(own)) for page in pages if page)
        # A link or an image on another site may name no page, but the browser still tells.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or (embedded and _is_for_data(scope)):
            return Message("app.server.wrong_origin")
        return None


def _is_for_data(scope: Scope) -> bool:
    return bool(scope["path"].startswith("/api/"))


def _is_forwarded(scope: Scope) -> bool:
    # Left to its defaults, nginx adds no header. But it speaks HTTP/1.0, as no browser does.
    says_so = any(name.startswith(_PROXY_HEADERS) for name in Headers(scope=scope))
    return says_so or scope["http_version"] == "1.0"
