"""Games into and out of the page, in every format."""

from contextlib import suppress
from itertools import islice
from typing import Annotated, Literal, TypedDict

from outflank.app import session
from outflank.app.arguments import Board, Count, Longest, Moves, Word
from outflank.app.game_view import GameView, game_view
from outflank.app.routes import MIB, Download, route
from outflank.app.visit import Visit
from outflank.formats.details import clean
from outflank.formats.reading import parse_games
from outflank.formats.writing import choose_format, encode_games
from outflank.messages import Message
from outflank.play import exchange
from outflank.rules.errors import OutflankError, message_of
from outflank.rules.game import Game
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
    """The games in a file, whether it has more than were read, and what could not be read."""

    games: list[FoundGame]
    more: bool
    errors: list[Message]


class _TooManyError(Exception):
    """Reading on would only find more of the same."""


@route("POST", "/files", 4 * MIB)
def read(visit: Visit, file: bytes) -> FileView:
    """List the games in a file. Nothing is stored, so a bad file leaves the open game alone."""
    games, errors = _read(file, Position.start())
    # A bare move list does not state its board, so the one on the screen is tried too.
    board = session.current(visit).start
    if errors and not games and (board.size, board.rules) != (8, "othello"):
        again = _read(file, board)
        games, errors = again if again[0] else (games, errors)
    if not games and not errors:
        raise OutflankError(Message("app.no_game"))
    return {"games": games[:MOST_GAMES], "more": len(games) > MOST_GAMES, "errors": _brief(errors)}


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
    state = exchange.imported(game, cleaned, details, visit.player)
    return game_view(visit, session.add(visit, state))


@route("GET", "/games/{game_id}/file")
def write(visit: Visit, game_id: Word, format: Word, played: Count | None = None) -> Download:
    """Return a game as a file: all of it, or its first `played` moves."""
    state = session.load(visit, game_id).at(played)
    name = f"outflank-{state.id[:6]}{choose_format(format).suffix}"
    return Download(name, encode_games([exchange.for_export(state)], format))


def _read(data: bytes, board: Position) -> tuple[list[FoundGame], list[Message]]:
    games: list[FoundGame] = []
    errors: list[Message] = []

    def on_error(error: OutflankError) -> None:
        errors.append(message_of(error))
        if len(errors) >= MOST_BAD_GAMES:
            raise _TooManyError

    found = parse_games(data, size=board.size, rules=board.rules, on_error=on_error)
    with suppress(_TooManyError):
        for game in islice(found, MOST_GAMES + 1):
            games.append(_found(game))
    return games, errors


def _found(game: Game) -> FoundGame:
    position = game.position
    black, white = position.counts
    finished = position.is_over or game.recorded_result
    return {
        "start": str(game.start),
        "moves": game.transcript,
        "tags": exchange.tags_of(game),
        "details": exchange.details_of(game),
        "size": position.size,
        "rules": position.rules,
        "score": Message("app.score" if finished else "app.unfinished", black=black, white=white),
    }


def _brief(errors: list[Message]) -> list[Message]:
    if len(errors) <= _ERRORS_SHOWN:
        return errors
    rest = "app.reading_stopped" if len(errors) >= MOST_BAD_GAMES else "app.bad_games"
    return [*errors[:_ERRORS_SHOWN], Message(rest, count=len(errors))]
