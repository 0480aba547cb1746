"""Two homes, kept in step by export and import."""

from random import Random

import pytest

from outflank import Color, Game, Position
from outflank.app import session as sessions
from outflank.app.openings import repertoire
from outflank.app.record import results
from outflank.app.study import files, report
from outflank.app.study import studies as study_routes
from outflank.play import transitions
from outflank.play.exchange import details_of
from outflank.play.rating import Rating
from outflank.play.transitions import Setup
from outflank.store import database
from outflank.store.database import Database, StoreError
from outflank.store.merge import Merged
from outflank.store.reviews import StoredReview
from outflank.store.studies import Studies, Study
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import Clock, Session, play_out
from tests.play.games import WIPEOUT
from tests.store.test_large_work import leave_room

BLACK = Color.BLACK


class Home(Session):
    def export(self):
        return export_data(self.visit.database, "owner")

    def take(self, data):
        return import_data(self.visit.database, "owner", data)

    def rows(self):
        return sorted(self.export().splitlines())

    def lines(self):
        return sorted(game.moves for game in self.listed())

    def play_on(self, game_id, moves, random):
        state = self.load(game_id)
        for _ in range(moves):
            if not state.result:
                move = random.choice(state.position.legal_moves)
                state = (self.reply if state.computer_to_move else self.play)(state, move)
        return state

    def open_as_own(self, transcript, side):
        opened = self.take_in(Game.from_transcript(transcript), {"black": "Ann"})
        self.mark(opened.id, side)

    def mark(self, game_id, side):
        report.mark_own(self.visit, game_id, side)

    def prepared(self):
        root = self.visit.repertoires.get(BLACK).root
        return {line: node.comment for line, node in root.walk() if line}


@pytest.fixture
def homes(tmp_path):
    clock = Clock()
    with Database(tmp_path / "a.sqlite") as a, Database(tmp_path / "b.sqlite") as b:
        yield Home(a, clock=clock), Home(b, clock=clock)


def exchange(a, b):
    from_a, from_b = a.export(), b.export()
    merged = a.take(from_b), b.take(from_a)
    assert a.rows() == b.rows()
    assert (a.take(from_a), a.take(from_b), b.take(a.export())) == (Merged(),) * 3
    return merged


def shared_game(a, b):
    game = play_out(a, Setup(), "f5d6")
    b.take(a.export())
    return game.id


def test_the_longer_line_stands_though_the_shorter_is_later(homes):
    a, b = homes
    id = shared_game(a, b)
    long = a.play_on(id, 44, Random(1))
    b.play_on(id, 6, Random(1))
    assert exchange(a, b) == (Merged(), Merged(updated=1))
    assert (b.lines(), b.load(id).rated) == ([long.moves], True)


def test_lines_that_part_are_both_kept_and_the_first_result_is_rated(homes):
    a, b = homes
    id = shared_game(a, b)
    first, second = a.play_on(id, 60, Random(1)), b.play_on(id, 60, Random(2))
    assert exchange(a, b) == (Merged(parted=1),) * 2
    assert {x.moves: x.rated for x in b.listed()} == {first.moves: True, second.moves: False}


def test_a_resignation_is_not_undone_by_playing_on_elsewhere(homes):
    a, b = homes
    id = shared_game(a, b)
    a.resign(a.load(id))
    longer = b.play_on(id, 10, Random(1))
    exchange(a, b)
    kept = {game.moves: (game.result, game.rated) for game in a.listed()}
    assert kept == {"f5d6": ("white", True), longer.moves: (None, False)}


def test_a_clock_that_ran_out_on_the_idle_device_loses_nothing(homes):
    a, b = homes
    id = shared_game(a, b)
    sessions.change(b.visit, id, transitions.time_out)
    longer = a.play_on(id, 2, Random(1))
    exchange(a, b)
    assert [(x.moves, x.result, x.rated) for x in b.listed()] == [(longer.moves, None, True)]


