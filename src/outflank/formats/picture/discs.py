"""What stands on each square of a board, told by comparing its squares with each other."""

import math
from statistics import median
from typing import NamedTuple

from outflank.formats.picture.lattice import Frame, Lattice
from outflank.formats.picture.pixels import Colour, Picture, Point, contrast, lightness, usual
from outflank.rules.color import Color


def _ring(radius: float, degrees: range | tuple[int, ...]) -> list[Point]:
    return [(radius * math.cos(a), radius * math.sin(a)) for a in map(math.radians, degrees)]


# In radii of a disc. Its face is read near its rim, since numbers and marks stand in the middle.
_FACE = _ring(0.68, range(0, 360, 30)) + _ring(0.8, range(15, 360, 30))
_MIDDLE = [(0.0, 0.0), *_ring(0.15, range(0, 360, 90)), *_ring(0.3, range(20, 360, 45))]
_RAYS = _ring(1, tuple(quarter + n for quarter in range(0, 360, 90) for n in (35, 45, 55)))
# Contrasts: within one colour, the least that shows, and the least between Black and White.
_SAME, _VISIBLE, _OPPOSITE = 16, 24, 60
_MOST_HINTS = 24


class Look(NamedTuple):
    """How a square looks."""

    face: Colour  # where a disc would be
    ground: Colour  # outside that
    rim: float  # the contrast at a disc's edge
    mark: int  # the contrast of anything in the middle

    @property
    def is_filled(self) -> bool:
        """Whether something as large as a disc differs from the ground."""
        return contrast(self.face, self.ground) > _SAME and self.rim > _SAME


class Reading(NamedTuple):
    """A square's disc, whether that is doubtful, and whether it is marked as a hint might be."""

    disc: Color | None
    is_doubtful: bool = False
    is_marked: bool = False


def looks(picture: Picture, lattice: Lattice, frame: Frame) -> list[Look]:
    """Return the look of each square, row by row."""
    # Lines round a square can pass for a circle that is larger than the discs.
    radius, found = min(lattice.radius, 0.41 * min(lattice.spacing)), []
    reach = min(1.2 * lattice.radius + 1, 0.54 * min(lattice.spacing))
    steps = range(round(0.75 * radius), round(reach) + 1)
    for cell in frame.cells:
        x, y = centre = lattice.centre(cell)
        face = picture.colour(centre, _FACE, radius)
        rays = ([picture.at(x + dx * n, y + dy * n) for n in steps] for dx, dy in _RAYS)
        rim = median(max(contrast(ray[0], pixel) for pixel in ray) for ray in rays)
        middle = (picture.at(x + dx * radius, y + dy * radius) for dx, dy in _MIDDLE)
        mark = max(contrast(face, pixel) for pixel in middle)
        found.append(Look(face, lattice.ground(picture, cell), rim, mark))
    return found


def readings(squares: list[Look]) -> list[Reading]:
    """Return what each square holds; nothing unless there are discs of both colours."""
    if not (models := _models(squares)):
        return []
    size, chequers = math.isqrt(len(squares)), (list[Colour](), list[Colour]())
    for at, each in enumerate(squares):
        chequers[sum(divmod(at, size)) % 2].append(each.ground)
    bare = list(map(usual, chequers))
    others = [each.face for each in squares if not _disc_like(each, models)]
    unlike = [face for face in others if min(contrast(face, each) for each in bare) > _SAME]
    if len(unlike) > min(len(others) - 1, _MOST_HINTS) and unlike[2:]:
        # Some boards draw a hollow in every empty square. Discs in shadow are more like discs.
        hollow = usual(unlike)
        if all(contrast(hollow, bare[0]) < contrast(hollow, each.face) for each in models.values()):
            bare.append(hollow)
    return [_read(each, models, bare) for each in squares]


def _models(squares: list[Look]) -> dict[Color, Look]:
    """Return the look of each side's discs. Hints are fainter, so discs are the two extremes."""
    filled = [each for each in squares if each.is_filled]
    outlined = [each for each in squares if each.rim > _VISIBLE]  # as White's are in print
    for discs in filter(None, (filled, filled + outlined)):
        ends = min(discs, key=lambda s: max(s.face)), max(discs, key=lambda s: min(s.face))
        dark, light = (
            _typical([each for each in discs if contrast(each.face, end.face) <= _SAME])
            for end in ends
        )
        if lightness(light.face) - lightness(dark.face) >= _OPPOSITE and min(light.face) > 120:
            return {Color.BLACK: dark, Color.WHITE: light}
    return {}


def _typical(squares: list[Look]) -> Look:
    faces, grounds, rims, _ = zip(*squares, strict=True)
    return Look(usual(faces), usual(grounds), median(rims), 0)


def _disc_like(square: Look, models: dict[Color, Look]) -> Color | None:
    for color, model in models.items():
        stands_out = contrast(model.face, model.ground)
        is_alike = contrast(square.face, model.face) <= max(_SAME, 0.2 * stands_out)
        if is_alike and square.rim > 0.4 * min(model.rim, stands_out + _OPPOSITE, 100):
            return color
    return None


def _read(square: Look, models: dict[Color, Look], bare: list[Colour]) -> Reading:
    if color := _disc_like(square, models):
        return Reading(color)
    tint = min(contrast(square.face, each) for each in bare)
    # Light may fall unevenly, but a square that is far from the rest may have something over it.
    to_disc = min(contrast(square.face, model.face) for model in models.values())
    if tint <= _SAME or (not square.is_filled and tint < min(2 * _VISIBLE, to_disc)):
        return Reading(None, is_marked=max(2 * tint, square.mark, square.rim) > _VISIBLE)
    faces: dict[Color | None, Colour] = {None: square.ground}
    faces |= {color: model.face for color, model in models.items()}
    nearest = min(faces, key=lambda color: contrast(square.face, faces[color]))
    could_be_hint = to_disc > 0.5 * tint  # A disc in shadow is far nearer to the other discs.
    return Reading(nearest, is_doubtful=True, is_marked=could_be_hint)
