"""A game's result in words, for every screen and list. Black always comes first.

>>> game = Game.from_transcript("e6f4e3f6g5d6e7f5c5")
>>> game.black, game.white = "Ann", "Bob"
>>> print(result_of_file(game).summary)
Ann 13–0 Bob
"""

from collections.abc import Mapping
from typing import NamedTuple

from outflank.messages import Message
from outflank.play.exchange import ending_of, for_export
from outflank.play.state import Ending, GameState, Winner
from outflank.play.wording import Name, has_no_discs, is_you, name_of
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.position import Position
from outflank.rules.result import Result, counts_of


class WordedResult(NamedTuple):
    """How a game ended, or that it has not.

    Attributes:
        headline: Who won.
        summary: The score or the cause, to stand alone in a list: "Ann 11–25 Bob", "Ann resigned".
        detail: The same as a sentence, with why a board that is not full counts as it does.
    """

    winner: Winner | None
    headline: Message
    summary: Message
    detail: Message


def result_of(state: GameState, *, by_name: bool = False) -> WordedResult:
    """Word a game's result. With `by_name`, a player who gave a name is not called "you"."""
    you = state.color if is_you(state, state.color) else None
    names = {color: name_of(state, color) for color in Color}
    if by_name and you and you in state.tags:
        names[you], you = state.tags[you], None
    ending = state.declared
    recorded = for_export(state).recorded_result if ending and ending.cause == "recorded" else None
    worded = _word(state.position, ending, recorded, names, you)
    if you and state.level and worded.winner == you.opponent:  # "Easy wins" reads as good news.
        return worded._replace(headline=Message("game.you_lose", name=names[you.opponent]))
    return worded


def result_of_file(game: Game) -> WordedResult:
    """Word the result of a game that was read from a file."""
    names = {color: getattr(game, color) or Message(f"common.{color}") for color in Color}
    return _word(game.position, ending_of(game), game.recorded_result, names, None)


def _word(
    position: Position,
    ending: Ending | None,
    recorded: Result | None,
    names: Mapping[Color, Name],
    you: Color | None,
) -> WordedResult:
    def score(counts: tuple[int, int]) -> Message:
        black, white = (names[color] for color in Color)
        return Message("game.score", black=black, white=white, discs="{}–{}".format(*counts))

    if not ending and not position.is_over:
        summary = Message("game.ended.not_yet", score=score(position.counts))
        return WordedResult(None, Message("game.unfinished"), summary, _sentence(summary))
    winner = (ending.loser and ending.loser.opponent) if ending else position.winner
    if winner is None:
        headline = Message("game.draw")
    else:
        headline = Message("game.you_win" if winner is you else "game.wins", name=names[winner])
    if ending is None:
        summary = score(position.counts)
        detail = Message("game.on_the_board", score=summary)
        if position.empties:
            empties = "game.empties_count" if winner else "game.empties_shared"
            detail += _why_stuck(position) + Message(empties, score=score(position.official_score))
        return WordedResult(winner or "draw", headline, summary, detail)
    if ending.loser and ending.cause in ("resigned", "timeout", "forfeit"):
        who = "you" if ending.loser is you else "other"
        summary = Message(f"game.ended.{ending.cause}.{who}", name=names[ending.loser])
    else:
        cause = ending.cause if ending.cause in ("agreed", "awarded") else "recorded"
        counts = recorded and cause == "recorded" and counts_of(recorded, position.size)
        summary = Message(f"game.ended.{cause}", result=score(counts) if counts else headline)
    return WordedResult(winner or "draw", headline, summary, _sentence(summary))


def _sentence(words: Message) -> Message:
    return Message("game.sentence", words=words)


def _why_stuck(position: Position) -> Message:
    out = [side for side in Color if has_no_discs(position, side)]
    if len(out) == 1:
        return Message(f"game.stuck.{out[0]}_has_no_discs")
    return Message("game.stuck.no_discs" if out else "game.stuck.no_moves")