def test_the_line_on_the_board_stays_there(homes):
    a, b = homes
    id = shared_game(a, b)
    b.play_on(id, 60, Random(2))
    mine = a.play_on(id, 4, Random(1))
    exchange(a, b)
    assert a.current().moves == mine.moves


def test_a_move_made_during_an_import_is_kept(homes):
    a, b = homes
    id = shared_game(a, b)
    theirs, mine = b.play_on(id, 8, Random(2)), []
    write_many = a.visit.database.write_many

    def move_first(groups, pause):
        mine.append(mine[0] if mine else a.play_on(id, 4, Random(1)))
        return write_many(groups, pause)

    a.visit.database.write_many = move_first
    a.take(b.export())
    assert a.lines() == sorted([theirs.moves, mine[0].moves])


def test_an_import_that_fills_the_disk_midway_leaves_the_record_as_it_was(homes, monkeypatch):
    a, b = homes
    b.play_on(shared_game(a, b), 20, Random(1))
    for seed in range(60):
        b.play_on(b.begin(Setup()).id, 2, Random(seed))
    before, written = a.rows(), []
    monkeypatch.setattr(database, "_BATCH_SECONDS", 0)
    leave_room(a.visit.database, 8192)
    with pytest.raises(StoreError, match="could not be stored"):
        import_data(a.visit.database, "owner", b.export(), lambda: written.append(a.games.count()))
    assert (max(written) > 1, a.rows()) == (True, before)


def test_a_deleted_game_stays_deleted_until_the_record_is_reset(homes):
    a, b = homes
    id, old = shared_game(a, b), a.export()
    results.delete_game(a.visit, id)
    assert exchange(a, b) == (Merged(), Merged(deleted=1))
    assert b"f5d6" not in a.export()
    results.reset(a.visit)
    assert a.take(old) == Merged(added=1)


def test_a_game_played_on_after_its_deletion_comes_back(homes):
    a, b = homes
    id = shared_game(a, b)
    results.delete_game(a.visit, id)
    longer = b.play_on(id, 2, Random(1))
    exchange(a, b)
    assert a.lines() == [longer.moves]


def test_tidying_away_an_unfinished_copy_spares_the_game_that_was_finished_elsewhere(homes):
    a, b = homes
    id = shared_game(a, b)
    finished = b.play_on(id, 60, Random(1))
    results.delete_game(a.visit, id)
    exchange(a, b)
    assert [(game.moves, game.rated) for game in a.listed()] == [(finished.moves, True)]
    results.delete_game(a.visit, id)
    exchange(a, b)
    assert b.listed() == []


@pytest.mark.parametrize("doomed", [0, 1])
def test_deleting_one_of_two_lines_keeps_the_other(homes, doomed):
    a, b = homes
    id = shared_game(a, b)
    a.play_on(id, 6, Random(1))
    b.play_on(id, 6, Random(2))
    a.take(b.export())
    both = a.listed()
    results.delete_game(a.visit, both[doomed].id)
    exchange(a, b)
    assert b.lines() == [both[1 - doomed].moves]


def test_a_files_game_marked_on_both_devices_is_one_game_and_can_be_unmarked(homes):
    a, b = homes
    for home in homes:
        home.open_as_own(WIPEOUT, BLACK)
    exchange(a, b)
    (game,) = b.listed()
    assert game.color == BLACK
    b.mark(game.id, None)
    exchange(a, b)
    assert [game.color for game in a.listed()] == [None]


def test_a_side_that_was_corrected_stays_corrected(homes):
    a, b = homes
    a.open_as_own(WIPEOUT, Color.WHITE)
    exchange(a, b)
    a.mark(a.listed()[0].id, BLACK)
    exchange(a, b)
    assert [game.color for game in b.listed()] == [BLACK]


