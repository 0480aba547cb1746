"""Checks the coach's sentences against the board, using `outflank.rules` and nothing of the coach.

It reads the very words that a player sees. A sentence of a form it does not know is an error, so
a new kind of reason cannot go unchecked.
"""

import re
from functools import cache

from outflank.rules.color import Color
from outflank.rules.position import Position


def check(position, line, best_line, exact, reason):
    """Raise AssertionError unless the reason is short and its lines can be played."""
    text = str(reason.text)
    assert len(set(re.findall("[a-h][1-8]", text))) <= 3, text
    assert text.count(". ") <= 1, text
    replay(position, line), replay(position, best_line)
    return reason.text.id


def replay(position, line):
    boards = [position]
    for move in line:
        boards.append(boards[-1].play(move))
    return boards


def name(column, row):
    return "abcdefgh"[column] + str(row + 1)


def place(square):
    return "abcdefgh".index(square[0]), int(square[1]) - 1


def around(square, size):
    x, y = place(square)
    span = range(size)
    return {name(c, r) for c in span for r in span if max(abs(c - x), abs(r - y)) == 1}


def holding(board, color):
    every = (name(c, r) for c in range(board.size) for r in range(board.size))
    return {square for square in every if board.color_at(square) is color}


def on_edge(squares, edge, size):
    axis, at = {"left": (0, 0), "right": (0, size - 1), "top": (1, 0), "bottom": (1, size - 1)}[
        edge
    ]
    return all(place(square)[axis] == at for square in squares)


def never_flip(board: Position):
    """Return discs that cannot flip, by ruling out every way in which each of their lines fills."""
    if board.is_over:
        return holding(board, Color.BLACK) | holding(board, Color.WHITE)
    cells = [(c, r) for c in range(board.size) for r in range(board.size)]
    lines = [
        [name(*cell) for cell in cells if key(*cell) == value]
        for key in (lambda c, r: c, lambda c, r: r, lambda c, r: c + r, lambda c, r: c - r)
        for value in {key(*cell) for cell in cells}
    ]
    fixed = holding(board, Color.BLACK) | holding(board, Color.WHITE)
    while True:
        # Strike out each disc that could be the first of those left to flip.
        loose = set()
        for line in lines:
            row = "".join((board.color_at(square) or "-")[0] for square in line)
            if any(on_edge(line, edge, board.size) for edge in ("top", "bottom", "left", "right")):
                loose |= {line[index] for index in flippable_on_edge(row)}
            else:
                marks = "".join(
                    m if m == "-" or s in fixed else "?" for m, s in zip(row, line, strict=True)
                )
                loose |= {line[index] for index in flippable_inside(marks)}
        if not loose & fixed:
            return fixed
        fixed -= loose


@cache
def flippable_on_edge(row):
    found = set()
    for gap in (index for index, mark in enumerate(row) if mark == "-"):
        for mine, theirs in ("bw", "wb"):
            left = re.sub(f"{mine}{theirs}+$", lambda run, m=mine: m * len(run[0]), row[:gap])
            right = re.sub(f"^{theirs}+{mine}", lambda run, m=mine: m * len(run[0]), row[gap + 1 :])
            after = left + mine + right
            found |= {index for index, mark in enumerate(after) if mark != row[index]}
            found |= flippable_on_edge(after)
    return frozenset(index for index in found if row[index] != "-")


def flippable_inside(marks):
    """A "?" is a disc that may take either colour, and a gap may be filled with either."""
    found = set()
    for mine, theirs in ("bw", "wb"):
        for start in range(len(marks)):
            for end in range(start + 2, len(marks)):
                ends = marks[start] + marks[end]
                if "-" in ends and theirs not in ends and mine not in marks[start + 1 : end]:
                    found |= set(range(start + 1, end))
    return found
