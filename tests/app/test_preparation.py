"""Preparing for an opponent, and drills that lead to what is due."""

import pytest

from outflank import Color, Game, Result, Symmetry
from outflank.app.openings import drills, preparation, repertoire
from outflank.app.openings.archive import archive_of
from outflank.store.position_index import trace

BLACK, WHITE = Color
TIGER, DIAGONAL = "f5d6c3d3c4f4", "f5f6e6f4"


@pytest.fixture
def visit(session):
    def as_white(moves, winner, turn=Symmetry.IDENTITY):
        game = Game.from_transcript(moves).transform(turn)
        game.black, game.white, game.recorded_result = "Bo", "Ann Lee", Result(winner)
        return game

    games = [as_white(TIGER, WHITE)] * 3 + [as_white(TIGER, WHITE, Symmetry.ROTATE_180)]
    games += [as_white(DIAGONAL, BLACK)] * 2 + [as_white("f5d6c3d3c4b5", WHITE)]
    other_colour = Game.from_transcript("f5f4")
    other_colour.black = "Ann Lee"
    archive_of(session.visit).add(map(trace, [*games, other_colour]))
    return session.visit


def lines(view, name):
    return [(line["moves"], line["games"]) for line in view[name]]


def test_a_players_lines_are_set_against_the_book_and_the_repertoire(visit):
    repertoire.add_line(visit, BLACK, TIGER + "f6")
    view = preparation.prepare(visit, "lee ann", WHITE)
    assert (view["players"], view["games"]) == (["Ann Lee"], 7)
    assert lines(view, "usual") == [(TIGER, 4), (DIAGONAL, 2)]
    assert lines(view, "weakest") == [("f5f6", 2)]
    assert lines(view, "unanswered") == [("f5f6", 2), ("f5d6c3d3c4b5", 1)]
    (poor,) = [line for line in view["out_of_book"] if line["moves"].startswith("f5d6")]
    assert (poor["moves"], "b5" in str(poor["remark"])) == ("f5d6c3d3c4b5", True)


def test_a_drill_against_a_player_makes_only_their_replies(visit):
    for line in ("f5f4e3", "f5f6e6", "f5d6c3"):
        repertoire.add_line(visit, BLACK, line)
    begun = [drills.begin(visit, BLACK, seed, "Ann Lee") for seed in range(20)]
    assert {str(view["opening"]) for view in begun} == {"Perpendicular Opening", "Diagonal Opening"}


def test_a_drill_reaches_what_is_due_behind_the_players_other_choice(visit):
    for color, line in ((BLACK, TIGER + "f6"), (BLACK, "f5d6c5f4e3"), (WHITE, "f5f6")):
        repertoire.add_line(visit, color, line)
    prepared, chosen = visit.repertoires.get(BLACK), []
    for seed in range(2):
        view = drills.begin(visit, BLACK, seed)
        while not view["ended"]:
            chosen += view["chosen"]
            first_choice = prepared.moves(Game.from_transcript(view["moves"]).position)[0]
            view = drills.answer(visit, BLACK, view["moves"], first_choice, seed)
    assert (len(chosen), view["due"], drills.due(visit)["due"]) == (1, 0, 1)
