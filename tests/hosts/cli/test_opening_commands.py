import json

from typer.testing import CliRunner

from outflank.hosts.cli.main import app


def run(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), **options)


def test_book_gives_the_name_values_and_counts():
    assert run("book", "c4e3f6e6f5").stdout.startswith("Tiger (虎定石)\nWhite to move.")
    found = json.loads(run("book", "f5d6c3d3c4", "--json").stdout)
    assert found["opening"] == "Tiger"
    assert max(found["moves"], key=lambda move: move["games"])["move"] == "f4"
    assert "not in the book" in run("book", "e6f4e3f6g5d6e7f5c5").stdout


def test_an_archive_is_added_to_once_and_explored(tmp_path):
    assert "archive is empty" in str(run("archive", "explore").exception)
    (file := tmp_path / "games.txt").write_text("e6f4e3f6g5d6e7f5c5\nf5f6\n")
    for _ in range(2):
        assert run("archive", "add", file).stdout == "The archive holds 2 games.\n"
    lines = run("archive", "explore", "f5", "--json").stdout.splitlines()
    assert list(map(json.loads, lines)) == [
        {"move": "d6", "games": 1, "wins": 0, "draws": 0, "losses": 1},
        {"move": "f6", "games": 1, "wins": 0, "draws": 0, "losses": 0},
    ]


def test_a_missing_file_is_named_and_the_others_go_in(tmp_path):
    result = run("archive", "add", tmp_path / "gone.wtb", "-", input="f5d6\n")
    assert (result.exit_code, result.stdout) == (2, "The archive holds 1 game.\n")
    assert "gone.wtb" in result.stderr


def test_a_file_is_taken_out_by_any_path_and_its_namesake_stays(tmp_path, monkeypatch):
    for moves in ("f5d6", "f5f6"):
        (tmp_path / moves).mkdir()
        monkeypatch.chdir(tmp_path / moves)
        (tmp_path / moves / "games.txt").write_text(moves)
        run("archive", "add", "games.txt")
    assert run("archive", "remove", "../f5d6/games.txt").stdout == "The archive holds 1 game.\n"
    assert json.loads(run("archive", "explore", "f5", "--json").stdout)["move"] == "f6"
