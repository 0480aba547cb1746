"""The conversation: show the board, read a line, do what it says."""

import io
import locale
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rich.console import Console

from outflank.app import ladder, session
from outflank.app.clocks import clock_view
from outflank.app.errors import GoneError, OutOfDateError
from outflank.app.game_view import GameView, ResultView, game_view
from outflank.app.play import advice, games
from outflank.app.record import player
from outflank.app.record import results as record
from outflank.app.visit import Application, Bots, Visit
from outflank.hosts.cli.terminal import drawing
from outflank.hosts.cli.terminal.keyboard import Keyboard
from outflank.hosts.cli.terminal.thinker import Thinker
from outflank.messages import Message, render, spoken
from outflank.opponents.levels import LEVELS, NAMES
from outflank.play.transitions import Setup
from outflank.play.wording import level_name
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError, ParseError, message_of, quote
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.rules.transcript import fold
from outflank.store.database import Database
from outflank.store.players import OWNER
from outflank.store.settings import read_settings

_PROOF_SECONDS = 3  # Less than in the page, as here the prompt waits for it.


def level_named(name: str) -> str | None:
    """Return a level as it is stored: None for two people."""
    return None if name.lower() == "friend" else name.lower()


def _language(database: Database) -> str:
    """Return the language that was chosen in the page's settings, or else the system's."""
    tag = read_settings(database, OWNER)["language"]
    if tag == "auto":
        named = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
        system = next(named, None) or locale.getlocale()[0] or ""
        tag = locale.normalize(re.split("[_:]", system)[0])  # Windows says "Japanese_Japan".
    return spoken(tag)


