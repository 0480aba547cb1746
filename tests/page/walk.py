"""A seeded random walk through the page.

After each step the page is left to settle, and the screen must agree with the application. A step
that types or plays something also looks for it there.
"""

import re
from collections import Counter
from random import Random

from playwright.sync_api import Error

from outflank import Position
from tests.page.agreement import DAY, Screen, frames_by_line
from tests.page.playing import paste
from tests.play.games import WIPEOUT
from tests.rules.samples import random_game

# Counts the calls and pauses under way, except the thinking that has no end. The date and the
# page's own dice are fixed. The checks read English, so no other language is offered.
STEADY = """{
window.busy = 0;
const [send, wait, cancel] = [fetch, setTimeout, clearTimeout];
window.fetch = (url, init) => {
    if (/languages.json/.test(url)) return Promise.resolve(Response.json({en: "English"}));
    if (!/api\\/(?!events|.*(values|deepen))/.test(url)) return send(url, init);
    busy += 1;
    // The body is read first, or a call would seem over before the page has its answer.
    const whole = send(url, init).then(async (answer) => {
        const data = await answer.clone().json().catch(() => undefined);
        if (data !== undefined) answer.json = async () => data;
        return answer;
    });
    return whole.finally(() => wait(() => { busy -= 1; }, 0));
};
window.pauses = new Set();
window.setTimeout = (work, ms = 0) => {
    const id = wait(() => { pauses.delete(id); work(); }, ms);
    if (ms < 2500) pauses.add(id);
    return id;
};
window.clearTimeout = (id) => { pauses.delete(id); cancel(id); };
window.Date = class extends Date {
    constructor(...given) { super(...(given.length ? given : ["DAY 12:00"])); }
};
let dice = 1;
Math.random = () => (dice = (dice * 48271) % 2147483647) / 2147483647;
}""".replace("DAY", DAY)
_SETTLE = """async () => {
    const isStill = () => !busy && !pauses.size && document.querySelector("main h1");
    for (let still = 0, frames = 0; still < 2; still = isStill() ? still + 1 : 0) {
        if (++frames > 10000) throw new Error("The page never settles");
        await new Promise(requestAnimationFrame);
    }
}"""
# The engine's lines are left out, since they depend on how long it has thought.
_CONTROLS = """(selector) => {
    const scope = document.querySelector("dialog[open]") ?? document.querySelector("main");
    const all = [...scope.querySelectorAll(selector)];
    return all.filter((control) => control.offsetParent && !control.closest(".lines"));
}"""
_PRESSED = "button, a[href^='#'], summary, [type=radio], .switch"
_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "Enter", " ", "Tab", "Escape", "u", "r", "?", "n"]
_WEIGHTS = {
    "job": 9,
    "control": 8,
    "visit": 3,
    "key": 2,
    "any_square": 1,
    "field": 1,
    "sheet": 0.5,
    "back": 0.5,
    "reload": 0.5,
    "outage": 0.3,
}
_PLAYERS = "Ann\n<i>Bo</i>\n高橋\nDi, D\nEd"
_LINES = {"black": "f5d6c3d3c4f4f6", "white": "f5f6e6f4e3c5"}
PLACES = ("play", "study", "review", "today", "set", "desk", "repertoire", "drill", "record")


