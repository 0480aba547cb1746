"""Mending a score sheet whose moves are not all legal.

Every way to make the sheet legal with one slip, or with two, is listed. Each is then weighed by the
kind of its slips, by how it ends, and by the chance that people would play its moves.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from outflank.facade import Engine
from outflank.formats.replay import Sheet, mirrored
from outflank.messages import Message
from outflank.opponents.levels import has_ladder
from outflank.rules.game import Game
from outflank.rules.move import MOVES, PASS, Move
from outflank.rules.position import Position
from outflank.rules.result import Result

# The chance of a slip at any one move, and the shares of its kinds. They are estimates.
_SLIP = 0.01
_ONE_CHARACTER_WRONG, _BOTH_WRONG = 0.4 / 14, 0.15 / 49  # shared among the squares so reached
_MISSING, _EXTRA, _WRITTEN_TWICE, _SWAPPED = 0.2, 0.05 / 60, 0.05, 0.1
# The chance that a sheet stops at one given move, and that its result is wrong.
_UNFINISHED, _WRONG_RESULT = 0.002, 0.002
_ANY_MOVE = 0.002  # People now and then play a move that the model all but rules out.
_BEAM = 40  # positions shown to the model at each move
_NEARLY_FULL = 6  # empty squares
_NEGLIGIBLE = 0.001


class Mending(NamedTuple):
    """A legal game, what was changed to reach it, and its share of the chance among all found."""

    game: Game
    change: Message
    chance: float


class _Slip(NamedTuple):
    chance: float
    kind: str
    number: int  # of the move, as the sheet counts
    written: str
    played: str
    other: int = 0  # the number of the move with which it changed places


@dataclass(slots=True)
class _Candidate:
    moves: tuple[Move, ...]
    positions: tuple[Position, ...]  # before each move, and after the last
    slips: tuple[_Slip, ...]
    weight: float = 0  # the logarithm of its chance, as far as it has been weighed


def repair(engine: Engine, sheet: Sheet, most: int = 3) -> list[Mending]:
    """Return the likeliest mendings of a sheet, best first; none if two slips do not explain it."""
    written, legal = sheet.moves, sheet.game
    found = _candidates(sheet, 1)
    best_end = max((_ending(each, legal.recorded_result) for each in found), default=0)
    should_finish = legal.recorded_result or len(written) >= legal.start.empties - _NEARLY_FULL
    if not found or (best_end < 1 and should_finish):
        pairs = _candidates(sheet, 2)
        found += [each for each in pairs if _ending(each, legal.recorded_result) > best_end]
    for each in found:
        chances = [_ending(each, legal.recorded_result), *(_SLIP * s.chance for s in each.slips)]
        each.weight = sum(map(math.log, chances))
    ranked = _weigh_moves(engine, found)
    shares = [math.exp(each.weight - ranked[0].weight) for each in ranked]
    return [
        Mending(_game_of(each, legal), _describe(each.slips), share / sum(shares))
        for each, share in zip(ranked[:most], shares, strict=False)
        if share > _NEGLIGIBLE or len(each.slips) > 1
    ]


def _candidates(sheet: Sheet, slips: int) -> list[_Candidate]:
    """Return each legal game that is this many slips from the sheet, by its likeliest slips."""
    start = sheet.game.start
    usual = Position.start(start.size)
    # A miswritten first move may be all that made the start look mirrored.
    starts = [usual, start] if start == mirrored(usual) else [start]
    games: dict[tuple[Move, ...], _Candidate] = {}
    for first in starts:
        empty = _Candidate((), (_skip_pass(first),), ())
        for each in _completions(empty, sheet.moves, 1, slips):
            known = games.setdefault(each.moves, each)
            if math.prod(s.chance for s in each.slips) > math.prod(s.chance for s in known.slips):
                games[each.moves] = each
    return list(games.values())


def _completions(
    line: _Candidate, rest: tuple[str, ...], number: int, slips: int
) -> Iterator[_Candidate]:
    """Yield the ways to play the rest of a sheet, which begins at move `number`, with `slips`."""
    moves, positions = list(line.moves), list(line.positions)
    discs = sum(positions[-1].bitboards)
    free = {move for move in MOVES[:64] if not discs >> move.square & 1} if slips else set()
    for at in range(len(rest) + 1):
        position = positions[-1]
        for slip, after in _slips(position, rest[at:], number + at, moves) if slips else ():
            # Each square that is taken, or stands twice, needs a slip of its own.
            if len(after) - len(free.intersection(after) - {slip.played}) < slips:
                played = (Move(slip.played),) if slip.played else ()
                reached = (_skip_pass(position.play(move)) for move in played)
                mended = _Candidate((*moves, *played), (*positions, *reached), (*line.slips, slip))
                yield from _completions(mended, after, number + len(rest) - len(after), slips - 1)
        if at < len(rest):
            if rest[at] not in position.legal_moves:
                return
            moves.append(move := Move(rest[at]))
            positions.append(_skip_pass(position.play(move)))
            free.discard(move)
    if not slips:
        yield _Candidate(tuple(moves), tuple(positions), line.slips)


def _slips(
    position: Position, rest: tuple[str, ...], number: int, before: list[Move]
) -> Iterator[tuple[_Slip, tuple[str, ...]]]:
    """Yield each slip that could have been made here, with what is left of the sheet after it."""
    written, later = rest[0] if rest else "", rest[1:]
    if written:
        chance = _WRITTEN_TWICE if written in before[-1:] else _EXTRA
        yield _Slip(chance, "extra", number, written, ""), later
    for move in position.legal_moves:
        if move == written:
            continue
        yield _Slip(_MISSING, "missing", number, "", move), rest
        if written:
            is_near = move[0] == written[0] or move[1] == written[-1]
            chance = _ONE_CHARACTER_WRONG if is_near else _BOTH_WRONG
            yield _Slip(chance, "wrong", number, written, move), later
        if move in later:
            at = later.index(move)
            slip = _Slip(
                _SWAPPED / (at + 1) ** 2, "swapped", number, written, move, number + at + 1
            )
            yield slip, (*later[:at], written, *later[at + 1 :])


def _skip_pass(position: Position) -> Position:
    return position.play(PASS) if position.must_pass else position


def _ending(line: _Candidate, recorded: Result | None) -> float:
    """Return the chance that a game ends as this one does, given the result on its sheet."""
    end = line.positions[-1]
    if not end.is_over:
        if recorded and recorded.ending:
            return 1
        return _UNFINISHED * (_WRONG_RESULT if recorded else 1)
    if recorded is None or recorded.ending:
        return 1
    margins = [black - white for black, white in (end.official_score, end.counts)]
    agrees = recorded.winner is end.winner and recorded.margin in (None, *margins)
    return 1 if agrees else _WRONG_RESULT


def _weigh_moves(engine: Engine, lines: list[_Candidate]) -> list[_Candidate]:
    """Add the chance of each move, dropping the lines that fall far behind. Return the rest."""
    for at in range(max((len(line.moves) for line in lines), default=0)):
        lines.sort(key=lambda line: -line.weight)
        going = [line for line in lines if at < len(line.moves)]
        if len(going) == len(lines) and len({line.positions[at : at + 2] for line in lines}) == 1:
            continue  # A move that all of them share cannot tell them apart.
        places = list(dict.fromkeys(line.positions[at] for line in going))[:_BEAM]
        chances = {position: _chances(engine, position) for position in places}
        lines = [line for line in lines if at >= len(line.moves)]
        for line in going:
            if known := chances.get(line.positions[at]):
                line.weight += math.log(known[line.moves[at]] + _ANY_MOVE)
                lines.append(line)
    return sorted(lines, key=lambda line: -line.weight)


def _chances(engine: Engine, position: Position) -> dict[Move, float]:
    moves = position.legal_moves
    if len(moves) > 1 and has_ladder(position.size, position.rules):
        return engine.predict(position)
    return dict.fromkeys(moves, 1 / len(moves))


def _game_of(line: _Candidate, legal: Game) -> Game:
    """Return a line as a game, with the sheet's details and its comments before the first slip."""
    game, transcript = legal.copy(), "".join(line.moves)
    while not transcript.startswith(game.transcript):
        game.undo()
    if _skip_pass(game.start) != line.positions[0]:
        game = Game(line.positions[0], black=legal.black, white=legal.white, event=legal.event)
        game.date, game.recorded_result, game.tags = legal.date, legal.recorded_result, legal.tags
    game.extend(transcript[len(game.transcript) :])
    return game


def _describe(slips: tuple[_Slip, ...]) -> Message:
    first, *others = (Message(f"repair.{slip.kind}", **slip._asdict()) for slip in slips)
    return sum(others, first)
