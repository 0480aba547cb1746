from xml.etree import ElementTree

import pytest

from outflank import Game, OutflankError, Position
from tests.rules import samples


def test_a_position_as_text():
    assert Position.start(4).draw().splitlines() == [
        "  a b c d",
        "1 - - - -",
        "2 - O X -",
        "3 - X O -",
        "4 - - - -",
        "Black 2, White 2. Black to move.",
    ]


@pytest.mark.parametrize(("move", "row"), [("a2", "2(X)X X -"), ("d3", "3 - X X(X)")])
def test_a_game_marks_its_last_move(move, row):
    assert row in Game.from_transcript(move, 4).draw().splitlines()


@pytest.mark.parametrize(
    ("position", "caption"),
    [
        (Game.from_transcript(samples.WIPEOUT).position, "Black 13, White 0. Black wins."),
        (Game.from_transcript(samples.EARLY_DRAW).position, "Black 12, White 12. A draw."),
        (Game.from_transcript(samples.BLACK_MUST_PASS).positions[8], "Black must pass."),
        (Position.start(4, "reversi").play("b2"), "White to move. In hand: 7 and 8."),
    ],
)
def test_the_caption(position, caption):
    assert position.draw().endswith(caption)


def test_a_notebook_gets_svg_with_each_disc_under_its_coordinates():
    game = Game.from_transcript("f5")
    picture = ElementTree.fromstring(game._repr_svg_())
    labels = picture.findall("{*}text")
    columns = {label.get("x"): label.text for label in labels if label.text.isalpha()}
    rows = {str(int(label.get("y")) - 4): label.text for label in labels if label.text.isdigit()}
    by_look = {}
    for circle in picture.findall("{*}circle"):
        square = columns[circle.get("cx")] + rows[circle.get("cy")]
        by_look.setdefault(circle.get("fill"), set()).add(square)
    black, white, legal, last = {"e4", "d5", "e5", "f5"}, {"d4"}, {"f4", "d6", "f6"}, {"f5"}
    assert sorted(map(sorted, by_look.values())) == sorted(map(sorted, [black, white, legal, last]))
    assert game.position._repr_svg_().count("<circle") == 8


def test_values_shade_their_squares_and_arrows_join_theirs():
    values = {"F5": 8, "d3": -4, "c4": float("nan"), "pass": 1}
    picture = ElementTree.fromstring(Position.start().svg(values, [("a1", "a3")]))
    shades = [(e.get("x"), e.get("y"), e.get("fill-opacity")) for e in picture if e.get("x")]
    assert [shade for shade in shades if shade[2]] == [
        ("222", "182", "0.90"),
        ("142", "102", "0.45"),
    ]
    assert [e.text for e in picture if e.get("paint-order")] == ["8", "-4"]
    assert [e.get("transform") for e in picture if e.get("transform")] == [
        "translate(42 42) rotate(90.0)"
    ]
    with pytest.raises(OutflankError, match="g1 is not a square of the 6x6 board"):
        Game(Position.start(6)).svg(arrows=[("a1", "g1")])
