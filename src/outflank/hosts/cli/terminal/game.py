"""The conversation: show the board, read a line, do what it says."""

import io
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rich.console import Console

from outflank.coach import advice
from outflank.hosts.cli.terminal import drawing
from outflank.hosts.cli.terminal.thinker import Thinker
from outflank.play import computer, wording
from outflank.play.proof import prove
from outflank.play.record import read_record
from outflank.play.session import (
    OutOfDateError,
    Session,
    Setup,
    can_redo,
    can_undo,
    computer_to_move,
    counts_in_record,
)
from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, OutflankError, ParseError, quote
from outflank.rules.move import Move
from outflank.rules.transcript import fold
from outflank.store.database import Database
from outflank.store.games import SavedGame
from outflank.store.players import OWNER
from outflank.store.settings import read_settings, write_settings

LONGEST_LINE = 200
_PROOF_SECONDS = 3.0  # Less than in the page, as here the prompt waits for it.

_HELP = """\
  f5            play on that square
  hint          suggest a move, and say why
  undo, redo    take back your last move, or restore it
  moves         turn Show moves on or off
  outcome       turn the proven outcome on or off (4x4 and 6x6)
  resign        give up this game
  new           begin another game; also: new hard, new white, new friend
  resume        go on with your last unfinished game
  record        your wins, losses and draws
  quit          leave; every move is already saved"""


def level_named(name: str) -> str | None:
    """Return a level as it is stored: None for two people."""
    return None if name.lower() == "friend" else name.lower()


