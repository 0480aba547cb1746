"""Who is asking. Alone, it is the owner; when the game is shared, a cookie tells browsers apart."""

import re
import secrets

from fastapi import Request, Response

from outflank.app.visit import Application, Visit
from outflank.engine.limit import Stop
from outflank.hosts.server.guard import RefusedError, language_of
from outflank.messages import Message
from outflank.store.players import OWNER, browser_of, player_of, trust_as_owner

_COOKIE = "outflank"
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow; each visit renews it.


def new_token() -> str:
    """Return 256 random bits as text."""
    return secrets.token_urlsafe(32)


class Visitors:
    """Tells players apart. An `owner_key` turns sharing on.

    A shared server does not take a request from this machine for the owner's, as a tunnel or a
    proxy looks the same. The owner's browser shows the key once, and is known from then on.
    """

    def __init__(self, application: Application, owner_key: str | None) -> None:
        self._app, self._owner_key = application, owner_key

    def welcome(self, request: Request, response: Response, key: str | None) -> None:
        """Give a browser that opens the page its cookie."""
        if self._owner_key is None:
            return
        token = _token_of(request) or new_token()
        if key is not None and secrets.compare_digest(key.encode(), self._owner_key.encode()):
            before, token = browser_of(token), new_token()
            trust_as_owner(self._app.database, browser_of(token), before)
        response.set_cookie(_COOKIE, token, _COOKIE_SECONDS, httponly=True, samesite="lax")

    def visit(self, request: Request, stop: Stop) -> Visit:
        """Return who is asking, and in what language."""
        player, browser = OWNER, None
        if self._owner_key is not None:
            if not (token := _token_of(request)):
                raise RefusedError(401, Message("app.server.needs_cookie"))
            browser = browser_of(token)
            player = player_of(self._app.database, browser)
        return Visit(self._app, player, "page", language_of(request.scope), browser, stop)


def _token_of(request: Request) -> str | None:
    token = request.cookies.get(_COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None
