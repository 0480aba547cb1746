import json
import re
import threading
from random import Random

import httpx
import pytest

from outflank import Game, Position
from outflank.app.lines import frames_of
from outflank.app.study import review
from outflank.coach.puzzles import shipped_puzzles
from outflank.messages import Message
from outflank.store.merge import Merged
from tests.coach.boards import KINDS, minimax
from tests.hosts.server.coaching import careless_game, careless_move, review_of
from tests.hosts.server.servers import Client, ThreadServer, wait_until

START_4X4 = str(Position.start(4))
# White wins by 10 until its last move here.
SHORT = {"start": START_4X4, "moves": "b1a1a2c1d4c4"}


@pytest.fixture
def judged(monkeypatch):
    """The moves that the server judges for reviews, one to a request."""
    moves, judge = [], review.judge

    def counting(engine, position, move, stop):
        moves.append(move)
        return judge(engine, position, move, stop=stop)

    monkeypatch.setattr(review, "judge", counting)
    monkeypatch.setattr(review, "_BATCH_SECONDS", -1)
    return moves


def post(client, path, **body):
    return client.post(path, json=body).raise_for_status().json()


def test_variations_follow_the_main_line_and_name_their_parents():
    game = Game.from_transcript("f5d6")
    for line in ("f5f6e6", "f5f6c4", "f5d6c3"):
        game.root.add_line(line).mark = "!"
    listed = [(f["move"], f.get("parent"), f.get("mark")) for f in frames_of(game)[1:]]
    assert listed == [
        *[("f5", None, None), ("d6", None, None)],
        *[("f6", 1, None), ("e6", None, "!"), ("c4", 3, "!")],
        ("c3", 2, "!"),
    ]


def test_a_review_streams_in_carries_on_after_a_break_and_is_not_computed_twice(client, judged):
    first = post(client, "review", **SHORT)
    assert (len(first["judgements"]), first["summary"]) == (1, None)
    whole = review_of(client, **SHORT)
    assert "".join(judged) == SHORT["moves"]
    assert post(client, "review", **SHORT) == whole
    assert "".join(judged) == SHORT["moves"]


def test_closing_the_page_stops_the_search_and_the_next_review_works(client, monkeypatch):
    begun, stops = threading.Event(), []

    def endless(engine, position, move, stop):
        stops.append(stop)
        begun.set()
        return engine.solve(Position.start(), stop=stop)

    with monkeypatch.context() as patch:
        patch.setattr(review, "judge", endless)
        while not begun.is_set():
            with pytest.raises(httpx.TimeoutException):
                client.post("review", json=SHORT, timeout=0.2)
        wait_until(stops[0].is_set, seconds=20)
    assert len(review_of(client, **SHORT)["judgements"]) == 6


def test_a_game_that_ends_in_the_opening_gives_the_record_no_skill(client):
    game = client.begin(level="easy", seed=6)
    for _ in range(5):
        game = client.act(game, "move", move=careless_move(game["position"]["board"]))
        game = client.act(game, "reply")
    game = client.act(game, "resign")
    review_of(client, game["frames"][0]["position"]["board"], game["transcript"])
    overall = client.read("trends")["lately"]["levels"]["overall"]
    assert overall["skill"] is None
    assert overall["accuracy"] is not None


