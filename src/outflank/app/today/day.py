"""The day's set, the puzzle of the day, and the note of what has been done.

The day is always the date on the player's own device.
"""

from contextlib import suppress
from datetime import date
from itertools import chain
from typing import NamedTuple, TypedDict

from outflank.app.arguments import BadArgumentError, Board, Word
from outflank.app.lines import Frame, line_frames
from outflank.app.puzzles import PuzzleView, puzzle_view, solving_rating
from outflank.app.routes import Done, route
from outflank.app.visit import Visit
from outflank.coach.daily import puzzle_of
from outflank.coach.practice import new_puzzles
from outflank.coach.schedule import Card
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import quote
from outflank.rules.position import Position

SET_LENGTH = 5
_MOST_OPENINGS = 2  # in a set
_YEARS = range(1970, 3000)


class Opening(NamedTuple):
    """A position of a repertoire, and the moves that lead to it."""

    position: str
    color: Color
    moves: str


class OpeningView(TypedDict):
    """A position in which the player has a prepared move."""

    color: Color
    moves: str
    frame: Frame


class SetView(TypedDict):
    """How each step so far went, and the next: a puzzle or an opening, to be noted as `item`."""

    outcomes: list[bool]
    length: int
    item: str | None
    puzzle: PuzzleView | None
    opening: OpeningView | None


@route("GET", "/today/set")
def next_in_set(visit: Visit, day: Word) -> SetView:
    """Return the next step of a day's set."""
    today = parse_day(day)
    step = _next_step(visit, today)
    return {
        "outcomes": list(visit.days.steps(today).values())[:SET_LENGTH],
        "length": SET_LENGTH,
        "item": step.position if step else None,
        "puzzle": puzzle_view(step) if isinstance(step, Card) else None,
        "opening": _opening_view(step) if isinstance(step, Opening) else None,
    }


@route("GET", "/today/puzzle")
def daily_puzzle(visit: Visit, day: Word) -> PuzzleView:
    """Return everybody's puzzle for a day."""
    return puzzle_view(Card(puzzle_of(parse_day(day)).board))


@route("POST", "/today")
def note_done(visit: Visit, day: Word, item: Board, solved: bool = True) -> Done:
    """Note a step of the set, or "daily", "puzzle", "lesson" or "game". Any makes the day count."""
    visit.days.note(parse_day(day), item, solved)
    return {}


def parse_day(text: str) -> date:
    """Return the date that is written as 2027-01-31."""
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).year in _YEARS:
            return day
    raise BadArgumentError(Message("today.not_a_day", day=quote(text)))


def due_steps(visit: Visit, day: date) -> list[Card | Opening]:
    """Return what is due in the rest of a day's set. The last place is kept for a new puzzle."""
    done, now = visit.days.steps(day), visit.now()
    taken = {*done, puzzle_of(day).board}
    openings = [each for each in _due_openings(visit) if each.position not in taken]
    room = max(0, _MOST_OPENINGS - sum(visit.drills.get(item) is not None for item in done))
    cards = [x for x in visit.puzzles.met() if x.is_due(now) and x.position not in taken]
    steps: list[Card | Opening] = [*openings[:room], *cards]
    return steps[: max(0, SET_LENGTH - 1 - len(done))]


def _next_step(visit: Visit, day: date) -> Card | Opening | None:
    done = visit.days.steps(day)
    if len(done) >= SET_LENGTH:
        return None
    if due := due_steps(visit, day):
        return due[0]
    taken, rating = {*done, puzzle_of(day).board}, solving_rating(visit).value
    # A player who has met every puzzle is given them again.
    puzzles = chain(new_puzzles(visit.puzzles.met(), rating), new_puzzles([], rating))
    return next(card for card in puzzles if card.position not in taken)


def _due_openings(visit: Visit) -> list[Opening]:
    """Return the repertoires' positions that are new or due, the earliest in the game first."""
    resting = visit.drills.resting(visit.now())
    due = (
        Opening(key.hex(), color, line)
        for color in Color
        for key, line in visit.repertoires.get(color).questions.items()
        if key.hex() not in resting
    )
    return sorted(due, key=lambda opening: len(opening.moves))


def _opening_view(opening: Opening) -> OpeningView:
    frame = line_frames(Position.start(), opening.moves)[-1]
    return {"color": opening.color, "moves": opening.moves, "frame": frame}
