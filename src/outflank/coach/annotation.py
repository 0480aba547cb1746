"""A review written into its game, so that any format with comments can carry it."""

from collections.abc import Sequence

from outflank.coach.judgement import Judgement
from outflank.coach.moments import remarks
from outflank.coach.story import story
from outflank.coach.summary import Summary
from outflank.engine.limit import Limit, Stop
from outflank.facade import Engine
from outflank.formats.obf import position_in
from outflank.messages import ENGLISH, Message
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.tree import Node

_MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_LINE_SHOWN = 4  # moves
_DEPTH, _EXACT_EMPTIES = 12, 18  # of the values in a diagram


def move_values(engine: Engine, game: Game, stop: Stop | None = None) -> dict[str, float]:
    """Return the score of each legal move where a game stands, for a diagram."""
    position = position_in(game)
    limit = Limit(depth=position.empties if position.empties <= _EXACT_EMPTIES else _DEPTH)
    found = () if position.is_over else engine.analyse_moves(position, limit, stop=stop)
    return {each.line[0]: round(each.score) for each in found}


def annotated(
    game: Game, judgements: Sequence[Judgement], summary: Summary, language: str = ENGLISH
) -> Game:
    """Return a copy of a game with each move's value, and each mistake's mark, reason and cure.

    The game's own comments, marks and variations stay.
    """
    game = game.copy()
    nodes, moments = game.nodes, {moment.index: moment for moment in summary.moments}

    def say(node: Node, *sentences: Message) -> None:
        text = sum(sentences[1:], sentences[0]).render(language)
        if text not in node.comment:  # It may have been reviewed before.
            node.comment = f"{node.comment}\n{text}".strip()

    for index, each in enumerate(judgements):
        node = nodes[index + 1]
        node.value = each.black_score
        if not each.reason or index < summary.given:
            continue
        node.mark = node.mark or _MARKS[each.grade]
        if each.grade != "inaccuracy" or each.is_clear or index in moments:
            loss = f"booklet.loss.{'exact' if each.exact else 'estimate'}"
            cost = Message(loss, grade=Message(f"study.grade.{each.grade}"), count=each.loss)
            more = remarks(moments[index], each) if index in moments else []
            say(node, cost, each.reason.text(None), *more)
            nodes[index].add_line(" ".join(each.better_line[:_LINE_SHOWN]))
    for find in summary.finds:
        node = nodes[find.index + 1]
        node.mark = node.mark or "!"
        say(node, find.praise(judgements[find.index], None))
    if judgements:
        estimated = [number for number, each in enumerate(judgements, 1) if not each.exact]
        if estimated and estimated[-1] < len(judgements):
            say(game.root, Message("booklet.proven_from", number=estimated[-1] + 1))
        elif estimated:
            say(game.root, Message("booklet.estimates"))
        for side in Color:
            told = story(judgements, summary.moments, side)
            say(game.last, Message("printed.by", side=Message(f"common.{side}"), text=told))
    return game
