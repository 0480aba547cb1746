import html.parser

from outflank import parse_games
from outflank.booklet import booklet

NASTY = "</p><script>alert(1)</script><img src=x onerror=alert(2)>"
STUDY = f"""[Black "{NASTY}"]
[Event "{NASTY}"]
[Site "{NASTY}"]

1. f5 d6 $2 {{[%eval 2] {NASTY}}} (1... f6 2. e6 (2. c4)) 2. c3 *"""


def page(language="en"):
    format = booklet(language)
    return format.header + format.write(*parse_games(STUDY))


class Elements(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text_and_nothing_is_fetched():
    parsed = Elements(page())
    assert [tag for tag, _ in parsed.found if tag in ("script", "img", "link")] == ["script"]
    assert parsed.text.count(NASTY) == 4
    assert not [tag for tag, attributes in parsed.found if {"src", "href"} & attributes.keys()]


def test_each_move_names_the_one_before_it():
    moves = [its for _, its in Elements(page()).found if "data-board" in its]
    before = [
        (its["data-move"], moves[int(its["data-before"])].get("data-move")) for its in moves[1:]
    ]
    assert before == [
        ("f5", None), ("d6", "f5"), ("f6", "f5"), ("e6", "f6"), ("c4", "f6"), ("c3", "d6"),
    ]  # fmt: skip
    assert "<b>d6?</b> <small>+2</small>" in page()


def test_it_speaks_the_readers_language():
    assert '<html lang="ja">' in page("ja")
    assert "開始局面" in page("ja")
