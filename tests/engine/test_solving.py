from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outflank import Engine, Game, Limit, Position, read_games
from outflank.formats.obf import position_in
from tests.engine.minimax import minimax, played_out, random_position
from tests.rules import samples
from tests.rules.samples import seeds, sizes

pytestmark = pytest.mark.slow


def assert_solved(engine, position):
    result = engine.solve(position)
    assert (result.score, result.exact) == (minimax(position), True)
    assert played_out(position, result.line) == result.score


@settings(max_examples=120)
@given(seeds, st.integers(0, 8), sizes, st.sampled_from(["othello", "reversi"]))
def test_the_solver_equals_minimax(engine, seed, empties, size, rules):
    assert_solved(engine, random_position(seed, empties, size, rules))


@settings(max_examples=80)
@given(seeds, st.integers(0, 8), sizes)
def test_the_solver_equals_minimax_on_set_up_positions(engine, seed, empties, size):
    random = Random(seed)
    cells = ["-"] * empties + random.choices("XO", [random.random(), 0.5], k=size**2 - empties)
    random.shuffle(cells)
    assert_solved(engine, Position.parse("".join(cells) + "X"))


def test_every_reachable_4x4_position_equals_minimax(engine):
    seen, waiting = set(), [Position.start(4)]
    while waiting:
        position = waiting.pop()
        if position not in seen:
            seen.add(position)
            assert engine.solve(position).score == minimax(position)
            waiting += map(position.play, position.legal_moves)
    assert len(seen) > 50_000
    assert minimax(Position.start(4)) == -10


def test_a_proof_tries_only_one_of_the_moves_that_mirror_each_other(engine):
    start = Position.start(4)
    engine.clear()
    whole = engine.solve(start)
    engine.clear()
    assert whole.nodes < 1.5 * engine.solve(start.play(whole.move)).nodes


def test_the_parallel_4x4_start_is_lost_by_four(engine):
    assert engine.solve(Position.parse("---- -XX- -OO- ---- X")).score == -4


def test_a_player_out_of_discs_changes_the_score(engine):
    differences = 0
    for seed in range(30):
        position = random_position(seed, 6, 6, "reversi")
        shared = Position(*position.bitboards, position.turn, 6)
        assert_solved(engine, position)
        assert_solved(engine, shared)
        differences += minimax(position) != minimax(shared)
    assert differences > 5


@pytest.mark.parametrize(
    ("transcript", "size", "empties", "value"),
    [(samples.PERFECT, 8, 20, 0), (samples.PERFECT_6X6, 6, 22, -4)],
)
def test_published_perfect_games_keep_their_value(two_threads, transcript, size, empties, value):
    for position in Game.from_transcript(transcript, size).positions:
        if position.empties <= empties:
            score = two_threads.solve(position).score
            assert (score if position.turn == "black" else -score) == value


@pytest.mark.parametrize("threads", [1, 2])
def test_every_move_of_the_first_ffo_problems(shared_data, engine, two_threads, threads):
    solver = engine if threads == 1 else two_threads
    for game in read_games(shared_data / "positions" / "fforum-1-19.obf"):
        results = solver.analyse_moves(position_in(game), Limit())
        assert {result.move: result.score for result in results} == game.move_scores
        assert all(played_out(position_in(game), r.line) == r.score for r in results)


def test_ffo_20_to_33_and_40(shared_data, two_threads):
    games = list(read_games(shared_data / "positions" / "fforum-20-39.obf"))[:14]
    for game in [*games, next(read_games(shared_data / "positions" / "fforum-40-59.obf"))]:
        result = two_threads.solve(position_in(game))
        assert result.score == max(game.move_scores.values()) == game.move_scores[result.move]


def test_selective_searches_and_races_leave_exact_scores_alone(engine):
    with Engine(threads=4, table_mb=1) as crowded:
        for seed in range(8):
            position = random_position(seed, 17)
            engine.clear()
            cold = engine.solve(position).score
            for nodes in (2_000, 30_000):
                crowded.analyse(position, Limit(nodes=nodes))
            result = crowded.solve(position)
            assert result.score == cold == played_out(position, result.line)


def test_an_estimate_is_never_called_exact(engine):
    position = random_position(3, 20)
    assert engine.solve(position).exact
    for limit in (Limit(depth=19), Limit(depth=2)):
        result = engine.analyse(position, limit)
        assert (result.exact, result.outcome) == (False, None)


def test_the_outcome_alone_is_proven_with_a_move_that_keeps_it(engine):
    for seed in range(20):
        position = random_position(seed, 12)
        exact = engine.solve(position)
        engine.clear()
        result = engine.solve(position, outcome_only=True)
        assert result.outcome == exact.outcome
        assert not result.exact or result.score == exact.score
        if result.outcome == "win" and result.move:
            assert engine.solve(position.play(result.move)).score < 0


def test_a_forced_pass_and_a_finished_game(engine):
    stuck = Game.from_transcript(samples.BLACK_MUST_PASS).positions[-2]
    assert engine.analyse(stuck, Limit(depth=4)).line[0] == "pass"
    over = engine.solve(Game.from_transcript(samples.WIPEOUT).position)
    assert (over.move, over.score, over.exact, over.line) == (None, -64, True, ())
