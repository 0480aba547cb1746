"""How a human-like opponent chooses."""

from typing import NamedTuple


class Manner(NamedTuple):
    """How someone chooses. A move's logit is the sum of these weights, each times a trait.

    Attributes:
        fitted: The weight of the fitted model; 1 throughout WTHOR's range.
        skill: In standard deviations from WTHOR's average player.
        care: Taken off for each disc that the move loses.
        flips: For each disc flipped.
        corner: For a corner.
        edge: For any other square of an edge.
        long_diagonal: For a move that flips only along diagonals, and three discs or more.
    """

    fitted: float = 1
    skill: float = 0
    care: float = 0
    flips: float = 0
    corner: float = 0
    edge: float = 0
    long_diagonal: float = 0

    def towards(self, other: "Manner", share: float) -> "Manner":
        """Return the manner that lies a share of the way to another."""
        return Manner(*(a + share * (b - a) for a, b in zip(self, other, strict=True)))
