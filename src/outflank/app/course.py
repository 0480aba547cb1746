"""Where a player stands in the course."""

from outflank.app.visit import Visit
from outflank.coach.lessons import Lesson, lessons


def next_lesson(visit: Visit) -> Lesson | None:
    """Return the first lesson still to be taken. One who has won a game is spared the rules."""
    done = visit.progress.lessons_done()
    left = [lesson for lesson in lessons().values() if lesson.name not in done]
    has_won = any(tally.wins for tally in visit.games.tallies(8, "othello").values())
    ideas = [lesson for lesson in left if lesson.motif and has_won]
    return next(iter(ideas or left), None)
