"""Facts about a board for the checker, worked out from `outflank.rules` alone."""

import re
from functools import cache

from outflank.rules.color import Color
from outflank.rules.position import Position


class Play:
    """A line of play from a position, and what happens in it."""

    def __init__(self, position, line):
        self.line, self.boards = list(line), replay(position, line)
        self.move, self.reply = line[0], [*line, None][1]
        self.start, self.after, self.end = position, self.boards[1], self.boards[-1]
        self.me, self.you, self.size = position.turn, position.turn.opponent, position.size
        self.flipped = set(position.flips(self.move))

    def board(self, plies):
        return self.boards[: plies + 1][-1]

    def around(self, square):
        """The boards before and after the move on a square."""
        at = self.line.index(square)
        return self.boards[at], self.boards[at + 1]

    def plays(self, side, square, within=200):
        return square in self.line[:within] and self.around(square)[0].turn is side

    def gets(self, side, corner, within=200):
        """Whether a side takes a corner, or could at each of its last two turns."""
        last_turns = [board for board in self.boards if board.turn is side][-2:]
        could = len(last_turns) == 2 and all(corner in moves(board) for board in last_turns)
        return self.plays(side, corner, within) or (could and within >= len(self.line))

    def last_in(self, squares):
        played = [move for move in self.line if move in squares]
        return played and (self.around(played[-1])[0].turn, played[-1])

    def kept(self, square):
        """The discs that the move on a square flips, and that never flip again."""
        at = self.line.index(square)
        before, later = self.boards[at], self.boards[at + 1 :]
        return {d for d in before.flips(square) if all(b.color_at(d) is before.turn for b in later)}


def corners(size):
    return {name(column, row) for column in (0, size - 1) for row in (0, size - 1)}


def turned(board, side):
    return Position(*board.bitboards, side, board.size, board.supply)


def moves(board):
    return set(board.legal_moves) - {"pass"}


def flipped_by(board, side, square):
    board = turned(board, side)
    return set(board.flips(square)) if square in moves(board) else set()


def safe_moves(board):
    """The moves that are not beside an empty corner, and give none away."""
    empty = corners(board.size) & holding(board, None)
    closed = empty - moves(turned(board, board.turn.opponent))
    return {
        move
        for move in moves(board)
        if not around(move, board.size) & empty and not closed & moves(board.play(move))
    }


def between(start, end):
    (x, y), (to_x, to_y) = place(start), place(end)
    steps = max(abs(to_x - x), abs(to_y - y))
    assert {abs(to_x - x), abs(to_y - y)} <= {0, steps}
    return [name(x + n * (to_x - x) // steps, y + n * (to_y - y) // steps) for n in range(1, steps)]


def edges_of(square, size):
    rims, span = (0, size - 1), range(size)
    every = [[name(at, n) for n in span] for at in rims] + [
        [name(n, at) for n in span] for at in rims
    ]
    return [edge for edge in every if square in edge]


def long_diagonal(corner, size):
    x, y = place(corner)
    return set(between(corner, name(size - 1 - x, size - 1 - y)))


def region_of(board, square):
    empty, reached = holding(board, None), {square}
    for _ in empty:
        reached |= {near for each in reached for near in around(each, board.size) & empty}
    return reached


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
