"""Writes the routes' types for the page's checker, so that they always equal Python's.

python -m tools.page_types
"""

import dataclasses
import enum
import inspect
import json
import types
import typing
from collections.abc import Mapping
from typing import Any, Literal, Union, get_args, get_origin

from outflank.app.routes import Download, Route, routes
from outflank.messages import Message
from tools.bundle import PAGE

TARGET = PAGE / "shell" / "routes.d.ts"

_PLAIN = {
    type(None): "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    Message: "string",
    bytes: "Blob",
    Download: "{ name: string; blob: Blob }",
}


class _Declarations:
    """TypeScript for Python's types. Classes are declared once, under their own names."""

    def __init__(self) -> None:
        self._classes: dict[str, type] = {}
        self.lines: list[str] = []

    def of_route(self, route: Route) -> str:
        members = [
            f"[name: string]: {self.of(each.annotation)}"
            if each.kind is each.VAR_KEYWORD
            else f"{each.name}{'?' * (each.default is not each.empty)}: {self.of(each.annotation)}"
            for each in route.parameters
        ]
        result = inspect.signature(route.use_case, eval_str=True).return_annotation
        return f"{{ args: {{ {'; '.join(members)} }}; result: {self.of(result)} }}"

    def of(self, kind: Any) -> str:
        origin, inner = get_origin(kind), get_args(kind)
        if origin in (typing.Annotated, typing.NotRequired):
            return self.of(inner[0])
        if origin in (Union, types.UnionType):
            return " | ".join(dict.fromkeys(map(self.of, inner)))
        if origin is Literal:
            return " | ".join(map(json.dumps, inner))
        if origin in (dict, Mapping):
            return f"Record<{self.of(inner[0])}, {self.of(inner[1])}>"
        if origin is tuple and inner[-1] is not ...:
            return f"[{', '.join(map(self.of, inner))}]"
        if origin:
            return f"Array<{self.of(inner[0])}>"
        if kind in _PLAIN:
            return _PLAIN[kind]
        if issubclass(kind, str) and not issubclass(kind, enum.Enum):
            return "string"
        return self._declare(kind)

    def _declare(self, kind: type) -> str:
        name = kind.__name__
        if name not in self._classes:
            self._classes[name] = kind
            self.lines.append(f"export type {name} = {self._definition(kind)};")
        elif self._classes[name] is not kind:
            raise TypeError(f"Two views are called {name}.")
        return name

    def _definition(self, kind: type) -> str:
        if issubclass(kind, enum.Enum):
            return " | ".join(json.dumps(member.value) for member in kind)
        hints = typing.get_type_hints(kind)
        if issubclass(kind, tuple):  # JSON writes a named tuple as an array.
            return f"[{', '.join(map(self.of, hints.values()))}]"
        if not (typing.is_typeddict(kind) or dataclasses.is_dataclass(kind)):
            raise TypeError(f"{kind} cannot be part of a view.")
        optional = getattr(kind, "__optional_keys__", ())
        members = (f"{name}{'?' * (name in optional)}: {self.of(hints[name])}" for name in hints)
        return f"{{ {'; '.join(members)} }}"


def page_types() -> str:
    """Return a declaration of each view, and of `Routes`: each route's arguments and result."""
    declared = _Declarations()
    rows = [f'  "{key}": {declared.of_route(route)};' for key, route in routes().items()]
    return "\n".join([*declared.lines, "export interface Routes {", *rows, "}", ""])


if __name__ == "__main__":
    TARGET.write_text(page_types(), "utf-8")