class Walk:
    """`client` asks the server directly. For outages, `server` is killed and started again.

    The page must have been opened with `STEADY`, after `HURRY`.
    """

    def __init__(self, page, client, seed, server=None):
        self._page, self._client, self._server = page, client, server
        self._random, self._home = Random(seed), page.url.partition("#")[0]
        self.steps, self.checks = [], Counter()
        self._screen = self._read()

    def take(self, count):
        """Take some steps at random."""
        for name in self._random.choices(list(_WEIGHTS), list(_WEIGHTS.values()), k=count):
            self.step(name)

    def step(self, name, *arguments):
        """Take a step of one kind. Raises `AssertionError`, with the last few, at a fault."""
        self.steps.append(name)
        try:
            getattr(self, f"_{name}")(*arguments)
            self._screen = self._read()
            self.checks[self._screen.kind] += self._screen.check()
        except AssertionError as fault:
            fault.add_note(f"At {self._page.url}, after {self.steps[-12:]}")
            raise

    def _read(self):
        try:
            self._page.evaluate(_SETTLE)
            return Screen(self._page, self._client)
        except Error as error:
            # A screen that could not be fetched during an outage reloads the page by itself.
            if "context was destroyed" not in error.message:
                raise AssertionError(error.message) from None
            return self._read()

    def _pick(self, selector):
        controls = self._page.evaluate_handle(_CONTROLS, selector)
        if count := controls.evaluate("(all) => all.length"):
            control = controls.get_property(str(self._random.randrange(count))).as_element()
            self.steps[-1] = control.evaluate("(it) => it.ariaLabel || it.textContent || it.value")
            return control
        return None

    def _press(self, element, clicks=(1, 1, 2)):
        """Click or double-click where an element is, whatever may be there by then."""
        if element:
            element.evaluate("(element) => element.scrollIntoView({block: 'center'})")
            if box := element.bounding_box():
                x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
                self._page.mouse.click(x, y, click_count=self._random.choice(clicks))

    def _go(self, address):
        self._page.evaluate("(address) => { location.hash = address; }", address)

    def _control(self):
        self._press(self._pick(_PRESSED))

    def _any_square(self):
        self._press(self._pick(".square"))

    def _key(self):
        self.steps[-1] = self._random.choice(_KEYS)
        for _ in range(self._random.choice([1, 1, 2])):
            self._page.keyboard.press(self.steps[-1])

    def _field(self):
        field = self._pick("select:enabled, dialog :is(textarea, input:not([type])):read-write")
        if field and (options := field.query_selector_all("option")):
            field.select_option(index=self._random.randrange(len(options)))
        elif field:
            field.fill(self._random.choice(["Zoë <b>", "f5d6", "36-28"]))

    def _visit(self, place=None):
        """Go to a screen, having given it something to show."""
        place = self.steps[-1] = place or self._random.choice([*PLACES, "learn", "practice"])
        if place in ("repertoire", "drill"):
            color, moves = self._random.choice(list(_LINES.items()))
            self._client.post(f"repertoire/{color}", json={"moves": moves}).raise_for_status()
        elif place == "review":
            game = random_game(self._random.randrange(100), Position.start(4))
            place = f"review?start={game.start}&moves={game.transcript}".replace(" ", "+")
        elif place == "study":
            place = self._random.choice(["study", "study?moves=f5d6&explore=book"])
        elif place == "desk":
            event = {"name": "Cup", "day": DAY, "players": _PLAYERS, "rounds": 2}
            going = [x for x in self._client.read("tournaments")["events"] if not x["winners"]]
            event = going[0] if going else self._client.post("tournaments", json=event).json()
            place = f"events?id={event['id']}"
        self._go("#/learn" if self._screen.address == f"#/{place}" else f"#/{place}")

    def _job(self):
        """Do what the screen is for."""
        screen = self._screen
        if screen.dialog:
            self._press(self._pick(".primary, .danger, .icon-button"))
        elif screen.kind == "study" and self._random.random() < 0.5:
            self._comment()
        elif screen.kind == "club" and (table := self._pick(".pairings .primary")):
            self._result(table)
        elif screen.legal:
            self._move()
        else:
            self._press(self._pick(".primary") or self._pick(_PRESSED))

    def _move(self):
        before = self._screen
        move = self.steps[-1] = self._random.choice(before.legal)
        self._page.evaluate("document.activeElement.blur()")
        self._page.keyboard.type(move)
        after = self._read()
        if before.kind == "play":
            played = "".join(each for each in before.moves if each != "pass") + move
            assert after.game()["transcript"].startswith(played), "a move is lost"
        elif before.kind == "study":
            assert before.params.get("after", "") + move in frames_by_line(after.study())
        self.checks["moves"] += 1

    def _comment(self):
        """Type a comment, and do something else before it can have been saved."""
        line, text = self._screen.params.get("after", ""), f"Note {len(self.steps)} <é>"
        haste = self._random.choice(["reload", "leave", "step", "add"])
        self.steps[-1] = f"comment and {haste}"
        self._page.locator(".own-comment").fill(text)
        add = self._page.get_by_role("button", name="Add as Black")
        if haste == "reload":
            self._page.reload()
        elif haste == "leave":
            self._go("#/today")
        elif haste == "add" and add.count():
            add.dispatch_event("click")
            self._read()
            assert text in self._client.read("repertoire/black")["comments"].values()
        else:
            self._page.get_by_role("button", name="Previous move").dispatch_event("click")
        self._read()
        latest = self._client.read("studies")["studies"][0]["id"]
        frames = frames_by_line(self._client.read(f"studies/{latest}"))
        assert frames[line].get("comment") == text, "a comment is lost"
        self.checks["comments"] += 1

    def _result(self, table):
        black, white = table.get_attribute("aria-label").partition(": ")[2].split(" against ")
        table.dispatch_event("click")
        score = self._pick("[aria-pressed]")
        discs = int(re.search(r"(\d+)–", score.get_attribute("aria-label"))[1])
        self._press(score, clicks=[1])
        event = self._client.read(f"tournaments/{self._read().params['id']}")
        tables = [(x["black"], x["white"], x["discs"]) for each in event["rounds"] for x in each]
        assert (black, white, discs) in tables, "a result is lost"
        self.checks["results"] += 1

    def _sheet(self):
        """Paste a score sheet with a slip in it, and open it with the likeliest mending."""
        if self._screen.kind not in ("play", "study"):
            return self._visit()
        at = 2 * self._random.randrange(1, len(WIPEOUT) // 2 - 1)
        sheet = f"{WIPEOUT[:at]}a1{WIPEOUT[at + 2 :]}"
        paste(self._page, sheet)
        if self._screen.dialog:  # A paste there is the dialog's own.
            return None
        mending = self._page.locator(".mendings .primary")
        number, move = re.match(r"Move (\d+): a1 should be (\w+)", mending.inner_text()).groups()
        mending.dispatch_event("click")
        moves = "".join(each for each in self._read().moves if each != "pass")
        assert (int(number), moves) == (at // 2 + 1, sheet.replace("a1", move))
        self.checks["mendings"] += 1
        return None

    def _back(self):
        self._page.go_back()
        if not self._page.url.startswith(self._home):
            self._page.goto(self._home)

    def _reload(self):
        before = self._screen
        self._page.reload()
        after = self._read()
        if before.kind == after.kind and before.kind in ("play", "study"):
            assert after.moves[: len(before.moves)] == before.moves, "a move is lost"
            self.checks["reloads"] += 1

    def _outage(self):
        self._server.kill()
        for _ in range(self._random.randrange(1, 5)):
            self._random.choice([self._any_square, self._control, self._key])()
        self._server.start()
        away = self._page.locator("#notices", has_text=re.compile("not running|not saved yet"))
        away.wait_for(state="detached")
        self.checks["outages"] += 1
