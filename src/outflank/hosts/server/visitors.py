"""Who is asking. Alone, it is the owner; when the game is shared, a cookie tells browsers apart."""

import re
import secrets

from fastapi import HTTPException, Request, Response

from outflank.store.database import Database
from outflank.store.players import OWNER, player_of, trust_as_owner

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

    def __init__(self, database: Database, owner_key: str | None) -> None:
        self._database, self._owner_key = database, owner_key

    def welcome(self, request: Request, response: Response, key: str | None) -> None:
        """Give a browser that opens the page its cookie."""
        if self._owner_key is None:
            return
        token = _token_of(request) or new_token()
        if key is not None and secrets.compare_digest(key.encode(), self._owner_key.encode()):
            token = new_token()
            trust_as_owner(self._database, token)
        response.set_cookie(_COOKIE, token, _COOKIE_SECONDS, httponly=True, samesite="lax")

    def identify(self, request: Request) -> str:
        """Return the id under which the visitor's data is kept."""
        if self._owner_key is None:
            return OWNER
        if token := _token_of(request):
            return player_of(self._database, token)
        raise HTTPException(
            401, "A shared game needs a cookie. Allow cookies, and reload the page."
        )


def _token_of(request: Request) -> str | None:
    token = request.cookies.get(_COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None
