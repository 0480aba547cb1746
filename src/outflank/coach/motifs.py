"""The ideas that the coach teaches, and the four habits that group them."""

from enum import StrEnum

from outflank.messages import Message


class Habit(StrEnum):
    """A family of motifs. Each is named for the first of them, so `Motif(habit)` is that one."""

    CORNERS = "corners"
    RISKY_SQUARES = "risky_squares"
    MOBILITY = "mobility"
    PARITY = "parity"


class Motif(StrEnum):
    """An idea that explains a move, in the order of teaching. Its lesson has the same name.

    >>> print(Motif.WEDGE.label, Motif.WEDGE.habit, sep=": ")
    The wedge: risky_squares
    """

    CORNERS = "corners"
    RISKY_SQUARES = "risky_squares"
    GROWING = "growing"
    MOBILITY = "mobility"
    QUIET_MOVES = "quiet_moves"
    ATTACKED_EDGE = "attacked_edge"
    WEDGE = "wedge"
    PARITY = "parity"
    COUNTING = "counting"
    DIAGONAL = "diagonal"
    ACCESS = "access"
    TEMPO = "tempo"
    POISONED_MOVE = "poisoned_move"
    RESERVED_MOVE = "reserved_move"
    UNBALANCED_EDGE = "unbalanced_edge"
    CLOSED_REGION = "closed_region"
    SWINDLE = "swindle"
    STONER_TRAP = "stoner_trap"

    @property
    def label(self) -> Message:
        """The motif's name, as a heading or a link."""
        return Message(f"motif.{self}")

    @property
    def habit(self) -> Habit:
        """The family that the motif belongs to."""
        return _HABITS[self]


_FAMILIES = {
    Habit.CORNERS: (Motif.GROWING, Motif.ATTACKED_EDGE, Motif.DIAGONAL),
    Habit.RISKY_SQUARES: (Motif.WEDGE, Motif.UNBALANCED_EDGE, Motif.STONER_TRAP),
    Habit.MOBILITY: (
        Motif.QUIET_MOVES,
        Motif.ACCESS,
        Motif.TEMPO,
        Motif.POISONED_MOVE,
        Motif.RESERVED_MOVE,
    ),
    Habit.PARITY: (Motif.COUNTING, Motif.CLOSED_REGION, Motif.SWINDLE),
}
_HABITS = {motif: habit for habit, rest in _FAMILIES.items() for motif in (Motif(habit), *rest)}
