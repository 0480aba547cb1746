"""The page's words against the catalogue, without a browser."""

import re
from pathlib import Path

import outflank
from outflank.messages import catalogue, fields

PAGE = Path(outflank.__file__).parent / "page"
SOURCE = "\n".join(path.read_text("utf-8") for path in PAGE.rglob("*.js"))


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
