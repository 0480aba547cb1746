"""Who is asking. A cookie tells browsers apart; until the game is shared, all are the owner's."""

import re
import secrets

from fastapi import Request, Response
from starlette.types import Scope

from outflank.app.visit import Application, Visit
from outflank.engine.limit import Stop
from outflank.hosts.server.guard import RefusedError, language_of
from outflank.messages import Message
from outflank.store.guests import MOST_GUESTS, admit
from outflank.store.players import OWNER, browser_of, known_player, trust_as_owner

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
        token = _token_of(request) or new_token()
        if (
            key
            and self._owner_key
            and secrets.compare_digest(key.encode(), self._owner_key.encode())
        ):
            before, token = browser_of(token), new_token()
            trust_as_owner(self._app.database, browser_of(token), before)
        response.set_cookie(_COOKIE, token, _COOKIE_SECONDS, httponly=True, samesite="lax")

    def visit(self, request: Request, stop: Stop) -> Visit:
        """Return who is asking, and in what language."""
        token = _token_of(request)
        browser = browser_of(token) if token else None
        player = OWNER if self._owner_key is None else self._player_of(browser)
        return Visit(self._app, player, "page", language_of(request.scope), browser, stop)

    def is_owner(self, scope: Scope) -> bool:
        """Return whether a request opens the owner's record."""
        token = _token_of(Request(scope))
        known = token and known_player(self._app.database, browser_of(token))
        return self._owner_key is None or known == OWNER

    def _player_of(self, browser: str | None) -> str:
        if browser is None:
            raise RefusedError(401, Message("app.server.needs_cookie"))
        if player := known_player(self._app.database, browser):
            return player
        if not admit(self._app.database, browser, self._app.clock()):
            raise RefusedError(503, Message("together.too_many_guests", most=MOST_GUESTS))
        return browser


def _token_of(request: Request) -> str | None:
    token = request.cookies.get(_COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None
