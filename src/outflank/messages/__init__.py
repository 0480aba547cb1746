"""Everything that Outflank says to a person: an id with arguments, worded by a catalogue.

>>> print(Message("rules.at_move", number=2, fault="f5 is occupied."))
move 2: f5 is occupied.

English is the folder `en`, with a file for each area: "rules.at_move" is `at_move` in rules.toml.
Another language is a folder with the same files, such as ja/.

In a template, `{name}` is an argument. `{name:,}` groups a number's digits, and `{name:or}` and
`{name:and}` join a list. An argument may itself be a message. A template that depends on the
argument `count` is a table with a key for each of the language's plural categories in CLDR, such as
`one` and `other`. page/shell/words.ts does the same.
"""

import gettext
import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Self

ENGLISH = "en"

Template = str | dict[str, str]

_FOLDER = Path(__file__).parent
_CATEGORIES = {"zero", "one", "two", "few", "many", "other"}
_FIELD = re.compile(r"\{(\w+)(?::(,|or|and))?\}")


class Message:
    """Something to say. `str` gives it in English, and `render` in any language."""

    __slots__ = ("arguments", "id")

    def __init__(self, id: str, /, **arguments: Any) -> None:
        self.id, self.arguments = id, arguments

    def render(self, language: str = ENGLISH) -> str:
        """Return the sentence. One that a language lacks is given in English."""
        area = self.id.partition(".")[0]
        written_in = language if self.id in _area(language, area) else ENGLISH
        template = _area(written_in, area)[self.id]
        if isinstance(template, dict):
            category = plural_category(written_in, self.arguments["count"])
            template = template.get(category, template["other"])
        return _FIELD.sub(lambda m: _word(self.arguments[m[1]], m[2], language), template)

    def to_data(self) -> dict[str, Any]:
        """Return the message as JSON's types, for storing."""
        return {"id": self.id} | {name: _to_data(value) for name, value in self.arguments.items()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """Return the message that `to_data` gave."""
        return cls(data["id"], **{name: _from_data(data[name]) for name in data if name != "id"})

    def __add__(self, other: "Message") -> "Message":
        """Join two whole sentences, as the language spaces them."""
        return Message("common.sentences", first=self, second=other)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.id!r}, **{self.arguments!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.to_data() == other.to_data()

    def __hash__(self) -> int:
        return hash(self.id)


def render(said: Message | str, language: str) -> str:
    """Return a message in a language, or a person's own text as it is."""
    return _word(said, None, language)


@cache
def languages() -> tuple[str, ...]:
    """Return the languages that have a catalogue, English first."""
    found = {path.parent.name for path in _FOLDER.glob("*/common.toml")}
    return (ENGLISH, *sorted(found - {ENGLISH}))


def language_names() -> dict[str, str]:
    """Return what each language calls itself."""
    return {language: Message("common.language").render(language) for language in languages()}


def spoken(tag: str) -> str:
    """Return the language for a tag such as "ja-JP,en;q=0.8" or "ja_JP": its first, or English."""
    wanted = re.split("[-_,;]", tag)[0].lower()
    return wanted if wanted in languages() else ENGLISH


def catalogue(language: str = ENGLISH) -> dict[str, Template]:
    """Return every template by its id, with English for those that the language lacks."""
    areas = sorted(path.stem for path in (_FOLDER / ENGLISH).glob("*.toml"))
    parts = (_area(each, area) for each in (ENGLISH, language) for area in areas)
    return {id: template for part in parts for id, template in part.items()}


def plural_category(language: str, count: float) -> str:
    """Return a count's category in CLDR. A fraction counts as "other".

    >>> [plural_category("ru", count) for count in (1, 2, 5, 21)]
    ['one', 'few', 'many', 'one']
    """
    categories, choose = _plural_rule(language)
    return categories[choose(abs(int(count)))] if count == int(count) else "other"


@cache
def _plural_rule(language: str) -> tuple[list[str], Callable[[int], int]]:
    """Return a language's categories, and the function that gives a count's place among them."""
    rules = json.loads((_FOLDER / "plurals.json").read_bytes())  # tools/plurals.py writes it.
    rule = next((each for each in rules if language in each["languages"].split()), None)
    return (rule["categories"], gettext.c2py(rule["index"])) if rule else (["other"], lambda _: 0)


def _area(language: str, area: str) -> dict[str, Template]:
    return _read(language, area) if language in languages() else {}


@cache
def _read(language: str, area: str) -> dict[str, Template]:
    if not (path := _FOLDER / language / f"{area}.toml").exists():
        return {}
    return dict(_flatten(tomllib.loads(path.read_text("utf-8")), f"{area}."))


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Template]]:
    for key, value in table.items():
        if isinstance(value, str) or {"other"} <= value.keys() <= _CATEGORIES:
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")


def _word(value: Any, style: str | None, language: str) -> str:
    if isinstance(value, Message):
        return value.render(language)
    if isinstance(value, list | tuple):
        words = [_word(item, None, language) for item in value]
        comma = Message("common.comma").render(language)
        if style is None or len(words) < 2:
            return comma.join(words)
        most = comma.join(words[:-1])
        return Message(f"common.{style}", most=most, last=words[-1]).render(language)
    return f"{value:,}" if style == "," else str(value)


def _to_data(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_to_data, value))
    return value.to_data() if isinstance(value, Message) else value


def _from_data(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_from_data, value))
    return Message.from_data(value) if isinstance(value, dict) else value
