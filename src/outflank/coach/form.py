"""How well one side has played, in a form that adds up over any number of games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import zip_longest

from outflank.coach.motifs import Motif
from outflank.coach.skill import rating_from
from outflank.rules.position import Position

_FEWEST_CHOICES = 3


class Phase(StrEnum):
    """A third of a game: on 8x8, twenty moves."""

    OPENING = "opening"
    MIDDLE = "middle"
    ENDING = "ending"

    @classmethod
    def of(cls, position: Position) -> "Phase":
        """Return the phase of the move that is played from a position."""
        third = (position.size**2 - 4) / 3
        if position.empties <= third:
            return cls.ENDING
        return cls.MIDDLE if position.empties <= 2 * third else cls.OPENING


@dataclass(frozen=True)
class Sample:
    """Some moves at which there was a choice.

    Attributes:
        choices: How many.
        sound: How many of them lost nothing noticeable.
        evidence: What they say of the player's rating; empty in a game that has no ladder.
    """

    choices: int = 0
    sound: int = 0
    evidence: list[int] = field(default_factory=list)

    def __add__(self, other: "Sample") -> "Sample":
        evidence = [a + b for a, b in zip_longest(self.evidence, other.evidence, fillvalue=0)]
        return Sample(self.choices + other.choices, self.sound + other.sound, evidence)

    @property
    def skill(self) -> int | None:
        """The rating that the moves suggest, unless they are too few to suggest anything."""
        enough = self.evidence and self.choices >= _FEWEST_CHOICES
        return rating_from(self.evidence) if enough else None

    @property
    def accuracy(self) -> int | None:
        """The percentage of the choices that were sound."""
        return round(100 * self.sound / self.choices) if self.choices else None


@dataclass(frozen=True)
class Form:
    """One side's choices in each phase, and how many of its mistakes each motif explains."""

    phases: dict[Phase, Sample]
    mistakes: dict[Motif, int]

    @classmethod
    def total(cls, forms: Iterable["Form"]) -> "Form":
        """Return the form over several games."""
        phases, mistakes = dict.fromkeys(Phase, Sample()), Counter[Motif]()
        for form in forms:
            mistakes.update(form.mistakes)
            for phase, sample in form.phases.items():
                phases[phase] += sample
        return cls(phases, dict(mistakes))

    @property
    def overall(self) -> Sample:
        """The choices of all phases."""
        return sum(self.phases.values(), Sample())

    @property
    def habits(self) -> list[Motif]:
        """The motifs that were missed, most often first, and then in the order of teaching."""
        missed = (motif for motif in Motif if self.mistakes.get(motif))
        return sorted(missed, key=lambda motif: -self.mistakes[motif])


def most_improved(
    lately: Sequence[Form], before: Sequence[Form], to_work_on: Sequence[Motif] = ()
) -> Motif | None:
    """Return the motif whose mistakes have fallen most, by half or more, and is no longer weak."""
    now, then = Form.total(lately), Form.total(before)
    falls = {
        motif: then.mistakes[motif] / len(before) - now.mistakes.get(motif, 0) / len(lately)
        for motif in then.habits
        if motif not in to_work_on
    }
    halved = [motif for motif in falls if 2 * falls[motif] >= then.mistakes[motif] / len(before)]
    return max(halved, key=falls.__getitem__, default=None)
