from typer.testing import CliRunner

from outflank import parse_games
from outflank.hosts.cli.main import app

# On 4x4 every value is proven. White wins by ten with best play.
GAME = '[Black "Ann"]\n[Size "4"]\n\n1. b1 {My own words.} c1 2. d1 *'


def review(*arguments):
    return CliRunner().invoke(app, ["review", "--workers", "1", *map(str, arguments)])


def test_a_review_as_pgn_has_values_marks_reasons_and_the_better_line():
    text = review(GAME, "--to", "pgn").stdout
    [game] = parse_games(text)
    first, mistake = game.nodes[1:3]
    assert (game.black, game.transcript, first.value) == ("Ann", "b1c1d1", -10)
    assert first.comment == "My own words."
    assert "?" in mistake.mark
    assert f"it loses {mistake.value - first.value:g} discs" in mistake.comment
    assert [node.move for node in first.children] == ["c1", "a1"]
    assert review(text, "--to", "pgn").stdout == text


def test_the_suffix_chooses_html(tmp_path):
    assert review(GAME, "-o", tmp_path / "a.html").exit_code == 0
    assert '<p class="comment">My own words.</p>' in (tmp_path / "a.html").read_text("utf-8")