def test_a_files_game_is_stored_once_and_its_side_passes_to_an_annotated_copy(homes):
    a, b = homes
    opened = [files.open_game(a.visit, str(Position.start()), WIPEOUT)["id"] for _ in range(2)]
    assert [game.id for game in a.listed()] == opened[:1] == opened[1:]
    a.mark(opened[0], BLACK)
    game = Game.from_transcript(WIPEOUT)
    game.comments[1] = "Bold"
    files.open_game(b.visit, str(game.start), WIPEOUT, details=details_of(game))
    exchange(a, b)
    assert [(x.color, "Bold" in x.details) for x in a.listed()] == [(BLACK, True)]


def test_the_mistakes_of_a_side_given_up_do_not_come_back(homes):
    a, _ = homes
    a.open_as_own(WIPEOUT, BLACK)
    a.visit.puzzles.add_mistake(Position.start(), WIPEOUT[:2], None, a.visit.now())
    earlier = a.export()
    a.mark(a.listed()[0].id, Color.WHITE)
    a.take(earlier)
    assert a.visit.puzzles.met() == []


def test_one_puzzle_on_a_new_device_does_not_replace_a_settled_rating(homes):
    for home, rating in zip(homes, (Rating(1800, 80), Rating(500, 330)), strict=True):
        home.visit.database.write(home.visit.progress.rating_change(rating, home.visit.now()))
    exchange(*homes)
    assert homes[1].visit.progress.rating().value == 1800
    backup, visit = homes[0].export(), homes[0].visit
    visit.database.write(visit.progress.rating_change(Rating(2000, 81), visit.now()))
    homes[0].take(backup)
    assert visit.progress.rating().value == 2000


def test_the_deeper_of_two_reviews_stands(homes):
    game = Game.from_transcript("f5")
    for home, judged in zip(
        homes, ({"a": 1, "exact": True}, {"z": 1, "exact": False}), strict=True
    ):
        home.visit.reviews.save(game, StoredReview([judged], 4))
    exchange(*homes)
    assert homes[1].visit.reviews.get(game).judgements == [{"a": 1, "exact": True}]


def test_removing_a_line_spares_the_lines_that_this_device_never_had(homes):
    a, b = homes
    a.visit.repertoires.add(BLACK, {"f5": "Mine", "f5d6": None}, a.visit.now())
    repertoire.add_line(b.visit, BLACK, "f5f6")
    repertoire.remove(b.visit, BLACK, "f5")
    exchange(a, b)
    assert b.prepared() == {"f5": "Mine", "f5d6": ""}


def test_comments_are_replaced_deleted_or_both_kept(homes):
    a, b = homes
    said = {"f5d6": "Replace", "f5d6c3": "Delete", "f5d6c3d3": "Contest"}
    a.visit.repertoires.add(BLACK, {"f5": None} | said, a.visit.now())
    b.take(a.export())
    changes = {"f5d6": "New", "f5d6c3": "", "f5d6c3d3": "Mine"}
    a.visit.repertoires.add(BLACK, changes, a.visit.now())
    b.visit.repertoires.add(BLACK, {"f5d6c3d3": "Yours"}, b.visit.now())
    exchange(a, b)
    assert sorted(b.prepared().pop("f5d6c3d3").splitlines()) == ["Mine", "Yours"]
    assert b.prepared().items() > {"f5d6": "New", "f5d6c3": ""}.items()


def test_a_line_added_again_stays_though_the_clock_was_set_back(homes):
    a, b = homes
    a.visit.repertoires.add(BLACK, {"f5": None, "f5d6": None}, 5000)
    a.visit.repertoires.remove(BLACK, "f5d6", 4000)
    a.visit.repertoires.add(BLACK, {"f5d6": None}, 3000)
    exchange(a, b)
    assert list(b.prepared()) == ["f5", "f5d6"]


