"""What programs may rely on. A line of public.txt is a promise: add lines, and never drop one."""

import dataclasses
import inspect
import os
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import outflank
from outflank.batch.environment import env
from outflank.hosts.cli.main import app

RECORDED = Path(__file__).with_name("public.txt")


def call(name, function):
    signature = inspect.signature(function)
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
        if parameter.name != "self" and not parameter.name.startswith("_")
    ]
    return f"{name}{inspect.Signature(bare)}"


def members(name, kind):
    yield f"{name} < {kind.__base__.__name__}"
    if "__init__" in vars(kind) and inspect.isfunction(kind.__init__):
        yield call(name, kind.__init__)
    fields = [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    fields += vars(kind()) if kind is outflank.Game else []
    for member in sorted({*vars(kind), *fields}):
        if not member.startswith("_"):
            value = getattr(kind, member, None)
            yield call(f"{name}.{member}", value) if callable(value) else f"{name}.{member}"


def library():
    for name in outflank.__all__:
        value = getattr(outflank, name)
        if inspect.isclass(value):
            yield from members(name, value)
        else:
            yield call(name, value) if callable(value) else name
    yield call("batch.environment.env", env)


def commands(name="outflank", command=None):
    command = command or typer.main.get_command(app)
    yield name, command
    for word, below in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {word}", below)


def flags():
    for name, command in commands():
        yield name
        for parameter in command.params:
            is_flag = parameter.opts[0].startswith("-")
            yield f"{name} {' '.join(parameter.opts) if is_flag else parameter.metavar}"


def run(*arguments, **variables):
    command = [sys.executable, "-m", "outflank", *arguments]
    return subprocess.run(
        command, env=os.environ | variables, capture_output=True, text=True, check=True
    ).stdout


def test_the_names_and_flags_are_the_ones_recorded():
    assert [*library(), *flags()] == RECORDED.read_text("utf-8").splitlines()


@pytest.mark.parametrize(
    ("name", "command"), [pair for pair in commands() if not hasattr(pair[1], "commands")]
)
def test_each_commands_help_has_an_example(name, command):
    assert name in command.help


def test_each_command_and_flag_is_in_the_manual():
    manual = (Path(__file__).parents[1] / "docs" / "commands.md").read_text("utf-8")
    assert [line for line in flags() if line.split()[-1] not in manual] == []


@pytest.mark.slow
def test_the_version_is_printed():
    assert run("--version") == f"outflank {outflank.__version__}\n"


@pytest.mark.slow
def test_the_shell_completes_commands():
    offered = run(_OUTFLANK_COMPLETE="complete_bash", COMP_WORDS="outflank s", COMP_CWORD="1")
    assert sorted(offered.split()) == ["serve", "solve"]


if __name__ == "__main__":  # Records new names. Check that the diff only adds.
    RECORDED.write_text("\n".join([*library(), *flags(), ""]), "utf-8", newline="\n")
