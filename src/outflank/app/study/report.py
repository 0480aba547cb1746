"""A report on the players in a file of games. The games come as `POST /files` found them."""

from dataclasses import replace
from typing import Annotated, TypedDict

from outflank.app import session
from outflank.app.arguments import Board, Longest, Moves, Word
from outflank.app.routes import MIB, Done, route
from outflank.app.study.files import TagName
from outflank.app.visit import Visit
from outflank.coach.report import PlayerReport, ReviewedGame, name_key, report
from outflank.coach.review import given_moves, turns
from outflank.coach.summary import Summary
from outflank.formats.details import READ_DATE
from outflank.messages import Message
from outflank.play import exchange
from outflank.play.state import GameState, seats_of
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.store.deletions import digest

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

    `given` has, for each game, how many of its moves count against nobody. `own` names the
    players whose games are marked as the player's own.
    """

    players: list[PlayerReport]
    left: list[int]
    given: list[int]
    own: list[str]


class Marked(TypedDict):
    """How many games are marked as the player's own."""

    games: int


@route("POST", "/report", 4 * MIB)
def report_on(visit: Visit, games: SentGames) -> ReportView:
    """Report on the games that have a stored review. `POST /review` makes the others."""
    reviewed, left, given, own = [], [], [], set()
    for index, sent in enumerate(visit.paced(games)):
        state = exchange.imported(**sent)
        game, saved = exchange.for_export(state), _saved(visit, state)
        if saved and saved.color:
            own.add(name_key(saved.tags.get(saved.color, "")))
        stored, length = visit.reviews.get(game), len(game.transcript) // 2
        summary = Summary.from_text(stored.summary, length)
        given.append(min(given_moves(game), length))
        if summary and summary.given >= given[-1] and len(stored.judgements) >= length:
            reviewed.append(ReviewedGame(index + 1, game, stored.judgements, summary))
        elif length:
            left.append(index)
    players = report(reviewed)
    names = [str(x.name) for x in players if x.named and name_key(str(x.name)) in own]
    return {"players": players, "left": left, "given": given, "own": names}


@route("POST", "/report/own", 4 * MIB)
def mark_all_own(visit: Visit, games: SentGames, name: Tag | None = None) -> Marked:
    """Make one named player's games the player's own, and the file's others not; or none of them.

    No game is stored twice, and one that was stored only for this goes again.
    """
    marked, now = 0, visit.now()
    states = [exchange.imported(**sent) for sent in visit.paced(games)]
    if all(READ_DATE.fullmatch(state.tags.get("date", "")) for state in states):
        states.sort(key=lambda state: state.tags["date"])  # Many files begin with the latest.
    for index, state in enumerate(visit.paced(states)):
        sides = [x for x in Color if name and name_key(state.tags.get(x, "")) == name_key(name)]
        side = sides[0] if len(sides) == 1 and state.moves else None
        marked += side is not None
        if saved := _saved(visit, state):
            _set_side(visit, saved, side)
            if not side and saved.id == _id_of(state):
                _delete_but_keep_review(visit, saved)
        elif side and not _was_played_here(visit, state):
            # A millisecond apart, so that the games keep their order.
            time = now - (len(games) - index) / 1000
            new = replace(state, id=_id_of(state), seats=seats_of(side), updated=time)
            visit.database.write(visit.games.adding(new))
    return {"games": marked}


@route("POST", "/games/{game_id}/side")
def mark_own(visit: Visit, game_id: Word, side: Color | None = None) -> Done:
    """Say which side of an imported game the player was, if either.

    The game then feeds their trends and their puzzles, but not their results or rating.
    """
    saved = session.load(visit, game_id)
    if saved.origin != "file":
        raise OutflankError(Message("report.not_imported"))
    _set_side(visit, saved, side)
    return {}


def _set_side(visit: Visit, saved: GameState, side: Color | None) -> None:
    """Give the player a side of a game from a file. The mistakes of any former side leave them."""
    if saved.color is side:
        return
    session.change(visit, saved.id, lambda state: replace(state, seats=seats_of(side)))
    former = (turn for turn in turns(saved.game) if turn[0].turn is saved.color)
    visit.puzzles.forget_mistakes(former)


def _id_of(state: GameState) -> str:
    """Return the id under which a report stores a game. It is the same on every device."""
    return digest(state.start, state.moves, sorted(state.tags.items()))


def _saved(visit: Visit, state: GameState) -> GameState | None:
    """Return the stored copy of a game from a file, if there is one."""
    saved = visit.games.get(_id_of(state)) or visit.games.with_moves(str(state.start), state.moves)
    return saved if saved and saved.origin == "file" and saved.tags == state.tags else None


def _was_played_here(visit: Visit, state: GameState) -> bool:
    saved = visit.games.with_moves(str(state.start), state.moves)
    return bool(saved and saved.origin != "file" and saved.is_own)


def _delete_but_keep_review(visit: Visit, saved: GameState) -> None:
    review = visit.reviews.get(saved.game)
    visit.games.delete(saved.id, visit.now())
    if review.judgements:
        visit.reviews.save(saved.game, review)
