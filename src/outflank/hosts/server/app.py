"""The web application: the page, its routes, and errors as one sentence each."""

import mimetypes
from collections.abc import Collection
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from outflank import __version__
from outflank.hosts.server import (
    analysis_routes,
    file_routes,
    game_routes,
    player_routes,
    practice_routes,
    review_routes,
)
from outflank.hosts.server.guard import Guard
from outflank.hosts.server.thinking import BusyError, EngineQueue
from outflank.hosts.server.visitors import Visitors
from outflank.messages import catalogue
from outflank.play.session import OutOfDateError
from outflank.rules.errors import OutflankError, quote
from outflank.store.database import Database, StoreError

ROUTERS = (
    game_routes.router,
    file_routes.router,
    player_routes.router,
    review_routes.router,
    analysis_routes.router,
    practice_routes.router,
)

_STATIC = Path(__file__).parents[2] / "page"
_STATUSES = {OutOfDateError: 409, BusyError: 503, StoreError: 503}


def create_app(
    database: Database,
    engines: EngineQueue,
    owner_key: str | None = None,
    shared_as: Collection[str] = (),
) -> FastAPI:
    """Return the application. An `owner_key` and the machine's names turn sharing on."""
    app = FastAPI(title="Outflank", version=__version__, openapi_url=None)
    app.state.database = database
    app.state.engines = engines
    app.state.visitors = Visitors(database, owner_key)
    app.add_middleware(Guard, shared_as=shared_as)
    for kind in (OutflankError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    for router in ROUTERS:
        app.include_router(router, prefix="/api")
    app.add_api_route("/", _page, include_in_schema=False)
    app.add_api_route("/messages/{language}.json", catalogue, include_in_schema=False)
    # Windows takes these from its registry, where other programs often leave them wrong.
    for suffix, media in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
    }.items():
        mimetypes.add_type(media, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app


def _page(request: Request, key: str | None = None) -> Response:
    # The redirect takes the owner's key out of the address bar.
    page = (_STATIC / "index.html").read_bytes()
    response = HTMLResponse(page) if key is None else RedirectResponse("/", 303)
    request.app.state.visitors.welcome(request, response, key)
    return response


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        message, status = f"{quote(str(first['loc'][-1]))}: {first['msg']}.", 422
    else:
        message, status = (
            str(error),
            next((n for kind, n in _STATUSES.items() if isinstance(error, kind)), 400),
        )
    # JSON can carry half a surrogate pair in, which UTF-8 cannot carry out.
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)
