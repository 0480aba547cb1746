import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from outflank import OutflankError, read_games
from outflank.hosts.cli.main import app

RELEASED = Path(__file__).parents[2] / "store" / "fixtures" / "version-3.jsonl"


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_a_record_goes_to_another_home_and_its_games_to_a_file(tmp_path, monkeypatch):
    games = RELEASED.read_text().count('["games"')
    assert f"Added {games} games." in run("import", RELEASED)
    run("export", "-o", tmp_path / "all.jsonl")
    assert run("import", tmp_path / "all.jsonl") == "Everything in this file was here already.\n"

    monkeypatch.setenv("OUTFLANK_HOME", str(tmp_path / "other"))
    run("import", tmp_path / "all.jsonl")
    run("export", "-o", tmp_path / "mine.ggf")
    assert len(list(read_games(tmp_path / "mine.ggf"))) == games


def test_an_empty_record_does_not_replace_a_backup(tmp_path):
    backup = shutil.copy(RELEASED, tmp_path / "backup.jsonl")
    with pytest.raises(OutflankError, match="nothing was written"):
        run("export", "-o", backup)
    assert backup.read_bytes() == RELEASED.read_bytes()
