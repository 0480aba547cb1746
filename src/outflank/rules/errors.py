"""Errors, with "cannot be read" kept apart from "not legal"."""

from enum import StrEnum
from typing import Any

from outflank.messages import Message


class OutflankError(ValueError):
    """Bad input of any kind. Its text, in English, is fit to show to a player."""

    def __init__(self, *args: object) -> None:
        self._message = args[0] if args and isinstance(args[0], Message) else None
        super().__init__(*(str(arg) if arg is self._message else arg for arg in args))


class ParseError(OutflankError):
    """Text or a file that cannot be read."""


class IllegalReason(StrEnum):
    """Why a move is against the rules."""

    OCCUPIED = "occupied"
    OUTFLANKS_NOTHING = "outflanks_nothing"
    OFF_BOARD = "off_board"
    MOVE_EXISTS = "move_exists"
    GAME_OVER = "game_over"
    OUTSIDE_CENTRE = "outside_centre"
    OUT_OF_DISCS = "out_of_discs"


class IllegalMoveError(OutflankError):
    """A move that can be read but not played. `reason` says why."""

    def __init__(self, message: Message | str, reason: IllegalReason) -> None:
        super().__init__(message)
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.reason), vars(self)


def message_of(error: Exception) -> Message:
    """Return what an error says, in a form that can be translated or quoted in another message."""
    return getattr(error, "_message", None) or Message("common.text", text=str(error))


def reword(error: OutflankError, message: Message) -> None:
    """Change what an error says, keeping its class and its traceback."""
    error._message, error.args = message, (str(message),)


def quote(text: str, longest: int = 24) -> str:
    """Return a user's text as it should stand in a message: short, with controls escaped."""
    return repr(text if len(text) <= longest else text[:longest] + "…")
