import csv
import io

import pytest

from outflank import Game
from outflank.coach.puzzles import shipped_puzzles
from outflank.formats.reading import parse_games
from outflank.play import room as rooms
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import OneEngine
from tests.app.together.conftest import Desk
from tests.play.games import PERFECT_4X4, WIPEOUT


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

    def run(self, **plan):
        """Begin a tournament, and pair its first round."""
        self.desk = Desk(self.owner, room_id=self.id, **plan)
        return self.desk.pair()

    def finish_round(self):
        """The later member of each pair resigns."""
        for member in reversed(self.members):
            if game := self.seen_by(member)["game"]:
                member.does(game, "resign")
        return self.seen_by(self.owner)["event"]


@pytest.fixture
def club(owner, browser):
    return lambda names, **terms: Club(owner, browser, names, **terms)


def test_only_the_owner_runs_a_room(club, refused):
    room = club("AB")
    guest = room.members[0]
    with refused("403"):
        guest("POST /rooms", name="Mine")
    with refused("403"):
        Desk(guest, room_id=room.id)
    with refused("404"):
        guest("POST /tournaments/{event_id}/round", event_id=room.run()["id"], number=2)
    for action in ("remove", "puzzle", "puzzles", "seat"):
        with refused("403"):
            room.does(guest, action, member=2, count=1, code="1", accept=True)
    reads = ("GET {}/boards", "GET {}/games")
    for route in (*reads, "DELETE {}", "DELETE {}/tournament", "DELETE {}/puzzles"):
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
        seen = room.does(browser("other"), "join", name=name)
        assert (seen["you"], [claim["name"] for claim in seen["claims"]]) == (None, ["Ann Lee"])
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
    room.run(rounds=3)
    with refused("waits for the results"):
        room.desk.pair()
    for number in (2, 3):
        assert not room.finish_round()["over"]
        for _twice in range(2):
            assert len(room.desk("round", number=number)["rounds"]) == number
    tournament = room.finish_round()
    assert tournament["over"]
    assert sum(row["points"] for row in tournament["standings"]) == 9  # six games and three byes
    sheet = room.desk.gets("standings").decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(sheet)))[1][:3] == ["1", "'=1+1", "3"]
    games = list(parse_games(owner("GET /rooms/{room_id}/games", room_id=room.id)))
    assert len({frozenset((game.black, game.white)) for game in games}) == len(games) == 6
    assert [(game.event, game.tags["Round"]) for game in games[::2]] == [("Club", n) for n in "123"]


def test_a_late_arrival_meets_everybody_in_a_round_robin(club, owner):
    room = club("ABCD")
    room.run(system="round_robin")
    room.join("E")
    while not (tournament := room.finish_round())["over"]:
        room.desk.pair()
    assert [(row["name"], row["points"]) for row in tournament["standings"]] == [
        (name, 4 - place) for place, name in enumerate("ABCDE")
    ]


def test_the_computer_plays_the_odd_one_out(club, owner, postponed):
    room = club("ABC", size=4)
    room.run(stand_in="easy")
    odd = room.members[2]
    game = odd.sees(room.seen_by(odd)["game"])
    assert (game["names"]["white"], game["friend"]["proposals"]) == ("Easy", [])
    while not game["result"]:
        odd.does(game["id"], "move", move=min(game["position"]["moves"]))
        while postponed:
            postponed.pop()()
        game = odd.sees(game["id"])
    assert odd.past()[0]["level"] == "easy"
    assert None not in [table["discs"] for table in room.finish_round()["rounds"][0]]


def test_the_computer_replies_and_the_clock_runs_with_no_page_open(club, owner, clock, postponed):
    room = club("ABC", clock="1+0")
    room.run(stand_in="easy")
    odd = room.members[2]
    game = odd.does(room.seen_by(odd)["game"], "move", move="f5")["id"]
    postponed.pop()()
    clock.now += 61
    assert odd.sees(game)["result"]["detail"] == "You ran out of time."


def test_the_engine_and_the_book_refuse_whoever_is_seated_in_a_game(club, owner, refused):
    room = club("AB")
    room.run()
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
    room.run()
    owner.does(room.seen_by(room.members[0])["game"], "decide", winner="white")
    assert room.members[0].past()[0]["summary"] == "B wins, as the room's owner decided"
    (game,) = parse_games(owner("GET /rooms/{room_id}/games", room_id=room.id))
    assert str(game.recorded_result) == "W+F"


