"""Games into and out of the page, in every format."""

from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from outflank.formats.details import clean
from outflank.formats.reading import parse_games
from outflank.formats.writing import choose_format, encode_games
from outflank.hosts.server.context import Visitor
from outflank.hosts.server.game_json import game_json
from outflank.hosts.server.game_routes import GameId
from outflank.hosts.server.positions import Json
from outflank.hosts.server.transfers import TAKES_FILE, Upload, attachment
from outflank.play.exchange import LONGEST_TAG, for_export, tags_of
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.position import Position

router = APIRouter()

MOST_GAMES = 10_000
MOST_BAD_GAMES = 100
_ERRORS_SHOWN = 3

TagName = Literal["black", "white", "event", "date", "result"]


class Chosen(BaseModel):
    """One of the games that were read."""

    start: str = Field(max_length=100)
    moves: str = Field(max_length=128)
    tags: dict[TagName, Annotated[str, Field(max_length=LONGEST_TAG)]] = {}


class _TooManyError(Exception):
    """Reading on would only find more of the same."""


@router.post("/files", openapi_extra=TAKES_FILE)
def read(visit: Visitor, data: Upload) -> Json:
    """List the games in a file. Nothing is stored, so a bad file leaves the open game alone."""
    games, errors = _read(data, Position.start())
    # A bare move list does not state its board, so the one on the screen is tried too.
    board = visit.session.current().start
    if errors and not games and (board.size, board.rules) != (8, "othello"):
        again = _read(data, board)
        games, errors = again if again[0] else (games, errors)
    if not games and not errors:
        raise OutflankError("There is no game in that.")
    return {"games": games[:MOST_GAMES], "more": len(games) > MOST_GAMES, "errors": _brief(errors)}


@router.post("/files/open")
def open_game(visit: Visitor, chosen: Chosen) -> Json:
    """Put a game that was read on the board."""
    game = Game(Position.parse(chosen.start))
    game.extend(chosen.moves)
    tags = {str(name): clean(text) for name, text in chosen.tags.items()}
    return game_json(visit.session.take_in(game, tags), visit.session.games)


@router.get("/games/{game_id}/file")
def write(
    visit: Visitor, game_id: GameId, format: Annotated[str, Query(max_length=16)]
) -> Response:
    """Return a game as a file."""
    suffix = choose_format(format).suffix
    content = encode_games([for_export(visit.session.load(game_id))], format)
    return attachment(content, f"outflank-{game_id[:6]}{suffix}")


def _read(data: bytes, board: Position) -> tuple[list[Json], list[str]]:
    games: list[Json] = []
    errors: list[str] = []

    def on_error(error: OutflankError) -> None:
        errors.append(str(error))
        if len(errors) >= MOST_BAD_GAMES:
            raise _TooManyError

    found = parse_games(data, size=board.size, rules=board.rules, on_error=on_error)
    try:
        for game in islice(found, MOST_GAMES + 1):
            games.append(_summary(game))
    except _TooManyError:
        pass
    return games, errors


def _summary(game: Game) -> Json:
    position = game.position
    return {
        "start": str(game.start),
        "moves": game.transcript,
        "tags": tags_of(game),
        "size": position.size,
        "rules": position.rules,
        "score": "{}–{}".format(*position.counts) + ("" if position.is_over else ", unfinished"),
    }


def _brief(errors: list[str]) -> list[str]:
    shown = [error[0].upper() + error[1:] for error in errors[:_ERRORS_SHOWN]]
    if len(errors) >= MOST_BAD_GAMES:
        return [*shown, f"Reading stopped after {len(errors)} bad games."]
    if len(errors) > len(shown):
        return [*shown, f"{len(errors)} games in all could not be read."]
    return shown