@pytest.mark.parametrize(("size", "rules", "seed"), [(4, "othello", 6), (4, "reversi", 1)])
@pytest.mark.slow
def test_a_reviewed_game_feeds_practice_and_the_trends(client, size, rules, seed):
    game = careless_game(client, seed, size=size, rules=rules)
    assert [x["played"] for x in client.read("trends", size=size, rules=rules)["games"]] == [None]
    line = {"start": game["frames"][0]["position"]["board"], "moves": game["transcript"]}
    review = review_of(client, **line)
    assert (review["names"], review["side"]) == ({"black": "You", "white": "Easy"}, "black")
    moments = [each for each in review["summary"]["moments"] if each["side"] == "black"]
    assert client.read("practice")["due"] == len(moments) > 0
    for moment in moments:
        judged = review["judgements"][moment["index"]]
        retried = post(client, "review/retry", **line, index=moment["index"], move=judged["better"])
        practised = post(client, "attempt", board=moment["position"]["board"])
        for each in (retried, practised):
            said = each["verdict"], each["frames"][1]["move"], each["motif"], each["text"]
            assert said == ("right", judged["better"], judged["motif"], judged["reason"])
            assert " ".join(scene["text"] for scene in each["why"]) == judged["reason"]
    for frame, judged in zip(game["frames"][1:], review["judgements"], strict=True):
        assert frame["color"] == "black" or not re.search(r"\byour?\b", judged["reason"] or "")
    [trend] = client.read("trends", size=size, rules=rules)["games"]
    own = zip(game["frames"][1:], review["judgements"], strict=True)
    sound = [
        not each["loss"] for frame, each in own if frame["color"] == "black" and not each["forced"]
    ]
    assert trend["played"]["overall"]["accuracy"] == round(100 * sum(sound) / len(sound))
    assert client.read("trends")["games"] == []


def test_the_moves_of_a_given_opening_count_against_nobody(client, server):
    game = careless_game(client, size=4)
    server.database.write(("UPDATE games SET given = played", ()))
    summary = review_of(client, START_4X4, game["transcript"])["summary"]
    assert summary["lost"] == {"black": 0, "white": 0}
    assert (summary["moments"], client.read("practice")["due"]) == ([], 0)


def test_a_solved_mistake_is_not_brought_forward_by_opening_its_review_again(client):
    game = careless_game(client, size=4)
    review_of(client, START_4X4, game["transcript"])
    before = client.read("practice")
    board = before["puzzle"]["position"]["board"]
    assert post(client, "practice", board=board, solved=True)["due_in"] == pytest.approx(86_400)
    review_of(client, START_4X4, game["transcript"])
    after = client.read("practice")
    assert (after["due"], after["waiting"]) == (before["due"] - 1, 1)


def test_an_endgame_is_played_out_against_perfect_defence(client):
    puzzle = next(x for x in shipped_puzzles().values() if 4 <= x.position.empties <= 7)
    position, finished = puzzle.position, False
    while not finished:
        move = max(position.legal_moves, key=lambda m: -minimax(position.play(m)))
        answer = post(client, "attempt", board=str(position), move=move)
        assert answer["verdict"] == "right"
        position = Position.parse((answer["frames"] + answer["defence"])[-1]["position"]["board"])
        finished = answer["finished"]
    black, white = position.official_score
    assert (position.winner, abs(black - white)) == (puzzle.position.turn, puzzle.score)


def test_only_a_real_mistake_can_be_kept_and_only_a_puzzle_solved(client):
    assert client.post("practice/mistakes", json={"board": START_4X4, "move": "b1"}).is_client_error
    assert client.post("practice", json={"board": START_4X4, "solved": True}).is_client_error
    position = Game.from_transcript(SHORT["moves"][:-2], size=4).position
    post(client, "practice/mistakes", board=str(position), move="c4")
    assert client.read("practice")["puzzle"]["played"] == "c4"


@pytest.mark.parametrize(("size", "rules"), KINDS)
def test_every_legal_move_gets_a_value(client, size, rules):
    start = Position.start(size, rules)
    values = post(client, "study/values", board=str(start))
    assert {value["move"] for value in values["moves"]} == set(start.legal_moves)
    overlays = client.get("study/overlays", params={"board": str(start)}).json()
    assert overlays["mobility"] == {"black": 4, "white": 4}


def test_a_line_shows_a_pass_with_the_move_that_forced_it(client):
    *_, forcing, last = post(client, "line", moves="d3c3b3b2f5a3a1c1e3")["frames"]
    assert (forcing["move"], forcing["passed"], forcing["position"]["turn"]) == (
        "c1",
        "black",
        "white",
    )
    assert last["position"]["counts"] == {"black": 6, "white": 7}
    assert "move 2" in client.post("line", json={"moves": "f5f5"}).json()["error"]


