"""Two homes, kept in step by export and import."""

from outflank import Color, Game
from outflank.app.study import report
from outflank.play.transitions import Setup
from outflank.store.merge import Merged
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import Session, play_out

BLACK = Color.BLACK


class Home(Session):
    def export(self):
        return export_data(self.visit.database, "owner")

    def take(self, data):
        return import_data(self.visit.database, "owner", data)

    def rows(self):
        return sorted(self.export().splitlines())

    def lines(self):
        return sorted(game.moves for game in self.listed())

    def play_on(self, game_id, moves, random):
        state = self.load(game_id)
        for _ in range(moves):
            if not state.result:
                move = random.choice(state.position.legal_moves)
                state = (self.reply if state.computer_to_move else self.play)(state, move)
        return state

    def open_as_own(self, transcript, side):
        opened = self.take_in(Game.from_transcript(transcript), {"black": "Ann"})
        self.mark(opened.id, side)

    def mark(self, game_id, side):
        report.mark_own(self.visit, game_id, side)

    def prepared(self):
        root = self.visit.repertoires.get(BLACK).root
        return {line: node.comment for line, node in root.walk() if line}


def exchange(a, b):
    from_a, from_b = a.export(), b.export()
    merged = a.take(from_b), b.take(from_a)
    assert a.rows() == b.rows()
    assert (a.take(from_a), a.take(from_b), b.take(a.export())) == (Merged(),) * 3
    return merged


def shared_game(a, b):
    game = play_out(a, Setup(), "f5d6")
    b.take(a.export())
    return game.id
