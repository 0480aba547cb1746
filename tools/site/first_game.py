"""The start of a first game against Easy, worked out beforehand for page/site/foreseen.ts."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from outflank.app.lines import check_move
from outflank.app.visit import Application, Visit
from outflank.hosts.browser.foresight import steps_after
from outflank.messages import ENGLISH, languages
from outflank.play import transitions
from outflank.rules.errors import OutflankError, message_of
from outflank.rules.move import MOVES
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry
from outflank.store.database import Database

_TURNS = 5  # Each one more makes seven times as many lines.
_FIRST_MOVE = "f5"


def first_game() -> dict[str, Any]:
    """Return what each move changes in the game's view, and how an illegal one is refused."""
    start = transitions.begin(transitions.Setup(), seed=0)
    steps: dict[str, dict[str, Any]] = {ENGLISH: {}}
    with TemporaryDirectory() as scratch:
        database = Database(Path(scratch, "empty.sqlite"))
        application = Application(database, cast(Any, None))  # Easy needs no engine.
        for language in languages():
            found = steps_after(Visit(application, language=language), start, [_FIRST_MOVE], _TURNS)
            steps[language] = {
                line: step for line, step in found if step != steps[ENGLISH].get(line)
            }
        database.close()
    mirrors = {
        each.move(_FIRST_MOVE): {square: each.move(square) for square in MOVES[:64]}
        for each in Symmetry
        if start.start.transform(each) == start.start
    }
    refusals = {"empty": _refusals(start.start, "a1"), "taken": _refusals(start.start, "d4")}
    return {"mirrors": mirrors, "refusals": refusals, "steps": steps}


def _refusals(position: Position, square: str) -> dict[str, str]:
    try:
        check_move(position, square)
    except OutflankError as error:
        said = message_of(error)
    return {language: said.render(language).replace(square, "{square}") for language in languages()}