def test_one_player_sees_nothing_of_anothers(engines):
    with (
        ThreadServer(engines, owner_key="key", shared_as=["host"]) as server,
        Client(server.url) as ann,
        Client(server.url) as bob,
    ):
        for guest in (ann, bob):
            guest.get(server.url)
        game = careless_game(ann, size=4)
        review_of(ann, START_4X4, game["transcript"])
        post(ann, "lessons/parity")
        mistake = ann.read("practice")["puzzle"]["position"]["board"]
        assert bob.read("practice")["due"] == 0
        assert bob.read("trends", size=4)["games"] == []
        assert not any(lesson["done"] for lesson in bob.read("lessons")["lessons"])
        assert bob.post("practice", json={"board": mistake, "solved": True}).is_client_error
        assert review_of(bob, START_4X4, game["transcript"])["names"]["white"] == "White"
        bob.delete("record").raise_for_status()
        assert ann.read("practice")["due"] > 0


def test_the_coachs_data_is_exported_imported_once_and_reset(client, judged):
    game = careless_game(client, size=4)
    review = review_of(client, START_4X4, game["transcript"])
    post(client, "lessons/parity")
    before, data = client.read("practice"), client.get("data").content
    assert {json.loads(line)[0] for line in data.splitlines()[1:-1]} >= {
        "reviews",
        "cards",
        "lessons",
    }
    client.delete("record").raise_for_status()
    assert client.read("practice")["due"] == 0
    first, again = (client.post("data", content=data).json()["sentences"] for _ in range(2))
    assert first == list(map(str, Merged(added=1, other=1 + before["due"]).sentences()))
    assert again == [str(Message("data.merged.nothing"))]
    judged.clear()
    assert review_of(client, START_4X4, game["transcript"]) == review
    assert (judged, client.read("practice")) == ([], before)


@pytest.mark.slow
def test_damaged_rows_are_refused_or_recomputed_and_never_break_a_route(client):
    game = careless_game(client, size=4)
    review_of(client, START_4X4, game["transcript"])
    heading, *lines, _ = client.get("data").text.splitlines()
    rows = dict(map(json.loads, lines))
    junk = [
        "",
        "x",
        "[]",
        "{}",
        '{"black":{},"white":{}}',
        "1 2 exact , ,",
        START_4X4,
        -1,
        1e300,
        None,
    ]
    refused = 0
    for table in ("reviews", "cards"):
        for column in rows[table]:
            for value in Random(column).sample(junk, 4):
                client.delete("record")
                damaged = [["games", rows["games"]], [table, rows[table] | {column: value}]]
                answer = client.post(
                    "data", content="\n".join([heading, *map(json.dumps, [*damaged, {"rows": 2}])])
                )
                assert answer.status_code in (200, 400)
                refused += answer.is_client_error
                if answer.is_success:
                    client.read("trends", size=4), client.read("practice")
                    assert review_of(client, START_4X4, game["transcript"])["summary"]
    assert refused > 10


@pytest.mark.parametrize("path", ["line", "review", "study/values", "attempt", "practice/mistakes"])
@pytest.mark.slow
def test_no_odd_position_or_move_is_a_server_error(client, path):
    boards = [
        "-" * 16 + " X",
        "X" * 64 + " O",
        "XO" + "-" * 62 + " O",
        "-" * 16 + " O reversi 8/8",
        "XO--" * 4 + " X reversi 0/8",
        "X" * 15 + " X",
        "\u0000",
        "",
    ]
    for board in boards:
        for move in ("", "c1", "b2", "pass", "z9", None):
            body = {"start": board, "board": board, "move": move, "moves": move or ""}
            assert client.post(path, json=body).status_code in (200, 400, 422), body


@pytest.mark.slow
def test_there_is_no_warning_before_a_move_or_after_a_good_one(client):
    game = client.begin(level="easy", size=4, color="white")
    assert client.act(game, "warning") == {"warning": None}
    assert client.act(client.begin("b1", level="easy", size=4), "warning") == {"warning": None}
