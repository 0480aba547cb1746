"""What ends a search: a limit set beforehand, or a stop from another thread."""

import math
from array import array
from dataclasses import dataclass
from numbers import Integral

from outflank.messages import Message
from outflank.rules.errors import OutflankError


@dataclass(frozen=True)
class Limit:
    """How far to search. The first bound reached ends the search; with none, only a proof does.

    `clock` is the time left for all the mover's remaining moves; the engine shares it out.

    >>> Limit(seconds=0.5, depth=12).depth
    12
    """

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    clock: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not 0 < value < math.inf:
                raise OutflankError(Message("engine.limit_range", name=name, value=value))
        if self.depth is not None and not isinstance(self.depth, Integral):
            raise OutflankError(Message("engine.limit_depth", depth=self.depth))


class Stop:
    """A signal that ends the searches it is given to, even one that has yet to start."""

    def __init__(self) -> None:
        # Compiled code polls this word, so it needs a fixed address.
        self._flag = array("q", [0])

    def set(self) -> None:
        """End the searches. Any thread, or a signal handler, may call this."""
        self._flag[0] = 1

    def is_set(self) -> bool:
        """Return whether `set` has been called."""
        return bool(self._flag[0])


def flag_address(stop: Stop) -> int:
    """Return the address of the word that the kernels poll."""
    return stop._flag.buffer_info()[0]
