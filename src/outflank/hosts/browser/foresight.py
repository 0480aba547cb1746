"""Moves that the page can play before Python is up, for page/site/foreseen.ts.

The views that follow each move are worked out beforehand: at build time for a first game, and
while the player thinks for the next visit. The moves come back here to be stored.
"""

import json
import secrets
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from outflank.app import computer, session
from outflank.app.arguments import Count, Moves, Word
from outflank.app.game_view import game_view
from outflank.app.routes import LARGEST_BODY, Done, Route, to_json
from outflank.app.visit import Visit
from outflank.play import transitions
from outflank.play.state import GameState

Step = dict[str, Any]

# Most of the work is thrown away, so it must cost the battery little.
_MOST_SECONDS = 0.3
_SLOW_LEVELS = ("master", "perfect")


def steps_after(
    visit: Visit, state: GameState, moves: Iterable[str], turns: int
) -> Iterator[tuple[str, Step]]:
    """Yield each line of so many of the player's turns, and what its last move does to the view."""
    before = _view(visit, state)
    for move in moves:
        after = replace(transitions.place(state, move, 0), revision=state.revision + 1)
        if after.result:  # It is rated, which takes the record.
            continue
        step = {name: value for name, value in _view(visit, after).items() if value != before[name]}
        # The page adds the move to the transcript, and the view's position to the frame.
        del step["transcript"], step["frame"]["position"]
        if after.computer_to_move:
            step["reply"], _ = computer.choose(visit, after)
        yield move, step
        left = turns - (not state.computer_to_move)
        if after.computer_to_move or left:
            following = [step["reply"]] if after.computer_to_move else after.position.legal_moves
            yield from ((move + line, s) for line, s in steps_after(visit, after, following, left))


def foresee(visit: Visit) -> dict[str, Any]:
    """Return the steps of the next turn, if the open game is a plain one against the computer."""
    state, steps = visit.games.open_in(visit.place), {}
    if state and _is_plain(state):
        deadline = time.monotonic() + _MOST_SECONDS
        for line, step in steps_after(visit, state, state.position.legal_moves, turns=1):
            steps[line] = step
            if time.monotonic() > deadline:
                break
    return {"steps": {visit.language: steps}}


def take_in(
    visit: Visit, game_id: Word, revision: Count, moves: Moves, seconds: list[float]
) -> Done:
    """Store the moves that followed a revision. Another tab may have done so with some of them."""
    if revision == 0 and not visit.games.get(game_id):
        if not moves and visit.games.open_in(visit.place):
            return {}
        first = transitions.begin(transitions.Setup(), secrets.randbits(32))
        session.add(visit, replace(first, id=game_id))

    def place(count: int, state: GameState) -> GameState:
        is_next = state.revision == revision + count and state.moves.endswith(moves[: 2 * count])
        move = moves[2 * count : 2 * count + 2]
        return transitions.place(state, move, seconds[count]) if is_next else state

    for count in range(len(seconds) if visit.games.get(game_id) else 0):
        session.change(visit, game_id, partial(place, count))
    return {}


def _is_plain(state: GameState) -> bool:
    is_quick = state.level is not None and state.level not in _SLOW_LEVELS
    is_untimed = state.origin == "here" and not state.clock
    return is_quick and is_untimed and transitions.can_move(state) and not state.can_redo


def _view(visit: Visit, state: GameState) -> dict[str, Any]:
    view: dict[str, Any] = dict(game_view(visit, state))
    view["frame"] = view.pop("frames")[-1]
    return dict(json.loads(to_json(view, visit.language)))


# No other host has these, so they are not in the table.
OWN_ROUTES = {
    ("GET", "/foreseen"): Route("GET", "/foreseen", foresee, LARGEST_BODY, watched=False),
    ("POST", "/foreseen"): Route("POST", "/foreseen", take_in, LARGEST_BODY, watched=False),
}
