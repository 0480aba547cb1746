from random import Random

import pytest

from outflank.hosts.protocols.nboard_engine import NboardEngine
from tests.hosts.protocols.session import BLACK_MUST_PASS, BLACK_WIPES_OUT, Spy, after, talking_to

START = "8 " + "-" * 27 + "O*------*O" + "-" * 27 + " *"


def ggf(moves=(), board=START, clock="TI[15:00]"):
    played = "".join(f"{'BW'[n % 2]}[{move.upper()}]" for n, move in enumerate(moves))
    return f"(;GM[Othello]PB[a]PW[b]RE[?]{clock}TY[{board[0]}]BO[{board}]{played};)"


@pytest.fixture
def nboard(engine):
    with talking_to(NboardEngine, engine) as session:
        session.send("nboard 2", "set depth 2", "set contempt 0", "ping 0")
        assert session.until("pong")[-2:] == ["set myname Outflank2", "pong 0"]
        yield session


def go(nboard):
    nboard.send("go")
    return nboard.until("===")[-1][4:].split("/")[0].lower()


def test_go_answers_without_changing_the_board(nboard):
    nboard.send(f"set game {ggf(['f5'])}", "move D6/-0.5/0.2", "move c3 0.00 0.0")
    for _ in range(2):
        assert go(nboard) in after("f5", "d6", "c3").legal_moves


def test_a_forced_pass_is_played_by_the_host(nboard):
    nboard.send(f"set game {ggf(BLACK_MUST_PASS)}", "hint 1")
    assert nboard.until("search")[-1].startswith("search PA")
    assert go(nboard) == "pa"
    nboard.send("move PA")
    assert go(nboard) in ("e3", "f6")


def test_a_pass_may_end_the_game_record_or_be_left_out(nboard):
    nboard.send(f"set game {ggf([*BLACK_MUST_PASS, 'pa'])}")
    assert go(nboard) in ("e3", "f6")
    nboard.send(f"set game {ggf(BLACK_MUST_PASS)}", "move E3")
    assert go(nboard) in after(*BLACK_MUST_PASS, "pass", "e3").legal_moves


def test_hint_scores_the_best_few_moves(nboard):
    nboard.send(f"set game {ggf(['f5'])}", "hint 2", "learn")
    hints = [line.split() for line in nboard.until("learned") if line.startswith("search")]
    best, second = hints[-2:]
    assert len({best[1][:2], second[1][:2]} & {"D6", "F4", "F6"}) == 2
    assert float(best[2]) >= float(second[2])
    assert best[3:] == ["0", "2"]


def test_hint_marks_book_moves_with_their_games(nboard):
    nboard.send(f"set game {ggf(['f5'])}", "hint 2", "learn")
    hints = [line.split() for line in nboard.until("learned") if line.startswith(("book", "sea"))]
    last = {move[:2]: (kind, int(games) > 1000) for kind, move, _, games, _ in hints}
    assert last["D6"] == last["F6"] == ("book", True)


def test_a_proven_score_is_marked_exact(nboard):
    nboard.send("set depth 6", f"set game {ggf(board='4 -----O*--*O----- *')}", "hint 1", "learn")
    hints = [line for line in nboard.until("learned") if line.startswith("search")]
    assert hints[-1].split()[2:] == ["-10.00", "0", "100%"]


def test_analyze_scores_every_position_for_black(nboard):
    nboard.send(f"set game {ggf(BLACK_WIPES_OUT)}", "analyze", "learn")
    lines = [line.split() for line in nboard.until("learned") if line.startswith("analysis")]
    scores = {int(ply): float(score) for _, ply, score in lines}
    assert sorted(scores) == list(range(10))
    assert scores[9] == 64
    assert scores[8] > 0


@pytest.mark.parametrize("command", ["go", "hint 1", "hint 3", "analyze"])
def test_ping_ends_an_endless_search_and_nothing_follows_the_pong(nboard, command):
    nboard.send("set depth 60", command, command, "ping 1")
    nboard.until("pong 1")
    assert nboard.ask("learn") == "learned"
    nboard.send("set depth 3", "go")
    assert any(line.endswith(" 0 3") for line in nboard.until("==="))


def test_quit_ends_an_endless_search(nboard):
    nboard.send("set depth 60", "hint 4")
    nboard.until("search")
    nboard.send("quit")
    assert nboard.has_ended()


def test_go_keeps_to_the_time_that_the_game_has_left(engine):
    spy = Spy(engine)
    with talking_to(NboardEngine, spy) as nboard:
        nboard.send(f"set game {ggf(['f5//40', 'd6//1'], clock='TI[1:00//2:00]')}")
        go(nboard)
        nboard.send("move C3//15", "move D3")
        go(nboard)
        nboard.send(f"set game {ggf(['f5'], clock='TB[1:00]TW[1:00:00]')}")
        go(nboard)
        nboard.send(f"set game {ggf(clock='')}")
        go(nboard)
    first, second, white, untimed = (limit.clock for limit in spy.limits)
    assert 17 < first < 20
    assert 4 < second < 5
    assert 3000 < white < 3600
    assert untimed is None


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("move A1", "a1 outflanks nothing"),
        (f"set game {ggf(['f5', 'f5'])}", "move 2"),
        ("set depth deep", "'deep' is not a whole number"),
        pytest.param("set game " + "(" * 200_000, "a line longer than", id="long"),
    ],
)
def test_a_bad_command_is_explained_and_changes_nothing(nboard, command, cause):
    nboard.send("move F5", "an unknown line")
    assert cause in nboard.ask(command)
    assert go(nboard) in ("d6", "f4", "f6")


def test_garbled_commands_never_end_the_session(nboard):
    random, game = Random(1), ggf(["f5//1:02", "d6/0.5/x"], clock="TI[5:00/2,3/N1]")
    for _ in range(500):
        cut = random.randrange(len(game))
        garbled = game[:cut] + random.choice("[]\\/;:9é\x00") + game[cut + random.randrange(3) :]
        nboard.send(f"set game {garbled}", f"move {garbled[-12:]}", f"hint {garbled[:2]}")
    nboard.send("ping 9")
    assert nboard.until("pong")[-1] == "pong 9"