class TerminalGame:
    """Plays until the player leaves. With no `setup`, it takes up the last unfinished game."""

    def __init__(self, database: Database, setup: Setup | None, bots: Bots) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._coloured = bool(self._console.color_system) and not self._console.no_color
        self._coloured &= self._console.encoding.startswith("utf")
        self._language = _language(database)
        self._thinker = Thinker(self._console, self._language)
        self._visit = Visit(Application(database, self._thinker, bots=bots), place="terminal")
        self._keyboard = Keyboard()
        self._warned: list[Message] = []
        self._seed = setup.seed if setup else None
        self._game = self._begin(setup) if setup else self._unfinished()
        self._commands: dict[str, Callable[[], object]] = {
            "hint": lambda: self._say(advice.hint(*self._seen).text),
            "undo": self._undo,
            "redo": self._redo,
            "moves": partial(self._toggle, "show_moves"),
            "outcome": self._toggle_outcome,
            "resign": lambda: self._go_on(games.resign(*self._seen)),
            "resume": lambda: self._open(self._unfinished(other_than=self._game["id"])),
            "rematch": lambda: self._open(games.rematch(self._visit, self._game["id"])),
            "record": self._record,
            "ladder": self._ladder,
            "help": partial(self._say, Message("terminal.help")),
            "?": partial(self._say, Message("terminal.help")),
            "": self._refresh,
        }

    def run(self) -> None:
        """Talk until quit, Ctrl-C or the end of the input."""
        with suppress(KeyboardInterrupt, EOFError):
            self._say(Message("terminal.welcome"))
            if self._visit.games.last_unfinished(other_than=self._game["id"]):
                self._say(Message("terminal.another_unfinished"))
            self._attempt(lambda: self._open(self._game))
            while (line := self._read()) not in ("quit", "exit", "q"):
                self._attempt(partial(self._obey, line))
        self._say("")
        session.keep_time(self._visit)
        resumed = self._visit.games.last_unfinished()
        if self._visit.database.is_saving and resumed and resumed.id == self._game["id"]:
            self._say(Message("terminal.saved"))

    @property
    def _seen(self) -> tuple[Visit, str, int]:
        """The first arguments of a use case about the game as it is shown."""
        return self._visit, self._game["id"], self._game["revision"]

    def _read(self) -> str:
        self._warn()
        self._console.print("> ", end="")
        state = self._game["clock"] and self._visit.games.get(self._game["id"])
        clock = clock_view(self._visit, state) if state else None
        left = clock["left"][clock["running"]] + 0.01 if clock and clock["running"] else None
        if (line := self._keyboard.read_line(left)) is None:
            self._say("")
            return ""  # The time is up, which looking at the game again will show.
        line = fold(line).lstrip("\ufeff").strip()
        if not sys.stdin.isatty():  # Nobody has typed it here, so it is not on the screen yet.
            self._say(line if line.isprintable() else quote(line))
        return line

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OutflankError as error:
            self._say(message_of(error))
            if isinstance(error, OutOfDateError | GoneError):
                self._attempt(self._refresh)
            elif message_of(error).id == "match.own.failed":
                self._say(Message("match.own.again"))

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
                raise ParseError(Message("terminal.unknown", line=quote(line))) from None
            if self._is_on("show_moves") and not self._game["result"]:
                Position.parse(self._game["position"]["board"]).play(move)  # Its error lists them.
            self._go_on(games.move(*self._seen, move))

    def _refresh(self) -> None:
        try:
            game = games.view(self._visit, self._game["id"])
        except GoneError:  # It was deleted.
            game = games.current(self._visit)
        self._go_on(game)

    def _open(self, game: GameView) -> None:
        if game["id"] != self._game["id"] and (warning := self._game["leaving"]):
            self._say(warning + Message("terminal.resume_in_time"))
        kind, color = drawing.kind_of(game["setup"].rules, game["setup"].size), game["color"]
        self._say("")
        if game["level"] and color:
            opponent = game["names"][color.opponent]
            self._say(Message(f"terminal.as_{color}", kind=kind, opponent=opponent), "bold")
        else:
            self._say(Message("terminal.two_players", kind=kind), "bold")
        if guide := game["guide"]:
            self._say(guide + Message("terminal.take_white"))
        if game["level"] in NAMES and game["level"] != "easy":
            self._thinker.prepare()
        self._go_on(game)

    def _go_on(self, game: GameView) -> None:
        """Show the computer's replies as they come, and then where things stand."""
        self._game = game
        if game["computer_to_move"] and game["transcript"]:
            self._draw([])
        while game["computer_to_move"]:
            self._say_any_pass()
            self._game = game = games.reply(*self._seen)
            if game["clock"] and not all(game["clock"]["left"].values()):
                break
            name, flips = level_name(game["level"] or ""), " ".join(game["frames"][-1]["flips"])
            said = "terminal.plays_and_flips" if flips else "terminal.plays"
            self._say(Message(said, name=name, move=game["last"], flips=flips))
        if result := game["result"]:
            self._draw([])
            said = "terminal.result"
            self._say(Message(said, headline=result["headline"], detail=result["detail"]), "bold")
            self._look_back(result)
        else:
            self._show_turn()

    def _show_turn(self) -> None:
        position = self._game["position"]
        moves = sorted(position["moves"]) if self._is_on("show_moves") else []
        self._draw(moves)
        self._say_any_pass()
        if self._is_on("show_outcome"):
            self._say_proof()
        name = self._game["names"][position["turn"]]
        turn = f"terminal.{'your_turn' if self._game['level'] else 'turn'}"
        self._say(
            Message(f"{turn}_with_moves" if moves else turn, name=name, moves=" ".join(moves))
        )

    def _look_back(self, result: ResultView) -> None:
        if moves := self._game["transcript"]:  # Unbroken, to be copied.
            self._console.print(Message("terminal.moves", moves=moves).render(self._language))
        self._say_proof()
        if self._game["rated"] and self._game["level"] in LEVELS:
            self._record()
        if rating := result["rating"]:
            self._say(rating["text"])
            if level := result["next_opponent"]:
                self._say(Message("terminal.next_opponent", name=level_name(level), level=level))
        self._say(Message("terminal.again"))

    def _draw(self, moves: list[Move]) -> None:
        self._console.print(drawing.board(self._game, moves, self._coloured))
        self._console.print(drawing.score(self._game, self._coloured, self._language), end="\n\n")

    def _undo(self) -> None:
        if not self._game["can_undo"]:
            raise OutflankError(Message("terminal.nothing_to_undo"))
        self._go_on(games.undo(*self._seen))

    def _redo(self) -> None:
        if not self._game["can_redo"]:
            raise OutflankError(Message("terminal.nothing_to_redo"))
        self._go_on(games.redo(*self._seen))

    def _new(self, change: str) -> None:
        setup = replace(self._game["setup"], seed=self._seed, start=None, moves="")
        for word in change.split():
            if word[0].isdigit() or word == "untimed":
                setup = replace(setup, clock=None if word == "untimed" else word)
            elif word in tuple(Color):
                setup = replace(setup, color=Color(word))
            else:
                setup = replace(setup, level=level_named(word))
        self._open(self._begin(setup))

    def _begin(self, setup: Setup) -> GameView:
        return game_view(self._visit, session.begin(self._visit, setup))

    def _unfinished(self, other_than: str = "") -> GameView:
        session.keep_time(self._visit)
        state = self._visit.games.last_unfinished(other_than)
        if state is None:
            raise OutflankError(Message("game.nothing_to_resume"))
        return games.reopen(self._visit, state.id)

    def _record(self) -> None:
        self._console.print(drawing.record_table(record.record(self._visit), self._language))

    def _ladder(self) -> None:
        view = ladder.ladder(self._visit)
        self._console.print(drawing.ladder_table(view, self._language))
        if rating := view["rating"]:
            value, low, high = rating["value"], rating["low"], rating["high"]
            said = Message("ladder.rating", rating=value)
            self._say(said + Message("ladder.range", low=low, high=high))
        level = view["suggested"]
        self._say(Message("terminal.suggested", name=level_name(level), level=level))

    def _toggle(self, name: str) -> None:
        value = "off" if self._is_on(name) else "on"
        player.change_settings(self._visit, **{name: value})
        self._say(Message(f"terminal.{name}.{value}"))
        self._go_on(self._game)

    def _toggle_outcome(self) -> None:
        if self._game["setup"].size == 8:
            raise OutflankError(Message("game.proof.small_boards_only"))
        self._toggle("show_outcome")

    def _is_on(self, name: str) -> bool:
        return player.settings(self._visit)[name] == "on"

    def _say_proof(self) -> None:
        if self._game["setup"].size < 8:
            self._say(advice.proof(*self._seen, seconds=_PROOF_SECONDS).text)

    def _say_any_pass(self) -> None:
        if notice := self._game["notice"]:
            self._say(notice, "bold")

    def _warn(self) -> None:
        warnings = player.status(self._visit)["warnings"]
        for warning in warnings:
            if warning not in self._warned:
                print(warning.render(self._language), file=sys.stderr)
        self._warned = warnings

    def _say(self, said: Message | str, style: str | None = None) -> None:
        text = render(said, self._language)
        self._console.print(text, style=style, soft_wrap=not self._console.is_terminal)
