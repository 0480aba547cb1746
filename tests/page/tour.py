"""A visit to every screen and dialog, in any language."""

from urllib.parse import urlencode

from outflank.messages import Message, catalogue
from tests.page.pages import square
from tests.page.playing import drop

LOST = "d3c5e6d2c2f5d1f3e3f4g5f2c4c1b6"
NAMES = ("Q1", "Q2")  # People's own text is no language's.
GAMES = "".join(
    f'[Black "{NAMES[0]}"]\n[White "{NAMES[1]}"]\n[Result "{result}"]\n\n{moves}\n\n'
    for result, moves in [("40-24", "f5 d6 c3 d3 c4 b3"), ("20-44", "f5 f6 e6 f4 g7")]
).encode()


class Tour:
    """Iterating goes from screen to screen, and gives the name of each once it has settled."""

    def __init__(self, page, language, has_server):
        self.page, self.language, self.has_server = page, language, has_server

    def __iter__(self):
        yield from self._playing()
        yield from self._learning()
        yield from self._studying()
        yield from self._together()

    def _playing(self):
        page = self.page
        page.locator(".legal").first.wait_for()
        yield "first game"
        self._press("shell.settings")
        yield from self._dialog("settings")
        self._press("play.new.title")
        page.locator(".rung").last.wait_for()
        yield "ladder"
        page.locator(".rung").nth(3).click()
        page.get_by_text(self._say("play.new.more")).click()
        yield from self._dialog("new game")
        square(page, "f5").click()
        page.locator(".move").nth(1).wait_for()
        self._press("play.tool.hint")
        page.locator(f'.square[aria-label*="{self._say("play.mark.hint")}"]').wait_for()
        yield "hint"
        self._press("play.export")
        yield from self._dialog("export")
        self._press("open.title")
        yield from self._dialog("open")
        self._press("play.tool.resign")
        page.locator("dialog[open] button", has_text=self._say("play.tool.resign")).click()
        page.locator(".result").wait_for()
        yield "result"

    def _learning(self):
        page = self.page
        self._go("review", ".about", moves=LOST)
        yield "review"
        self._go("review", ".mark.played", moves=LOST, at=15)
        square(page, "b6").click()
        self._see("shell.try_again")
        yield "retry"
        self._go("learn", "a[href*=stoner]")
        yield "course"
        self._go("learn", ".teaching", lesson="wedge")
        yield "lesson"
        self._go("practice", ".legal")
        self._press("trial.show_answer")
        page.locator(".comment a").first.wait_for()
        yield "puzzle"
        self._go("today", ".week")
        yield "today"
        self._go("set", ".legal")
        yield "set"
        self._go("counting", ".order li")
        yield "counting"
        self._go("guess", "main button")
        yield "choice of a game to guess"
        self._go("guess", "main a[href*=side]", moves=LOST)
        page.locator("main a[href*=side]").first.click()
        self._see("guess.question")
        page.locator(".legal").first.click()
        self._see("learn.continue")
        yield "guess"

    def _studying(self):
        page = self.page
        self._go("analysis", ".moves button", moves="f5d6c3d3c4")
        page.locator(".mark").first.wait_for()
        yield "study"
        for tool in ("study.edit.title", "study.share.tool", "study.open.title"):
            self._press(tool)
            yield from self._dialog(tool)
        page.get_by_role("radio", name=self._say("study.tab.book"), exact=True).check()
        page.locator(".explored [data-name]").first.wait_for()
        self._press("repertoire.add_as.black")
        self._see("repertoire.added.black", count=5)
        yield "explorer"
        self._press("study.open.title")
        self._press("setup.title")
        self._see("setup.analyse")
        yield "set up"
        self._go("repertoire", "main a[href*=drill]")
        yield "repertoire"
        self._go("drill", ".legal")
        yield "drill"
        self._go("report", "input[type=file]")
        file = {"name": "1.pgn", "mimeType": "text/plain", "buffer": GAMES}
        page.locator("input[type=file]").set_input_files(file)
        self._see("report.ready")
        yield "report"
        self._go("play", ".square")
        drop(page, {"1.pgn": GAMES})
        page.locator("dialog .entries").wait_for()
        yield from self._dialog("choice of a game")
        self._go("record", ".past li")
        self._press("trends.review_them")
        page.locator(".catch-up").wait_for(state="detached")
        yield "record"

    def _together(self):
        self._go("play", ".square")
        self._press("play.new.title")
        self._press("together.invite")
        self._see("together.own_name")
        yield "invitation"
        self._go("events", "main h1")
        self._press("event.new")
        yield from self._dialog("new tournament")
        self._go("together", "main h2")
        yield "games with friends"
        if self.has_server:
            self._press("together.club")
            self._see("room.nobody")
            yield "room"
            self._press("room.run_tournament")
            yield from self._dialog("tournament")

    def _say(self, id, **arguments):
        assert id in catalogue()
        return Message(id, **arguments).render(self.language)

    def _press(self, id, **arguments):
        self.page.get_by_role("button", name=self._say(id, **arguments), exact=True).last.click()

    def _see(self, id, **arguments):
        self.page.get_by_text(self._say(id, **arguments)).first.wait_for(state="attached")

    def _go(self, view, selector, **params):
        self.page.locator("main > div").evaluate("(screen) => { screen.id = 'left' }")
        self.page.evaluate("(hash) => { location.hash = hash }", f"#/{view}?{urlencode(params)}")
        self.page.locator("#left").wait_for(state="detached")
        self.page.locator(selector).first.wait_for(state="attached")

    def _dialog(self, name):
        self.page.locator("dialog[open]").wait_for()
        yield name
        self.page.keyboard.press("Escape")
        self.page.locator("dialog[open]").wait_for(state="detached")
