"""Games in loose text: the runs of squares are found first, and the rules decide what they are.

A game is followed from its first run. Each later run goes on with it, is a slip in it, is a remark,
or begins the next game. A log may have more than the move on each line, so there are several ways
to pick the moves out of the runs, and the one that stays legal longest is taken.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice, takewhile

from outflank.formats.labels import describe_freely, meaning
from outflank.formats.movetext import play_moves
from outflank.formats.replay import Record, described, failed, mirrored
from outflank.formats.runs import Run
from outflank.messages import Message
from outflank.rules.errors import OutflankError, ParseError, quote
from outflank.rules.game import Game
from outflank.rules.move import PASS
from outflank.rules.position import Position

_WINDOW = 300  # runs in view at once: a log may have several for each move
_LONG = 8  # squares in a row that cannot be there by chance


def gather(runs: Iterator[Run], start: Position) -> Iterator[Record | Message]:
    """Yield the games that some runs make up. A last, empty run carries any closing labels."""
    window: list[Run] = []
    runs = (replace(run, aside=False) if _only_sounds_aside(run, start) else run for run in runs)
    listing = has_long = False  # whether the text has had a game a line, and a long game
    while (window := [*window, *islice(runs, _WINDOW - len(window))]) and not _is_end(window[0]):
        best = _best_reading(window, start)
        used = best.end if best.is_sure else 1
        taken, window = window[:used], window[used:] or [Run()]
        labels = [label for run in taken for label in run.above]
        if not best.is_sure or _is_mention(best, window, has_long, start):
            window[0].above[:0] = labels[-100:]
            yield from _passed_over(best.runs) if best.is_sure and best.played > 2 else ()
            continue
        listing |= window[0].gap == 1 and bool(window[0].squares) and not window[0].words
        has_long |= len(best.squares) > 2 * _LONG
        details = dict(filter(None, labels))
        details |= _closing_labels(window[0], details)
        if not (best.runs[1:] and all(r.gap and _could_be_whole(r, start) for r in best.runs)):
            yield partial(_read, best.runs, details, start)
            yield from _passed_over(best.remarks) if best.remarks and not best.is_over else ()
        elif listing:
            yield from (partial(_read, [run], details, start) for run in best.runs)
        else:
            doubt = {"lines": len(best.runs), "text": quote("".join(best.runs[0].squares))}
            yield failed(ParseError(Message("formats.one_or_many", **doubt)))


def _only_sounds_aside(run: Run, start: Position) -> bool:
    """Whether a line such as "My best game: f5d6c3" holds a game, and not an engine's advice."""
    is_list = run.compact or len(run.squares) > 2 * _LONG
    return run.aside and run.gap > 0 and is_list and _opens(run.squares[:4], start)


@dataclass
class _Reading:
    """One way to read the runs in view as a game."""

    runs: list[Run]
    end: int = 1  # how many runs of the window it uses up
    played: int = 0  # how many of its moves are legal
    now: list[Position] = field(default_factory=list)  # where it stands; nowhere after a slip
    passed: set[tuple[int, int]] = field(default_factory=set)  # the boards that it went through
    remarks: list[Run] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        return any(position.is_over for position in self.now)

    @property
    def is_sure(self) -> bool:
        """Whether this was meant for a game, sound or not."""
        head = self.runs[0]
        bare = not head.words and any(map(str.isdigit, "".join(head.names)))
        likely = self.played > 2 or len(self.runs) > 5 or (head.compact and self.played > 1)
        likely |= head.numbers[:2] == [1, 1]
        return bool(head.board or (not head.aside and (bare or likely or head.squares[_LONG:])))

    @property
    def squares(self) -> list[str]:
        return [square for run in self.runs for square in run.squares]

    def allows(self, run: Run) -> bool:
        return bool(run.squares and _after(self.now, run.squares))

    def play(self, run: Run) -> None:
        for square in run.squares:
            self.now = _after(self.now, [square])
            self.played += bool(self.now)
            self.passed.update(position.bitboards for position in self.now)
        self.now = [] if run.has_slip else self.now


