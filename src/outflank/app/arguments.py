"""Checks a request's arguments against a use case's annotations."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args

import cattrs
from cattrs.errors import CattrsError

from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote
from outflank.store.table_rows import LARGEST_NUMBER


class BadArgumentError(OutflankError):
    """A request that does not fit its route."""


@dataclass(frozen=True)
class Longest:
    """In `Annotated`: the most characters or items."""

    length: int

    def __contains__(self, value: Any) -> bool:
        return len(value) <= self.length


# A `range` in `Annotated` bounds a whole number.
Count = Annotated[int, range(LARGEST_NUMBER + 1)]
Word = Annotated[str, Longest(32)]  # an id, a name from a list, a move
Board = Annotated[str, Longest(128)]
Moves = Annotated[str, Longest(1024)]
Size = Annotated[int, (4, 6, 8)]
Rules = Literal["othello", "reversi"]

_converter = cattrs.Converter(detailed_validation=False)


def checked(name: str, value: object, annotation: Any) -> Any:
    """Return an argument as its annotated type. Numbers and truths may come as a query's text."""
    try:
        return _converter.structure(value, annotation)
    except (ValueError, TypeError, LookupError, AttributeError, CattrsError):
        shown = quote(value if isinstance(value, str) else repr(value))
        raise BadArgumentError(Message("app.bad_argument", name=name, value=shown)) from None


def _text(value: Any, kind: type) -> Any:
    str.encode(value)  # Raises for anything but text, and for half a surrogate pair.
    return kind(value)


def _number(value: Any, kind: type) -> Any:
    number = kind(str(value))
    if not abs(number) <= LARGEST_NUMBER:
        raise ValueError(value)
    return number


def _truth(value: Any, _: type) -> bool:
    return {"true": True, "1": True, "false": False, "0": False}[str(value).lower()]


def _bounded(annotation: Any) -> Callable[[Any, Any], Any]:
    kind, *bounds = get_args(annotation)

    def structure(value: Any, _: Any) -> Any:
        value = _converter.structure(value, kind)
        if not all(value in bound for bound in bounds):
            raise ValueError(value)
        return value

    return structure


for _kind, _hook in ((str, _text), (int, _number), (float, _number), (bool, _truth)):
    _converter.register_structure_hook(_kind, _hook)
_converter.register_structure_hook_factory(lambda kind: hasattr(kind, "__metadata__"), _bounded)
