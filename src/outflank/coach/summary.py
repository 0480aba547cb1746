"""What a game's judgements add up to: each side's form, the key moments and the best finds."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from statistics import fmean
from typing import TYPE_CHECKING, Any

import cattrs

from outflank.coach.advice import contrast
from outflank.coach.form import Form, Phase, Sample
from outflank.coach.judge import StoppedError
from outflank.coach.judgement import MISTAKE, NOTICEABLE, Judgement
from outflank.coach.moments import KEY_MOMENTS, Moment, key_moments
from outflank.coach.motifs import Motif
from outflank.coach.reasons.reason import Reason
from outflank.coach.skill import RATINGS, SCALE, Decision, decision, evidence_of
from outflank.engine.limit import Limit, Stop
from outflank.messages import Message
from outflank.opponents.human import Choices
from outflank.opponents.levels import has_ladder
from outflank.rules.color import Color
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

# A move is praised if few would have played as well, and the usual choice costs some discs.
_FEW, _USUAL_COST = 0.25, 4
_PRAISE_LIMIT = Limit(depth=7, nodes=2_000_000)
_LARGEST_STORED = 100_000
COACH_VERSION = 2


@dataclass(frozen=True)
class Find:
    """A best move that one player in `one_in` would match.

    `rival` is the `Judgement.to_data` of the move that most would play, if the reason is clear.
    """

    index: int
    side: Color
    one_in: int
    rival: dict[str, Any] | None = None

    def why(self, position: Position) -> Reason | None:
        """Return what the move does that its rival does not, if that can be said."""
        with suppress(ValueError):
            return Judgement.from_data(position, self.rival).reason
        return None

    def praise(self, judgement: Judgement, reader: Color | None) -> Message:
        """Return how rare the move is, and why it is good."""
        rare = Message("coach.well_found", move=judgement.move, count=self.one_in)
        why = self.why(judgement.position)
        return rare + why.text(reader) if why else rare


@dataclass(frozen=True)
class Summary:
    """A finished review's conclusions.

    Attributes:
        given: How many moves came with the game as its opening, and count against nobody.
        moments: Up to three for each side: the move that lost the game, then the costliest.
        finds: Up to one for each side.
        scale: Names the ladder that the evidence of skill refers to.
        coach: The version of the rules that chose the reasons and the moments.
    """

    given: int
    forms: dict[Color, Form]
    moments: list[Moment]
    finds: list[Find]
    scale: str = SCALE
    coach: int = COACH_VERSION

    @property
    def skill(self) -> dict[Color, int | None]:
        """Each side's rating, by this game alone."""
        return {side: form.overall.skill for side, form in self.forms.items()}

    @property
    def strength(self) -> int | None:
        """The rating of the game as a whole, for its winning chances."""
        return _mean_rating(self.forms)

    def moments_of(self, side: Color | None) -> list[Moment]:
        """Return one side's key moments, or the game's."""
        return [each for each in self.moments if side in (None, each.side)][:KEY_MOMENTS]

    def to_text(self) -> str:
        """Return the summary as JSON, for storing."""
        return json.dumps(asdict(self), separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str | None, moves: int) -> "Summary | None":
        """Read what `to_text` wrote for so many moves, unless it is damaged or out of date."""
        with suppress(
            ValueError, TypeError, OverflowError, RecursionError, cattrs.BaseValidationError
        ):
            summary = cattrs.structure(json.loads(text or ""), cls)
            return summary if summary._is_sound(moves) else None
        return None

    def _is_sound(self, moves: int) -> bool:
        samples = [sample for form in self.forms.values() for sample in form.phases.values()]
        counts = [count for form in self.forms.values() for count in form.mistakes.values()]
        indexes = [each.index for each in self.finds]
        indexes += [index for each in self.moments for index in (each.index, *each.repeats)]
        return (
            self.scale == SCALE
            and self.forms.keys() == set(Color)
            and all(0 <= index < moves for index in indexes)
            and all(0 <= count <= moves for count in counts)
            and all(0 <= each.sound <= each.choices <= moves for each in samples)
            and all(len(each.evidence) in (0, len(RATINGS)) for each in samples)
            and all(abs(fit) < _LARGEST_STORED for each in samples for fit in each.evidence)
        )


