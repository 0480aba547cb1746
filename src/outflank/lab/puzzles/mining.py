"""Finds positions with one clearly best move, in games between human-like opponents."""

import json
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from outflank.coach.facts import corners, is_x_square, risky_squares
from outflank.coach.judge import ESTIMATE, EXACT_EMPTIES, TABLE_MB, full_line, proof_limit
from outflank.coach.puzzles import ENDGAME_EMPTIES, Puzzle
from outflank.engine.analysis import Analysis
from outflank.engine.limit import Limit
from outflank.facade import Engine
from outflank.jobs.worker import worker_engine
from outflank.lab.puzzles.shapes import (
    Shape,
    shapes_after,
    stoner_traps,
    swindles,
    unbalanced_attacks,
)
from outflank.opponents.human import Choices
from outflank.opponents.ladder import OPPONENTS, OPPONENTS_BY_NAME, Imitating
from outflank.opponents.manner import Manner
from outflank.rules.move import Move
from outflank.rules.position import Position


class _Standard(NamedTuple):
    """What a puzzle must meet before the endgame."""

    margin: int  # the discs by which the answer leads every other move
    scores: range  # with a larger lead or deficit, no move feels as if it matters


_USUAL, _FOR_RARE = _Standard(5, range(-10, 37)), _Standard(4, range(-22, 45))
_FOR_EASY = _Standard(6, range(-10, 49))  # Beginners' games are seldom close.
# An easy puzzle is one that a player as strong as the level Easy solves at least this often.
_EASY_CHANCE = 0.33
_FIRST_EMPTIES, _LAST_EMPTIES = 50, 4
_FEWEST_MOVES = 3
# Positions closer together than this in one game tend to pose the same question.
_SPACING = 3
# A quick search of every move throws out most positions, and the moves too bad to search deeply.
_QUICK, _QUICK_ERROR, _HOPELESS_LOSS = Limit(depth=6), 2, 16
_FOR_LINES = Limit(depth=10)
# A corner is so often the answer that checking them all would leave no time for the rest.
_SHARE_OF_CORNERS = 0.3

MANNERS = {
    each.rating: each.method.manner for each in OPPONENTS if isinstance(each.method, Imitating)
}


class Find(NamedTuple):
    """A checked position. The answer's line comes first, then those of one or two wrong moves."""

    board: str
    lines: list[tuple[Move, ...]]
    scores: list[float]


def mine(seed: int) -> str:
    """Play one game, and return its finds as a line of JSON."""
    engine, random = worker_engine(table_mb=TABLE_MB), Random(seed)
    # The strongest make too few mistakes to leave each other puzzles.
    manner = random.choice(list(MANNERS.values())[2:-3])
    finds: list[Find] = []
    next_at = _FIRST_EMPTIES
    for position, choices in _game(engine, manner, random):
        if position.empties > next_at or len(position.legal_moves) < _FEWEST_MOVES:
            continue
        endgame = position.empties <= ENDGAME_EMPTIES
        worth_checking = endgame or _is_promising(engine, position, choices, random)
        if worth_checking and (find := _check(engine, position, choices, manner, _USUAL)):
            finds.append(find)
            next_at = position.empties - _SPACING
    return json.dumps(finds)


def mine_easy(seed: int) -> str:
    """Play one game between beginners, and keep the positions that a beginner may well solve."""
    engine, random = worker_engine(table_mb=TABLE_MB), Random(f"easy {seed}")
    manner = random.choice(list(MANNERS.values())[:4])
    finds: dict[Move, Find] = {}  # by answer, since a beginner leaves a good move open for long
    for position, choices in _game(engine, manner, random):
        if position.empties > _FIRST_EMPTIES or len(position.legal_moves) < _FEWEST_MOVES:
            continue
        losses = choices.losses
        best, second, *_ = sorted(losses, key=losses.__getitem__)
        if best in finds or losses[second] < _FOR_EASY.margin - 1 or _is_between(position):
            continue
        if choices.chances(OPPONENTS_BY_NAME["easy"].rating)[best] >= _EASY_CHANCE:
            find = _check(engine, position, choices, manner, _FOR_EASY)
            if find and find.lines[0][0] == best:
                finds[best] = find
    return json.dumps(list(finds.values()))


def mine_rare(seed: int) -> str:
    """Play one game, and look for the rare motifs after every move that could have been played."""
    engine, random = worker_engine(table_mb=TABLE_MB), Random(f"rare {seed}")
    # Beginners seldom build the edges that these motifs need.
    manner = random.choice(list(MANNERS.values())[-5:-1])
    # A Stoner trap is ten times as rare as the others, so most games look for nothing else.
    shapes = [stoner_traps] if seed % 5 else [stoner_traps, unbalanced_attacks, swindles]
    finds: dict[Shape, Find] = {}
    for before, _ in _game(engine, manner, random):
        for shape, position, moves in shapes_after(before, shapes):
            if shape in finds or _is_between(position) or len(position.legal_moves) < _FEWEST_MOVES:
                continue
            if engine.analyse(position, _QUICK).move in moves:
                find = _check(engine, position, engine.human_choices(position), manner, _FOR_RARE)
                if find and find.lines[0][0] in moves:
                    finds[shape] = find
    return json.dumps(list(finds.values()))


