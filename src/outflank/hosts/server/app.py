"""The web application: the page, and the table of routes under /api."""

import asyncio
import mimetypes
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from outflank import __version__
from outflank.app.routes import Route, refusal, routes
from outflank.app.visit import Application, T, Visit
from outflank.engine.limit import Stop
from outflank.hosts.server.guard import Guard, RefusedError, language_of, response_of
from outflank.hosts.server.streams import MEDIA_TYPE, StreamResponse, Streams
from outflank.hosts.server.thinking import JOBS_IN_ALL
from outflank.hosts.server.visitors import Visitors
from outflank.messages import catalogue, language_names
from outflank.rules.errors import message_of
from outflank.store.database import StoreError

_PAGE = Path(__file__).parents[2] / "page"
# A request that waits for the engine holds its thread, and others must still get through.
_threads = ThreadPoolExecutor(JOBS_IN_ALL + 50, "request")


def create_app(
    application: Application, owner_key: str | None = None, shared_as: Collection[str] = ()
) -> FastAPI:
    """Return the web application. An `owner_key` and the machine's names turn sharing on."""
    app = FastAPI(title="Outflank", version=__version__, openapi_url=None)
    application.network = application.network or ()
    app.state.visitors, app.state.streams = Visitors(application, owner_key), Streams()
    app.add_middleware(Guard, shared_as=shared_as, is_owner=app.state.visitors.is_owner)
    for kind in (RefusedError, StoreError, HTTPException):
        app.add_exception_handler(kind, _explain)
    for route in routes().values():
        app.add_api_route(f"/api{route.path}", _endpoint(route), methods=[route.method])
    app.add_api_route("/", _page, include_in_schema=False)
    app.add_api_route("/messages/languages.json", language_names, include_in_schema=False)
    app.add_api_route("/messages/{language}.json", catalogue, include_in_schema=False)
    # Windows takes these from its registry, where other programs often leave them wrong.
    for suffix, media in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
    }.items():
        mimetypes.add_type(media, suffix)
    app.mount("/static", StaticFiles(directory=_PAGE))
    return app


def _endpoint(route: Route) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        given = {**request.query_params, **request.path_params}
        body, stop = await request.body(), Stop()

        def identify() -> Visit:
            visitors: Visitors = request.app.state.visitors
            return visitors.visit(request, stop)

        if route.watched and request.headers.get("accept") == MEDIA_TYPE:
            visit = await _in_thread(identify)
            answer = partial(_in_thread, partial(route.answer, visit, given))
            topic = request.url.path.removeprefix("/api")
            return StreamResponse(partial(request.app.state.streams.run, visit, topic, answer))
        try:
            return response_of(await _in_thread(lambda: route.answer(identify(), given, body)))
        finally:
            stop.set()  # The guard cancels a request whose page has gone away.

    return endpoint


async def _in_thread(work: Callable[[], T]) -> T:
    return await asyncio.wrap_future(_threads.submit(work))


def _page(request: Request, key: str | None = None) -> Response:
    # The redirect takes the owner's key out of the address bar.
    page = (_PAGE / "index.html").read_bytes()
    response = HTMLResponse(page) if key is None else RedirectResponse("/", 303)
    request.app.state.visitors.welcome(request, response, key)
    return response


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    status = error.status if isinstance(error, RefusedError) else 503
    return response_of(refusal(status, message_of(error), language_of(request.scope)))
