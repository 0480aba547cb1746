"""The page's words against the catalogue, without a browser."""

import re

from outflank import OPPONENTS
from outflank.messages import catalogue
from tests.messages.templates import fields
from tools.bundle import PAGE

SCRIPTS = [path for path in PAGE.rglob("*.[jt]s*") if path.suffix != ".json"]
SOURCE = "\n".join(path.read_text("utf-8") for path in SCRIPTS if path.name != "routes.d.ts")


def test_every_sentence_that_the_page_names_exists_and_is_given_its_arguments():
    templates = catalogue()
    uses = re.findall(r'\bt(?:Nodes)?\(\s*"([\w.]+)"(\)|,\s*\{(?=([^;]*)))?', SOURCE)
    assert len(uses) > 200
    for id, follows, arguments in uses:
        needed = fields(templates[id])
        if follows:
            assert needed <= set(re.findall(r"\w+", arguments)), id


def test_no_sentence_is_written_into_the_page():
    code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*|new Error\([^\n]*", "", SOURCE, flags=re.DOTALL)
    assert re.findall(r'["`][A-Z][a-z]+ [a-z][^"`\n]*', code) == []


def test_every_opponent_has_a_portrait_and_three_lines():
    for name in ("perfect", *(opponent.name for opponent in OPPONENTS)):
        assert (PAGE / "portraits" / f"{name}.svg").is_file()
        lines = {f"opponents.{moment}.{name}" for moment in ("greets", "wins", "loses")}
        assert lines <= catalogue().keys()
