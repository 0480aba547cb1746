import pytest

from outflank import Engine, Game, OutflankError, Position, format_game, parse_games
from outflank.coach.repair import repair
from outflank.formats.replay import sheet_of
from outflank.formats.writing import encode_games
from tests.rules.samples import PERFECT, PERFECT_6X6

MOVES = [PERFECT[at : at + 2] for at in range(0, len(PERFECT), 2)]


@pytest.fixture(scope="module")
def engine():
    with Engine(table_mb=1) as engine:
        yield engine


def sheet(text, **options):
    with pytest.raises(OutflankError) as raised:
        list(parse_games(text, **options))
    return sheet_of(raised.value)


def written(changes):
    """The perfect game, with other text in the place of the moves that have these numbers."""
    return " ".join(changes.get(number, move) for number, move in enumerate(MOVES, 1))


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({30: MOVES[49]}, f"Move 30: {MOVES[49]} should be {MOVES[29]}."),
        ({30: "zz"}, f"Move 30: zz should be {MOVES[29]}."),
        ({1: "c5"}, f"Move 1: c5 should be {MOVES[0]}."),
        ({20: ""}, f"Move 20: {MOVES[19]} is missing."),
        ({20: MOVES[19] + "d4"}, "Move 21: d4 should not be there."),
        ({9: MOVES[9], 10: MOVES[8]}, f"Moves 9 and 10: {MOVES[9]} and {MOVES[8]} should change"),
        (
            {12: "d4", 41: ""},
            f"Move 12: d4 should be {MOVES[11]}. Move 41: {MOVES[40]} is missing.",
        ),
    ],
)
def test_the_true_game_comes_first(engine, changes, said):
    best, *_ = repair(engine, sheet(written(changes)))
    assert (best.game.start, best.game.transcript) == (Position.start(), PERFECT)
    assert str(best.change).startswith(said)


def test_the_recorded_result_chooses_between_two_endings(engine):
    start = "-OX-OOX-OOXXOOXX X;"
    ends = [Game(Position.parse(start)) for _ in range(2)]
    for game, pick in zip(ends, (min, max), strict=True):
        while not game.position.is_over:
            game.play(pick(game.position.legal_moves))
    for game in ends:
        text = "{} b1 {} {}-{}".format(start, game.transcript[2:], *game.position.official_score)
        assert repair(engine, sheet(text))[0].game.result == game.result


def test_other_boards_are_mended_without_the_model(engine):
    spoilt = sheet(PERFECT_6X6[:20] + "c3" + PERFECT_6X6[22:], size=6)
    assert PERFECT_6X6 in [each.game.transcript for each in repair(engine, spoilt)]


def test_three_slips_are_beyond_it(engine):
    assert repair(engine, sheet(written({10: "d4", 20: "d5", 30: "e4"}))) == []


@pytest.mark.parametrize("format", ["pgn", "sgf", "ggf", "csv", "wthor"])
def test_a_bad_game_in_any_format_gives_its_legal_part_and_its_moves(format):
    game = Game.from_transcript(PERFECT)
    game.date = "2021"
    spelling = {"sgf": (b"[cc]", b"[dd]"), "ggf": (b"C3", b"D4"), "wthor": (b"\x21", b"\x2c")}
    data = encode_games([game], format)
    before, _, after = data.rpartition(spelling.get(format, (b"c3",))[0])
    found = sheet(before + spelling.get(format, (0, b"d4"))[1] + after)
    at = MOVES.index("c3")
    assert found.moves == (*MOVES[:at], "d4", *MOVES[at + 1 :])
    assert (found.game.transcript, found.game.date) == (PERFECT[: 2 * at], "2021")
    assert found.game.recorded_result == game.result


def test_comments_variations_and_marks_are_not_moves_of_the_sheet():
    found = sheet('[Black "Ann"]\n1. f5 {not d3} d6!? (1... f6) 2. a1?? $4 d3 -- 3. c4 40-24')
    assert found.moves == ("f5", "d6", "a1", "d3", "c4")
    assert "{not d3}" in format_game(found.game, "pgn")
    assert sheet('[Black "Ann"]\n1. f5 d6 (1... a1) 2. c3') is None
