"""Games into and out of the page, in every format."""

import io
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
from outflank.formats.reading import OnNote, read_files
from outflank.formats.replay import sheet_of
from outflank.formats.writing import choose_format, open_writer
from outflank.messages import Message
from outflank.play import exchange
from outflank.play.result import result_of_file
from outflank.play.state import GameState
from outflank.rules.errors import OutflankError, message_of
from outflank.rules.game import Game
from outflank.rules.orientation import is_standard
from outflank.rules.position import Position

MOST_GAMES = 10_000
MOST_BAD_GAMES = 100
_ERRORS_SHOWN = 3
# The legal part of a score sheet keeps all the sheet's moves in this tag, to be mended later.
SHEET_TAG = "ScoreSheet"
_LONGEST_SHEET = 100  # moves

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


class BadSheet(TypedDict):
    """A game with an illegal move: its error, and the part before that move."""

    error: Message
    legal: FoundGame


class FileView(TypedDict):
    """The games in a file, whether it has more, and what was refused or passed over.

    `sheets` are those of the errors that could be mended.
    """

    games: list[FoundGame]
    more: bool
    errors: list[Message]
    sheets: list[BadSheet]
    notes: list[Message]


class Notes(TypedDict):
    """Remarks on a file that are not errors."""

    notes: list[Message]


class _TooManyError(Exception):
    """Reading on would only find more of the same."""


@route("POST", "/files", 4 * MIB)
def read(visit: Visit, file: bytes, several: bool = False) -> FileView:
    """List the games in some files. Nothing is stored, so a bad one leaves the open game alone."""
    files = uploaded(file, several)
    games, errors, notes = _read(visit, files, Position.start())
    # A bare move list does not state its board, so the one on the screen is tried too.
    board = session.current(visit).start
    if errors and not games and not is_standard(board):
        again = _read(visit, files, board)
        games, errors, notes = again if again[0] else (games, errors, notes)
    if not games and not errors:
        raise OutflankError(Message("app.no_game"))
    return {
        "games": games[:MOST_GAMES],
        "more": len(games) > MOST_GAMES,
        "errors": _brief(list(map(_with_players, errors))),
        "sheets": [sheet for sheet in map(_bad_sheet, errors[:_ERRORS_SHOWN]) if sheet],
        "notes": notes[:_ERRORS_SHOWN],
    }


@route("POST", "/files/open", MIB)
def open_game(
    visit: Visit,
    start: Board,
    moves: Moves,
    tags: dict[TagName, Annotated[str, Longest(exchange.LONGEST_TAG)]] | None = None,
    details: str = "",
) -> GameView:
    """Put a game that was read on the board. It is kept once, and has no part in the record."""
    state = exchange.imported(start, moves, tags or {}, details)
    saved = visit.games.with_moves(str(state.start), state.moves)
    if saved and _as_read(saved) == _as_read(state):
        session.store(visit, *visit.games.opening(saved, visit.place))
        return game_view(visit, saved)
    return game_view(visit, session.add(visit, state))


@route("GET", "/games/{game_id}/file")
def write(visit: Visit, game_id: Word, format: Word, played: Count | None = None) -> Download:
    """Return a game as a file: all of it, or its first `played` moves."""
    state = session.load(visit, game_id).at(played)
    return as_file(visit, exchange.for_export(state), f"outflank-{state.id[:6]}", format)


@route("GET", "/games/{game_id}/left-out")
def left_out(visit: Visit, game_id: Word, format: Word, played: Count | None = None) -> Notes:
    """Say what a file in this format would leave out of a game, or change."""
    return notes_on(visit, exchange.for_export(session.load(visit, game_id).at(played)), format)


def _as_read(state: GameState) -> object:
    return state.origin, state.moves, state.tags, state.details


def as_file(visit: Visit, game: Game, stem: str, format: str, on_note: OnNote = None) -> Download:
    """Return a game as a file. HTML is in the reader's language."""
    from outflank.booklet import booklet

    chosen = booklet(visit.language) if format == "html" else choose_format(format)
    with open_writer(file := io.BytesIO(), chosen, on_note=on_note) as write_game:
        write_game(game)
    return Download(stem + chosen.suffix, file.getvalue())


def notes_on(visit: Visit, game: Game, format: str) -> Notes:
    """Say what a file in this format would leave out of a game, or change."""
    notes: list[Message] = []
    as_file(visit, game, "", format, notes.append)
    return {"notes": notes}


def _read(
    visit: Visit, files: list[tuple[str, bytes]], board: Position
) -> tuple[list[FoundGame], list[OutflankError], list[Message]]:
    games: list[FoundGame] = []
    errors: list[OutflankError] = []
    notes: list[Message] = []

    def on_error(error: OutflankError) -> None:
        visit.pause()
        errors.append(error)
        if len(errors) >= MOST_BAD_GAMES:
            raise _TooManyError

    found = read_files(files, board, on_error, notes.append)
    with suppress(_TooManyError):
        for game in islice(visit.paced(found), MOST_GAMES + 1):
            games.append(found_game(game))
    return games, errors, notes


def _with_players(error: OutflankError) -> Message:
    """Word an error. The list of games numbers only the good ones, so a bad one needs names."""
    sheet = sheet_of(error)
    if not (sheet and sheet.game.black and sheet.game.white):
        return message_of(error)
    players = Message("record.past.between", black=sheet.game.black, white=sheet.game.white)
    return Message("formats.in_file_at_move", name=players, fault=message_of(error))


def _bad_sheet(error: OutflankError) -> BadSheet | None:
    sheet = sheet_of(error)
    if sheet is None or len(sheet.moves) > _LONGEST_SHEET:
        return None
    # A slip that is no square may be any text, and spaces part the moves.
    sheet.game.tags[SHEET_TAG] = " ".join("".join(clean(it).split()) or "?" for it in sheet.moves)
    return {"error": _with_players(error), "legal": found_game(sheet.game)}


def found_game(game: Game) -> FoundGame:
    """Return a game as the page holds it until it is opened."""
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
