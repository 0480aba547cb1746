"""A seeded random walk through the page, with a check of Play and Study after each step."""

import re
from collections import Counter
from functools import cache
from random import Random

from playwright.sync_api import Error

from outflank import Game, Position
from outflank.rules.move import PASS
from tests.coach.boards import minimax

# Counts the calls under way, so that a step can wait for the page to settle. The checks read
# English, so no other language is offered.
COUNT_CALLS = """
window.calls = 0;
const send = window.fetch;
window.fetch = (url, init) => {
    if (/languages.json/.test(url)) return Promise.resolve(Response.json({en: "English"}));
    if (!/api\\/(games|line|files)/.test(url)) return send(url, init);
    calls += 1;
    // The body is read first, or a call would seem over before the page has its answer.
    const whole = send(url, init).then(async (answer) => {
        const data = await answer.clone().json().catch(() => undefined);
        if (data !== undefined) answer.json = async () => data;
        return answer;
    });
    return whole.finally(() => setTimeout(() => { calls -= 1; }));
};
"""
_SETTLED = "!window.calls && document.querySelector('main h1, main p, .notice')"
# One reading, so that the parts cannot be of different moments.
_READ = """() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    const text = (selector) => document.querySelector(selector)?.textContent ?? "";
    return {
        screen: document.querySelector(".stage.play") ? "play" : text(".facts") ? "study" : "",
        dialog: Boolean(document.querySelector("dialog[open]")),
        cells: all(".square", (cell) => [cell.dataset.square, cell.dataset.disc]),
        legal: all(".square.legal", (cell) => cell.dataset.square),
        moves: all(".moves .move", (move) => move.lastChild.textContent),
        shown: all(".moves .move", (move) => move.matches("[aria-current], [aria-current] + .pass"))
            .lastIndexOf(true) + 1,
        counts: all(".play .seat .count", (count) => Number(count.textContent)),
        lead: text(".comment .lead"),
        proof: text(".proof"),
        comment: text(".facts"),
        values: all(".lines button:first-child", (move) => move.textContent.trim()),
    };
}"""
_CONTROLS = """() => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const all = scope.querySelectorAll("button, a[href^='#'], summary, [type=radio], .switch");
    return [...all].filter((control) => control.offsetParent);
}"""
_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "Enter", " ", "Tab", "Escape", "u", "r", "?", "n"]
_WEIGHTS = {
    "move": 8,
    "any_square": 1,
    "control": 8,
    "key": 4,
    "screen": 2,
    "back": 1,
    "reload": 0.5,
    "outage": 0.5,
}