def test_a_removed_player_forfeits_and_stays_out(club, owner, refused):
    room = club("ABCD")
    room.run()
    a = room.members[0]
    game = room.seen_by(a)["game"]
    table = room.does(owner, "remove", member=1)["event"]["standings"]
    assert a.sees(game)["result"]["detail"] == "You forfeited the game."
    assert [row["points"] for row in table] == [1, 0, 0, 0]
    assert (table[0]["name"], table[0]["tie_break"]) == ("B", 32 + 6)
    with refused("removed you"):
        room.does(a, "join", name="A again")


def test_final_standings_outlast_the_winners_removal_and_a_later_arrival(club, owner):
    room = club("AB")
    room.run()
    final = room.finish_round()
    room.does(owner, "remove", member=1)
    room.join("C")
    assert room.seen_by(owner)["event"] == final


def test_a_game_whose_players_have_gone_is_lost_on_time(club, owner, clock):
    room = club("AB", clock="1+0")
    game = room.run()["rounds"][0][0]["game"]
    for member, move in zip(room.members, ("f5", "d6"), strict=True):
        member.does(game, "move", move=move)
    clock.now += 61
    assert room.seen_by(owner)["event"]["rounds"][0][0]["discs"] == 0


def test_closing_a_room_leaves_the_players_their_games(club, owner, refused):
    room = club("AB")
    game = room.run()["rounds"][0][0]["game"]
    room.members[0].does(game, "move", move="f5")
    assert owner("GET /rooms/{room_id}/boards", room_id=room.id)["boards"][game]["last"] == "f5"
    owner("DELETE /rooms/{room_id}", room_id=room.id)
    with refused("404 The owner has closed the room"):
        room.seen_by(room.members[0])
    with refused("404 The owner has closed the room"):
        room.members[0].sees(game)
    assert room.desk("result", black="A", white="B", discs=40)["over"]
    assert [member.past()[0]["transcript"] for member in room.members] == ["f5", "f5"]


@pytest.mark.slow
def test_the_owner_sees_who_solved_the_puzzle(club, owner, app):
    from outflank import Engine

    app.engines = OneEngine(Engine(threads=1))
    room, position = club("ABC"), Game.from_transcript(PERFECT_4X4[:2], 4).position
    a, b, _ = room.members
    room.does(owner, "join", name="Teacher")  # Who has the answers, and so is no solver.
    room.does(owner, "puzzle", start=str(position))
    best = PERFECT_4X4[2:4]
    wrong = next(move for move in position.legal_moves if move != best)
    for who, move in ((a, best), (b, wrong), (b, wrong), (b, best)):
        seen = room.does(who, "try", board=str(position), move=move)
        (puzzle,) = seen["puzzles"]
        assert (puzzle["solved"], bool(puzzle["answers"])) == (move == best, move == best)
        assert seen["solvers"] == []
    solvers = owner("GET /rooms/{room_id}/puzzles", room_id=room.id)["solvers"]
    progress = [(*each["tries"], *each["solved"]) for each in solvers]
    assert progress == [(1, True), (2, True), (0, False)]


def test_a_set_by_idea_and_level_has_its_answers_for_the_owner(club, owner, browser, refused):
    room = club("A")
    sent = room.does(owner, "puzzles", count=6, motif="wedge", grade="medium")["puzzles"]
    shipped = [shipped_puzzles()[each["position"]["board"]] for each in sent]
    assert [(each.motif, each.grade) for each in shipped] == [("wedge", "medium")] * 6
    assert all(seen["why"].startswith(p.answer) for seen, p in zip(sent, shipped, strict=True))
    room.does(room.members[0], "try", board=shipped[1].board, move=shipped[1].answer)
    assert room.seen_by(room.members[0])["puzzles"]["solved"] == 1
    with refused("403"):
        browser("stranger")("GET /rooms/{room_id}/puzzles", room_id=room.id)


