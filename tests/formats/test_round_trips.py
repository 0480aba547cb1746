import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outflank import Color, Game, OutflankError, Position, Result, format_game, parse_games
from outflank.formats.writing import encode_games
from tests.formats.helpers import only
from tests.rules import samples

AWKWARD = [
    "(;GM[2]",
    "(;GM[2",
    ";)",
    "]B[a1]",
    '"] [White "x',
    "f5d6",
    "b2",
    "moves",
    "# 1",
    "Total",
    "{",
    '[a "b"]',
    "```",
]
pieces = st.sampled_from([*AWKWARD, *"\\[]\"',;|=-(){}% é山😀＂"]) | st.characters(
    categories=["L", "N", "P", "S"]
)
names = (
    st.lists(pieces, max_size=5).map("".join).map(str.strip).filter(lambda name: name.strip("?"))
)
dates = st.dates().map(str).flatmap(lambda day: st.sampled_from([day, day[:7], day[:4], ""]))
margins = st.integers(-16, 16).map(
    lambda n: Result(Color.BLACK if n > 0 else Color.WHITE if n else None, n)
)


@st.composite
def described_games(draw):
    game = draw(samples.games)
    game.black, game.white, game.event = draw(names), draw(names), draw(names | st.just(""))
    game.date = draw(dates)
    game.recorded_result = draw(margins | st.just(game.result))
    return game


def round_trip(games, format):
    return list(parse_games(encode_games(games, format)))


@settings(max_examples=120)
@given(st.lists(described_games(), max_size=3))
@pytest.mark.slow
def test_everything_survives_in_the_formats_that_can_hold_it(games):
    for format in ("ggf", "sgf", "pgn", "csv"):
        assert round_trip(games, format) == games, format


@settings(max_examples=120)
@given(st.lists(samples.games, max_size=4))
@pytest.mark.slow
def test_move_lists_keep_the_start_and_board_strings_the_last_position(games):
    assert round_trip(games, "transcript") == games
    assert [back.position for back in round_trip(games, "obf")] == [game.position for game in games]


def test_short_games_that_could_follow_on_from_each_other_stay_apart():
    games = [Game(), *map(Game.from_transcript, ["f5f6", "e6f4"])]
    assert round_trip(games, "transcript") == games
    assert round_trip(games[1:], "transcript") == games[1:]


@settings(max_examples=30)
@given(st.lists(samples.seeds, max_size=3))
def test_wthor_keeps_moves_and_scores(seeds):
    games = [samples.random_game(seed) for seed in seeds]
    back = round_trip(games, "wthor")
    assert [(g.moves, g.recorded_result) for g in back] == [(g.moves, g.result) for g in games]


@settings(max_examples=40)
@given(
    samples.positions, st.lists(st.tuples(samples.seeds, st.integers(0, 5)), min_size=1, max_size=8)
)
def test_sgf_keeps_every_variation(start, lines):
    game, *game.variations = (samples.random_game(seed, start, length) for seed, length in lines)
    [back] = round_trip([game], "sgf")
    assert back.moves == game.moves
    assert {line.moves for line in (back, *back.variations)} == {
        line.moves for line in (game, *game.variations)
    }


@pytest.mark.parametrize("format", ["sgf", "pgn", "csv"])
@pytest.mark.parametrize("ending", [None, "resigned", "timeout", "forfeit"])
def test_a_win_with_no_margin(format, ending):
    game = Game(recorded_result=Result(Color.WHITE, None, ending))
    assert round_trip([game], format) == [game]


def test_pgn_keeps_its_tags_and_a_raw_count():
    text = format_game(only(f'[Result "13-0"]\n[BlackElo "1224"]\n{samples.WIPEOUT}'), "pgn")
    assert {'[Result "13-0"]', '[BlackElo "1224"]'} <= set(text.splitlines())


def test_obf_keeps_its_scores():
    line = "XO---OX--XO----- O; C1:+4; B4:-10;"
    assert format_game(only(line), "obf") == line


@pytest.mark.parametrize("format", ["ggf", "sgf", "pgn", "csv"])
def test_a_line_break_or_an_escape_in_a_name_is_not_written(format):
    game = Game(Position.start(), black='a\n[White "x"]\x1b[2J\ud800')
    game.tags['x"]\n[White'] = "y"
    assert round_trip([game], format)[0].black == 'a [White "x"] [2J\ufffd'


@pytest.mark.parametrize("format", ["wthor", "json", ""])
def test_format_game_refuses_what_is_not_a_text_format(format):
    with pytest.raises(OutflankError):
        format_game(Game(), format)