def test_a_merged_repertoire_takes_edits_and_its_own_file(homes, monkeypatch):
    monkeypatch.setattr("outflank.store.repertoires.MOST_NEW_MOVES", 5)
    monkeypatch.setattr("outflank.store.repertoires.LONGEST_COMMENT", 5)
    a, b = homes
    for home, line, comment in ((a, "f5d6c3d3c4", "Aaaaa"), (b, "f5f6e6f4e3", "Bbbbb")):
        repertoire.add_line(home.visit, BLACK, line)
        home.visit.repertoires.add(BLACK, {"f5": comment}, home.visit.now())
    exchange(a, b)
    repertoire.add_line(a.visit, BLACK, "f5f4e3")
    before = a.prepared()
    repertoire.read(a.visit, BLACK, repertoire.write(a.visit, BLACK, "pgn").content)
    assert (len(before), a.prepared()) == (11, before)


def test_a_sound_copy_replaces_a_damaged_one(homes):
    a, b = homes
    shared_game(a, b)
    for damage in ("moves = 'f5f5'", "played = 'x'"):
        b.visit.database.write((f"UPDATE games SET {damage}", ()))
        b.take(a.export())
        assert b.lines() == ["f5d6"]


def annotate(home, line, comment):
    studies = Studies(home.visit.database, "owner")
    study = studies.get("s") or Study("s", "Tiger", Game.from_transcript("f5d6"))
    study.game.root.add_line(line)
    study.game.root.find(line).comment = comment
    studies.save(study, home.visit.now())


def remarks(home):
    study = Studies(home.visit.database, "owner").get("s")
    return study and {line: node.comment for line, node in study.game.root.walk() if node.comment}


def test_a_study_is_replaced_by_its_later_self_or_joined_and_stays_deleted(homes):
    a, b = homes
    annotate(a, "f5", "First")
    annotate(a, "f5d6", "Doubtful")
    exchange(a, b)
    annotate(b, "f5", "Second")
    annotate(b, "f5d6", "")
    exchange(a, b)
    assert remarks(a) == {"f5": "Second"}

    annotate(a, "f5f6", "Mine")
    annotate(a, "f5", "Third")
    annotate(b, "f5f4", "Yours")
    annotate(b, "f5", "Fourth")
    exchange(a, b)
    assert remarks(a) == {"f5": "Fourth\nThird", "f5f4": "Yours", "f5f6": "Mine"}

    Studies(a.visit.database, "owner").delete("s", a.visit.now())
    exchange(a, b)
    assert remarks(b) is None


def test_a_study_that_was_deleted_and_brought_back_has_both_devices_work(homes):
    a, b = homes
    annotate(b, "f5", "First")
    exchange(a, b)
    annotate(b, "f5f6", "Yours")
    study_routes.change_text(b.visit, "s", "title", "Rose")
    annotate(a, "f5", "Second")
    studies = Studies(a.visit.database, "owner")
    studies.delete("s", a.visit.now())
    studies.step("s", "undo", a.visit.now())
    exchange(a, b)
    assert (remarks(b), studies.get("s").title) == ({"f5": "Second", "f5f6": "Yours"}, "Rose")


def test_undo_does_not_take_back_what_an_import_brought(homes):
    a, b = homes
    annotate(a, "f5", "First")
    annotate(a, "f5d6", "Second")
    exchange(a, b)
    annotate(b, "f5f6", "Yours")
    exchange(a, b)
    Studies(a.visit.database, "owner").step("s", "undo", a.visit.now())
    assert remarks(a)["f5f6"] == "Yours"


@pytest.mark.parametrize("deleting_first", [True, False])
def test_what_one_device_took_out_of_a_study_stays_out_unless_the_other_built_on_it(
    homes, deleting_first
):
    a, b = homes
    for line in ("f5d6c3", "f5f6e6", "f5f4e3", "d3"):
        annotate(a, line, "Old")
    study_routes.change_moves(a.visit, "s", "promote", "f5d6c3")
    exchange(a, b)

    def take_out():
        for line in ("f5d6c3", "f5f6", "f5f4"):
            study_routes.change_moves(a.visit, "s", "delete", line)
        study_routes.change_text(a.visit, "s", "comment", "", "d3")
        study_routes.change_text(a.visit, "s", "title", "")

    def build():
        annotate(b, "f5f4e3f6", "New")
        study_routes.change_text(b.visit, "s", "black", "Ann")

    for change in (take_out, build) if deleting_first else (build, take_out):
        change()
    exchange(a, b)
    _, title, game = Studies(a.visit.database, "owner").get("s")
    ends = {line for line, node in game.root.walk() if not node.children}
    assert (title, game.black, game.transcript) == ("", "Ann", "f5d6")
    assert ends == {"f5d6", "f5f4e3f6", "d3"}
    assert remarks(a) == {"f5f4e3": "Old", "f5f4e3f6": "New"}


