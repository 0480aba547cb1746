"""Each player's skill, phases, habits and turning points over many reviewed games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from outflank.coach.form import Form, Phase, Sample
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Motif
from outflank.coach.review import turns
from outflank.coach.summary import Summary
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import Move

_SHOWN = 3  # habits, and turning points


class ReviewedGame(NamedTuple):
    """A game, its place from 1 among the others, and its review as it is stored."""

    number: int
    game: Game
    judgements: Sequence[object]
    summary: Summary


@dataclass(frozen=True)
class Level:
    """How well some moves were played: a rating, and the percentage that were sound."""

    skill: int | None
    accuracy: int | None

    @classmethod
    def of(cls, sample: Sample) -> "Level":
        """Return a sample's figures."""
        return cls(sample.skill, sample.accuracy)


@dataclass(frozen=True)
class MissedMotif:
    """A motif, and how many mistakes it explains."""

    motif: Motif
    mistakes: int


@dataclass(frozen=True)
class TurningPoint:
    """A mistake, with the player's percentage chance of winning `before` and `after` it."""

    game: int
    opponent: Message | str
    side: Color
    number: int
    move: Move
    before: int
    after: int
    motif: Motif | None
    reason: Message | None


@dataclass(frozen=True)
class PlayerReport:
    """One player. Those without a name are counted together, by colour."""

    name: Message | str
    named: bool
    games: int
    wins: int
    draws: int
    losses: int
    skill: int | None
    accuracy: int | None
    phases: dict[Phase, Level]
    habits: list[MissedMotif]
    turning_points: list[TurningPoint]


def name_key(name: str) -> str:
    """Return what two spellings of one player's name have in common."""
    return " ".join(name.casefold().split())


def report(games: Iterable[ReviewedGame]) -> list[PlayerReport]:
    """Return a report on each player, the most skilful first."""
    seats: dict[tuple[str, Color | None], list[tuple[ReviewedGame, Color]]] = defaultdict(list)
    for each in games:
        for side in Color:
            key = name_key(getattr(each.game, side))
            seats[key, None if key else side].append((each, side))
    players = map(_player, seats.values())
    return sorted(players, key=lambda each: (each.skill or 0, each.accuracy or 0), reverse=True)


def _player(seats: list[tuple[ReviewedGame, Color]]) -> PlayerReport:
    form = Form.total(each.summary.forms[side] for each, side in seats)
    results = [(each.game.recorded_result or each.game.result, side) for each, side in seats]
    winners = [(result.winner, side) for result, side in results if result]
    points = [point for seat in seats for point in _turning_points(*seat)]
    name = _name(seats[0][0].game, seats[0][1])
    return PlayerReport(
        name,
        named=isinstance(name, str),
        games=len(seats),
        wins=sum(winner is side for winner, side in winners),
        draws=sum(winner is None for winner, _ in winners),
        losses=sum(winner is side.opponent for winner, side in winners),
        skill=form.overall.skill,
        accuracy=form.overall.accuracy,
        phases={phase: Level.of(sample) for phase, sample in form.phases.items()},
        habits=[MissedMotif(motif, form.mistakes[motif]) for motif in form.habits[:_SHOWN]],
        turning_points=sorted(points, key=lambda point: point.after - point.before)[:_SHOWN],
    )


def _turning_points(reviewed: ReviewedGame, side: Color) -> list[TurningPoint]:
    """Return a side's first key moment in a game, if it had one."""
    number, game, stored, summary = reviewed
    for index in (moment.index for moment in summary.moments_of(side)[:1]):
        try:
            each = Judgement.from_data(turns(game)[index][0], stored[index])
        except ValueError:
            break
        before, after = (round(100 * chance) for chance in each.chances(summary.strength))
        place = number, _name(game, side.opponent), side, index + 1, each.move
        reason = each.reason.text(None) if each.reason else None
        return [TurningPoint(*place, before, after, each.motif, reason)]
    return []


def _name(game: Game, side: Color) -> Message | str:
    return getattr(game, side).strip() or Message(f"common.{side}")
