"""The table of routes: a method and a path name a use case. Every host dispatches through it.

A use case takes the `Visit`, then its arguments by name, from the path, the query or the JSON
body. An argument of type `bytes` is the whole body. It returns a view, made of JSON's types,
dataclasses and messages, or a `Download`.
"""

import inspect
import json
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar
from urllib.parse import parse_qsl, unquote

import outflank.app
from outflank.app.arguments import BadArgumentError, checked
from outflank.app.errors import ForbiddenError, GoneError, OutOfDateError
from outflank.app.visit import BusyError, Visit
from outflank.messages import Message
from outflank.rules.errors import OutflankError, message_of
from outflank.store.database import StoreError

KIB, MIB = 1 << 10, 1 << 20
LARGEST_BODY = 16 * KIB

UseCase = TypeVar("UseCase", bound=Callable[..., Any])
Method = Literal["GET", "POST", "DELETE"]


_STATUSES = {
    ForbiddenError: 403,
    GoneError: 404,
    OutOfDateError: 409,
    BadArgumentError: 422,
    BusyError: 503,
    StoreError: 503,
}


class Done(TypedDict):
    """The view of a use case that has nothing to say."""


class Download(NamedTuple):
    """A file to save. The name must be the program's own: it goes into a header as it is."""

    name: str
    content: bytes


class Answer(NamedTuple):
    """What a host sends back: an HTTP status, and JSON or else the file that is named."""

    status: int
    content: bytes
    file_name: str | None = None


@dataclass(frozen=True)
class Route:
    """One row of the table.

    `largest` is the most bytes that a request's body may have. A server can stream a `watched`
    route: it answers again whenever the route's path is published as an event.
    """

    method: Method
    path: str
    use_case: Callable[..., Any]
    largest: int
    watched: bool

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        """The use case's arguments, after the visit."""
        return list(inspect.signature(self.use_case, eval_str=True).parameters.values())[1:]

    @property
    def file_parameter(self) -> str | None:
        """The name of the argument that takes the request's body as it is, if there is one."""
        return next((each.name for each in self.parameters if each.annotation is bytes), None)

    def answer(self, visit: Visit, given: Mapping[str, object], body: bytes = b"") -> Answer:
        """Run the use case with a request's arguments and body, and word any refusal."""
        try:
            sent = {self.file_parameter: body} if self.file_parameter else _read_json(body)
            view = self.use_case(visit, **self._bind({**sent, **given}))
        except OutflankError as error:
            status = next((n for kind, n in _STATUSES.items() if isinstance(error, kind)), 400)
            return refusal(status, message_of(error), visit.language)
        if isinstance(view, Download):
            return Answer(200, view.content, view.name)
        return Answer(200, to_json(view, visit.language).encode())

    def _bind(self, given: dict[str, object]) -> dict[str, object]:
        bound: dict[str, object] = {}
        for each in self.parameters:
            if each.kind is each.VAR_KEYWORD:
                given.pop("visit", None)
                bound |= {name: checked(name, given[name], each.annotation) for name in given}
            elif each.name in given:
                bound[each.name] = checked(each.name, given.pop(each.name), each.annotation)
            elif each.default is each.empty:
                raise BadArgumentError(Message("app.missing_argument", name=each.name))
        return bound


_ROUTES: dict[str, Route] = {}


def route(
    method: Method, path: str, largest: int = LARGEST_BODY, *, watched: bool = False
) -> Callable[[UseCase], UseCase]:
    """Enter a use case in the table."""

    def enter(use_case: UseCase) -> UseCase:
        _ROUTES[f"{method} {path}"] = Route(method, path, use_case, largest, watched)
        return use_case

    return enter


@cache
def routes() -> dict[str, Route]:
    """Return the routes of every module in this package, by keys such as "GET /games/current"."""
    for module in pkgutil.walk_packages(outflank.app.__path__, "outflank.app."):
        import_module(module.name)
    return dict(sorted(_ROUTES.items()))


def find_route(method: str, target: str) -> tuple[Route | None, dict[str, str]]:
    """Return the route of a request, and the arguments that its path and query hold."""
    path, _, query = target.partition("?")
    parts = path.split("/")
    for route in routes().values():
        pattern = route.path.split("/")
        if route.method == method and len(pattern) == len(parts):
            pairs = [pair for pair in zip(pattern, parts, strict=True) if pair[0] != pair[1]]
            if all(name.startswith("{") for name, _ in pairs):
                named = {name.strip("{}"): unquote(value) for name, value in pairs}
                return route, dict(parse_qsl(query, keep_blank_values=True)) | named
    return None, {}


def to_json(view: object, language: str) -> str:
    """Return a view as JSON, with its messages in a language."""

    def plain(value: Any) -> object:
        if isinstance(value, Message):
            return value.render(language)
        return {field.name: getattr(value, field.name) for field in fields(value)}

    return json.dumps(view, default=plain, separators=(",", ":"), allow_nan=False)


def refusal(status: int, message: Message, language: str) -> Answer:
    """Return an error as the page takes it."""
    return Answer(status, to_json({"error": message}, language).encode())


def _read_json(body: bytes) -> dict[str, object]:
    try:
        return {**json.loads(body or b"{}")}
    except (ValueError, TypeError, RecursionError):
        raise BadArgumentError(Message("app.not_json")) from None
