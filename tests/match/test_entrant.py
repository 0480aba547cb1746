from pathlib import Path

import pytest

from outflank import OutflankError
from outflank.match.entrant import Entrant, read_entrant


@pytest.mark.parametrize(
    ("text", "entrant"),
    [
        ("Hard", Entrant("hard", "hard")),
        ("master:book=off", Entrant("master", "master book=off", book="off")),
        (
            "engine:depth=8,nodes=50",
            Entrant("engine", "engine depth=8 nodes=50", depth=8, nodes=50),
        ),
        ("engine:pace=0.5 name='Half time'", Entrant("engine", "Half time", pace=0.5)),
        ("gtp:bin/rhino --level=2 #", Entrant("gtp", "rhino", ("bin/rhino", "--level=2", "#"))),
        (
            "nboard:depth=4 folder='my engines' ./ntest x",
            Entrant(
                "nboard", "ntest depth=4", ("./ntest", "x"), Path.cwd() / "my engines", depth=4
            ),
        ),
    ],
)
def test_a_player_is_a_kind_then_settings_then_a_command(text, entrant):
    assert read_entrant(text) == entrant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gtp-rhino", "write a level"),
        ("engine", "give a limit"),
        ("engine:depth=0", "from 1 up"),
        ("engine:seconds=inf", "not a number"),
        ("engine:clock=1 pace=1", "only one of them"),
        ("engine:fast", "not a setting"),
        ("master:book=no", "book is on or off"),
        ("hard:book=off", "hard takes"),
        ("hard:depth=3", "hard takes"),
        ("gtp:depth=3 rhino", "gtp takes"),
        ("nboard:depth=3", "name the program"),
        ("gtp:'rhino", "left open"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(OutflankError, match=cause):
        read_entrant(text)
