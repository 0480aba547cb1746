"""Whether the results, names and numbers on a screen are the application's, and the rules'."""

import re
from functools import cache
from urllib.parse import parse_qsl

from outflank import Game, Position, Symmetry
from outflank.play.wording import level_name
from outflank.rules.move import PASS
from tests.app.together.plain_standings import plain_standings
from tests.coach.boards import minimax

DAY = "2027-03-10"

# One reading, so that the parts cannot be of different moments.
_READ = """() => {
    const all = (selector, read = (it) => it.textContent.trim()) =>
        [...document.querySelectorAll(selector)].map(read);
    const text = (selector) => all(selector)[0] ?? "";
    const moves = all(".moves .move", (move) => move);
    const current = "[aria-current], [aria-current] + .pass";
    return {
        address: location.hash,
        classes: [...document.querySelector("main > div")?.classList ?? []],
        dialog: Boolean(document.querySelector("dialog[open]")),
        all: document.querySelector("main").textContent,
        title: text("main h1"),
        lead: text(".comment .lead"),
        detail: text(".comment .detail"),
        discs: all(".square", (cell) => [cell.dataset.square, cell.dataset.disc]),
        legal: all(".square.legal", (cell) => cell.dataset.square),
        moves: moves.map((move) => move.textContent.match(/[a-h][1-8]|pass/)[0]),
        shown: moves.findLastIndex((it) => it.matches(current)) + 1,
        names: all(".seat .name"),
        counts: all(".seat .count").map(Number),
        proof: text(".proof"),
        outlook: text(".outlook"),
        values: all(".lines button:first-child"),
        typed: all(".own-comment", (field) => field.value),
        steps: all(".steps [data-solved]", (step) => step.dataset.solved === "true"),
        caption: text("caption"),
        rows: all("main tbody tr", (row) =>
            [...row.cells].map((cell) => (cell.querySelector("bdi") ?? cell).textContent.trim())),
        entries: all("main .entries strong, .past strong"),
        verdicts: all(".past .verdict"),
        rating: text(".your-rating .figure"),
    };
}"""


