"""A match's result, for a person and as JSON."""

import json
from collections.abc import Iterator
from pathlib import Path

from outflank.match.contest import Match
from outflank.match.sprt import BOUND
from outflank.match.tally import elo
from outflank.messages import Message
from outflank.opponents.ladder import OPPONENTS, nearest_opponent

_REASONS_SHOWN = 10


def as_text(match: Match, saved: Path) -> str:
    """Return a title, and a labelled row for each figure."""
    first, second = _names(match)
    rows = [_row("title", first=first, second=second), *_rows(match), _row("saved", path=saved)]
    return "\n".join(rows).expandtabs()


def as_json(match: Match, saved: Path) -> str:
    """Return one object."""
    tally = match.tally
    lead, *bounds = (
        round(elo(score), 1) if 0 < score < 1 else None for score in (tally.score, *tally.interval)
    )
    result = {
        "players": _names(match),
        "games": tally.games,
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "score": tally.score,
        "score_interval": [round(bound, 4) for bound in tally.interval],
        "elo": lead,
        "elo_interval": bounds,
        "mean_margin": tally.mean_margin,
        "seconds": [round(seconds, 4) for seconds in tally.seconds],
        "forfeits": tally.forfeits,
        "file": str(saved),
    }
    if match.rate:
        rating, *interval = match.placement.estimate()
        games, points = match.placement.games, match.placement.points
        opponents = {name: {"games": games[name], "points": points[name]} for name in games}
        result |= {"rating": rating, "rating_interval": interval, "opponents": opponents}
    if sprt := match.sprt:
        llr, bounds = round(sprt.llr(tally), 2), [sprt.low, sprt.high]
        result["sprt"] = {"result": sprt.verdict(tally), "llr": llr, "elo": bounds}
    return json.dumps(result)


def _names(match: Match) -> tuple[str, str]:
    first, second = match.entrants
    return first.name, _row("ladder") if match.rate else second.name


def _row(key: str, /, **arguments: object) -> str:
    return str(Message(f"match.result.{key}", **arguments))


def _rows(match: Match) -> Iterator[str]:
    tally = match.tally
    yield _row("games", games=tally.games, wins=tally.wins, draws=tally.draws, losses=tally.losses)
    yield from _rating_rows(match) if match.rate else _score_rows(match)
    for name, seconds in zip(_names(match), tally.seconds, strict=True):
        yield _row("time", seconds=f"{seconds:.2f}", each=f"{seconds / tally.games:.3f}", name=name)
    commonest = tally.forfeits.most_common(_REASONS_SHOWN)
    for reason, number in commonest:
        yield _row("forfeit", number=number, reason=reason)
    if others := tally.forfeits.total() - sum(number for _, number in commonest):
        yield _row("more_forfeits", number=others)


def _score_rows(match: Match) -> Iterator[str]:
    tally = match.tally
    scores = dict(zip(("score", "low", "high"), (tally.score, *tally.interval), strict=True))
    yield _row("score", **{name: f"{score:.1%}" for name, score in scores.items()})
    lead, low, high = (f"{elo(score):+z.0f}" for score in scores.values())
    yield _row("elo", elo=lead, low=low, high=high)
    if sprt := match.sprt:
        low, high, llr = f"{sprt.low:g}", f"{sprt.high:g}", f"{sprt.llr(tally):+.2f}"
        yield _row(sprt.verdict(tally), low=low, high=high, llr=llr, bound=f"{BOUND:.2f}")
    margin = tally.mean_margin
    yield _row("no_discs") if margin is None else _row("discs", margin=f"{margin:+z.1f}")


def _rating_rows(match: Match) -> Iterator[str]:
    placement = match.placement
    rating, low, high = placement.estimate()
    key = {0.0: "rating_below", 1.0: "rating_above"}.get(match.tally.score, "rating")
    yield _row(key, rating=rating, low=low, high=high, nearest=nearest_opponent(rating).name)
    for opponent in OPPONENTS:
        if games := placement.games[opponent.name]:
            points = f"{placement.points[opponent.name]:g}"
            yield _row(
                "against", name=opponent.name, rating=opponent.rating, points=points, games=games
            )
