"""The start of a first game against Easy, worked out beforehand for page/site/first-game.ts."""

import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from outflank.app import computer
from outflank.app.game_view import game_view
from outflank.app.lines import check_move
from outflank.app.routes import to_json
from outflank.app.visit import Application, Visit
from outflank.messages import ENGLISH, languages
from outflank.play import transitions
from outflank.play.state import GameState
from outflank.rules.errors import OutflankError, message_of
from outflank.rules.move import MOVES
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry
from outflank.store.database import Database

PLAYERS_MOVES = 5  # Each one more makes seven times as many lines.
_FIRST_MOVE = "f5"

Views = dict[str, dict[str, Any]]  # one view, by language


def first_game(players_moves: int = PLAYERS_MOVES) -> dict[str, Any]:
    """Return what each move changes in the game's view, and how an illegal one is refused."""
    steps: Views = {language: {} for language in languages()}

    def views_of(state: GameState) -> Views:
        view = game_view(visit, state)
        view["frames"] = view["frames"][-1:]
        return {language: json.loads(to_json(view, language)) for language in languages()}

    def add(before: GameState, seen: Views, move: str) -> None:
        state = replace(transitions.place(before, move, 0), revision=before.revision + 1)
        if state.result:  # It is rated, which takes the record.
            return
        views = views_of(state)
        reply = computer.choose(visit, state)[0] if state.computer_to_move else None
        changes = {language: _changes(seen[language], views[language], reply) for language in views}
        for language, step in changes.items():
            if language == ENGLISH or step != changes[ENGLISH]:
                steps[language][state.transcript] = step
        if reply or state.played < 2 * players_moves:
            for following in [reply] if reply else state.position.legal_moves:
                add(state, views, following)

    start = transitions.begin(transitions.Setup(), seed=0)
    with TemporaryDirectory() as scratch:
        database = Database(Path(scratch, "empty.sqlite"))
        visit = Visit(Application(database, cast(Any, None)))  # Easy needs no engine.
        add(start, views_of(start), _FIRST_MOVE)
        database.close()
    mirrors = {
        each.move(_FIRST_MOVE): {square: each.move(square) for square in MOVES[:64]}
        for each in Symmetry
        if start.start.transform(each) == start.start
    }
    refusals = {"empty": _refusals(start.start, "a1"), "taken": _refusals(start.start, "d4")}
    return {"mirrors": mirrors, "refusals": refusals, "steps": steps}


def _changes(before: dict[str, Any], after: dict[str, Any], reply: str | None) -> dict[str, Any]:
    changes = {name: value for name, value in after.items() if value != before[name]}
    del changes["transcript"]
    # The frame's position is the view's without its moves, and the page copies it from there.
    frame = {name: value for name, value in changes.pop("frames")[0].items() if name != "position"}
    return changes | {"frame": frame} | ({"reply": reply} if reply else {})


def _refusals(position: Position, square: str) -> dict[str, str]:
    try:
        check_move(position, square)
    except OutflankError as error:
        said = message_of(error)
    return {language: said.render(language).replace(square, "{square}") for language in languages()}
