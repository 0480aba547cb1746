"""Playing through the use cases with no host, and reading back what they stored."""

import re
from dataclasses import replace

from outflank.app import session
from outflank.app.play import games
from outflank.app.study import files
from outflank.app.visit import Application, Visit
from outflank.play import transitions
from outflank.store.players import OWNER


class Clock:
    """A time that passes only when told to, or by a hair, so that games keep their order."""

    def __init__(self, now=1_800_000_000.0):
        self.now = now

    def __call__(self):
        self.now += 0.001
        return self.now


class OneEngine:
    state = "ready"

    def __init__(self, engine=None):
        self._engine = engine
        self.gave_all_threads = False

    def run(self, player, priority, work, stop, all_threads=False):
        self.gave_all_threads = all_threads
        return work(self._engine, stop)


class Session:
    def __init__(self, database, player=OWNER, place="page", engine=None, clock=None, **parts):
        if clock:
            parts = {"clock": clock, "monotonic": clock} | parts
        self.visit = Visit(Application(database, OneEngine(engine), **parts), player, place)
        self.games = self.visit.games

    def current(self):
        return session.current(self.visit)

    def load(self, game_id):
        return session.load(self.visit, game_id)

    def begin(self, setup):
        return session.begin(self.visit, setup)

    def take_in(self, game, tags):
        return self._stored(files.open_game(self.visit, str(game.start), game.transcript, tags))

    def reply(self, state, move):
        """Make a given move for the computer."""
        placed = transitions.place(state, move, 0)
        return session.change(self.visit, state.id, lambda _: placed, state.revision)

    def play(self, state, move):
        return self._stored(games.move(self.visit, state.id, state.revision, move))

    def undo(self, state):
        return self._stored(games.undo(self.visit, state.id, state.revision))

    def redo(self, state):
        return self._stored(games.redo(self.visit, state.id, state.revision))

    def resign(self, state):
        return self._stored(games.resign(self.visit, state.id, state.revision))

    def listed(self):
        return self.games.past(100)

    def _stored(self, view):
        return self.load(view["id"])


def play_out(session, setup, transcript):
    """Play a given line, making the computer's moves for it."""
    state = session.begin(setup)
    for move in re.findall("..", transcript):
        state = (session.reply if state.computer_to_move else session.play)(state, move)
    return state


def state_of(setup, transcript, **fields):
    """A game that is stored nowhere."""
    state = transitions.begin(setup, 0)
    return replace(state, moves=transcript, played=len(transcript) // 2, **fields)
