"""Where a board is: its discs give its spacing, and its ground and lines its edge."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product
from statistics import fmean, linear_regression, median, median_low

from outflank.formats.picture.pixels import Colour, Picture, Point, circles, contrast, usual

Cell = tuple[int, int]  # column and row

_OFF_LATTICE = 0.12  # how far a disc may lie from the middle of its square, in squares
_OFF_FIT = 0.04  # the same, once the lattice has been fitted to all its discs
_SPACINGS = (1.85, 3.7)  # the side of a square, in radii of a disc
_MANY_DISCS = 20
_SIGNS = tuple(product((-1, 1), repeat=2))
# Points of a square that no disc covers, and no line.
_CORNERS = [(x * a, y * b) for x, y in _SIGNS for a, b in ((0.38, 0.38), (0.4, 0.35), (0.35, 0.4))]
_SAME_GROUND, _FAINTEST_LINE = 28, 8  # as contrasts


@dataclass(frozen=True)
class Lattice:
    """Evenly spaced squares without end, and those of them in which a circle was seen."""

    origin: Point  # the middle of square (0, 0)
    spacing: Point
    radius: int
    circles: frozenset[Cell]

    @property
    def middle(self) -> Cell:
        """A square amid the circles."""
        column, row = map(median_low, zip(*self.circles, strict=True))
        return column, row

    def centre(self, cell: Cell) -> Point:
        """Return the middle of a square."""
        (x, y), (across, down) = self.origin, self.spacing
        return x + cell[0] * across, y + cell[1] * down

    def ground(self, picture: Picture, cell: Cell) -> Colour:
        """Return the colour of a square outside its disc."""
        return picture.colour(self.centre(cell), _CORNERS, min(self.spacing))


@dataclass(frozen=True)
class Frame:
    """A place where the board could lie, and how far its squares look like squares, up to 1."""

    corner: Cell
    size: int
    fit: float

    @property
    def cells(self) -> list[Cell]:
        """Its squares, row by row."""
        left, top = self.corner
        return [(left + x, top + y) for y, x in product(range(self.size), repeat=2)]

    @property
    def surroundings(self) -> list[list[Cell]]:
        """The squares just beyond each of its four sides."""
        (left, top), along, beyond = self.corner, range(self.size), (-1, self.size)
        rows = [[(left + x, top + y) for x in along] for y in beyond]
        return rows + [[(left + x, top + y) for y in along] for x in beyond]


def lattices(picture: Picture) -> list[Lattice]:
    """Return the lattices on which circles lie, those with the most and largest first."""
    found = [each for radius, centres in circles(picture) for each in _lattices(radius, centres)]
    found = [each for each in found if 3.8 * max(each.spacing) < min(picture.width, picture.height)]
    distinct: dict[tuple[int, ...], Lattice] = {}
    for each in sorted(found, key=lambda each: -(len(each.circles) - 1) * each.radius**0.5):
        # The same circles are seen at several strengths of edge.
        where = (round(2 * at / each.radius) for at in each.centre(min(each.circles)))
        distinct.setdefault((each.radius, *where), each)
    return list(distinct.values())


def _lattices(radius: int, centres: list[Point]) -> Iterator[Lattice]:
    gaps = []
    for (x, y), (other_x, other_y) in combinations(centres, 2):
        short, long = sorted((abs(x - other_x), abs(y - other_y)))
        is_in_line = min(short, long - short) < _OFF_LATTICE * long
        if is_in_line and _SPACINGS[0] < long / radius < _SPACINGS[1]:
            gaps.append(long)
    spacing, left = median(gaps or [0]), set(centres)
    while gaps and left:
        group = [((0, 0), min(left))]
        left.remove(group[0][1])
        for (column, row), (x, y) in group:
            for point in sorted(left):
                across, down = (point[0] - x) / spacing, (point[1] - y) / spacing
                off = max(abs(across - round(across)), abs(down - round(down)))
                if off < _OFF_LATTICE and max(abs(across), abs(down)) < 2.5:
                    group.append(((column + round(across), row + round(down)), point))
                    left.remove(point)
        if len(cells := dict(group)) > 1:
            rough = _fitted(cells, spacing, radius)
            # Chance circles, as in a photograph behind a window, fit only loosely.
            slack = 1.5 + _OFF_FIT * spacing
            close = {c: p for c, p in cells.items() if math.dist(p, rough.centre(c)) < slack}
            if len(close) > max(1, len(cells) / 2):
                yield _fitted(close, spacing, radius)


def _fitted(points: dict[Cell, Point], guess: float, radius: int) -> Lattice:
    """Fit each axis by least squares. A short run of discs cannot show that squares are oblong."""
    axes = [([c[n] for c in points], [p[n] for p in points.values()]) for n in (0, 1)]
    spans = [max(index) - min(index) for index, _ in axes]
    slopes = [linear_regression(*axes[n]).slope if spans[n] else guess for n in (0, 1)]
    shared = fmean(slopes, [span**2 for span in spans])
    is_oblong = min(spans) > 2 and abs(slopes[0] / slopes[1] - 1) > 0.1 / min(spans)
    across, down = slopes if is_oblong else (shared, shared)
    x, y = (fmean(p) - fmean(i) * s for (i, p), s in zip(axes, (across, down), strict=True))
    return Lattice((x, y), (across, down), radius, frozenset(points))


def aligned(picture: Picture, lattice: Lattice) -> Lattice:
    """Return a lattice moved onto the board's lines, if it has any. A few discs can mislead."""
    if len(lattice.circles) > _MANY_DISCS:
        return lattice
    middle = lattice.centre(lattice.middle)
    (x, across), (y, down) = (_on_lines(picture, middle, lattice.spacing, axis) for axis in (0, 1))
    column, row = lattice.middle
    return replace(lattice, origin=(x - column * across, y - row * down), spacing=(across, down))


