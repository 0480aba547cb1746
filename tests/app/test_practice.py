"""Puzzles, the puzzle rating and the drills, through their use cases."""

import json

import pytest

from outflank import Engine, Game, OutflankError, Position
from outflank.app.practice import exercises
from outflank.app.practice import puzzles as practice
from outflank.app.record.results import reset
from outflank.coach.motifs import Motif
from outflank.coach.puzzles import shipped_puzzles
from outflank.hosts.home import database_path
from outflank.store.database import Database
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import Session
from tests.coach.boards import minimax

DAY = 86_400
# White wins by 10, until it plays c4.
SLIP = Game.from_transcript("b1a1a2c1d4", size=4).position


@pytest.fixture(scope="module")
def engine():
    with Engine(table_mb=32) as made:
        yield made


@pytest.fixture
def visit(clock, engine):
    with Database(database_path()) as database:
        yield Session(database, engine=engine, clock=clock).visit


def board_of(view):
    return view["puzzle"]["position"]["board"]


def test_the_rating_follows_first_tries_only_and_the_puzzles_follow_it(visit, clock):
    start = practice.next_puzzle(visit)
    assert start["rating"] is None
    for _ in range(2):  # A write may arrive twice.
        practice.note_try(visit, board_of(start), solved=True)
    risen = practice.next_puzzle(visit)
    assert risen["rating"] > start["puzzle"]["rating"] + 100
    assert abs(risen["puzzle"]["rating"] - risen["rating"]) < 50
    assert risen["solved"] == 1

    practice.note_try(visit, board_of(risen), solved=False)
    fallen = practice.next_puzzle(visit)["rating"]
    assert fallen < risen["rating"]
    clock.now += DAY
    assert board_of(practice.next_puzzle(visit)) == board_of(risen)
    practice.note_try(visit, board_of(risen), solved=True)
    assert practice.next_puzzle(visit)["rating"] == fallen


def test_the_rating_outlasts_a_reset_and_moves_with_an_export(visit):
    practice.note_try(visit, board_of(practice.next_puzzle(visit)), solved=True)
    before = practice.next_puzzle(visit)
    reset(visit)
    data = export_data(visit.database, visit.player)
    import_data(visit.database, "ann", data)
    assert practice.next_puzzle(Session(visit.database, "ann").visit) == before
    heading, *rows, _ = data.decode().splitlines()
    [row] = [row for table, row in map(json.loads, rows) if table == "puzzle_ratings"]
    damaged = [heading, json.dumps(["puzzle_ratings", row | {"deviation": 0}]), '{"rows": 1}']
    with pytest.raises(OutflankError, match="not a puzzle rating"):
        import_data(visit.database, "bob", "\n".join(damaged).encode())


def test_progress_on_the_first_releases_puzzles_still_counts(visit):
    solved = "--X-OOO---XXOO-X-XXXXOXXXXXXOXXX-XOXOOXXX-OOOOX----------------- O"
    missed = "OOOOOOOOOXXOXXX-OXXXOXX-OXXXXXXOOXOXOXXOOOXOXXXOOOOOOX-OXXXXXXX- O"
    row = {"played": None, "habit": "mobility", "updated": 1.0}
    lines = [
        {"format": "outflank-data", "version": 2},
        ["puzzles", row | {"position": solved, "streak": 1, "due": None}],
        ["puzzles", row | {"position": missed, "streak": 0, "due": 601.0}],
    ]
    import_data(visit.database, visit.player, "\n".join(map(json.dumps, lines)).encode())
    view = practice.next_puzzle(visit, motif="mobility")
    assert (view["solved"], view["due"], board_of(view)) == (1, 1, missed)
    assert practice.try_move(visit, missed, "h2")["verdict"] == "right"
    assert practice.note_try(visit, missed, solved=True)["due_in"] == pytest.approx(DAY)
    assert practice.next_puzzle(visit)["solved"] == 2


def test_a_failed_retry_makes_a_mistake_due_even_if_it_was_solved(visit):
    practice.keep_mistake(visit, str(SLIP), "c4", missed=True)
    assert practice.next_puzzle(visit)["puzzle"]["played"] == "c4"
    practice.note_try(visit, str(SLIP), solved=True)
    practice.keep_mistake(visit, str(SLIP), "c4")
    assert practice.next_puzzle(visit)["due"] == 0
    practice.keep_mistake(visit, str(SLIP), "c4", missed=True)
    assert board_of(practice.next_puzzle(visit)) == str(SLIP)


@pytest.mark.slow
def test_an_endgame_accepts_exactly_the_moves_that_win(visit):
    narrower = 0
    for puzzle in [x for x in shipped_puzzles().values() if x.position.empties == 6][:8]:
        position, finished = puzzle.position, False
        while not finished:
            values = {move: -minimax(position.play(move)) for move in position.legal_moves}
            views = {m: practice.try_move(visit, str(position), m, to_win=True) for m in values}
            right = {move for move, view in views.items() if view["verdict"] == "right"}
            assert right == {move for move, value in values.items() if value > 0}
            narrowest = min(right, key=values.get)
            narrower += values[narrowest] < max(values.values())
            *_, last = *views[narrowest]["frames"], *views[narrowest]["defence"]
            position = Position.parse(last["position"]["board"])
            finished = views[narrowest]["finished"]
        assert position.winner is puzzle.position.turn
    assert narrower > 0


@pytest.mark.parametrize("length", [1, 3, 8])
def test_the_counting_drill_gives_the_last_moves_of_a_game(visit, length):
    for seed in range(5):
        start, *frames = exercises.counting(visit, length, seed)["frames"]
        game = Game(Position.parse(start["position"]["board"]))
        game.extend("".join(frame["move"] for frame in frames))
        assert (len(frames), frames[0]["color"]) == (length, game.start.turn)
        assert game.position.is_over
        assert game.position.counts == tuple(frames[-1]["position"]["counts"].values())


def test_a_guess_is_scored_against_the_player_and_the_engine(visit):
    values = {move: -minimax(SLIP.play(move)) for move in SLIP.legal_moves}
    best = max(values.values())
    for move, value in values.items():
        view = exercises.guess(visit, str(SLIP), "c4", move)
        assert view["guess"] == {"move": move, "loss": best - value, "sound": value == best}
        assert view["played"] == {"move": "c4", "loss": best - values["c4"], "sound": False}
        assert values[view["best"]] == best
        assert bool(view["reason"]) == bool(view["motif"])
        assert value < best or not view["reason"]
    with pytest.raises(OutflankError, match="a1"):
        exercises.guess(visit, str(SLIP), "c4", "a1")


@pytest.mark.slow
def test_model_games_are_whole_and_differ(visit):
    games = {exercises.model_game(visit, seed)["moves"] for seed in range(2)}
    assert [Game.from_transcript(moves).position.is_over for moves in games] == [True, True]


def test_a_motif_finds_a_mistake_behind_a_thousand_others(visit):
    row = "INSERT INTO cards (player, position, played, motif, streak, due, updated)"
    visit.database.write(
        *((f"{row} VALUES (?, ?, 'a1', 'parity', 0, 1, 1)", (visit.player, n)) for n in range(1000))
    )
    visit.puzzles.add_mistake(SLIP, "c4", "wedge", visit.now())
    assert board_of(practice.next_puzzle(visit, Motif.WEDGE)) == str(SLIP)
