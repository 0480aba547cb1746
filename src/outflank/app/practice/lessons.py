"""The course."""

from collections.abc import Sequence
from typing import TypedDict

from outflank.app.arguments import Word
from outflank.app.course import next_lesson
from outflank.app.lines import Frame, line_frames
from outflank.app.positions import PositionView, position_view
from outflank.app.routes import Done, route
from outflank.app.visit import Visit
from outflank.coach.lessons import Step, lessons
from outflank.coach.motifs import Motif
from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote


class LessonStepView(TypedDict):
    """One board of a lesson. `answers` and `traps` give the frames that follow a move."""

    text: Message
    position: PositionView
    lit: Sequence[str]
    picks: Sequence[str]
    answers: dict[str, list[Frame]]
    traps: dict[str, list[Frame]]
    right: Message | str
    tempted: Message | str
    wrong: Message | str
    lit_after: Sequence[str]


class LessonView(TypedDict):
    """A lesson, and whether the player has finished it."""

    name: str
    title: Message
    about: Message | None
    part: Message
    motif: Motif | None
    done: bool
    steps: list[LessonStepView]


class LessonsView(TypedDict):
    """Every lesson, and the name of the one to take next."""

    lessons: list[LessonView]
    next: str | None


@route("GET", "/lessons")
def all_lessons(visit: Visit) -> LessonsView:
    """Return every lesson. They need no engine, so they work while it is still compiling."""
    done, following = visit.progress.lessons_done(), next_lesson(visit)
    return {
        "next": following.name if following else None,
        "lessons": [
            {
                "name": lesson.name,
                "title": lesson.title,
                "about": lesson.about,
                "part": lesson.part,
                "motif": lesson.motif,
                "done": lesson.name in done,
                "steps": [_step_view(step) for step in lesson.steps],
            }
            for lesson in lessons().values()
        ],
    }


@route("POST", "/lessons/{name}")
def finish_lesson(visit: Visit, name: Word) -> Done:
    """Note that a lesson is finished."""
    if name not in lessons():
        raise OutflankError(Message("app.no_such_lesson", name=quote(name)))
    visit.progress.finish_lesson(name)
    return {}


def _step_view(step: Step) -> LessonStepView:
    position = step.position
    return {
        "text": step.text,
        "position": position_view(position),
        "lit": step.lit,
        "picks": step.pick,
        "answers": {move: line_frames(position, move + step.then) for move in step.play},
        "traps": {step.trap[:2]: line_frames(position, step.trap)} if step.trap else {},
        "right": step.right or "",
        "tempted": step.tempted or "",
        "wrong": step.wrong or "",
        "lit_after": step.lit_after,
    }