def find_again(puzzle: Puzzle) -> str:
    """Return a shipped puzzle as the finds of one game, with today's lines and rivals."""
    engine, position = worker_engine(table_mb=TABLE_MB), puzzle.position
    chances = engine.human_choices(position).chances(puzzle.rating)
    likeliest = sorted(chances.keys() - {puzzle.answer}, key=lambda move: (-chances[move], move))
    limit = proof_limit(position) if puzzle.is_endgame else _FOR_LINES
    rivals = engine.analyse_moves(position, limit, moves=[puzzle.rival[:2], *likeliest[:2]])
    starts = puzzle.moves, *(each.line for each in rivals)
    lines = [full_line(engine, position, start, puzzle.is_endgame, None) for start in starts]
    scores = [min(each.score, puzzle.score - 2) for each in rivals]
    return json.dumps([Find(puzzle.board, lines, [puzzle.score, *scores])])


def _game(engine: Engine, manner: Manner, random: Random) -> Iterator[tuple[Position, Choices]]:
    position = Position.start()
    while not position.is_over and position.empties >= _LAST_EMPTIES:
        choices = engine.human_choices(position)
        yield position, choices
        position = position.play(choices.draw(manner, random))


def _check(
    engine: Engine, position: Position, choices: Choices, manner: Manner, standard: _Standard
) -> Find | None:
    if position.empties <= ENDGAME_EMPTIES:
        found = _only_win(engine, position, choices, manner)
    else:
        found = _clear_best(engine, position, choices, manner, standard)
    if not found:
        return None
    lines = [full_line(engine, position, each.line, each.exact, None) for each in found]
    return Find(str(position), lines, [round(each.score, 2) for each in found])


def _is_between(position: Position) -> bool:
    """Here the coach would prove what we only estimate, and the game is too long to play out."""
    return ENDGAME_EMPTIES < position.empties <= EXACT_EMPTIES[position.rules]


def _is_promising(engine: Engine, position: Position, choices: Choices, random: Random) -> bool:
    """Return whether the short search that chose the move hints at a puzzle."""
    if _is_between(position):
        return False
    losses = choices.losses
    best, second, *_ = sorted(losses, key=losses.__getitem__)
    # A good X-square is a diagonal, an unbalanced edge or a Stoner trap, which are all rare.
    x_squares = [s for s, corner in risky_squares(position).items() if is_x_square(s, corner)]
    if any(
        losses.get(square, _HOPELESS_LOSS) <= _USUAL.margin - _QUICK_ERROR for square in x_squares
    ):
        return engine.analyse(position, Limit(depth=8)).move in x_squares
    skipped = best in corners(position.size) and random.random() > _SHARE_OF_CORNERS
    return losses[second] >= _USUAL.margin - 1 and not skipped


def _clear_best(
    engine: Engine, position: Position, choices: Choices, manner: Manner, standard: _Standard
) -> list[Analysis] | None:
    """Return the answer and its rivals, if the coach's own search finds it clearly the best."""
    if round(engine.analyse(position, _QUICK).score) not in standard.scores:
        return None
    first, *others = engine.analyse_moves(position, _QUICK)
    if first.score - others[0].score < standard.margin - _QUICK_ERROR:
        return None
    engine.clear()
    best = engine.analyse(position, ESTIMATE)
    if best.move != first.move or best.exact or round(best.score) not in standard.scores:
        return None
    tempting = _tempting(choices, manner, best)
    searched: list[Analysis] = []
    for other in others:
        if searched and other.move != tempting and first.score - other.score > _HOPELESS_LOSS:
            continue
        searched += engine.analyse_moves(position, ESTIMATE, moves=other.line[:1])
        if best.score - searched[-1].score < standard.margin:
            return None
    return _with_rivals(best, searched, tempting)


def _only_win(
    engine: Engine, position: Position, choices: Choices, manner: Manner
) -> list[Analysis] | None:
    """Return the answer and its rivals, if it is proven to be the only move that wins."""
    losses, limit = choices.losses, proof_limit(position)
    if not -8 < engine.analyse(position, Limit(depth=4)).score < sorted(losses.values())[1] + 10:
        return None
    best, searched = engine.analyse(position, limit), []
    if best.score <= 0:
        return None
    for move in sorted(losses.keys() - {best.move}, key=lambda move: (losses[move], move)):
        searched += engine.analyse_moves(position, limit, moves=[move])
        if searched[-1].score > 0:
            return None
    return _with_rivals(best, searched, _tempting(choices, manner, best))


def _tempting(choices: Choices, manner: Manner, best: Analysis) -> Move:
    """Return the wrong move that the game's players are likeliest to choose."""
    chances = choices.chances_for(manner)
    return max((move for move in chances if move != best.move), key=chances.__getitem__)


def _with_rivals(best: Analysis, others: list[Analysis], tempting: Move) -> list[Analysis]:
    runner_up = max(others, key=lambda each: each.score)
    return [best, *(each for each in others if each.move == tempting or each is runner_up)]
