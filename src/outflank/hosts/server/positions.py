"""Positions as the page's board takes them. The page knows no rules, so they are all here."""

from typing import Any

from outflank.rules.move import PASS
from outflank.rules.position import Position

Json = dict[str, Any]


def position_json(position: Position, *, with_moves: bool = True) -> Json:
    """Return a position, with each legal move's flips so that a click can be drawn at once."""
    board = str(position)
    moves = [move for move in position.legal_moves if move is not PASS] if with_moves else []
    return {
        "board": board,
        "size": position.size,
        "rules": position.rules,
        "cells": board[: position.size**2],
        "turn": position.turn,
        "counts": _by_color(position.counts),
        "supply": position.supply and _by_color(position.supply),
        "moves": {move: position.flips(move) for move in moves},
        "over": position.is_over,
    }


def _by_color(pair: tuple[int, int]) -> Json:
    return {"black": pair[0], "white": pair[1]}
