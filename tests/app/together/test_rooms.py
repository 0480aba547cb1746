import csv
import io

import pytest

from outflank import Game
from outflank.formats.reading import parse_games
from outflank.play import room as rooms
from tests.app.sessions import OneEngine
from tests.play.games import PERFECT_4X4


class Club:
    def __init__(self, owner, browser, names, **terms):
        self.owner, self._browser = owner, browser
        self.id = owner("POST /rooms", name="Club", **terms)["id"]
        self.members = []
        for name in names:
            self.join(name)

    def join(self, name):
        member = self._browser(name)
        self.does(member, "join", name=name)
        self.members.append(member)
        return member

    def does(self, who, action, **arguments):
        return who(f"POST /rooms/{{room_id}}/{action}", room_id=self.id, **arguments)

    def seen_by(self, who):
        return who("GET /rooms/{room_id}", room_id=self.id)

    def finish_round(self):
        """The later member of each pair resigns."""
        for member in reversed(self.members):
            if game := self.seen_by(member)["game"]:
                member.does(game, "resign")
        return self.seen_by(self.owner)["tournament"]


@pytest.fixture
def club(owner, browser):
    return lambda names, **terms: Club(owner, browser, names, **terms)


def test_only_the_owner_runs_a_room(club, refused):
    room = club("AB")
    guest = room.members[0]
    with refused("403"):
        guest("POST /rooms", name="Mine")
    for action in ("tournament", "round", "remove", "puzzle"):
        with refused("403"):
            room.does(guest, action, system="swiss", number=1, member=2)
    for route in ("GET {}/boards", "GET {}/games", "GET {}/standings", "DELETE {}"):
        with refused("403"):
            guest(route.format("/rooms/{room_id}"), room_id=room.id)


def test_a_room_shows_names_to_its_members_and_nothing_else(club, browser, owner):
    room = club("AB")
    assert room.seen_by(browser("stranger"))["members"] == []
    assert browser("stranger")("GET /together")["rooms"] == []
    assert [member["name"] for member in room.seen_by(owner)["members"]] == ["A", "B"]
    assert "id-of" not in str(room.seen_by(owner))


def test_names_differ_visibly_and_a_room_fills(club, browser, refused, monkeypatch):
    room = club(["Ann Lee"])
    for name in ("ann  lee", "Ann\u200b Lee\n"):
        with refused("already called"):
            room.does(browser("other"), "join", name=name)
    with refused("Give a name"):
        room.does(browser("other"), "join", name=" \u200b")
    monkeypatch.setattr(rooms, "MOST_MEMBERS", 1)
    with refused("full"):
        room.join("Bob")


def test_a_challenge_accepted_twice_is_one_game_and_colours_alternate(club):
    room = club("AB")
    a, b = room.members
    for color in ("black", "white"):
        assert room.does(a, "challenge", member=2)["game"] is None
        game = room.does(b, "challenge", member=1)["game"]
        assert room.does(b, "challenge", member=1)["game"] == game
        assert a.does(game, "resign")["color"] == color
    assert len(a.past()) == 2


def test_a_five_player_swiss_runs_to_its_standings(club, owner, refused):
    room = club(["=1+1", "B", "C", "D", "E"])
    room.does(owner, "tournament", system="swiss", rounds=3)
    with refused("still playing"):
        room.does(owner, "round", number=2)
    for number in (2, 3):
        assert not room.finish_round()["over"]
        for _twice in range(2):
            assert room.does(owner, "round", number=number)["tournament"]["round"] == number
    tournament = room.finish_round()
    assert tournament["over"]
    assert sum(row["points"] for row in tournament["standings"]) == 9  # six games and three byes
    sheet = owner("GET /rooms/{room_id}/standings", room_id=room.id).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(sheet)))[1][:3] == ["1", "'=1+1", "3"]
    games = list(parse_games(owner("GET /rooms/{room_id}/games", room_id=room.id)))
    assert len({frozenset((game.black, game.white)) for game in games}) == len(games) == 6
    assert [(game.event, game.tags["Round"]) for game in games[::2]] == [("Club", n) for n in "123"]


def test_a_late_arrival_meets_everybody_in_a_round_robin(club, owner):
    room = club("ABCD")
    room.does(owner, "tournament", system="round_robin")
    room.join("E")
    while not (tournament := room.finish_round())["over"]:
        room.does(owner, "round", number=tournament["round"] + 1)
    assert [(row["name"], row["points"], row["games"]) for row in tournament["standings"]] == [
        (name, 4 - place, 4) for place, name in enumerate("ABCDE")
    ]