def _on_lines(picture: Picture, middle: Point, spacing: Point, axis: int) -> Point:
    """Return the middle of a square and the spacing, along one axis, that meet the most lines."""
    centre, step = middle[axis], spacing[axis]
    width, first = max(2, round(0.1 * step)), round(centre - 5 * step)
    scans = []
    for offset in (-1.38, -0.62, -0.38, 0.38, 0.62, 1.38):
        along = middle[1 - axis] + offset * spacing[1 - axis]
        points = ((first + n - width, along) for n in range(round(10 * step) + 2 * width))
        row = [picture.at(*(point[::-1] if axis else point)) for point in points]
        changes = list(map(contrast, row, row[width:]))
        scans.append(list(map(min, changes, changes[width:])))  # A line differs from both sides.
    lines = [median(column) for column in zip(*scans, strict=True)]

    def met(guess: Point) -> list[float]:
        return [lines[round(guess[0] + (n + 0.5) * guess[1]) - first] for n in range(-4, 4)]

    shifts = sorted(range(-8, 9), key=abs)
    guesses = [(centre + a * step / 80, step + b * step / 80) for a in shifts for b in shifts]
    best = max(guesses, key=lambda guess: sum(met(guess)))
    return best if median(met(best)) >= _FAINTEST_LINE else (centre, step)


def frames(picture: Picture, lattice: Lattice) -> list[Frame]:
    """Return the frames of the board's size that fit best. There are several if it has no edge."""
    grounds = {cell: lattice.ground(picture, cell) for cell in lattice.circles}
    # A chequered board has two grounds.
    sides = [[g for cell, g in grounds.items() if sum(cell) % 2 == odd] for odd in (0, 1)]
    own = [usual(side) for side in sides if side]
    line = median(_line(picture, lattice, c, n) for c in lattice.circles for n in (0, 1))
    is_ruled = line >= _FAINTEST_LINE

    @cache
    def ruled(cell: Cell, axis: int) -> float:
        return min(1, 2 * _line(picture, lattice, cell, axis) / line)

    @cache
    def likeness(cell: Cell) -> float:
        (x, y), margin = lattice.centre(cell), 0.35 * min(lattice.spacing)
        if not (margin < x < picture.width - margin and margin < y < picture.height - margin):
            return -1
        ground = lattice.ground(picture, cell)
        alike = 1 / (1 + (min(contrast(ground, each) for each in own) / _SAME_GROUND) ** 2)
        if is_ruled:
            column, row = cell
            upright = max(ruled(cell, 0), ruled((column + 1, row), 0))
            level = max(ruled(cell, 1), ruled((column, row + 1), 1))
            alike = (0.3 + 0.7 * alike) * min(upright, level)
        return max(alike, 0.8 * (cell in lattice.circles))

    column, row = lattice.middle

    def placed(size: int) -> list[Frame]:
        corners = product(range(column - size + 1, column + 1), range(row - size + 1, row + 1))
        fits = {at: fmean(map(likeness, Frame(at, size, 0).cells)) for at in corners}
        return sorted((Frame(at, size, fit) for at, fit in fits.items()), key=lambda f: -f.fit)

    found = placed(4)
    for size in (6, 8, 10) if is_ruled else (6, 8):
        larger, smaller = placed(size), found[0]
        rim = (larger[0].fit * size**2 - smaller.fit * (size - 2) ** 2) / (4 * size - 4)
        if rim < smaller.fit * (0.8 if size == 10 else 0.35):
            break
        found = larger
    if found[0].size < 8 and any(
        fmean(map(likeness, side)) > 0.6 * found[0].fit for side in found[0].surroundings
    ):
        return []  # It goes on, so it is part of a larger board.
    # Moving a frame that is right by one square costs it a whole row.
    return [each for each in found if found[0].fit - each.fit < 0.2 / each.size]


def _line(picture: Picture, lattice: Lattice, cell: Cell, axis: int) -> float:
    """Return the contrast of the line to the left of a square, or with `axis` 1 above it."""
    centre, spacing = lattice.centre(cell), lattice.spacing[axis]
    edge, reach = centre[axis] - spacing / 2, max(2, round(0.1 * spacing))
    contrasts = []
    for offset in (-0.36, 0.36):  # clear of the discs on either side
        along = centre[1 - axis] + offset * spacing
        points = [(edge + n, along) for n in range(-reach, reach + 1)]
        pixels = [picture.at(*(point[::-1] if axis else point)) for point in points]
        contrasts.append(max(map(contrast, pixels, pixels[2:])))
    return min(contrasts)
