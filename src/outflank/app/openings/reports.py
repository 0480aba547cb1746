"""What the review says of a game's opening, and the record of results by opening."""

from collections.abc import Iterator
from typing import TypedDict

from outflank.app.arguments import Board, Moves, Word
from outflank.app.lines import replay
from outflank.app.routes import route
from outflank.app.visit import Visit
from outflank.book.departure import departures, left_book
from outflank.book.repertoire import Repertoire
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.opening_names import last_opening
from outflank.rules.position import Position
from outflank.store.own_openings import OwnOpenings


class OpeningNote(TypedDict):
    """A remark on the move with this number."""

    number: int
    text: Message


class OpeningReport(TypedDict):
    """A game's opening, and where it left the book and the player's repertoire."""

    opening: Message | None
    book: list[OpeningNote]
    repertoire: list[OpeningNote]


class OpeningResult(TypedDict):
    """The player's results in one opening with one colour."""

    opening: Message
    moves: str
    color: Color
    wins: int
    draws: int
    losses: int


class OpeningResults(TypedDict):
    """Results by opening, the most played first."""

    openings: list[OpeningResult]


@route("POST", "/openings/report")
def report(
    visit: Visit, start: Board | None = None, moves: Moves = "", game_id: Word | None = None
) -> OpeningReport:
    """Report on a game. The repertoire comes into it if the player had one side."""
    visit.check_may_be_helped()
    game = replay(start, moves)
    opening, games = last_opening(game.positions), visit.games
    state = games.get(game_id) if game_id else games.with_moves(str(game.start), game.transcript)
    notes: list[OpeningNote] = []
    if state and state.color and game.start == Position.start():
        notes += _left_repertoire(game, visit.repertoires.get(state.color))
    return {
        "opening": opening.label if opening else None,
        "book": [{"number": each.number, "text": said} for each, said in left_book(game)],
        "repertoire": notes,
    }


@route("GET", "/record/openings")
def results(visit: Visit) -> OpeningResults:
    """Return the player's results in each named opening."""
    found = OwnOpenings(visit.database, visit.player).results()
    return {
        "openings": [
            {
                "opening": opening.label,
                "moves": opening.transcript,
                "color": color,
                "wins": wins,
                "draws": draws,
                "losses": losses,
            }
            for (opening, color), (wins, draws, losses) in sorted(
                found.items(), key=lambda item: (-sum(item[1]), item[0])
            )
        ]
    }


def _left_repertoire(game: Game, repertoire: Repertoire) -> Iterator[OpeningNote]:
    if not repertoire.root.children:
        return
    for number, color, move, known in departures(game, repertoire.known)[:1]:
        if not known:
            yield {"number": number - 1, "text": Message("repertoire.ran_out", number=number - 1)}
        else:
            id = "repertoire.you_left" if color is repertoire.color else "repertoire.they_left"
            yield {"number": number, "text": Message(id, number=number, move=move, known=known[:3])}
