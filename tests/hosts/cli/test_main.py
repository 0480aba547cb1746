"""The command as other programs and other systems start it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from outflank.hosts.cli import main

COMMAND = [sys.executable, "-m", "outflank"]


@pytest.mark.parametrize("command", ["", "solve", "match", "archive explore"])
def test_help_shows_no_type_for_a_flag(command):
    shown = CliRunner().invoke(main.app, [*command.split(), "--help"]).output
    assert "--help" in shown
    assert "bool" not in shown.lower()


@pytest.mark.slow
def test_wildcards_are_expanded_by_the_shell_or_on_windows_by_us(tmp_path):
    (tmp_path / "a.txt").write_text("f5d6")
    (tmp_path / "b.txt").write_text("f5f6")
    line = f'"{sys.executable}" -m outflank convert *.txt --to transcript'
    done = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, check=True)
    assert sorted(done.stdout.split()) == [b"f5d6", b"f5f6"]


@pytest.mark.slow
def test_a_name_outside_the_code_page_is_printed_as_an_escape():
    game = '[Black "青木"] [Board "-----OX--XO----- X"] b1'
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [*COMMAND, "review", game], env=environment, capture_output=True, check=True
    )
    assert rb"\u9752\u6728" in done.stdout


@pytest.mark.parametrize(
    ("stream", "argument", "status"), [("stdin", "-", 2), ("stdout", "f5", 0), ("stderr", "a1", 2)]
)
def test_a_closed_stream_is_an_empty_one(stream, argument, status, monkeypatch):
    monkeypatch.setattr(sys, stream, None)  # as Python leaves it
    monkeypatch.setattr(sys, "argv", ["outflank", "convert", argument, "--to", "pgn"])
    with pytest.raises(SystemExit) as ended:
        main.main()
    getattr(sys, stream).close()
    assert ended.value.code == status


@pytest.mark.slow
def test_the_values_printed_for_nboard_start_the_engine_as_nboard_would():
    shown = CliRunner().invoke(main.app, ["nboard", "--setup"]).output
    values = dict(line.strip().split(": ") for line in shown.splitlines()[1:])
    folder, (program, *arguments) = values["Working Directory"], values["Command"].split()
    done = subprocess.run(
        [Path(folder, program), *arguments],
        cwd=folder,
        input=b"nboard 2\nping 1\n",
        capture_output=True,
        check=True,
    )
    assert b"pong 1" in done.stdout
