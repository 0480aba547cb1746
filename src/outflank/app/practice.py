"""Puzzles, retries and lessons."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from outflank.app.arguments import Board, Count, Word
from outflank.app.lines import Frame, check_move, line_frames, transcript
from outflank.app.positions import PositionView, position_view
from outflank.app.routes import Done, route
from outflank.app.visit import Priority, Visit
from outflank.coach import practice
from outflank.coach.judge import judge
from outflank.coach.lessons import Step, lessons
from outflank.coach.practice import Card
from outflank.coach.puzzles import PLAY_OUT_EMPTIES, shipped_puzzles
from outflank.coach.reasons.comparison import Habit
from outflank.coach.retry import attempt
from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.store.progress import Progress


class AttemptView(TypedDict):
    """The verdict on a try, and the frames to show. An endgame is not `finished` until its end."""

    verdict: str
    text: Message | str
    squares: Sequence[Move]
    frames: list[Frame]
    finished: bool


class PuzzleView(TypedDict):
    """A puzzle. `played` is the player's own move, if it came from their game."""

    position: PositionView
    habit: str | None
    grade: str | None
    played: str | None
    endgame: bool
    margin: int | None


class PracticeView(TypedDict):
    """The next puzzle, and how many are due, waiting and solved."""

    puzzle: PuzzleView | None
    due: int
    waiting: int
    next_due_in: float | None
    solved: int
    shipped: int


class Rescheduled(TypedDict):
    """In how many seconds a puzzle comes back, if it does."""

    due_in: float | None


class LessonStepView(TypedDict):
    """One board of a lesson."""

    text: str
    position: PositionView
    lit: Sequence[str]
    picks: Sequence[str]
    answers: dict[str, list[Frame]]
    right: str
    wrong: str
    lit_after: Sequence[str]


class LessonView(TypedDict):
    """A lesson, and whether the player has finished it."""

    name: str
    title: str
    part: str
    done: bool
    steps: list[LessonStepView]


class LessonsView(TypedDict):
    """Every lesson."""

    lessons: list[LessonView]


@route("POST", "/attempt")
def try_move(visit: Visit, board: Board, move: Word | None = None) -> AttemptView:
    """Judge a try or, with no move, give the answer. An endgame goes on with perfect defence."""
    position = Position.parse(board)
    tried = None if move is None else check_move(position, move)
    found = visit.think(Priority.HINT, lambda e, stop: attempt(e, position, tried, stop))
    judgement = found.judgement
    frames = line_frames(position, transcript(judgement.line))
    plays_on = found.verdict == "right" and judgement.exact and _is_endgame(position)
    shown = 2
    while plays_on and shown < len(frames) and frames[shown]["color"] is not position.turn:
        shown += 1
    return {
        "verdict": found.verdict,
        "text": found.text,
        "squares": found.squares,
        "frames": frames[:shown],
        "finished": not plays_on or shown == len(frames),
    }


@route("GET", "/practice")
def next_puzzle(
    visit: Visit,
    habit: Habit | None = None,
    grade: Literal["easy", "medium", "hard"] | None = None,
    skip: Count = 0,
) -> PracticeView:
    """Return the next puzzle, after skipping some, and how many are due, waiting and solved."""
    now = visit.now()
    met = Progress(visit.database, visit.player).puzzles()
    cards = practice.queue(met, now, habit, grade)
    waiting = [card.due for card in met if card.due is not None and card.due > now]
    return {
        "puzzle": _puzzle_view(cards[skip % len(cards)]) if cards else None,
        "due": sum(card.due is not None and card.due <= now for card in met),
        "waiting": len(waiting),
        "next_due_in": min(waiting) - now if waiting else None,
        "solved": sum(card.streak > 0 and card.grade is not None for card in met),
        "shipped": len(shipped_puzzles()),
    }


@route("POST", "/practice")
def note_try(visit: Visit, board: Board, solved: bool) -> Rescheduled:
    """Note how a puzzle went, and return in how many seconds it comes back, if it does."""
    position, now = Position.parse(board), visit.now()
    progress = Progress(visit.database, visit.player)
    if met := progress.puzzle(position):
        card = met
    elif puzzle := shipped_puzzles().get(str(position)):
        card = Card(str(position), puzzle.habit)
    else:
        raise OutflankError(Message("app.not_a_puzzle"))
    streak, due = card.after(solved, now)
    progress.schedule(position, card.habit, streak, due, now)
    return {"due_in": None if due is None else due - now}


@route("POST", "/practice/mistakes")
def keep_mistake(visit: Visit, board: Board, move: Word) -> Done:
    """Add a mistake from any review to the player's puzzles."""
    position = Position.parse(board)
    played = check_move(position, move)
    reason = visit.think(
        Priority.HINT, lambda engine, stop: judge(engine, position, played, stop=stop).reason
    )
    if reason is None:
        raise OutflankError(Message("app.not_a_mistake", move=played))
    progress = Progress(visit.database, visit.player)
    progress.add_mistake(position, played, reason.habit, visit.now())
    return {}


@route("GET", "/lessons")
def all_lessons(visit: Visit) -> LessonsView:
    """Return every lesson. They need no engine, so they work while it is still compiling."""
    done = Progress(visit.database, visit.player).lessons_done()
    return {
        "lessons": [
            {
                "name": lesson.name,
                "title": lesson.title,
                "part": lesson.part,
                "done": lesson.name in done,
                "steps": [_step_view(step) for step in lesson.steps],
            }
            for lesson in lessons().values()
        ]
    }


@route("POST", "/lessons/{name}")
def finish_lesson(visit: Visit, name: Word) -> Done:
    """Note that a lesson is finished."""
    if name not in lessons():
        raise OutflankError(Message("app.no_such_lesson", name=quote(name)))
    Progress(visit.database, visit.player).finish_lesson(name)
    return {}


def _is_endgame(position: Position) -> bool:
    return position.empties <= PLAY_OUT_EMPTIES


def _puzzle_view(card: Card) -> PuzzleView:
    position, shipped = Position.parse(card.board), shipped_puzzles().get(card.board)
    return {
        "position": position_view(position),
        "habit": card.habit if card.habit in tuple(Habit) else None,
        "grade": card.grade,
        "played": card.played,
        "endgame": _is_endgame(position),
        "margin": shipped.score if shipped and _is_endgame(position) else None,
    }


def _step_view(step: Step) -> LessonStepView:
    return {
        "text": step.text,
        "position": position_view(step.position),
        "lit": step.lit,
        "picks": step.pick,
        "answers": {move: line_frames(step.position, move + step.then) for move in step.play},
        "right": step.right,
        "wrong": step.wrong,
        "lit_after": step.lit_after,
    }