def summarise(
    engine: "Engine", judgements: Sequence[Judgement], given: int = 0, stop: Stop | None = None
) -> Summary:
    """Return the conclusions from all of a game's judgements."""
    chosen = {
        index: each
        for index, each in enumerate(judgements)
        if index >= given and len(each.position.legal_moves) > 1
    }
    decisions = {
        index: decision(engine, each.position, each.move, stop)
        for index, each in chosen.items()
        if has_ladder(each.position.size, each.position.rules)
    }
    options = {index: each.choices for index, each in decisions.items()}
    own = {side: {n: x for n, x in chosen.items() if x.position.turn is side} for side in Color}
    forms = {side: Form(_samples(own[side], decisions), {}) for side in Color}
    moments, finds = key_moments(judgements, given, _mean_rating(forms)), list[Find]()
    for side in Color:
        if (skill := forms[side].overall.skill) is not None:
            finds += _best_find(engine, own[side], options, skill, stop)
        forms[side] = replace(forms[side], mistakes=_mistakes(own[side], moments))
    if stop and stop.is_set():
        raise StoppedError
    return Summary(given, forms, moments, finds)


def _mean_rating(forms: Mapping[Color, Form]) -> int | None:
    known = [skill for form in forms.values() if (skill := form.overall.skill) is not None]
    return round(fmean(known)) if known else None


def _samples(
    own: Mapping[int, Judgement], decisions: Mapping[int, Decision]
) -> dict[Phase, Sample]:
    phases = {}
    for phase in Phase:
        moves = {n: each for n, each in own.items() if Phase.of(each.position) is phase}
        played = [decisions[n] for n in moves if n in decisions]
        sound = sum(not each.is_noticeable for each in moves.values())
        phases[phase] = Sample(len(moves), sound, evidence_of(played) if played else [])
    return phases


def _mistakes(own: Mapping[int, Judgement], moments: Sequence[Moment]) -> dict[Motif, int]:
    """Count the motifs of the key moments, and of the other costly moves with a clear reason."""
    mistakes, shown = Counter[Motif](), {each.index for each in moments}
    for index, each in own.items():
        costly = each.loss >= MISTAKE and not each.is_decided and each.is_clear
        if (costly or index in shown) and each.motif:
            mistakes[each.motif] += 1
    return dict(mistakes)


def _chance_of_best(judgement: Judgement, choices: Choices, rating: int) -> float:
    """Return the chance that a player finds the best move, or one that looks about as good."""
    losses = choices.losses
    good = {move for move in losses if losses[move] < NOTICEABLE} | {judgement.best}
    return sum(chance for move, chance in choices.chances(rating).items() if move in good)


def _best_find(
    engine: "Engine",
    own: Mapping[int, Judgement],
    options: Mapping[int, Choices],
    skill: int,
    stop: Stop | None,
) -> list[Find]:
    rare = {}
    for index, each in own.items():
        if each.loss or each.is_decided:
            continue
        losses, chances = options[index].losses, options[index].chances(skill)
        usual = sum(chances[move] * (losses[move] - losses[each.move]) for move in losses)
        chance = _chance_of_best(each, options[index], skill)
        if chance <= _FEW and usual >= _USUAL_COST:
            rare[index] = max(chance, 0.01)
    if not rare:
        return []
    index = min(rare, key=rare.__getitem__)
    position, move = own[index].position, own[index].move
    rival = contrast(engine, position, move, stop, _PRAISE_LIMIT)
    why = rival.to_data() if rival and rival.is_clear else None
    return [Find(index, position.turn, round(1 / rare[index]), why)]
