"""Games in loose text. The runs of squares are found first, and one rule says what they are.

Of two ways to read them, the one in which more moves are legal wins, and the layout settles a tie.
So a run goes on with the game above it or begins the next, whichever allows more of the squares
from there on. Likewise a log is read whole, by the moves' numbers, or a move after each cue.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice, takewhile

from outflank.formats.labels import describe_freely, meaning
from outflank.formats.movetext import play_moves
from outflank.formats.replay import Record, failed, mirrored
from outflank.formats.runs import Run
from outflank.messages import Message
from outflank.rules.errors import OutflankError, ParseError, quote
from outflank.rules.game import Game
from outflank.rules.move import PASS
from outflank.rules.position import Position

_WINDOW = 300  # runs in view at once: a log may have several for each move
_SOME = 3  # legal moves in a row that are not there by chance
_LONG = 8  # squares in a row that are not there by chance, legal or not

Places = list[Position]  # where a game may stand: its start or its side to move may be unsaid


def gather(runs: Iterator[Run], start: Position) -> Iterator[Record | Message]:
    """Yield the games that some runs make up. A last, empty run carries any closing labels."""
    window: list[Run] = []
    remarks: list[Run] = []  # the runs that a note has already reported
    listing = has_long = False  # whether the text has had a game a line, and a long game
    while (window := [*window, *islice(runs, _WINDOW - len(window))]) and not window[0].is_end:
        best = _best_reading(window, start)
        used = best.end if best.is_game else 1
        taken, window = window[:used], window[used:] or [Run()]
        labels = [label for run in taken for label in run.above]
        if not best.is_game or _is_mention(best, window, has_long, start):
            window[0].above[:0] = labels[-100:]
            head = best.runs[0]  # It may have been a short game with a slip.
            is_line = len(head.squares) >= _SOME and not (head.aside or head.is_offered)
            if (is_line or (best.is_game and best.legal >= _SOME)) and head not in remarks:
                yield from _passed_over(best.runs)
            continue
        listing |= window[0].gap == 1 and bool(window[0].squares) and not window[0].words
        has_long |= len(best.squares) > 2 * _LONG
        details = dict(filter(None, labels))
        details |= _closing_labels(window[0], details)
        if not (best.runs[1:] and all(r.gap and _could_be_whole(r, start) for r in best.runs)):
            yield partial(_read, best.runs, details, start)
            yield from _passed_over(remarks := [] if best.is_over else best.remarks)
        elif listing:
            yield from (partial(_read, [run], details, start) for run in best.runs)
        else:
            doubt = {"lines": len(best.runs), "text": quote("".join(best.runs[0].squares))}
            yield failed(ParseError(Message("formats.one_or_many", **doubt)))


@dataclass
class _Reading:
    """One way to read the runs in view as a game."""

    now: Places  # empty once a move was illegal
    end: int = 0  # how many runs of the window it uses up
    legal: int = 0  # its score
    widest: int = 1  # of the gaps between its runs
    runs: list[Run] = field(default_factory=list)
    squares: list[str] = field(default_factory=list)
    boards: set[tuple[int, int]] = field(default_factory=set)  # all that it went through
    remarks: list[Run] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        return any(position.is_over for position in self.now)

    @property
    def is_log(self) -> bool:
        return all(len(run.squares) < _SOME for run in self.runs)

    @property
    def is_game(self) -> bool:
        """Whether this was meant for a game, sound or not."""
        head = self.runs[0]
        is_bare = not head.words and any(map(str.isdigit, "".join(head.names)))
        is_long = bool(self.runs[5:] or head.squares[_LONG:]) or head.numbers[:2] == [1, 1]
        is_sound = head.squares[_SOME:] and not head.has_slip  # as a hash such as e3b0c4 is not
        is_legal = self.legal >= ((1 if is_sound else 2) if head.compact else _SOME)
        return bool(head.board) or (not head.aside and (is_bare or is_long or is_legal))

    def play(self, run: Run, end: int) -> None:
        self.widest = max(self.widest, run.gap if self.runs else 0)
        self.runs, self.squares, self.end = [*self.runs, run], self.squares + run.squares, end
        self.boards.update(position.bitboards for position in self.now)
        for square in run.squares:
            self.now = _after(self.now, square)
            self.legal += bool(self.now)
            self.boards.update(position.bitboards for position in self.now)
        self.now = [] if run.has_slip else self.now

    def has_already(self, run: Run, start: Position) -> bool:
        """Whether a run only shows this game again: as a diagram, a link, or an echo of a move."""
        if run.board and not run.names:
            shown = {position.bitboards for position in _starts(run, start)}
            return run.picture and bool(self.squares) and not self.boards.isdisjoint(shown)
        last = self.runs[-1]
        if run.squares and run.squares == last.squares[-1:]:
            return run.words != last.words if run.gap else bool(run.words and last.gap)
        is_other_form = run.picture != self.runs[0].picture or not run.gap
        return is_other_form and len(run.squares) >= _SOME and run.squares == self.squares


def _best_reading(window: list[Run], start: Position) -> _Reading:
    head, below = window[0], window[min(1, len(window) - 1)]
    shared = len(set(head.squares) & set(below.squares))
    if head.aside or (shared > _LONG and below.gap and below.picture == head.picture):
        return _Reading([], 1, runs=[head], squares=head.squares)  # Advice, or one of a list.
    whole = _follow(list(enumerate(window)), start)
    if head.compact or whole.is_over:
        return whole
    others = [_follow(picked, start) for picked in _other_ways(window) if picked]
    return max([whole, *(it for it in others if it.legal >= _SOME)], key=lambda it: it.legal)


def _other_ways(window: list[Run]) -> Iterator[list[tuple[int, Run]]]:
    """Yield other picks of the moves, each run with its place in the window."""
    if window[0].numbers[:1] == [1]:  # A score sheet in columns: by the moves' numbers.
        rest = takewhile(lambda run: run.names and (run.numbers[0] != 1 or not run.gap), window[1:])
        sheet, steps = [window[0], *rest], dict[int, list[str]]()
        for run in sheet:
            for number, name in zip(run.numbers, run.names, strict=True) if not run.aside else ():
                steps.setdefault(number, []).extend([name] if number and name[0] != "{" else [])
        end = max(at for at, run in enumerate(sheet) if run.numbers[0])
        for most in (1, 2):
            names = [name for number in sorted(steps) for name in steps[number][:most]]
            yield [(end, window[0].only(names)), *list(enumerate(window))[end + 1 :]]
    logged = [(at, r) for at, r in enumerate(window) if r.names and (r.words or not r.compact)]
    for lead in dict.fromkeys(run.lead for run in window[:4]):  # A log: one move after each cue.
        alike = [(at, run) for at, run in logged if run.lead == lead and not run.aside]
        is_all = len(alike) == len(logged) and not any(run.names[1:] for _, run in alike)
        if not (window[0].board or is_all) and alike and alike[0][0] < 4:
            yield [(at, run.only(run.names[:1])) for at, run in alike]


def _follow(picked: list[tuple[int, Run]], start: Position) -> _Reading:
    """Follow a game from the first of some runs, until the next game begins."""
    runs, choices_end = [run for _, run in picked], 0
    game = _Reading(_starts(runs[0], start))
    game.play(runs[0], picked[0][0] + 1)
    for index, (at, run) in enumerate(picked[1:], 1):
        if run.aside or run.is_offered or runs[index - 1].board:
            choices_end = max(choices_end, index + _choices(runs[index:], game.now))
        if index < choices_end or game.has_already(run, start):
            game.end = at + 1
        elif run.board or run.is_end or (game.remarks[_SOME:] and not game.is_game):
            break
        elif not run.aside:
            is_beside = not run.gap and runs[index - 1] is game.runs[-1]
            is_move_list = _is_move_list(run, game, is_beside)
            going_on, anew = _scores(runs[index:], game, start)
            if anew > going_on and (is_move_list or anew >= _SOME - run.compact):
                break
            is_legal = _legal(game.now, run.squares) == len(run.squares) > 0
            is_placed = game.is_log or is_beside or (not run.lead and run.gap < 2)
            if is_move_list or (is_legal and is_placed):
                game.play(run, at + 1)
            else:
                game.remarks.append(run)
    return game


def _scores(runs: list[Run], game: _Reading, start: Position) -> tuple[float, float]:
    """Return the legal moves from the first of some runs on: in a game, and as the next game."""
    run, gap = runs[0], max(game.widest, runs[0].gap)
    others = (it for it in runs[1:] if not (it.aside or (it.board and it.picture)))
    near = takewhile(lambda it: it.gap <= gap and not (it.squares[2:] or it.board), others)
    more = chain.from_iterable(it.squares for it in near) if len(run.squares) < _SOME else ()
    ahead = [*run.squares, *islice(more, _LONG - 1)]
    going_on = _legal(game.now, ahead)
    is_numbered_on = run.numbers[0] > 1 and game.runs[-1].numbers[:1] > [0]
    if is_numbered_on and len(run.squares) < 5 and not run.compact:
        return going_on, 0  # Its number says that it is in the middle of a game.
    anew = _legal([start, mirrored(start)] if run.squares[_SOME:] else [start], ahead)
    if _stands_apart(run, game):
        return going_on, anew + 0.5
    if game.runs[1:] and not all(_could_be_whole(each, start) for each in game.runs):
        # In a game that runs over many lines, a slip may happen to open another for a few moves.
        going_on += min(max(len(ahead) - 1, 1 if run.squares[1:] else _SOME), _SOME + 1)
    return going_on, anew


def _stands_apart(run: Run, game: _Reading) -> bool:
    """Whether the layout alone makes a run the next game, and not more of this one."""
    length, seen = len(run.squares), len(game.squares)
    is_reused = len(set(game.squares) & set(run.squares)) > length // _LONG + 1
    is_in_list = len(game.runs) == 1 and 0 < seen < _LONG and length != seen
    is_parted = run.gap > game.widest or run.numbers[0] == 1 or is_reused or is_in_list
    return game.is_over or (run.gap > 0 and is_parted)


def _is_move_list(run: Run, game: _Reading, is_beside: bool) -> bool:
    """Whether a run is written as moves are, so that it is a slip if it is legal nowhere."""
    if not run.words:
        return bool(run.squares or run.compact or (game.is_log and not game.runs[-1].words))
    leads = [it.lead for it in game.runs if it.words and (game.is_log or it.words == run.words)]
    # The last words of a sentence may follow the last moves on their line.
    trails = run.gap < 2 and not run.lead and bool(game.runs[-1].squares[_LONG - 1 :])
    is_long = len(run.squares) > (2 if is_beside or (trails and not game.is_over) else _LONG)
    is_cued = run.lead in leads and bool(run.lead or run.gap)
    return is_cued or (is_long and (run.compact or run.lead != "0"))


def _choices(runs: list[Run], places: Places) -> int:
    """Return how many runs make up a list of the legal moves, which were offered and not played."""
    listed: list[str] = []
    for count, run in enumerate(takewhile(lambda it: it.squares and not it.compact, runs[:32]), 1):
        listed += run.squares
        if any(sorted(listed) == sorted(each.legal_moves) for each in places):
            could_be_played = len(listed) < _SOME and _legal(places, listed) == len(listed)
            return count if runs[0].is_offered or not (could_be_played or runs[0].aside) else 0
    return 0


def _is_mention(game: _Reading, window: list[Run], has_long: bool, start: Position) -> bool:
    """Whether a short line in a sentence, or a diagram, only goes with a game that is near."""
    head = game.runs[0]
    if head.board:
        is_picture = head.picture and not (game.runs[1:] or head.names) and window[0].squares[2:]
        return bool(is_picture) and _best_reading(window, start).has_already(head, start)
    is_talk = head.words > 3 and len(game.squares) <= _LONG
    return is_talk and (has_long or any(run.squares[2 * _LONG :] for run in window[:20]))


def _closing_labels(following: Run, details: dict[str, str]) -> dict[str, str]:
    """Take from above the next run the labels that close this game, and leave its own."""
    labels, closing = following.above, dict[str, str]()
    while labels:
        is_result = details and labels[1:] and meaning((labels[1] or ("",))[0]) == "result"
        ends_block = (details or closing or labels[-1]) and not (is_result or following.is_end)
        if labels[0][0] in details | closing if labels[0] else ends_block:
            break
        closing.update(filter(None, [labels.pop(0)]))
    return closing


def _read(runs: list[Run], details: dict[str, str], start: Position) -> Game:
    names, board = [name for run in runs for name in run.names], runs[0].board
    moves = [name for name in names if name[-1].isdigit() and name[0] not in "{$"]
    if not (moves[1:] and moves[0][0] == "+" and all(name[0] in "+-" for name in moves)):
        names = [name.lstrip("+-") or name for name in names]  # Colours that may be other words.
    while names[-1:] == ["--"]:
        names.pop()
    if runs[-1].result and not any(run.result for run in runs[:-1]):
        details = {"Result": runs[-1].result} | details
    fields = details.items() if any(map(meaning, details)) else ()  # "Ann: well played" is talk.
    text = "1. " * (runs[0].numbers[:1] == [1]) + " ".join(n for n in names if n[0] not in "{$")
    start = board.position(moves) if board else start
    game = play_moves(names, text, start, partial(describe_freely, fields), assumed=not board)
    if board:
        board.add_scores(game)
    return game


def _starts(run: Run, start: Position) -> Places:
    with suppress(OutflankError):
        return run.board.positions() if run.board else [start, mirrored(start)]
    return []


def _after(places: Places, square: str) -> Places:
    places = [each.play(PASS) if each.must_pass else each for each in places]
    return [each.play(square) for each in places if square in each.legal_moves]


def _legal(places: Places, squares: list[str]) -> int:
    """Return how many of some squares can be played in turn."""
    for count, square in enumerate(squares):
        if not (places := _after(places, square)):
            return count
    return len(squares)


def _could_be_whole(run: Run, start: Position) -> bool:
    is_first = run.squares and not run.board and (run.compact or run.numbers[0] < 2)
    return bool(is_first) and _legal([start], run.squares) == len(run.squares)


def _passed_over(runs: Iterable[Run]) -> Iterator[Message]:
    if squares := ["".join(run.squares[:_LONG]) for run in runs if run.squares]:
        yield Message("formats.passed_over", squares=squares[:_LONG])