def _best_reading(window: list[Run], start: Position) -> _Reading:
    head, below = window[0], window[min(1, len(window) - 1)]
    shared = len(set(head.squares) & set(below.squares))
    if shared > _LONG and below.gap and below.picture == head.picture:
        return _Reading([head])  # A list of games, which need not be replayed twice.
    readings = [_follow(list(enumerate(window)), start)]
    if not (head.compact or head.aside or readings[0].is_over):
        readings += [_follow(picked, start) for picked in _other_ways(window) if picked]
    # Two legal moves may be chance. Among equals, the plainest way stands first.
    return max(readings, key=lambda r: r.played * (r is readings[0] or r.played > 2))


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
            yield [(end, _only(window[0], names)), *list(enumerate(window))[end + 1 :]]
    logged = [(at, run) for at, run in enumerate(window) if _could_be_logged(run)]
    for lead in dict.fromkeys(run.lead for run in window[:4]):  # A log: one move after each cue.
        alike = [(at, run) for at, run in logged if run.lead == lead]
        if not window[0].board and alike and alike[0][0] < 4:
            yield [(at, _only(run, run.names[:1])) for at, run in alike]


def _could_be_logged(run: Run) -> bool:
    is_bare_list = run.compact and not run.words
    return bool(run.names) and not (run.aside or is_bare_list)


def _only(run: Run, names: list[str]) -> Run:
    if len(names) == 1 and names == run.names:
        return run
    picked = replace(run, names=[], numbers=[], squares=[], has_slip=False)
    for name in names:
        picked.add(name, run.numbers[0])
    return picked


def _follow(picked: list[tuple[int, Run]], start: Position) -> _Reading:
    """Follow a game from the first of some runs, until the next game begins."""
    (first, head), runs = picked[0], [run for _, run in picked]
    game = _Reading([head], first + 1, now=_starts(head, start))
    game.passed.update(position.bitboards for position in game.now)
    game.play(head)
    widest = 1
    for index, (at, run) in enumerate(picked[1:], 1):
        if _is_end(run):
            break
        if _repeats(run, game, start):
            game.end = at + 1
            continue
        if run.board:
            break
        if run.aside:
            continue
        is_log = all(len(each.squares) < 3 for each in game.runs)
        apart = run.gap > widest or (run.gap > 0 and run.numbers[0] == 1)
        beside = not run.gap and runs[index - 1] is game.runs[-1]
        firm = _is_firm(run, game.runs, is_log, beside)
        if _begins_anew(runs[index:], game, apart, firm, start):
            break
        # The last words of a sentence may follow the last moves on their line.
        trails = run.gap < 2 and not run.lead and len(game.runs[-1].squares) >= _LONG
        firm |= trails and len(run.squares) > 2 and not game.is_over
        if firm or ((is_log or trails or beside) and game.allows(run)):
            game.runs.append(run)
            game.play(run)
            game.end, widest = at + 1, max(widest, run.gap)
        else:
            game.remarks.append(run)
    return game


def _is_firm(run: Run, before: list[Run], is_log: bool, beside: bool) -> bool:
    """Whether a run is written as this game's moves are, rather than mentioned in passing."""
    if not run.words:
        return bool(run.squares or run.compact or (is_log and not before[-1].words))
    leads = [it.lead for it in before if it.words and (is_log or it.words == run.words)]
    is_long = len(run.squares) > (2 if beside else _LONG) and (run.compact or run.lead != "0")
    return is_long or (run.lead in leads and bool(run.lead or run.gap))


def _begins_anew(runs: list[Run], game: _Reading, apart: bool, firm: bool, start: Position) -> bool:
    """Whether the first of these runs belongs to another game than the one being followed."""
    run, length, seen = runs[0], len(runs[0].squares), game.squares
    after_board = game.runs[0].board and not game.runs[0].picture
    one_line = len(game.runs) == 1 or (after_board and not any(it.gap for it in game.runs[1:]))
    single = one_line or all(_could_be_whole(each, start) for each in game.runs)
    if length < 5 and not run.compact and run.numbers[0] > 1 and game.runs[-1].numbers[:1] > [0]:
        return False  # Its number says that it is in the middle of a game.
    played = (it for it in runs if not (it.aside or (it.board and it.picture)))
    short = takewhile(lambda it: len(it.squares) < 3 and not it.board, played)
    ahead = list(islice(chain.from_iterable(it.squares for it in short), _LONG))
    opens = length > 0 and _opens(run.squares[:4], start)
    if game.allows(run):
        return (
            opens and apart and firm and (length > 1 or bool(after_board) or _opens(ahead, start))
        )
    if opens and (length > 2 or ((firm or length > 1) and (single or apart or game.is_over))):
        return True
    if opens and len(ahead) == _LONG and _opens(ahead, start):
        return True
    if firm and run.gap and length and not seen and not _after(game.now, run.squares[:1]):
        return _opens(run.squares[:1], start)  # It cannot follow the board above it.
    if not firm or (not run.gap and len(seen) >= _LONG) or (run.words and length < 3):
        return False
    # It is wrong here and no start of a game: a slip, unless it could not be this game's.
    is_short = len(seen) < _LONG and (single or length > _LONG) and bool(seen)
    repeats = len(set(seen) & set(run.squares))
    if game.is_over or repeats > length // _LONG + 1 or (not length and run.compact and is_short):
        return True
    if is_short and run.compact and run.squares[0] == seen[0]:
        return True
    is_next_in_list = is_short and length != len(seen) and bool(run.gap or game.runs[0].words)
    return is_next_in_list or (apart and length < 4)


