"""A picture's pixels, and the circles in it.

The browser has no NumPy, so a whole plane of the picture is one Python integer: with a byte for
each pixel while edges are measured, and a bit for each while circles are sought.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import median_low

Point = tuple[float, float]
Colour = tuple[int, ...]

_HALVED = bytes(value // 2 for value in range(256))
# In halved levels. A faint edge needs the lowest, and a grained board the highest.
_EDGE_STRENGTHS = (4, 11, 28)
_RADII = sorted({round(4 * 1.08**step) for step in range(42)})
_SLACK = 0.06  # how far from a true circle an edge may lie, as a share of the radius
_MOST_CIRCLES = 200  # of one size: more than that is grain or text


@dataclass(frozen=True)
class Picture:
    """Rows of pixels from the top left, with three bytes for each: red, green and blue."""

    width: int
    height: int
    rgb: bytes

    def at(self, x: float, y: float) -> bytes:
        """Return the pixel nearest to a point."""
        column = min(max(round(x), 0), self.width - 1)
        index = 3 * (min(max(round(y), 0), self.height - 1) * self.width + column)
        return self.rgb[index : index + 3]

    def colour(self, centre: Point, offsets: Iterable[Point], scale: float) -> Colour:
        """Return the usual colour of some points around a centre."""
        x, y = centre
        return usual([self.at(x + dx * scale, y + dy * scale) for dx, dy in offsets])


def usual(colours: Iterable[Iterable[int]]) -> Colour:
    """Return the median of each channel."""
    return tuple(map(median_low, zip(*colours, strict=True)))


def contrast(one: Colour | bytes, other: Colour | bytes) -> int:
    """Return the largest difference in any channel."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2]))


def lightness(colour: Colour) -> float:
    """Return how light a colour looks, from 0 to 255."""
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def circles(picture: Picture) -> Iterator[tuple[int, list[Point]]]:
    """Yield radii, each with the centres of the circles of about that radius."""
    width, edges = picture.width, _edges(picture)
    steps = (1, width + 1, width, width - 1)
    for strength in _EDGE_STRENGTHS:
        digits = bytes(b"01"[value >= strength] for value in range(256))
        maps, spread = [int(edge.translate(digits)[::-1], 2) for edge in edges], 0
        for radius in (each for each in _RADII if 8 * each < 1.1 * min(width, picture.height)):
            while spread < int(_SLACK * radius):
                maps = [m | m << step | m >> step for m, step in zip(maps, steps, strict=True)]
                spread += 1
            # A centre has an edge that faces it in seven of the eight directions.
            every, nearly = -1, -1
            for edge, step, reach in zip(maps, steps, (1, 0.707, 1, 0.707), strict=True):
                shift = round(radius * reach) * step
                for seen in (edge << shift, edge >> shift):
                    every, nearly = every & seen, nearly & seen | every
            for centres in (nearly, every):  # In a busy picture, only whole circles will do.
                if centres.bit_count() < _MOST_CIRCLES * (2 * spread + 4) ** 2:
                    found = _blobs(centres, width, radius) if centres else []
                    if len(found) < _MOST_CIRCLES:
                        yield radius, found
                        break


def _edges(picture: Picture) -> list[bytes]:
    """Return how much more the colour changes across than along, for four directions."""
    size, width = picture.width * picture.height, picture.width
    top_bits = int.from_bytes(b"\x80" * size, "little")
    whole = (1 << 8 * size) - 1

    def excess(one: int, other: int) -> int:
        """Subtract in each byte, stopping at zero. The top bit absorbs the borrow."""
        difference = (one | top_bits) - other
        kept = difference & top_bits
        return difference & kept - (kept >> 7)

    planes = [int.from_bytes(picture.rgb[c::3].translate(_HALVED), "little") for c in range(3)]
    changes = []
    for step in (1, width + 1, width, width - 1):
        largest = 0
        for plane in planes:
            before, after = plane << 8 * step & whole, plane >> 8 * step
            largest += excess(excess(before, after) | excess(after, before), largest)
        changes.append(largest)
    return [excess(changes[n], changes[n - 2]).to_bytes(size, "little") for n in range(4)]


def _blobs(bits: int, width: int, radius: int) -> list[Point]:
    """Return the middle of each patch of set bits."""
    patches: list[list[Point]] = []
    for run in re.finditer("1+", f"{bits:b}"[::-1]):
        y, x = divmod(run.start(), width)
        points = [(x + n, y) for n in range(len(run[0]))]
        for patch in reversed(patches[-24:]):
            if abs(patch[0][0] - x) < radius and y - patch[0][1] < radius:
                patch.extend(points)
                break
        else:
            patches.append([*points])
    return [(sum(x for x, _ in p) / len(p), sum(y for _, y in p) / len(p)) for p in patches]
