"""The ideas that the coach teaches."""

from enum import StrEnum

from outflank.messages import Message


class Motif(StrEnum):
    """An idea that explains a move, in the order of teaching. Its lesson has the same name.

    >>> print(Motif.WEDGE.label)
    The wedge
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
