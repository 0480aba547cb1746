"""How a player's skill is changing, and what to work on next."""

from dataclasses import replace
from typing import TypedDict

from outflank.app.arguments import Rules, Size
from outflank.app.routes import route
from outflank.app.visit import Visit
from outflank.coach.form import Form, Phase, Sample, most_improved
from outflank.coach.motifs import Motif
from outflank.coach.report import Level
from outflank.coach.summary import Summary
from outflank.rules.color import Color
from outflank.store.reviews import RecentGame

_GAMES = 50
_LATELY = 5  # games
_MOTIFS = 3


class TrendGame(TypedDict):
    """One of the player's games, against a `level` or else a named `opponent`.

    `played` is how well, by this game alone, and `running` is over the last few games. Both have
    the keys "overall", "opening", "middle" and "ending", and are None until it is reviewed.
    """

    id: str
    start: str
    moves: str
    color: Color
    level: str | None
    opponent: str | None
    time: float
    played: dict[str, Level] | None
    running: dict[str, Level] | None


class Stretch(TypedDict):
    """Some reviewed games together. `levels` has the keys of `TrendGame.played`."""

    games: int
    levels: dict[str, Level]
    mistakes: dict[str, int]


class TrendsView(TypedDict):
    """The latest games, oldest first, and the last few reviewed ones against the few before.

    `work_on` holds the motifs missed most often lately, and `improved` another that fell most.
    """

    games: list[TrendGame]
    lately: Stretch
    before: Stretch
    work_on: list[Motif]
    improved: Motif | None


@route("GET", "/trends")
def trends(visit: Visit, size: Size = 8, rules: Rules = "othello") -> TrendsView:
    """Return the player's skill in their latest games, and the ideas that they miss."""
    games: list[TrendGame] = []
    forms: list[Form] = []
    for game in reversed(visit.reviews.recent_games(size, rules, _GAMES)):
        view = _game_view(game)
        if summary := Summary.from_text(game.summary, len(game.moves) // 2):
            forms.append(summary.forms[game.color])
            view["played"] = _levels(forms[-1])
            view["running"] = _levels(Form.total(_last_two_stretches(forms)[0]))
        games.append(view)
    lately, before = _last_two_stretches(forms)
    work_on = Form.total(lately).habits[:_MOTIFS]
    return {
        "games": games,
        "lately": _stretch(lately),
        "before": _stretch(before),
        "work_on": work_on,
        "improved": most_improved(lately, before, work_on),
    }


def _last_two_stretches(forms: list[Form]) -> tuple[list[Form], list[Form]]:
    """Return the latest games, and as many before. A second game is compared with the first."""
    count = max(1, min(_LATELY, len(forms) // 2))
    return forms[-count:], forms[-2 * count : -count]


def _game_view(game: RecentGame) -> TrendGame:
    return {
        "id": game.id,
        "start": game.start,
        "moves": game.moves,
        "color": game.color,
        "level": game.level,
        "opponent": game.opponent,
        "time": game.updated,
        "played": None,
        "running": None,
    }


def _levels(form: Form) -> dict[str, Level]:
    phases = {phase.value: Level.of(form.phases[phase]) for phase in Phase if phase in form.phases}
    levels = {"overall": Level.of(form.overall)} | phases
    # A few opening moves that everybody knows would pass for the strongest play.
    is_telling = form.overall.choices > form.phases.get(Phase.OPENING, Sample()).choices
    return levels if is_telling else {key: replace(x, skill=None) for key, x in levels.items()}


def _stretch(forms: list[Form]) -> Stretch:
    form = Form.total(forms)
    mistakes = {motif.value: count for motif, count in form.mistakes.items()}
    return {"games": len(forms), "levels": _levels(form), "mistakes": mistakes}