def _repeats(run: Run, game: _Reading, start: Position) -> bool:
    """Whether a run only shows this game again: as a diagram, a score sheet or a link."""
    if run.board and not run.names:
        shown = {position.bitboards for position in _starts(run, start)}
        return run.picture and bool(game.squares) and not game.passed.isdisjoint(shown)
    other_form = run.picture != game.runs[0].picture or not run.gap
    return other_form and len(run.squares) > 2 and run.squares == game.squares


def _is_mention(game: _Reading, window: list[Run], has_long: bool, start: Position) -> bool:
    """Whether a short line in a sentence, or a diagram, only goes with a game that is near."""
    head = game.runs[0]
    if head.board:
        is_picture = head.picture and not (game.runs[1:] or head.names) and window[0].squares[2:]
        return bool(is_picture) and _repeats(head, _best_reading(window, start), start)
    is_talk = head.words > 3 and len(game.squares) <= _LONG
    return is_talk and (has_long or any(run.squares[2 * _LONG :] for run in window[:20]))


def _closing_labels(following: Run, details: dict[str, str]) -> dict[str, str]:
    """Take from above the next run the labels that close this game, and leave its own."""
    labels, closing = following.above, dict[str, str]()
    while labels:
        is_result = details and labels[1:] and meaning((labels[1] or ("",))[0]) == "result"
        ends_block = (details or closing or labels[-1]) and not (is_result or _is_end(following))
        if labels[0][0] in details | closing if labels[0] else ends_block:
            break
        closing.update(filter(None, [labels.pop(0)]))
    return closing


def _read(runs: list[Run], details: dict[str, str], start: Position) -> Game:
    names, board = [name for run in runs for name in run.names], runs[0].board
    moves = [name for name in names if name[-1].isdigit() and name[0] != "{"]
    if not (moves[1:] and moves[0][0] == "+" and all(name[0] in "+-" for name in moves)):
        names = [name.lstrip("+-") or name for name in names]  # Colours that may be other words.
    while names[-1:] == ["--"]:
        names.pop()
    if runs[-1].result and not any(run.result for run in runs[:-1]):
        details = {"Result": runs[-1].result} | details
    fields = details.items() if any(map(meaning, details)) else ()  # "Ann: well played" is talk.
    text = "1. " * (runs[0].numbers[:1] == [1]) + " ".join(n for n in names if n[0] != "{")
    start = board.position(moves) if board else start
    play = partial(play_moves, names, start, assumed=not board, text=text)
    game = described(play, partial(describe_freely, fields=fields))
    if board:
        board.add_scores(game)
    return game


def _starts(run: Run, start: Position) -> list[Position]:
    with suppress(OutflankError):
        return run.board.positions() if run.board else [start, mirrored(start)]
    return []


def _after(positions: list[Position], squares: list[str]) -> list[Position]:
    """Return where these moves lead, from each position at which they are legal."""
    for square in squares:
        positions = [each.play(PASS) if each.must_pass else each for each in positions]
        positions = [each.play(square) for each in positions if square in each.legal_moves]
    return positions


def _opens(squares: list[str], start: Position) -> bool:
    return bool(_after([start, mirrored(start)] if squares[3:] else [start], squares))


def _could_be_whole(run: Run, start: Position) -> bool:
    is_first = run.squares and not run.board and (run.compact or run.numbers[0] < 2)
    return bool(is_first and _after([start], run.squares))


def _is_end(run: Run) -> bool:
    return not (run.names or run.board)


def _passed_over(runs: Iterable[Run]) -> Iterator[Message]:
    if squares := ["".join(run.squares[:_LONG]) for run in runs if run.squares]:
        yield Message("formats.passed_over", squares=squares[:_LONG])
