"""Play by link, for when there is no server. Each device keeps the game in its own record."""

import re
from dataclasses import replace

from outflank.app import session
from outflank.app.arguments import Count, Moves, Rules, Size, Word
from outflank.app.lines import check_move
from outflank.app.routes import GoneError, route
from outflank.app.together.people import GivenName, tidy_name
from outflank.app.together.view import FriendlyView, friendly_view
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import by_link, transitions
from outflank.play.shared import named
from outflank.play.state import Ending, GameState, seats_of
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, ParseError
from outflank.rules.game import Game
from outflank.rules.position import Position


class LinkView(FriendlyView):
    """A game played by link. `link` is the query to send, when the friend has something to hear."""

    link: str | None


@route("POST", "/links")
def begin(
    visit: Visit,
    color: Color = Color.BLACK,
    size: Size = 8,
    rules: Rules = "othello",
    name: GivenName = "",
) -> LinkView:
    """Begin a game."""
    seats = seats_of(visit.player, color)
    state = GameState(Position.start(size, rules), session.new_id(), "friend", seats)
    return _add(visit, named(state, color, tidy_name(name)))


@route("POST", "/links/receive")
def receive(
    visit: Visit,
    game: Word = "",
    to: Color = Color.WHITE,
    size: Size = 8,
    rules: Rules = "othello",
    played: Count | None = None,
    moves: Moves = "",
    black: GivenName = "",
    white: GivenName = "",
    resigned: Color | None = None,
    join_as: GivenName | None = None,
) -> LinkView:
    """Take in a friend's link. A game that is new here is only shown, until `join_as` is given."""
    if played is None or len(moves) != 2 * played or not re.fullmatch("[0-9a-f]{16}", game):
        raise ParseError(Message("together.link.cut_short"))
    line = Game.from_transcript(moves, size, rules)
    sent = GameState(line.start, game, "friend", seats_of(visit.player, to))
    sent = replace(sent, moves=line.transcript, played=len(line.transcript) // 2)
    sent = named(named(sent, Color.BLACK, tidy_name(black)), Color.WHITE, tidy_name(white))
    if resigned:
        sent = transitions.end(sent, Ending("resigned", resigned))
    if visit.games.get(game):
        own = _load(visit, game)
        merged = by_link.merge(own, sent)
        return _view(visit, own if merged is own else session.overwrite(visit, merged))
    if join_as is None:
        unseated = replace(sent, seats=seats_of(visit.player, None))
        return {**friendly_view(visit, unseated, to), "link": None}
    return _add(visit, named(sent, to, tidy_name(join_as)))


@route("GET", "/links/{game_id}")
def view(visit: Visit, game_id: Word) -> LinkView:
    """Return a game that this device is playing."""
    return _view(visit, _load(visit, game_id))


@route("POST", "/links/{game_id}/name")
def rename(visit: Visit, game_id: Word, name: GivenName) -> LinkView:
    """Change the player's own name."""
    state = _load(visit, game_id)
    renamed = named(state, state.color or Color.BLACK, tidy_name(name))
    return _view(visit, session.overwrite(visit, renamed))


@route("POST", "/links/{game_id}/move")
def move(visit: Visit, game_id: Word, revision: int, move: Word) -> LinkView:
    """Make the player's own move."""
    state = _load(visit, game_id, revision)
    transitions.check_unfinished(state)
    if state.position.turn is not state.color:
        raise OutflankError(Message("together.not_your_turn"))
    after = transitions.place(state, check_move(state.position, move), 0)
    return _view(visit, session.overwrite(visit, replace(after, times=())))


@route("POST", "/links/{game_id}/resign")
def resign(visit: Visit, game_id: Word) -> LinkView:
    """Give up the game."""
    return _view(visit, session.overwrite(visit, transitions.resign(_load(visit, game_id))))


def _load(visit: Visit, game_id: str, revision: int | None = None) -> GameState:
    state = visit.games.get(game_id)
    if state is None or state.kind != "friend" or state.color is None:
        raise GoneError(Message("together.link.not_here"))
    if revision not in (None, state.revision):
        raise session.OutOfDateError
    return state


def _add(visit: Visit, state: GameState) -> LinkView:
    state = replace(state, updated=visit.now())
    visit.database.write(visit.games.adding(state))
    return _view(visit, state)


def _view(visit: Visit, state: GameState) -> LinkView:
    if state.ending:
        has_news = state.ending.loser is state.color
    elif state.result:
        has_news = state.movers[-1] is state.color
    else:
        has_news = state.position.turn is not state.color
    return {**friendly_view(visit, state), "link": by_link.link_of(state) if has_news else None}