class History:
    """Random use of two homes, with a plain note of what may not be lost or come back."""

    def __init__(self, homes, seed):
        self.homes, self.random, self.exports = homes, Random(seed), []
        self.changed, self.deleted = {}, []  # Games are known by their seeds.
        self.added, self.time = {}, 0

    def step(self):
        home, self.time = self.random.choice(self.homes), self.time + 1
        games = home.listed()
        act = self.random.choice([self.begin, self.prepare, self.forget, self.export, self.take])
        if games and self.random.random() < 0.5:
            act = self.random.choice([self.play] * 6 + [self.resign, self.delete])
            return act(home, self.random.choice(games))
        return act(home)

    def begin(self, home):
        if len(home.listed()) < 2:
            self.play(home, play_out(home, Setup(), "f5"))

    def play(self, home, game):
        if not game.result:
            choices = Random(self.random.randrange(3))  # Few, so that lines often agree.
            game = home.play_on(game.id, self.random.randint(1, 3), choices)
            self.changed[game.seed, game.moves] = self.time

    def resign(self, home, game):
        if not game.result:
            home.resign(game)

    def delete(self, home, game):
        results.delete_game(home.visit, game.id)
        is_last = all(other.seed != game.seed for other in home.listed())
        self.deleted.append((game.seed, self.time, home.visit.now(), is_last, game.result))

    def prepare(self, home):
        game = Game.from_transcript("f5")
        for _ in range(self.random.randint(1, 3)):
            game.play(self.random.choice(game.position.legal_moves[:2]))
        lines = [game.transcript[:end] for end in range(2, len(game.transcript) + 1, 2)]
        home.visit.repertoires.add(BLACK, dict.fromkeys(lines), home.visit.now())
        self.added |= dict.fromkeys(lines, self.time)

    def forget(self, home):
        if lines := list(home.prepared()):
            line = self.random.choice(lines)
            repertoire.remove(home.visit, BLACK, line)
            gone = {x for x in lines if x.startswith(line)}
            self.added = {x: time for x, time in self.added.items() if x not in gone}

    def export(self, home):
        self.exports.append(home.export())

    def take(self, home):
        other = self.homes[home is self.homes[0]]
        home.take(self.random.choice([other.export(), *self.exports[-2:]]))


@pytest.mark.parametrize("seed", range(30))
def test_any_history_merges_to_equal_homes_with_every_move_not_deleted(homes, seed):
    a, b = homes
    history = History(homes, seed)
    for _ in range(50):
        history.step()
    if seed % 2:
        exchange(a, b)
    else:
        a.take(b.export())
        b.take(a.export())
    assert a.rows() == b.rows()

    games = a.listed()
    for (game_seed, moves), time in history.changed.items():
        if not any(x == game_seed and when > time for x, when, *_ in history.deleted):
            assert any(x.seed == game_seed and x.moves.startswith(moves) for x in games)
    for game_seed, _, when, was_last, had_result in history.deleted:
        older = [x for x in games if x.seed == game_seed and x.updated < when]
        assert not was_last or all(x.result and not had_result for x in older)
    rated = [game.seed for game in games if game.rated]
    assert len(rated) == len(set(rated))
    kept = {line[:end] for line in history.added for end in range(2, len(line) + 1, 2)}
    assert a.prepared().keys() == kept