class Walk:
    """`stop` and `start` take the server away and bring it back. `client` asks it directly."""

    def __init__(self, page, client, stop, start, seed):
        self._page, self._client, self._stop, self._start = page, client, stop, start
        self._random, self._home = Random(seed), page.url.partition("#")[0]
        self.steps, self.checks = [], Counter()

    def take(self, count):
        """Take some steps. Raises `AssertionError`, with the last of them, at the first fault."""
        for name in self._random.choices(list(_WEIGHTS), list(_WEIGHTS.values()), k=count):
            self.steps.append(name)
            try:
                getattr(self, f"_{name}")()
                self._check(self._read())
            except AssertionError as fault:
                fault.add_note(f"At {self._page.url}, after {self.steps[-12:]}")
                raise

    def _read(self):
        self._page.wait_for_function(f"() => {_SETTLED}")
        return self._page.evaluate(_READ)

    def _press(self, element):
        """Click or double-click where an element is, whatever may be there by then."""
        try:
            element.evaluate("(element) => element.scrollIntoView({block: 'center'})")
            box = element.bounding_box()
        except Error:  # It has just been drawn again.
            return
        if box:
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            self._page.mouse.click(x, y, click_count=self._random.choice([1, 1, 2]))

    def _move(self):
        """Make a legal move. In a game, it must then be stored, and outlast a reload."""
        before = self._read()
        if before["dialog"] or not before["legal"]:
            return self._control()
        move = self._random.choice(before["legal"])
        self.steps[-1] = move
        self._page.evaluate("document.activeElement.blur()")
        self._page.keyboard.type(move)
        if before["screen"] == "play":
            self._read()
            played = "".join(each for each in before["moves"] if each != "pass") + move
            assert self._client.read("games/current")["transcript"].startswith(played), "lost move"
            self.checks["moves stored"] += 1
        return None

    def _any_square(self):
        if squares := self._page.query_selector_all(".square"):
            self._press(self._random.choice(squares))

    def _control(self):
        controls = self._page.evaluate_handle(_CONTROLS)
        if count := controls.evaluate("(all) => all.length"):
            control = controls.get_property(str(self._random.randrange(count))).as_element()
            self.steps[-1] = control.evaluate("(it) => it.ariaLabel || it.textContent || it.value")
            self._press(control)

    def _key(self):
        self.steps[-1] = self._random.choice(_KEYS)
        for _ in range(self._random.choice([1, 1, 2])):
            self._page.keyboard.press(self.steps[-1])

    def _screen(self):
        links = self._page.eval_on_selector_all("nav a", "(all) => all.map((link) => link.hash)")
        self._page.evaluate(
            "(hash) => { location.hash = hash; }", self._random.choice([*links, *["#/play"] * 3])
        )

    def _back(self):
        self._page.go_back()
        if not self._page.url.startswith(self._home):
            self._page.goto(self._home)

    def _reload(self):
        before = self._read()
        self._page.reload()
        self._page.locator("main h1").first.wait_for(state="attached")
        if before["screen"] == "play":
            if self._page.locator(".today").count():  # The bare address leaves a finished game.
                self._page.goto(f"{self._home}#/play")
                self._page.locator(".stage").wait_for()
            assert self._read()["moves"][: len(before["moves"])] == before["moves"], "lost move"
            self.checks["reloads"] += 1

    def _outage(self):
        self._read()
        self._stop()
        for _ in range(self._random.randrange(1, 5)):
            self._random.choice([self._any_square, self._control, self._key])()
        self._start()
        # A screen that could not be fetched meanwhile reloads the page by itself.
        self._page.locator("#notices", has_text=re.compile("not running|not saved yet")).wait_for(
            state="detached"
        )
        self._page.goto(self._page.url)
        self.checks["outages"] += 1

    def _check(self, seen):
        if seen["screen"] == "play":
            self._check_game(seen)
        elif seen["screen"] == "study" and seen["legal"]:  # A move on its way shows none.
            self._check_analysis(seen)

    def _check_game(self, seen):
        """The discs, the score and the words are all of the move that the list marks."""
        stored = self._client.read("games/current")
        moves = _moves(stored)
        if (
            moves[: len(seen["moves"])] != seen["moves"]
            or _size(seen) != stored["position"]["size"]
        ):
            seen = self._read()  # A change may have been on its way.
            moves = _moves(self._client.read("games/current"))
        assert moves[: len(seen["moves"])] == seen["moves"], "the page shows moves not stored"
        game = Game(Position.parse(stored["frames"][0]["position"]["board"]))
        game.extend(" ".join(seen["moves"]))
        position = game.positions[seen["shown"]]
        assert _cells(seen) == str(position)[: position.size**2]
        assert seen["counts"] == list(position.counts)
        assert set(seen["legal"]) <= set(position.legal_moves)
        placed = [move for move in game.moves[: seen["shown"]] if move is not PASS]
        if seen["lead"].startswith("After move"):
            assert seen["lead"] == f"After move {len(placed)}, {placed[-1]}"
        if seen["proof"].startswith("Proven:") and position.empties <= 9:
            assert _winner(position, stored["names"]) in seen["proof"].lower(), seen["proof"]
            self.checks["proofs"] += 1
        self.checks["games"] += 1

    def _check_analysis(self, seen):
        cells = _cells(seen)
        assert f"discs {cells.count('X')}–{cells.count('O')}" in seen["comment"]
        assert set(seen["values"]) <= set(seen["legal"])
        self.checks["analyses"] += 1


def _moves(game):
    """The moves of a game's view, with its passes."""
    return [
        move
        for frame in game["frames"][1:]
        for move in (frame["move"], "pass")[: 2 if frame["passed"] else 1]
    ]


def _size(seen):
    return round(len(seen["cells"]) ** 0.5)


def _cells(seen):
    in_order = sorted(seen["cells"], key=lambda cell: cell[0][::-1])
    return "".join({"black": "X", "white": "O", "": "-"}[disc] for _, disc in in_order)


def _winner(position, names):
    margin = _margin(position)
    side = position.turn if margin > 0 else position.turn.opponent
    return f"{names[side].lower()} win" if margin else "a draw"


_margin = cache(minimax)