class Screen:
    """What a page shows now. `check` compares it with what `client` is told."""

    def __init__(self, page, client):
        self.__dict__ = page.evaluate(_READ)
        self._client = client
        self.path, _, query = self.address.removeprefix("#/").partition("?")
        self.params = dict(parse_qsl(query))
        in_order = sorted(self.discs, key=lambda cell: cell[0][::-1])
        self.cells = "".join({"black": "X", "white": "O", "": "-"}[disc] for _, disc in in_order)
        kinds = ("play", "study-screen", "review", "daily", "today", "record", "repertoire")
        known = [each for each in (*kinds, "drill", "club", "practice") if each in self.classes]
        self.kind = known[0].removesuffix("-screen") if known else None

    def check(self):
        """Return whether there was anything to compare."""
        return self.kind is not None and getattr(self, f"_check_{self.kind}")() is not False

    def game(self):
        return self._client.read(f"games/{self.params.get('id', 'current')}")

    def study(self):
        if "id" in self.params:
            return self._client.read(f"studies/{self.params['id']}")
        source = {"start": self.params.get("start"), "moves": self.params.get("moves", "")}
        return self._client.post("studies", json=source).raise_for_status().json()

    def _check_play(self):
        stored = self.game()
        frames = stored["frames"]
        moves = [move for x in frames[1:] for move in (x["move"], "pass")[: 1 + bool(x["passed"])]]
        assert self.moves == moves
        game = Game(Position.parse(frames[0]["position"]["board"]))
        game.extend(" ".join(moves))
        position = game.positions[self.shown]
        self._check_board(position)
        assert self.counts == list(position.counts)
        assert self.names == [stored["names"]["black"], stored["names"]["white"]]
        placed = [move for move in game.moves[: self.shown] if move is not PASS]
        if self.lead.startswith("After move"):
            assert self.lead == f"After move {len(placed)}, {placed[-1]}"
        elif "result" in self.classes:
            assert self.lead == stored["result"]["headline"]
        if self.proof.startswith("Proven:") and position.empties <= 9:
            winner, _ = _outcome(position)
            said = f"{stored['names'][winner].lower()} win" if winner else "a draw"
            assert said in self.proof.lower(), self.proof

    def _check_study(self):
        stored, line = self.study(), self.params.get("after", "")
        frames = frames_by_line(stored)
        position = Position.parse(frames[line]["position"]["board"])
        self._check_board(position)
        assert "discs {}–{}".format(*position.counts) in self.all
        assert set(self.values) <= set(position.legal_moves)
        assert len([move for move in self.moves if move != "pass"]) == len(frames) - 1
        if stored["saved"]:
            assert self.title == stored["name"]
            assert self.typed[0].strip() == frames[line].get("comment", "")
        if self.outlook.startswith("Proven") and position.empties <= 9:
            winner, margin = _outcome(position)
            said = rf"{winner.title()} wins by {margin}\b" if winner else "draw"
            assert re.search(said, self.outlook), self.outlook

    def _check_review(self):
        start, moves = self.params.get("start"), self.params["moves"]
        asked = {"start": start, "moves": moves, "game_id": self.params.get("game")}
        asked["given"] = int(self.params.get("given", 0))
        summary = self._client.post("review", json=asked).raise_for_status().json()["summary"]
        moments = [each for each in summary["moments"] if each["side"] == self.params["side"]]
        if self.title == "Review":
            story = summary["stories"][self.params["side"]]
            assert self.detail == story or self.lead.startswith("From this game")
            return
        number, place, count = map(int, re.findall(r"\d+", self.title))
        assert (number, count) == (moments[place - 1]["index"] + 1, len(moments))
        if self.lead.endswith("to play"):
            game = Game(Position.parse(start) if start else Position.start())
            game.extend(moves[: 2 * number - 2])
            self._check_question(game.position)

    def _check_daily(self):
        stored = self._client.read("today/set", day=DAY)
        assert self.steps == stored["outcomes"]

    def _check_today(self):
        stored = self._client.read("today", day=DAY)
        assert self.steps == stored["outcomes"]
        assert ("days in a row" in self.all) == (stored["streak"] > 1)
        if self.title == "Today":
            assert not stored["lesson"] or stored["lesson"]["title"] in self.all
            level = (stored["going"] or stored["opponent"])["level"]
            assert not level or str(level_name(level)) in self.all

    def _check_practice(self):
        if self.title != "Practice":
            return False
        stored = self._client.read("practice")
        for name, figure in (("Your puzzle rating", "rating"), ("Puzzles solved", "solved")):
            assert not stored[figure] or f"{name}{stored[figure]}" in self.all
        return True

    def _check_record(self):
        games, rating = self._client.read("games")["games"], self._client.read("ladder")["rating"]
        listed = list(zip(self.entries, self.verdicts, strict=True))
        assert listed[: len(games)] == [(game["title"], game["verdict"]) for game in games]
        assert self.rating == (str(rating["value"]) if rating else "")
        record = self._client.read("record")
        for tally in record["levels"] if len(record["kinds"]) < 2 else ():
            counts = [str(tally[outcome]) for outcome in ("wins", "losses", "draws")]
            assert [str(level_name(tally["level"])), *counts] in [row[:4] for row in self.rows]

    def _check_repertoire(self):
        both = [self._client.read(f"repertoire/{color}") for color in ("black", "white")]
        lines = [line["moves"] for each in both for line in each["lines"]]
        assert [entry.replace(" ", "") for entry in self.entries] == lines
        figures = re.findall(r"(\d+) positions? to remember\. (\d+) position", self.all)
        assert figures == [(str(x["positions"]), str(x["due"])) for x in both if x["lines"]]

    def _check_drill(self):
        if not self.lead.startswith("You play"):
            return False
        stored = self._client.read(f"repertoire/{self.lead.split()[-1].lower()}")
        assert re.search(rf"(?<!\d){stored['due']} positions? (is|are) due", self.all)
        prepared = {
            str(position.transform(turn))[:64]
            for line in stored["lines"]
            for position in Game.from_transcript(line["moves"]).positions
            for turn in Symmetry
        }
        assert self.cells in prepared
        return True

    def _check_club(self):
        if self.path not in ("events", "projector") or "id" not in self.params:
            return False
        event = self._client.read(f"tournaments/{self.params['id']}")
        assert self.title == event["name"]
        if shown := re.match(r"Round (\d+) of", self.caption):
            for row, table in zip(self.rows, event["rounds"][int(shown[1]) - 1], strict=True):
                assert (row[1], row[3]) == (table["black"], table["white"] or "")
                if table["white"] and (discs := table["discs"]) is not None:
                    assert row[2].rstrip("*") == f"{discs}–{event['size'] ** 2 - discs}"
        elif self.caption:
            figures = [(row[1], *map(float, row[-3:])) for row in self.rows]
            columns = ("name", "points", "tie_break", "discs")
            assert figures == [tuple(map(row.get, columns)) for row in event["standings"]]
            _check_points(event)
        return True

    def _check_board(self, position):
        assert self.cells == str(position)[: position.size**2]
        assert set(self.legal) <= set(position.legal_moves)

    def _check_question(self, position):
        self._check_board(position)
        assert self.lead == f"{position.turn.title()} to play"


def frames_by_line(study):
    """A study's frames, by the moves that lead to each."""
    lines = [""]
    for index, frame in enumerate(study["frames"][1:]):
        lines.append(lines[frame.get("parent", index)] + frame["move"])
    return dict(zip(lines, study["frames"], strict=True))


def _check_points(event):
    if (event["system"], event["size"]) == ("swiss", 8):
        tables = [table for each in event["rounds"] for table in each]
        games = [(x["black"], x["white"], x["discs"]) for x in tables]
        ended = [game for game in games if game[1] is None or game[2] is not None]
        points = {row["name"]: row["points"] for row in event["standings"]}
        assert points == {name: score for name, score, *_ in plain_standings(points, ended)}


@cache
def _outcome(position):
    """The winner with best play, if there is one, and the margin."""
    margin = minimax(position)
    return margin and (position.turn if margin > 0 else position.turn.opponent), abs(margin)
