"""Screenshots: drawn in many styles, and real ones."""

import csv
import io
from random import Random

import pytest
from PIL import Image, ImageDraw

from outflank import ParseError, Position
from outflank.formats.picture import read_picture, reading_size
from outflank.hosts.cli.pictures import open_picture, to_png
from tests.formats.screenshots import save, screenshot
from tests.rules.samples import random_game

MIDGAME = random_game(3, Position.start(), 21).position


def ours(position=MIDGAME, **options):
    return Image.open(io.BytesIO(to_png(position.svg(**options), zoom=1))).convert("RGB")


@pytest.mark.slow
def test_nine_in_ten_drawn_styles_are_read_and_none_is_wrong_without_saying_so():
    right = 0
    for seed in range(20):
        position, data = screenshot(seed)
        seen, doubtful, _ = open_picture(data)
        assert doubtful or seen.bitboards == position.bitboards, seed
        right += not doubtful
    assert right >= 18


@pytest.mark.slow
def test_real_screenshots(shared_data):
    with (shared_data / "pictures" / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    for name, cells, *_ in rows:
        seen = open_picture((shared_data / "pictures" / name).read_bytes())
        assert str(seen.position)[:64] == cells, name


@pytest.mark.parametrize("size", [4, 6, 8])
@pytest.mark.parametrize("monochrome", [False, True])
def test_our_own_diagrams_read_back(size, monochrome):
    position = random_game(2, Position.start(size), size).position
    image = ours(position, monochrome=monochrome)
    seen = read_picture(*image.size, image.tobytes())
    assert (seen.position, seen.doubtful) == (position, ())
    assert seen.box[0] * image.width == pytest.approx(22, abs=2)


def test_hints_tell_the_side_to_move_after_a_pass():
    other = Position(*MIDGAME.bitboards, MIDGAME.turn.opponent)
    assert open_picture(save(ours(other))).position == other


def test_covered_squares_are_doubtful():
    image = ours()
    ImageDraw.Draw(image).rectangle((22, 22, 142, 102), "#c040c0")
    assert set(open_picture(save(image)).doubtful) >= {"a1", "b1", "c1", "a2", "b2", "c2"}


def test_a_covered_disc_does_not_pass_for_a_hint():
    image = ours()  # Were c4 empty, White could play there.
    ImageDraw.Draw(image).ellipse((106, 146, 138, 178), "#888")
    assert "c4" in open_picture(save(image)).doubtful


def side_by_side():
    image = Image.new("RGB", (760, 400), "white")
    image.paste(ours(), (0, 0))
    image.paste(ours(Position.start()), (390, 0))
    return image


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: Image.new("RGB", (300, 200), "green"), "No whole Othello board"),
        (lambda: Image.new("RGB", (1, 1)), "No whole Othello board"),
        (lambda: Image.frombytes("RGB", (300, 300), Random(1).randbytes(270_000)), "No whole"),
        (lambda: ours().crop((0, 0, 290, 380)), "No whole Othello board"),
        (side_by_side, "more than one board"),
        (lambda: Image.new("1", (8000, 5001)), "limit of 40,000,000 pixels"),
    ],
)
def test_a_picture_without_one_whole_board_says_so(make, said):
    with pytest.raises(ParseError, match=said):
        open_picture(save(make()))


def test_damaged_files_and_pixels():
    with pytest.raises(ParseError, match="damaged"):
        open_picture(save(ours())[:300])
    with pytest.raises(ParseError, match="three bytes"):
        read_picture(*reading_size(10, 10), bytes(400))
