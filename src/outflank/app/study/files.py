"""Games into and out of the page, in every format."""

from contextlib import suppress
from itertools import islice
from typing import Annotated, Literal, TypedDict

from outflank.app import session
from outflank.app.arguments import Board, Count, Longest, Moves, Word
from outflank.app.game_view import GameView, game_view
from outflank.app.routes import MIB, Download, route
from outflank.app.uploads import uploaded
from outflank.app.visit import Visit
from outflank.formats.details import clean
from outflank.formats.reading import read_files
from outflank.formats.writing import choose_format, encode_games
from outflank.messages import Message
from outflank.play import exchange
from outflank.play.result import result_of_file
from outflank.rules.errors import OutflankError, message_of
from outflank.rules.game import Game
from outflank.rules.orientation import is_standard
from outflank.rules.position import Position

MOST_GAMES = 10_000
MOST_BAD_GAMES = 100
_ERRORS_SHOWN = 3

TagName = Literal["black", "white", "event", "date", "result"]


class FoundGame(TypedDict):
    """A game in a file. To open it, send back `start`, `moves`, `tags` and `details`."""

    start: str
    moves: str
    tags: dict[str, str]
    details: str
    size: int
    rules: str
    score: Message


class FileView(TypedDict):
    """The games in a file, whether it has more, and what was refused or passed over."""

    games: list[FoundGame]
    more: bool
    errors: list[Message]
    notes: list[Message]


class Notes(TypedDict):
    """Remarks on a file that are not errors."""

    notes: list[Message]


class _TooManyError(Exception):
    """Reading on would only find more of the same."""


@route("POST", "/files", 4 * MIB)
def read(visit: Visit, file: bytes) -> FileView:
    """List the games in some files. Nothing is stored, so a bad one leaves the open game alone."""
    games, errors, notes = _read(visit, file, Position.start())
    # A bare move list does not state its board, so the one on the screen is tried too.
    board = session.current(visit).start
    if errors and not games and not is_standard(board):
        again = _read(visit, file, board)
        games, errors, notes = again if again[0] else (games, errors, notes)
    if not games and not errors:
        raise OutflankError(Message("app.no_game"))
    more, notes = len(games) > MOST_GAMES, notes[:_ERRORS_SHOWN]
    return {"games": games[:MOST_GAMES], "more": more, "errors": _brief(errors), "notes": notes}


@route("POST", "/files/open", MIB)
def open_game(
    visit: Visit,
    start: Board,
    moves: Moves,
    tags: dict[TagName, Annotated[str, Longest(exchange.LONGEST_TAG)]] | None = None,
    details: str = "",
) -> GameView:
    """Put a game that was read on the board. It is kept, but has no part in the record."""
    game = Game(Position.parse(start))
    game.extend(moves)
    cleaned = {str(name): clean(text) for name, text in (tags or {}).items()}
    state = exchange.imported(game, cleaned, details)
    return game_view(visit, session.add(visit, state))


@route("GET", "/games/{game_id}/file")
def write(visit: Visit, game_id: Word, format: Word, played: Count | None = None) -> Download:
    """Return a game as a file: all of it, or its first `played` moves."""
    state = session.load(visit, game_id).at(played)
    name = f"outflank-{state.id[:6]}{choose_format(format).suffix}"
    return Download(name, encode_games([exchange.for_export(state)], format))


@route("GET", "/games/{game_id}/left-out")
def left_out(visit: Visit, game_id: Word, format: Word, played: Count | None = None) -> Notes:
    """Say what a file in this format would leave out of a game, or change."""
    notes: list[Message] = []
    game = exchange.for_export(session.load(visit, game_id).at(played))
    encode_games([game], format, notes.append)
    return {"notes": notes}


def _read(
    visit: Visit, data: bytes, board: Position
) -> tuple[list[FoundGame], list[Message], list[Message]]:
    games: list[FoundGame] = []
    errors: list[Message] = []
    notes: list[Message] = []

    def on_error(error: OutflankError) -> None:
        visit.pause()
        errors.append(message_of(error))
        if len(errors) >= MOST_BAD_GAMES:
            raise _TooManyError

    found = read_files(uploaded(data), board, on_error, notes.append)
    with suppress(_TooManyError):
        for game in islice(visit.paced(found), MOST_GAMES + 1):
            games.append(_found(game))
    return games, errors, notes


def _found(game: Game) -> FoundGame:
    position = game.position
    return {
        "start": str(game.start),
        "moves": game.transcript,
        "tags": exchange.tags_of(game),
        "details": exchange.details_of(game),
        "size": position.size,
        "rules": position.rules,
        "score": result_of_file(game).summary,
    }


def _brief(errors: list[Message]) -> list[Message]:
    if len(errors) <= _ERRORS_SHOWN:
        return errors
    rest = "app.reading_stopped" if len(errors) >= MOST_BAD_GAMES else "app.bad_games"
    return [*errors[:_ERRORS_SHOWN], Message(rest, count=len(errors))]