def test_a_seat_goes_to_another_browser_with_its_game_and_points(club, owner, browser, refused):
    room, spare, other = club("AB"), browser("spare"), browser("other")
    game = room.run()["rounds"][0][0]["game"]
    room.members[0].does(game, "move", move="f5")
    (claim,) = room.does(spare, "join", name="b")["claims"]
    (rival,) = room.does(other, "join", name="A")["claims"]
    room.does(owner, "seat", member=1, code=rival["code"], accept=False)
    assert room.does(owner, "seat", member=2, code=claim["code"], accept=True)["claims"] == []
    assert [room.seen_by(each)["you"] for each in (spare, other, *room.members)] == [
        2,
        None,
        1,
        None,
    ]
    with refused("403"):
        room.members[1].does(game, "move", move="d6")
    spare.does(game, "move", move="d6")
    room.members[0].does(game, "resign")
    assert [row["name"] for row in room.seen_by(spare)["event"]["standings"]] == ["B", "A"]
    assert spare.past()[0]["transcript"] == "f5d6"


def test_each_game_of_a_room_is_on_screens_or_on_a_board(club, refused):
    room = club("ABC")
    first, second = room.run(players="Typed")["rounds"][0]
    screens, board = (first, second) if first["game"] else (second, first)
    assert (board["white"], board["game"], board["may_use_screens"]) == ("Typed", None, False)
    seated = next(each for each in room.members if each.name == board["black"])
    assert "Black against Typed, on the board at table" in room.seen_by(seated)["table"]
    room.join("typed")
    room.desk("table", black=board["black"], white="Typed", on_screens=True)
    assert seated.sees(room.seen_by(seated)["game"])["names"]["white"] == "Typed"

    key = {"black": screens["black"], "white": screens["white"]}
    room.desk("table", **key, on_screens=False)
    with refused("moved it to a real board"):
        seated.sees(screens["game"])
    attached = room.desk("moves", **key, text=WIPEOUT)
    assert [table["discs"] for table in attached["event"]["rounds"][0]].count(64) == 1


def test_a_pairing_on_screens_changes_until_it_is_played(club, refused):
    room = club("ABCD")
    room.run()
    tables = room.desk("pairing", black="D", white="A")["rounds"][0]
    games = {each.name: room.seen_by(each)["game"] for each in room.members}
    assert games == {name: table["game"] for table in tables for name in table["names"]}
    room.members[3].does(games["D"], "move", move="f5")
    with refused("has begun"):
        room.desk("pairing", black="A", white="B")


def test_an_entered_result_ends_a_game_on_screens_and_a_correction_stands(club, owner):
    room = club("AB")
    game = room.run()["rounds"][0][0]["game"]
    room.members[0].does(game, "move", move="f5")
    room.desk("result", black="A", white="B", discs=20)
    assert room.members[0].past()[0]["summary"] == "B wins, as the room's owner decided"
    player = room.members[0].visit
    earlier = export_data(player.database, player.player)
    room.desk("result", black="A", white="B", discs=44)
    import_data(player.database, player.player, earlier)
    assert [x["summary"] for x in room.members[0].past()] == ["A wins, as the room's owner decided"]
    assert owner("DELETE /rooms/{room_id}/tournament", room_id=room.id)["event"] is None
    ((table,),) = room.desk.gets()["rounds"]
    assert (table["discs"], table["moves"]) == (44, "f5")


@pytest.mark.parametrize(("moves", "is_forfeit"), [(["f5"], True), (["f5", "d6"], False)])
def test_a_game_decided_against_one_who_never_moved_is_a_forfeit(club, owner, moves, is_forfeit):
    room = club("AB")
    game = room.run()["rounds"][0][0]["game"]
    for member, move in zip(room.members, moves, strict=False):
        member.does(game, "move", move=move)
    owner("POST /games/{game_id}/decide", game_id=game, winner="black")
    ((table,),) = room.desk.gets()["rounds"]
    assert (table["discs"], table["forfeit"]) == (64, is_forfeit)


def test_a_corrected_name_reaches_the_game_in_play(club):
    room = club("AB")
    game = room.run()["rounds"][0][0]["game"]
    room.desk("rename", name="A", to="Ann")
    assert room.members[1].sees(game)["names"]["black"] == "Ann"
    room.finish_round()
    room.desk("rename", name="Ann", to="Anne")
    assert [game["title"] for game in room.members[1].past()] == ["Anne – B"]
