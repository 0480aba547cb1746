"""Where the page opens, and what Today shows."""

from datetime import date, timedelta
from typing import Literal, TypedDict

from outflank.app import session
from outflank.app.arguments import Word
from outflank.app.course import next_lesson
from outflank.app.ladder import RungView, ladder
from outflank.app.puzzles import PuzzleView
from outflank.app.routes import route
from outflank.app.today.day import SET_LENGTH, daily_puzzle, due_steps, parse_day
from outflank.app.visit import Visit
from outflank.coach.daily import streak_on
from outflank.messages import Message
from outflank.play.state import GameState

# A game with no move in it, or one opened from a file, is going only while it is this fresh.
_FRESH_SECONDS = 3600


class HomeView(TypedDict):
    """The screen that the page opens on, and the last day whose set was finished."""

    screen: Literal["play", "today"]
    newcomer: bool
    set_done: str | None


class DayView(TypedDict):
    """A day of the past week. A rest is a missed day that is forgiven."""

    day: str
    state: Literal["active", "rest", "empty"]


class NextLesson(TypedDict):
    """A lesson that is still to be taken."""

    name: str
    title: Message


class GoingView(TypedDict):
    """The open game, which is unfinished."""

    level: str | None


class TodayView(TypedDict):
    """A day's things to do.

    Attributes:
        outcomes: How each step of the set went so far.
        due: How many of its steps to come are not new puzzles.
        done: Which of "daily", "lesson" and "game" were done, and whether each went right.
    """

    streak: int
    week: list[DayView]
    outcomes: list[bool]
    length: int
    due: int
    done: dict[str, bool]
    puzzle: PuzzleView
    lesson: NextLesson | None
    opponent: RungView
    going: GoingView | None


@route("GET", "/home")
def home(visit: Visit) -> HomeView:
    """Open on the board for a newcomer or a game that is going, and otherwise on Today."""
    session.keep_time(visit)
    newcomer = not (visit.games.has_finished_one() or visit.days.active())
    set_done = visit.days.last_with_steps(SET_LENGTH)
    return {
        "screen": "play" if newcomer or _going(visit) else "today",
        "newcomer": newcomer,
        "set_done": set_done,
    }


@route("GET", "/today")
def today(visit: Visit, day: Word) -> TodayView:
    """Return the things to do on a day, which may be still to come."""
    when, active, place = parse_day(day), visit.days.active(), ladder(visit)
    streak, going = streak_on(when, active), _going(visit)
    week = [when - timedelta(back) for back in range(6, -1, -1)]
    lesson = next_lesson(visit)
    return {
        "streak": streak.days,
        "week": [_day_view(each, active, streak.rests) for each in week],
        "outcomes": list(visit.days.steps(when).values())[:SET_LENGTH],
        "length": SET_LENGTH,
        "due": len(due_steps(visit, when)),
        "done": visit.days.others(when),
        "puzzle": daily_puzzle(visit, day),
        "lesson": {"name": lesson.name, "title": lesson.title} if lesson else None,
        "opponent": next(x for x in place["opponents"] if x["level"] == place["suggested"]),
        "going": {"level": going.level} if going else None,
    }


def _going(visit: Visit) -> GameState | None:
    state = visit.games.open_in(visit.place)
    if state is None or state.result:
        return None
    is_fresh = visit.now() - state.updated < _FRESH_SECONDS
    is_played = state.origin == "here" and visit.games.is_worth_keeping(state.id)
    return state if is_fresh or is_played else None


def _day_view(day: date, active: list[date], rests: tuple[date, ...]) -> DayView:
    state: Literal["active", "rest", "empty"] = "rest" if day in rests else "empty"
    return {"day": str(day), "state": "active" if day in active else state}
