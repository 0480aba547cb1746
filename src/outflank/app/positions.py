"""Positions as the page's board takes them. The page knows no rules, so they are all here."""

from collections.abc import Sequence
from typing import TypedDict, cast

from outflank.app.arguments import Rules
from outflank.rules.color import Color
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position


class ByColor(TypedDict):
    """A number for each side."""

    black: int
    white: int


class PositionView(TypedDict):
    """A position. `moves` has each legal move's flips, so that a click can be drawn at once."""

    board: str
    size: int
    rules: Rules
    cells: str
    turn: Color
    counts: ByColor
    supply: ByColor | None
    moves: dict[Move, Sequence[Move]]
    over: bool


def position_view(position: Position, *, with_moves: bool = True) -> PositionView:
    """Return a position's view."""
    board = str(position)
    moves = [move for move in position.legal_moves if move is not PASS] if with_moves else []
    return {
        "board": board,
        "size": position.size,
        "rules": cast(Rules, position.rules),
        "cells": board[: position.size**2],
        "turn": position.turn,
        "counts": by_color(*position.counts),
        "supply": by_color(*position.supply) if position.supply else None,
        "moves": {move: position.flips(move) for move in moves},
        "over": position.is_over,
    }


def by_color(black: int, white: int) -> ByColor:
    """Return a pair of numbers as the page takes it."""
    return {"black": black, "white": white}
