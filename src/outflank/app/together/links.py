"""Taking in a friend's link. With no server, each device keeps the game in its own record."""

import re
from dataclasses import replace

from outflank.app import session
from outflank.app.arguments import Count, Moves, Rules, Size, Word
from outflank.app.game_view import GameView, game_view
from outflank.app.people import GivenName, tidy_name
from outflank.app.routes import route
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import by_link, transitions
from outflank.play.state import OPEN, Ending, GameState, seats_of
from outflank.rules.color import Color
from outflank.rules.errors import ParseError
from outflank.rules.game import Game


@route("POST", "/links")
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
) -> GameView:
    """Take in a link's fields. A game that is new here is only shown, until `join_as` is given."""
    if played is None or len(moves) != 2 * played or not re.fullmatch("[0-9a-f]{16}", game):
        raise ParseError(Message("together.link.cut_short"))
    line = Game.from_transcript(moves, size, rules)
    sent = GameState(line.start, game, "link", seats=seats_of(to))
    sent = replace(sent, moves=line.transcript, played=len(line.transcript) // 2)
    sent = sent.named(Color.BLACK, tidy_name(black)).named(Color.WHITE, tidy_name(white))
    if resigned:
        sent = transitions.end(sent, Ending("resigned", resigned))
    if visit.games.get(game):
        return game_view(visit, session.change(visit, game, lambda own: by_link.merge(own, sent)))
    if join_as is None:
        return game_view(visit, sent.with_seat(to, OPEN))
    return game_view(visit, session.add(visit, sent.named(to, tidy_name(join_as))))
