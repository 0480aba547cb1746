"""A match's result, for a person and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from outflank.match.contest import Match
from outflank.match.elo import elo
from outflank.match.sprt import BOUND
from outflank.messages import Message
from outflank.opponents.ladder import OPPONENTS, nearest_opponent

_REASONS_SHOWN = 10


def as_text(match: Match, saved: Path) -> str:
    """Return a title, and a labelled row for each figure."""
    return "\n".join([*result_rows(match), result_row("saved", path=saved)]).expandtabs()


def as_json(match: Match, saved: Path) -> str:
    """Return one object."""
    score = match.score
    lead, *bounds = (
        round(elo(share), 1) if 0 < share < 1 else None for share in (score.share, *score.interval)
    )
    result = {
        "players": _names(match),
        "games": score.games,
        "wins": score.tally.wins,
        "draws": score.tally.draws,
        "losses": score.tally.losses,
        "score": score.share,
        "score_interval": [round(bound, 4) for bound in score.interval],
        "elo": lead,
        "elo_interval": bounds,
        "mean_margin": score.mean_margin,
        "seconds": [round(seconds, 4) for seconds in score.seconds],
        "forfeits": score.forfeits,
        "file": str(saved),
    }
    if match.rate:
        rating, *interval = match.placement.estimate()
        opponents = {
            name: {"games": tally.finished, "points": tally.points}
            for name, tally in match.placement.against.items()
        }
        result |= {"rating": rating, "rating_interval": interval, "opponents": opponents}
    if sprt := match.sprt:
        llr, bounds = round(sprt.llr(score), 2), [sprt.low, sprt.high]
        result["sprt"] = {"result": sprt.verdict(score), "llr": llr, "elo": bounds}
    return json.dumps(result)


def _names(match: Match) -> tuple[str, str]:
    first, second = match.entrants
    return first.name, result_row("ladder") if match.rate else second.name


def result_row(key: str, /, **arguments: object) -> str:
    """Return a labelled row."""
    return str(Message(f"match.result.{key}", **arguments))


def result_rows(match: Match) -> Iterator[str]:
    """Yield the title, and then each figure after its label and a tab."""
    score, (first, second) = match.score, _names(match)
    yield result_row("title", first=first, second=second)
    yield result_row(
        "games",
        games=score.games,
        wins=score.tally.wins,
        draws=score.tally.draws,
        losses=score.tally.losses,
    )
    yield from _rating_rows(match) if match.rate else _score_rows(match)
    for name, seconds in zip(_names(match), score.seconds, strict=True):
        yield result_row(
            "time", seconds=f"{seconds:.2f}", each=f"{seconds / score.games:.3f}", name=name
        )
    yield from forfeit_rows(score.forfeits)


def forfeit_rows(forfeits: Counter[str]) -> Iterator[str]:
    """Yield a row for each of the commonest reasons."""
    commonest = forfeits.most_common(_REASONS_SHOWN)
    for reason, number in commonest:
        yield result_row("forfeit", number=number, reason=reason)
    if others := forfeits.total() - sum(number for _, number in commonest):
        yield result_row("more_forfeits", number=others)


def _score_rows(match: Match) -> Iterator[str]:
    score = match.score
    scores = dict(zip(("score", "low", "high"), (score.share, *score.interval), strict=True))
    yield result_row("score", **{name: f"{share:.1%}" for name, share in scores.items()})
    lead, low, high = (f"{elo(share):+z.0f}" for share in scores.values())
    yield result_row("elo", elo=lead, low=low, high=high)
    if sprt := match.sprt:
        low, high, llr = f"{sprt.low:g}", f"{sprt.high:g}", f"{sprt.llr(score):+.2f}"
        yield result_row(sprt.verdict(score), low=low, high=high, llr=llr, bound=f"{BOUND:.2f}")
    margin = score.mean_margin
    yield (
        result_row("no_discs") if margin is None else result_row("discs", margin=f"{margin:+z.1f}")
    )


def _rating_rows(match: Match) -> Iterator[str]:
    placement = match.placement
    rating, low, high = placement.estimate()
    key = {0.0: "rating_below", 1.0: "rating_above"}.get(match.score.share, "rating")
    yield result_row(key, rating=rating, low=low, high=high, nearest=nearest_opponent(rating).name)
    for opponent in OPPONENTS:
        if tally := placement.against.get(opponent.name):
            points, games = f"{tally.points:g}", tally.finished
            yield result_row(
                "against", name=opponent.name, rating=opponent.rating, points=points, games=games
            )
