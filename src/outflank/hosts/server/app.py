"""The web application: the page, and the table of routes under /api."""

import mimetypes
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from starlette import routing
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.staticfiles import StaticFiles

from outflank.app.routes import MIB, Answer, Route, find_route, refusal, routes
from outflank.app.visit import Application, Visit
from outflank.engine.limit import Stop
from outflank.hosts.server.guard import Guard
from outflank.hosts.server.requests import (
    SMALL_BODY,
    RefusedError,
    Uploads,
    body_size,
    in_thread,
    language_of,
    read_body,
    response_of,
    while_connected,
)
from outflank.hosts.server.sharing import Sharing
from outflank.hosts.server.streams import Streams
from outflank.hosts.server.turns import Abandoned, Turns
from outflank.hosts.server.visitors import Visitors
from outflank.messages import Message, catalogue, language_names
from outflank.rules.errors import message_of
from outflank.store.database import StoreError

LARGEST_FROM_A_GUEST = 128 * MIB

_PAGE = Path(__file__).with_name("static")  # tools/bundle.py writes it.
# Windows takes these from its registry, where other programs often leave them wrong.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(application: Application, sharing: Sharing | None = None) -> Starlette:
    """Return the web application. Its `state.streams` must be closed before it can stop."""
    application.network = application.network or ()
    for suffix, media in _MEDIA_TYPES.items():
        mimetypes.add_type(media, suffix)
    endpoints = _Endpoints(application, Visitors(application, sharing))
    app = Starlette(
        routes=[
            routing.Route("/", endpoints.page),
            routing.Route("/api/events", endpoints.events),
            *(
                routing.Route(f"/api{r.path}", partial(endpoints.call, r), methods=[r.method])
                for r in routes().values()
            ),
            routing.Route("/messages/languages.json", lambda _: JSONResponse(language_names())),
            routing.Route("/messages/{language}.json", _messages),
            routing.Mount("/static", StaticFiles(directory=_PAGE)),
        ],
        middleware=[Middleware(Guard, sharing)],
        exception_handlers=dict.fromkeys(
            (RefusedError, StoreError, HTTPException, ClientDisconnect), _explain
        ),
    )
    app.router.redirect_slashes = False  # Behind a proxy, that would lead to the wrong address.
    app.state.streams = endpoints.streams
    return app


class _Endpoints:
    def __init__(self, application: Application, visitors: Visitors) -> None:
        self._app, self._visitors, self.streams = application, visitors, Streams()
        self._uploads, self._turns = Uploads(), Turns()

    def page(self, request: Request) -> Response:
        key = request.query_params.get("key")
        page = (_PAGE / "index.html").read_bytes()
        # The redirect takes the owner's key out of the address bar.
        response = HTMLResponse(page) if key is None else RedirectResponse("./", 303)
        self._visitors.welcome(request, response, key)
        return response

    async def call(self, route: Route, request: Request) -> Response:
        identify = partial(self._visitors.visit, request)
        if body_size(request, route.largest) <= SMALL_BODY:
            return await self._respond(route, request, identify, route.largest)
        visit = await in_thread(identify)
        limit = route.largest if visit.is_owner else min(route.largest, LARGEST_FROM_A_GUEST)
        async with self._uploads.room_for(visit.player, body_size(request, limit)):
            return await self._respond(route, request, lambda: visit, limit)

    async def events(self, request: Request) -> Response:
        visit = await in_thread(partial(self._visitors.visit, request))
        targets, once = request.query_params.getlist("watch"), "once" in request.query_params
        return await self.streams.open(visit, targets, partial(self._look, visit), once)

    async def _respond(
        self, route: Route, request: Request, identify: Callable[[], Visit], limit: int
    ) -> Response:
        given = {**request.query_params, **request.path_params}
        work = self._answer(route, identify, given, await read_body(request, limit))
        return response_of(await while_connected(request.receive, work))

    async def _look(self, visit: Visit, target: str) -> Answer:
        route, given = find_route("GET", target)
        if route is None or not route.watched:
            return refusal(404, Message("app.server.not_watched"), visit.language)
        with self._turns.passing_a_move():
            return await self._answer(route, lambda: visit, given)

    async def _answer(
        self,
        route: Route,
        identify: Callable[[], Visit],
        given: Mapping[str, object],
        body: bytes = b"",
    ) -> Answer:
        """Run a use case that has just arrived whole. Cancelling this stops its long work."""
        stop, arrived = Stop(), self._app.monotonic()
        moved_in = str(given["game_id"]) if route.path.endswith("{game_id}/move") else ""

        def answer() -> Answer:
            visit, is_long = identify(), len(body) > SMALL_BODY
            with suppress(Abandoned), self._turns.running(visit.player, stop, is_long) as pause:
                visit = replace(visit, stop=stop, arrived=arrived, pause=pause)
                return route.answer(visit, given, body)
            return refusal(503, Message("app.engine.out_of_time"), visit.language)

        try:
            if not moved_in:
                return await in_thread(answer)
            with self._app.timekeeper.move_waiting(moved_in), self._turns.passing_a_move():
                return await in_thread(answer)
        finally:
            stop.set()


def _messages(request: Request) -> Response:
    return JSONResponse(catalogue(request.path_params["language"]))


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, ClientDisconnect):
        return Response(status_code=400)  # Nobody is left to read it.
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    status = error.status if isinstance(error, RefusedError) else 503
    return response_of(refusal(status, message_of(error), language_of(request.scope)))