def test_the_computer_plays_the_odd_one_out(club, owner, postponed):
    room = club("ABC", size=4)
    room.does(owner, "tournament", system="swiss", stand_in="easy")
    odd = room.members[2]
    game = odd.sees(room.seen_by(odd)["game"])
    assert (game["names"]["white"], game["friend"]["proposals"]) == ("Easy", [])
    while not game["result"]:
        odd.does(game["id"], "move", move=min(game["position"]["moves"]))
        while postponed:
            postponed.pop()()
        game = odd.sees(game["id"])
    assert odd.past()[0]["level"] == "easy"
    assert [row["games"] for row in room.finish_round()["standings"]] == [1, 1, 1]


def test_the_computer_replies_and_the_clock_runs_with_no_page_open(club, owner, clock, postponed):
    room = club("ABC", clock="1+0")
    room.does(owner, "tournament", system="swiss", stand_in="easy")
    odd = room.members[2]
    game = odd.does(room.seen_by(odd)["game"], "move", move="f5")["id"]
    postponed.pop()()
    clock.now += 61
    assert odd.sees(game)["result"]["detail"] == "You ran out of time."


def test_the_engine_and_the_book_refuse_whoever_is_seated_in_a_game(club, owner, refused):
    room = club("AB")
    room.does(owner, "tournament", system="swiss")
    a, board = room.members[0], str(Game.from_transcript("c4e3").position)
    for route in ("study/values", "review", "explorer", "openings/report", "guess"):
        with refused("403 You are playing a game in a club room"):
            a(f"POST /{route}", board=board, moves="c4e3", move="f5", played="f4")
    master = a("POST /games", level="master", color="white")
    with refused("403"):
        a.does(master["id"], "reply")
    assert owner("POST /explorer")["moves"]
    a.does(room.seen_by(a)["game"], "resign")
    assert a("POST /explorer")["moves"]


def test_a_result_that_the_owner_awards_is_worded_so(club, owner):
    room = club("AB")
    room.does(owner, "tournament", system="swiss")
    owner.does(room.seen_by(room.members[0])["game"], "decide", winner="white")
    assert room.members[0].past()[0]["summary"] == "B wins, as the room's owner decided"
    (game,) = parse_games(owner("GET /rooms/{room_id}/games", room_id=room.id))
    assert str(game.recorded_result) == "W+F"


def test_a_removed_player_forfeits_and_stays_out(club, owner, refused):
    room = club("ABCD")
    room.does(owner, "tournament", system="swiss")
    a = room.members[0]
    game = room.seen_by(a)["game"]
    table = room.does(owner, "remove", member=1)["tournament"]["standings"]
    assert a.sees(game)["result"]["detail"] == "You forfeited the game."
    assert [row["points"] for row in table] == [1, 0, 0, 0]
    assert (table[0]["name"], table[0]["tie_break"]) == ("B", 32 + 6)
    with refused("removed you"):
        room.does(a, "join", name="A again")


def test_final_standings_outlast_the_winners_removal_and_a_later_arrival(club, owner):
    room = club("AB")
    room.does(owner, "tournament", system="swiss")
    final = room.finish_round()
    room.does(owner, "remove", member=1)
    room.join("C")
    assert room.seen_by(owner)["tournament"] == final


def test_a_game_whose_players_have_gone_is_lost_on_time(club, owner, clock):
    room = club("AB", clock="1+0")
    game = room.does(owner, "tournament", system="swiss")["tournament"]["meetings"][0]["game"]
    for member, move in zip(room.members, ("f5", "d6"), strict=True):
        member.does(game, "move", move=move)
    clock.now += 61
    assert room.seen_by(owner)["tournament"]["meetings"][0]["discs"] == [0, 64]


def test_closing_a_room_leaves_the_players_their_games(club, owner, refused):
    room = club("AB")
    game = room.does(owner, "tournament", system="swiss")["tournament"]["meetings"][0]["game"]
    room.members[0].does(game, "move", move="f5")
    assert owner("GET /rooms/{room_id}/boards", room_id=room.id)["boards"][game]["last"] == "f5"
    owner("DELETE /rooms/{room_id}", room_id=room.id)
    with refused("404"):
        room.seen_by(room.members[0])
    assert [member.past()[0]["transcript"] for member in room.members] == ["f5", "f5"]


@pytest.mark.slow
def test_the_owner_sees_who_solved_the_puzzle(club, owner, app):
    from outflank import Engine

    app.engines = OneEngine(Engine(threads=1))
    room, position = club("ABC"), Game.from_transcript(PERFECT_4X4[:2], 4).position
    a, b, _ = room.members
    room.does(owner, "puzzle", start=str(position))
    best = PERFECT_4X4[2:4]
    wrong = next(move for move in position.legal_moves if move != best)
    for who, move in ((a, best), (b, wrong), (b, wrong), (b, best)):
        seen = room.does(who, "try", board=str(position), move=move)["puzzle"]
        assert (seen["solved"], seen["solvers"]) == (move == best, [])
    solvers = room.seen_by(owner)["puzzle"]["solvers"]
    assert [(each["tries"], each["solved"]) for each in solvers] == [
        (1, True),
        (2, True),
        (0, False),
    ]
