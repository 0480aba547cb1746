"""Merging after any use of two homes."""

from random import Random

import pytest

from outflank import Game
from outflank.app.openings import repertoire
from outflank.app.record import results
from outflank.play.transitions import Setup
from tests.app.sessions import play_out
from tests.store.homes import BLACK, exchange


class History:
    """Random use of two homes, with a plain note of what may not be lost or come back."""

    def __init__(self, homes, seed):
        self.homes, self.random, self.exports = homes, Random(seed), []
        self.changed, self.deleted = {}, []  # Games are known by their seeds.
        self.added, self.time = {}, 0

    def step(self):
        home, self.time = self.random.choice(self.homes), self.time + 1
        games = home.listed()
        act = self.random.choice([self.begin, self.prepare, self.forget, self.export, self.take])
        if games and self.random.random() < 0.5:
            act = self.random.choice([self.play] * 6 + [self.resign, self.delete])
            return act(home, self.random.choice(games))
        return act(home)

    def begin(self, home):
        if len(home.listed()) < 2:
            self.play(home, play_out(home, Setup(), "f5"))

    def play(self, home, game):
        if not game.result:
            choices = Random(self.random.randrange(3))  # Few, so that lines often agree.
            game = home.play_on(game.id, self.random.randint(1, 3), choices)
            self.changed[game.seed, game.moves] = self.time

    def resign(self, home, game):
        if not game.result:
            home.resign(game)

    def delete(self, home, game):
        results.delete_game(home.visit, game.id)
        is_last = all(other.seed != game.seed for other in home.listed())
        self.deleted.append((game.seed, self.time, home.visit.now(), is_last, game.result))

    def prepare(self, home):
        game = Game.from_transcript("f5")
        for _ in range(self.random.randint(1, 3)):
            game.play(self.random.choice(game.position.legal_moves[:2]))
        lines = [game.transcript[:end] for end in range(2, len(game.transcript) + 1, 2)]
        home.visit.repertoires.add(BLACK, dict.fromkeys(lines), home.visit.now())
        self.added |= dict.fromkeys(lines, self.time)

    def forget(self, home):
        if lines := list(home.prepared()):
            line = self.random.choice(lines)
            repertoire.remove(home.visit, BLACK, line)
            gone = {x for x in lines if x.startswith(line)}
            self.added = {x: time for x, time in self.added.items() if x not in gone}

    def export(self, home):
        self.exports.append(home.export())

    def take(self, home):
        other = self.homes[home is self.homes[0]]
        home.take(self.random.choice([other.export(), *self.exports[-2:]]))


@pytest.mark.parametrize("seed", range(30))
def test_any_history_merges_to_equal_homes_with_every_move_not_deleted(homes, seed):
    a, b = homes
    history = History(homes, seed)
    for _ in range(50):
        history.step()
    if seed % 2:
        exchange(a, b)
    else:
        a.take(b.export())
        b.take(a.export())
    assert a.rows() == b.rows()

    games = a.listed()
    for (game_seed, moves), time in history.changed.items():
        if not any(x == game_seed and when > time for x, when, *_ in history.deleted):
            assert any(x.seed == game_seed and x.moves.startswith(moves) for x in games)
    for game_seed, _, when, was_last, had_result in history.deleted:
        older = [x for x in games if x.seed == game_seed and x.updated < when]
        assert not was_last or all(x.result and not had_result for x in older)
    rated = [game.seed for game in games if game.rated]
    assert len(rated) == len(set(rated))
    kept = {line[:end] for line in history.added for end in range(2, len(line) + 1, 2)}
    assert a.prepared().keys() == kept
