"""A report on the players in a file of games. The games come as `POST /files` found them."""

from dataclasses import replace
from typing import Annotated, TypedDict

from outflank.app import session
from outflank.app.arguments import Board, Longest, Moves
from outflank.app.lines import replay
from outflank.app.routes import MIB, route
from outflank.app.study.files import TagName
from outflank.app.visit import Visit
from outflank.coach.report import PlayerReport, ReviewedGame, name_key, report
from outflank.coach.review import given_moves
from outflank.coach.summary import Summary
from outflank.formats.details import clean
from outflank.play import exchange
from outflank.play.state import GameState, seats_of
from outflank.rules.color import Color

MOST_GAMES = 500

Tag = Annotated[str, Longest(exchange.LONGEST_TAG)]


class SentGame(TypedDict):
    """A game from a file."""

    start: Board
    moves: Moves
    tags: dict[TagName, Tag]
    details: str


SentGames = Annotated[list[SentGame], Longest(MOST_GAMES)]


class ReportView(TypedDict):
    """The players of the games reviewed so far, and the indexes of the games still `left`.

    `given` has, for each game, how many of its moves count against nobody.
    """

    players: list[PlayerReport]
    left: list[int]
    given: list[int]


class Marked(TypedDict):
    """How many games are marked as the player's own."""

    games: int


@route("POST", "/report", 4 * MIB)
def report_on(visit: Visit, games: SentGames) -> ReportView:
    """Report on the games that have a stored review. `POST /review` makes the others."""
    reviewed, left, given = [], [], []
    for index, sent in enumerate(visit.paced(games)):
        game = exchange.for_export(_imported(sent))
        stored, length = visit.reviews.get(game), len(game.transcript) // 2
        summary = Summary.from_text(stored.summary, length)
        given.append(min(given_moves(game), length))
        if summary and summary.given >= given[-1] and len(stored.judgements) >= length:
            reviewed.append(ReviewedGame(index + 1, game, stored.judgements, summary))
        elif length:
            left.append(index)
    return {"players": report(reviewed), "left": left, "given": given}


@route("POST", "/report/own", 4 * MIB)
def mark_all_own(visit: Visit, games: SentGames, name: Tag) -> Marked:
    """Keep the games of a named player as the player's own. None is stored twice."""
    marked, now = 0, visit.now()
    states = [_imported(sent) for sent in visit.paced(games)]
    for index, state in enumerate(visit.paced(states)):
        sides = [side for side in Color if name_key(state.tags.get(side, "")) == name_key(name)]
        if len(sides) != 1 or not state.moves:
            continue
        marked, seats = marked + 1, seats_of(sides[0])
        saved = visit.games.with_moves(str(state.start), state.moves)
        if saved and saved.origin == "file" and saved.tags == state.tags:
            session.store(visit, visit.games.changing(replace(saved, seats=seats), saved.revision))
        elif not (saved and saved.origin != "file" and saved.is_own):
            # A millisecond apart, so that the games keep the order of the file.
            time = now - (len(games) - index) / 1000
            new = replace(state, id=session.new_id(), seats=seats, updated=time)
            visit.database.write(visit.games.adding(new))
    return {"games": marked}


def _imported(sent: SentGame) -> GameState:
    tags = {str(name): clean(text) for name, text in sent["tags"].items()}
    game = replay(sent["start"], sent["moves"])
    return exchange.imported(game, tags, sent["details"])
