"""`diagram`, `repair`, and a screenshot as input."""

import json
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from outflank import Game, OutflankError
from outflank.hosts.cli.main import app

MOVES = "f5d6c3d3c4f4f6f3e6e7"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_a_numbered_diagram_is_the_librarys_and_shows_each_disc_as_it_was_placed(tmp_path):
    path, mark = tmp_path / "game.svg", "<b>&"
    run("diagram", MOVES, "--numbers", "--monochrome", "--mark", f"a1={mark}", "-o", path)
    game = Game.from_transcript(MOVES)
    assert path.read_text() == game.svg(marks={"a1": mark}, monochrome=True, numbers=True)
    shapes = list(ElementTree.parse(path).getroot())
    assert [each.text for each in shapes[-11:]] == [*map(str, range(1, 11)), mark]
    fills = [each.get("fill") for each in shapes if each.tag.endswith("circle")]
    assert (fills.count("#000"), fills.count("#fff")) == (7, 7)


def test_a_png_reads_back_unless_it_is_doubtful(tmp_path):
    path = tmp_path / "board.png"
    assert run("diagram", MOVES, "-o", path).exit_code == 0
    done = run("convert", path, "--to", "obf")
    assert done.stdout == f"{Game.from_transcript(MOVES).position};\n"
    assert "Black to move is a guess" in done.stderr
    with Image.open(path) as image:
        ImageDraw.Draw(image).rectangle((66, 66, 300, 180), "#c040c0")
        image.save(path)
    done = run("convert", path, "--to", "obf")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "doubtful: a1, b1." in done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [([MOVES, "-o", "a.gif"], ".svg or .png"), (["f5d6\nf5f6"], "one game")],
)
def test_what_cannot_be_drawn(arguments, said):
    error = run("diagram", *arguments).exception
    assert isinstance(error, OutflankError)
    assert said in str(error)


def test_repair_names_the_fault_and_the_change():
    done = run("repair", MOVES.replace("f4", "a4"), "--json")
    best = json.loads(done.stdout.splitlines()[0])
    assert (best["transcript"], best["change"]) == (MOVES, "Move 6: a4 should be f4.")
    assert (done.exit_code, done.stderr.count("\n")) == (0, 1)
    assert "nothing to mend" in run("repair", MOVES).stderr
    assert run("repair", "f5d4d4d4d4").exit_code == 2