class TerminalGame:
    """Plays until the player leaves. With no `setup`, it takes up the last unfinished game."""

    def __init__(self, database: Database, setup: Setup | None) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._coloured = bool(self._console.color_system) and not self._console.no_color
        self._coloured &= self._console.encoding.startswith("utf")
        self._database = database
        self._session = Session(database, OWNER, "terminal")
        self._thinker = Thinker(self._console)
        self._warned: set[str] = set()
        self._seed = setup.seed if setup else None
        self._saved = self._session.begin(setup) if setup else self._unfinished()
        self._commands: dict[str, Callable[[], object]] = {
            "hint": self._hint,
            "undo": self._undo,
            "redo": self._redo,
            "moves": partial(self._toggle, "show_moves", "Show moves"),
            "outcome": self._toggle_outcome,
            "resign": lambda: self._go_on(self._session.resign(self._saved)),
            "resume": lambda: self._open(self._unfinished(other_than=self._saved.id)),
            "record": self._record,
            "help": partial(self._say, _HELP),
            "?": partial(self._say, _HELP),
            "": lambda: self._go_on(self._session.games.get(self._saved.id) or self._saved),
        }

    def run(self) -> None:
        """Talk until quit, Ctrl-C or the end of the input."""
        with suppress(KeyboardInterrupt, EOFError):
            self._say("Type a square such as f5, or hint, undo, help or quit.")
            if self._session.games.last_unfinished(other_than=self._saved.id):
                self._say("You have another game unfinished. Type resume to go on with it.")
            self._attempt(lambda: self._open(self._saved))
            while (line := self._read()) not in ("quit", "exit", "q"):
                self._attempt(partial(self._obey, line))
        kept = self._database.is_saving and self._session.games.last_unfinished()
        self._say("\nSaved. To go on: outflank play --resume" if kept else "")

    def _read(self) -> str:
        self._warn()
        self._console.print("> ", end="")
        line = rest = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 16)
        line = fold(line).lstrip("\ufeff").strip()
        if not sys.stdin.isatty():  # Nobody has typed it here, so it is not on the screen yet.
            self._say(line if line.isprintable() else quote(line))
        return line

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OutOfDateError as error:
            self._say(str(error))
            saved = self._session.games.get(self._saved.id) or self._session.current()
            self._attempt(lambda: self._go_on(saved))
        except IllegalMoveError as error:
            self._say(str(error) if self._is_on("show_moves") else wording.refusal(error))
        except OutflankError as error:
            self._say(str(error))

    def _obey(self, line: str) -> None:
        word, _, level = line.partition(" ")
        if word == "new":
            self._new(level.strip())
        elif line in self._commands:
            self._commands[line]()
        else:
            try:
                move = Move(line)
            except ParseError:
                raise ParseError(f"{quote(line)} is not a move or a command. Try help.") from None
            self._go_on(self._session.play(self._saved, move))

    def _open(self, saved: SavedGame) -> None:
        start = saved.start
        against = "Two players"
        if saved.level and saved.color:
            against = f"You are {saved.color.title()} against {saved.level.title()}"
        self._say(f"\n{start.rules.title()} {start.size}x{start.size}. {against}.", "bold")
        if saved.level == "perfect" and saved.color is Color.BLACK:
            self._say(
                "White wins this board with perfect play, so Black cannot win. "
                "To take White, type: new white"
            )
        if saved.level not in (None, "easy"):
            self._thinker.prepare()
        self._go_on(saved)

    def _go_on(self, saved: SavedGame) -> None:
        """Let the computer move for as long as it is its turn, then show where things stand."""
        self._saved = saved
        if computer_to_move(saved) and saved.played:
            self._draw(())
        while computer_to_move(saved):
            self._say_any_pass()
            move = computer.instant_move(saved) or self._thinker.run(
                partial(computer.searched_move, saved)
            )
            position = saved.game.position
            self._saved = saved = self._session.reply(saved, move)
            flips = f", flipping {' '.join(position.flips(move))}" if position.flips(move) else ""
            self._say(f"{wording.name_of(saved, position.turn)} plays {move}{flips}.")
        if saved.result:
            self._show_result()
        else:
            self._show_turn()

    def _show_turn(self) -> None:
        position = self._saved.game.position
        moves = tuple(sorted(position.legal_moves)) if self._is_on("show_moves") else ()
        self._draw(moves)
        self._say_any_pass()
        if position.size < 8 and self._is_on("show_outcome"):
            self._say_proof()
        name = wording.name_of(self._saved, position.turn)
        turn = "Your turn" if self._saved.level else f"{name} to move"
        self._say(f"{turn}: {' '.join(moves)}" if moves else f"{turn}.")

    def _show_result(self) -> None:
        saved = self._saved
        self._draw(())
        self._say(f"{wording.headline(saved)}. {wording.result_detail(saved)}", "bold")
        if saved.transcript:
            self._console.print(f"Moves: {saved.transcript}")  # Unbroken, to be copied.
        if saved.start.size < 8:
            self._say_proof()
        if counts_in_record(saved):
            self._record()
        self._say("Type new to play again, or quit.")

    def _draw(self, moves: tuple[Move, ...]) -> None:
        self._console.print(drawing.board(self._saved, moves, self._coloured))
        self._console.print(drawing.score(self._saved, self._coloured), end="\n\n")

    def _hint(self) -> None:
        position = self._session.ask_for_help(self._saved)
        self._say(self._thinker.run(lambda engine, stop: advice.hint(engine, position, stop)).text)

    def _undo(self) -> None:
        if not can_undo(self._saved):
            raise OutflankError("There is no move of yours to take back.")
        self._go_on(self._session.undo(self._saved))

    def _redo(self) -> None:
        if not can_redo(self._saved):
            raise OutflankError("There is no move to restore.")
        self._go_on(self._session.redo(self._saved))

    def _new(self, change: str) -> None:
        saved = self._saved
        size, rules = saved.start.size, saved.start.rules
        color = saved.color or Color.BLACK
        setup = Setup(saved.level, color, size, rules, saved.given > 0, self._seed)
        for word in change.split():
            if word in tuple(Color):
                setup = replace(setup, color=Color(word))
            else:
                setup = replace(setup, level=level_named(word))
        self._open(self._session.begin(setup))

    def _unfinished(self, other_than: str = "") -> SavedGame:
        saved = self._session.games.last_unfinished(other_than)
        if saved is None:
            raise OutflankError("There is no unfinished game to resume.")
        return self._session.reopen(saved)

    def _record(self) -> None:
        start = self._saved.start
        record = read_record(self._session.games, start.size, start.rules)
        self._console.print(drawing.record_table(record))
        if level := record.next_level:
            self._say(f"You have earned the next level. To try it, type: new {level}")

    def _toggle(self, name: str, label: str) -> None:
        value = "off" if self._is_on(name) else "on"
        write_settings(self._database, OWNER, {name: value})
        self._say(f"{label} is {value}.")
        self._go_on(self._saved)

    def _toggle_outcome(self) -> None:
        if self._saved.start.size == 8:
            raise OutflankError("Outcomes are proven as you play on 4x4 and 6x6 only.")
        self._toggle("show_outcome", "The proven outcome")

    def _is_on(self, name: str) -> bool:
        return read_settings(self._database, OWNER)[name] == "on"

    def _say_proof(self) -> None:
        self._say(self._thinker.run(partial(prove, self._saved, seconds=_PROOF_SECONDS)).text)

    def _say_any_pass(self) -> None:
        if notice := wording.pass_notice(self._saved):
            self._say(notice, "bold")

    def _warn(self) -> None:
        for warning in self._database.warnings:
            if warning not in self._warned:
                print(warning, file=sys.stderr)
        self._warned = set(self._database.warnings)

    def _say(self, text: str, style: str | None = None) -> None:
        self._console.print(text, style=style, soft_wrap=not self._console.is_terminal)
