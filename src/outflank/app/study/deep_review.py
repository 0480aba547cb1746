"""The deep review: thinking about every move of a game, and judging them again by what is found."""

import time
from typing import TYPE_CHECKING, Annotated, TypedDict

from outflank.app.arguments import Board, Count, Moves
from outflank.app.lines import replay
from outflank.app.routes import route
from outflank.app.study.thinking import DEEP_SECONDS, has_more_turns, think_further
from outflank.app.visit import Priority, Visit
from outflank.coach import review
from outflank.coach.judge import judge
from outflank.coach.judgement import Judgement
from outflank.engine.analysis import Analysis
from outflank.engine.backwards import DEEP, compared, goals_of
from outflank.engine.limit import Stop
from outflank.messages import Message
from outflank.store.findings import StoredFindings

if TYPE_CHECKING:
    from outflank.facade import Engine


class DeepReviewView(TypedDict):
    """How many of a game's positions are done, and whether to ask for another turn."""

    done: int
    total: int
    text: Message
    more: bool


class Refined(TypedDict):
    """Whether some judgements were replaced. If so, there may be more."""

    changed: bool


@route("POST", "/study/review/deepen")
def deepen(
    visit: Visit,
    exact_from: Annotated[int, range(61)],
    start: Board | None = None,
    moves: Moves = "",
    turn: Count = 0,
) -> DeepReviewView:
    """Think for a turn about the last moves of a game that still need it."""
    visit.check_may_be_helped()
    goals = list(goals_of(replay(start, moves), exact_from, DEEP))
    store, seconds = StoredFindings(visit.database, visit.player), DEEP_SECONDS
    for done, (position, goal) in enumerate(goals):
        found = store.get(position)
        while not goal.is_met(found):
            if seconds <= 0:
                doing = "searching" if goal.depth else "proving"
                text = Message(f"study.deep.{doing}", number=len(goals) - done)
                more = has_more_turns(visit, turn)
                return {"done": done, "total": len(goals), "text": text, "more": more}
            carry_on, began = turn > 0 or done > 0, time.monotonic()
            found = think_further(visit, position, goal, carry_on, seconds)
            seconds -= time.monotonic() - began
    text = Message("study.deep.done", count=exact_from)
    return {"done": len(goals), "total": len(goals), "text": text, "more": False}


@route("POST", "/study/review/refine")
def refine(visit: Visit, start: Board | None = None, moves: Moves = "") -> Refined:
    """Judge some moves of a finished review again, where what is stored says otherwise of them.

    Their cards in Practice follow, and go if the move turns out to be no mistake.
    """
    game, store = replay(start, moves), StoredFindings(visit.database, visit.player)
    stored = visit.reviews.get(game)
    judged = review.restore(game, stored.judgements)
    stale = [
        (index, found)
        for index, each in enumerate(judged)
        if not each.exact
        and (found := compared(store.get(each.position), each.move))
        and not _agrees(each, *found)
    ]

    def work(engine: "Engine", stop: Stop) -> list[Judgement]:
        again, deadline = list(judged), time.monotonic() + DEEP_SECONDS
        for index, found in stale:
            old = judged[index]
            again[index] = judge(engine, old.position, old.move, stop=stop, found=found)
            if time.monotonic() > deadline:
                break
        return again

    again = visit.think(Priority.REVIEW, work) if stale else judged
    if again != judged:
        data: list[object] = [each.to_data() for each in again]
        visit.reviews.save(game, stored._replace(judgements=data, summary=None))
    for new in (new for new, old in zip(again, judged, strict=True) if new != old):
        if new.reason:
            visit.puzzles.refile_mistake(new.position, new.move, new.motif)
        else:
            visit.puzzles.forget_mistakes([(new.position, new.move)])
    return {"changed": again != judged}


def _agrees(estimate: Judgement, best: Analysis, played: Analysis) -> bool:
    figures = round(played.score), round(best.score - played.score)
    return figures == (estimate.score, estimate.loss) and not (best.exact and played.exact)
