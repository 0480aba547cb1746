"""What a game's judgements add up to: each side's form, the key moments and the best finds."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from statistics import fmean
from typing import TYPE_CHECKING

import cattrs

from outflank.coach.advice import merit
from outflank.coach.form import Form, Phase, Sample
from outflank.coach.judge import StoppedError
from outflank.coach.judgement import MISTAKE, NOTICEABLE, Judgement
from outflank.coach.motifs import Motif
from outflank.coach.reasons.reason import Reason
from outflank.coach.review import KEY_MOMENTS, key_moments
from outflank.coach.skill import RATINGS, SCALE, Decision, decision, evidence_of
from outflank.engine.limit import Limit, Stop
from outflank.messages import Message
from outflank.opponents.human import Choices
from outflank.opponents.levels import has_ladder
from outflank.rules.color import Color
from outflank.rules.move import Move

if TYPE_CHECKING:
    from outflank.facade import Engine

# A mistake is worth showing if a somewhat stronger player would have avoided it.
_WITHIN_REACH = 200
# A move is praised if few would have played as well, and the usual choice costs some discs.
_FEW, _USUAL_COST = 0.25, 4
_PRAISE_LIMIT = Limit(depth=7, nodes=2_000_000)
_LARGEST_STORED = 100_000


@dataclass(frozen=True)
class Moment:
    """A mistake that mattered: its index among the game's moves, and who made it."""

    index: int
    side: Color


@dataclass(frozen=True)
class Find:
    """A best move that one player in `one_in` would match. `reason` is a `Reason.to_text`."""

    index: int
    side: Color
    one_in: int
    reason: str | None

    @property
    def why(self) -> Reason | None:
        """What the move achieves, if that can be said."""
        with suppress(ValueError):
            return Reason.from_text(self.reason or "", self.side)
        return None

    def praise(self, move: Move) -> Message:
        """Return how rare the move is, and why it is good."""
        rare = Message("coach.well_found", move=move, count=self.one_in)
        return rare + self.why.text if self.why else rare


@dataclass(frozen=True)
class Summary:
    """A finished review's conclusions.

    Attributes:
        given: How many moves came with the game as its opening, and count against nobody.
        moments: Up to three for each side, the costliest first.
        finds: Up to one for each side.
        scale: Names the ladder that the evidence of skill refers to.
    """

    given: int
    forms: dict[Color, Form]
    moments: list[Moment]
    finds: list[Find]
    scale: str = SCALE

    @property
    def skill(self) -> dict[Color, int | None]:
        """Each side's rating, by this game alone."""
        return {side: form.overall.skill for side, form in self.forms.items()}

    @property
    def strength(self) -> int | None:
        """The rating of the game as a whole, for its winning chances."""
        return _mean_rating(self.forms)

    def moments_of(self, side: Color | None) -> list[int]:
        """Return the indexes of one side's three key moments, or of the game's."""
        return [each.index for each in self.moments if side in (None, each.side)][:KEY_MOMENTS]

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
        indexes = [each.index for each in self.moments] + [each.index for each in self.finds]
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
    moments: list[Moment] = []
    finds: list[Find] = []
    own = {side: {n: x for n, x in chosen.items() if x.position.turn is side} for side in Color}
    forms = {side: Form(_samples(own[side], decisions), {}) for side in Color}
    strength = _mean_rating(forms)
    for side in Color:
        seen, skill = {}, forms[side].overall.skill
        if skill is not None:
            rating = skill + _WITHIN_REACH
            seen = {n: _chance_of_best(x, options[n], rating) for n, x in own[side].items()}
            finds += _best_find(engine, own[side], options, skill, stop)
        worst = key_moments(own[side], strength, seen)
        moments += [Moment(index, side) for index in worst]
        forms[side] = replace(forms[side], mistakes=_mistakes(own[side], worst))
    if stop and stop.is_set():
        raise StoppedError
    moments.sort(key=lambda moment: -judgements[moment.index].cost(strength))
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


def _mistakes(own: Mapping[int, Judgement], moments: Sequence[int]) -> dict[Motif, int]:
    """Count the motifs of the key moments, and of the other costly moves with a clear reason."""
    mistakes = Counter[Motif]()
    for index, each in own.items():
        costly = each.loss >= MISTAKE and not each.is_decided and each.is_clear
        if each.motif and (costly or index in moments):
            mistakes[each.motif] += 1
    return dict(mistakes)


def _chance_of_best(judgement: Judgement, choices: Choices, rating: int) -> float:
    """Return the chance that a player finds the best move, or one that looks about as good."""
    losses = choices.losses
    good = {move for move in losses if losses[move] < NOTICEABLE} | {judgement.best}
    if judgement.loss:
        good.discard(judgement.move)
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
    reason = merit(engine, position, move, stop, limit=_PRAISE_LIMIT)
    why = reason.to_text() if reason and reason.is_merit and reason.is_clear else None
    return [Find(index, position.turn, round(1 / rare[index]), why)]
