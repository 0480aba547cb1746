"""Which puzzle comes next: what is due again, then new ones at the player's own rating."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from outflank.coach.motifs import Motif
from outflank.coach.puzzles import PLAY_OUT_EMPTIES, Grade, shipped_puzzles
from outflank.coach.schedule import Card

_MOTIFS = {str(motif): motif for motif in Motif}


@dataclass(frozen=True)
class Wanted:
    """The puzzles that a player asks for. An endgame here is one too long to count at a glance."""

    motif: Motif | None = None
    grade: Grade | None = None
    endgames: bool = False

    def admits(self, card: Card) -> bool:
        """Return whether a puzzle is one of them. Only shipped puzzles have a grade."""
        puzzle, motif = shipped_puzzles().get(card.position), motif_named(card.motif)
        empties = card.position.count("-")
        long = puzzle is not None and puzzle.is_endgame and empties > PLAY_OUT_EMPTIES
        return (
            self.motif in (None, motif)
            and self.grade in (None, puzzle and puzzle.grade)
            and (long or not self.endgames)
        )


def motif_named(name: str | None) -> Motif | None:
    """Return a stored motif, or None for a name that this release does not know."""
    return _MOTIFS.get(name or "")


def queue(met: Sequence[Card], now: float, rating: float, wanted: Wanted) -> Iterator[Card]:
    """Yield the player's due mistakes, then other due puzzles, then new ones nearest the rating."""
    due = [card for card in met if card.is_due(now)]
    yield from filter(wanted.admits, sorted(due, key=lambda card: card.played is None))
    yield from filter(wanted.admits, new_puzzles(met, rating))


def new_puzzles(met: Sequence[Card], rating: float) -> Iterator[Card]:
    """Return the puzzles that a player has not met, nearest to a rating first."""
    seen = {card.position for card in met}
    nearest = sorted(shipped_puzzles().values(), key=lambda puzzle: abs(puzzle.rating - rating))
    return (Card(puzzle.board, puzzle.motif) for puzzle in nearest if puzzle.board not in seen)
