"""Who is asking. A cookie tells browsers apart; until the game is shared, all are the owner's."""

import re
import secrets

from starlette.requests import Request
from starlette.responses import Response

from outflank.app.visit import Application, Visit
from outflank.hosts.server.requests import RefusedError, language_of
from outflank.hosts.server.sharing import Sharing, name_in
from outflank.messages import Message
from outflank.store.guests import MOST_GUESTS, admit
from outflank.store.players import OWNER, browser_of, known_player, trust_as_owner

_COOKIE = "outflank"
# Cookies ignore ports, so all the servers on a computer see the same ones. None of them ever
# replaces a cookie: each gives its owner one more, under a name that begins like this.
_OWNER_COOKIE = "outflank-owner-"
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow; each visit renews it.


def new_token() -> str:
    """Return 256 random bits as text."""
    return secrets.token_urlsafe(32)


class Visitors:
    """Tells players apart.

    A shared server does not take a request from this machine for the owner's, as a tunnel or a
    proxy looks the same. The owner's browser shows the key once, and is known from then on.
    """

    def __init__(self, application: Application, sharing: Sharing | None) -> None:
        self._app, self._sharing = application, sharing

    def welcome(self, request: Request, response: Response, key: str | None) -> None:
        """Give a browser that opens the page its cookie."""
        name, token = self._cookie_of(request) or (_COOKIE, new_token())
        if name == _COOKIE and self._is_owners_key(key):
            before, token = browser_of(token), new_token()
            name = _OWNER_COOKIE + secrets.token_hex(4)
            trust_as_owner(self._app.database, browser_of(token), before)
        https = self._sharing and self._sharing.is_https(name_in(request.headers["host"]))
        # With no path, the cookie belongs to the page's folder, wherever a proxy has put that.
        response.set_cookie(
            name, token, _COOKIE_SECONDS, path=None, secure=bool(https), httponly=True
        )

    def visit(self, request: Request) -> Visit:
        """Return who is asking, and in what language."""
        cookie = self._cookie_of(request)
        browser = browser_of(cookie[1]) if cookie else None
        player = self._player_of(browser) if self._sharing else OWNER
        return Visit(self._app, player, language=language_of(request.scope), browser=browser)

    def _is_owners_key(self, key: str | None) -> bool:
        if not key or not self._sharing:
            return False
        return secrets.compare_digest(key.encode(), self._sharing.owner_key.encode())

    def _cookie_of(self, request: Request) -> tuple[str, str] | None:
        """Return the name and token that this server gave its owner, or else the common ones."""
        tokens = {name: text for name, text in request.cookies.items() if _TOKEN.fullmatch(text)}
        for name, token in tokens.items():
            is_an_owners = name.startswith(_OWNER_COOKIE)
            if is_an_owners and known_player(self._app.database, browser_of(token)) == OWNER:
                return name, token
        return (_COOKIE, tokens[_COOKIE]) if _COOKIE in tokens else None

    def _player_of(self, browser: str | None) -> str:
        if browser is None:
            raise RefusedError(401, Message("app.server.needs_cookie"))
        if player := known_player(self._app.database, browser):
            return player
        if not admit(self._app.database, browser, self._app.clock()):
            raise RefusedError(503, Message("together.too_many_guests", most=MOST_GUESTS))
        return browser
