import ast
import pickle
from pathlib import Path

import pytest

import outflank
from outflank import IllegalMoveError, IllegalReason, OutflankError
from outflank.messages import Message, catalogue
from outflank.rules.errors import message_of
from tests.messages.templates import fields

SOURCE = Path(outflank.__file__).parent
NESTED = Message("rules.at_move", number=2, fault=Message("common.text", text=["a1", "{b2}"]))


def calls():
    """Each `Message("an.id", ...)` in the source whose id and arguments are written out."""
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name("Message"), [ast.Constant(id)], keywords):
                    yield path.name, id, {keyword.arg for keyword in keywords}


@pytest.mark.slow
def test_each_message_in_python_is_in_the_catalogue_with_its_arguments():
    known = catalogue()
    assert [
        (file, id)
        for file, id, given in calls()
        if id not in known or not (None in given or fields(known[id]) <= given)
    ] == []


def test_arguments_nest_and_stay_text():
    assert str(NESTED) == "move 2: a1, {b2}"


def test_an_unknown_language_gets_english():
    assert NESTED.render("../en/rules") == str(NESTED)


def test_a_message_survives_storing():
    assert Message.from_data(NESTED.to_data()) == NESTED


def test_an_error_keeps_its_message_across_processes():
    for error in (OutflankError(NESTED), IllegalMoveError(NESTED, IllegalReason.OCCUPIED)):
        copy = pickle.loads(pickle.dumps(error))
        assert (copy.args, message_of(copy)) == (("move 2: a1, {b2}",), NESTED)
