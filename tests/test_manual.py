"""The manual's Python examples run, and print what the manual says.

A page's `pycon` and `python` blocks share one namespace, in a folder that holds games.pgn and
bot.py. A block is left out if the line before it is `<!-- not run -->`. A `console` block of
`outflank` commands is run if the line before it is `<!-- run -->`.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from outflank.hosts.cli.main import app

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(
    r"^(<!-- not run -->\n+)?(```(?:pycon|python|py)|<!-- run -->\n+```console)\n(.*?)^```",
    re.M | re.S,
)
GAMES = """\
[Black "Ann"]
[White "Bob"]
[Date "2024.05.06"]
[Result "64-0"]

1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 5. c5 64-0

[Black "Bob"]
[White "Ann"]

1. f5 d6 2. c3 d3 *

[Black "Ann"]
[White "Cy"]
[Result "0-1"]

1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- e3 0-1
"""


def examples(page):
    """Return each block to run, with the number of lines above it."""
    text = page.read_text("utf-8")
    blocks = (block for block in BLOCK.finditer(text) if not block[1])
    return [(text.count("\n", 0, block.start(3)), block[3]) for block in blocks]


PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if examples(page)]


def test_the_examples_are_found():
    assert ROOT / "docs" / "library.md" in PAGES


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.pgn").write_text(GAMES)
    shutil.copy(ROOT / "examples" / "bot.py", tmp_path)
    names = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for line, source in examples(page):
        if source.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(source, names, page.name, str(page), line)
            report = []
            assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(
                report
            )
            names = test.globs
        elif source.startswith("$ "):
            for command in source.splitlines():
                done = CliRunner().invoke(app, shlex.split(command)[2:], catch_exceptions=False)
                assert (done.exit_code, "Forfeit" in done.stdout) == (0, False), done.output
        else:
            exec(compile("\n" * line + source, str(page), "exec"), names)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []
