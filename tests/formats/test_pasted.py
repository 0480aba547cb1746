"""Games as people post them and programs log them: the squares are found, and the rules decide."""

import csv
import json
import textwrap
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from outflank import Color, Game, Position, Result, format_game, read_games
from outflank.formats.text import CHUNK
from tests.formats.helpers import complaint, only, read, transcripts
from tests.rules import samples

INPUTS = Path(__file__).parent / "inputs"
with (INPUTS / "expected.tsv").open(encoding="utf-8") as file:
    EXPECTED = [row[:3] for row in csv.reader(file, delimiter="\t")][1:]


@pytest.mark.parametrize(("name", "games", "survives"), EXPECTED, ids=[row[0] for row in EXPECTED])
def test_shapes_that_players_paste_and_save(name, games, survives):
    found = list(read_games(INPUTS / name))
    assert ",".join(game.transcript or str(game.start) for game in found) == games
    assert [text for text in survives.split(",") if text not in format_game(found[0], "pgn")] == []


def each(template, between="\n"):
    """A shape with the template filled in for each (number, colour, square)."""

    def shape(moves):
        return between.join(
            template.format(
                n=n, m=m, M=m.upper(), c=c, C=c.title(), b=c[0].upper(), p="12"[c == "white"],
                name={"black": "Ann", "white": "Bob"}[c], disc="●○"[c == "white"],
            )
            for n, c, m in moves
        )  # fmt: skip

    return shape


def around(template, between=""):
    return lambda moves: template.replace("@@", between.join(m for _, _, m in moves))


def two_halves(moves):
    half = (len(moves) + 1) // 2
    return "\n".join(each("{n:2}. {m}", "    ")(moves[at::half]) for at in range(half))


SHAPES = [
    around("https://example.org/a1b2/view?id=e3b0c442&moves=@@#t=3"),
    around("See https://example.org/#/game/@@ for the replay."),
    around("https://example.org/?q=kifu%3D@@%26x%3D1", "%20"),
    around("[@@](https://example.org/?kifu=@@)"),
    around("@@\nReplay: https://example.org/?kifu=@@"),
    around("Great game today! **@@** #othello"),
    around("> Here it is:\n> ```@@```\n\nWas g2 a mistake, or b7? Vitamin B6 didn't help."),
    around("I opened with the Tiger (f5d6c3) at table A1 as usual.\n\n@@\n\nThanks, all"),
    around("本日の棋譜は@@です。"),
    around("Partie : @@ (bien joué)", " "),
    around("<td class='moves'>@@</td>", "-"),
    around("2026-03-08 12:00:01 INFO game_id=9f8e7d moves=@@ took 1.5s", ","),
    around("moves = ['@@']", "', '"),
    around('{"data": {"partie": "@@", "lang": "fr"}}'),
    around('[\n  "@@"\n]', '",\n  "'),
    around("% outflank review @@"),
    around("# @@"),
    around(">play @@\n>hint 2\n 18  +02  0:00.012  12345  g2 H1 a3\nBest line: b2 a1 b1"),
    each("{n}. {C} plays {M}"),
    each("{C}: {m}"),
    each("{m} {C}"),
    each("{b} {m}", " "),
    each("{disc}{m}", ""),
    each("P{p} {m}"),
    each("{name} played {m}, flipping 3 discs."),
    each("[12:00:{n:02}] DEBUG thinking\n[12:00:{n:02}] INFO {name} -> {m} (1.5s)"),
    each("move {n}: {m} eval +1.5 pv {m} a1 h8"),
    each("{n}: {m} a1 -2.0"),
    each("> play {c} {m}\n= ok\n"),
    each('{{"ply": {n}, "move": "{m}", "best": "a1"}}'),
    each("({n}, '{m}')", ", "),
    each("{m} {n}-2"),
    lambda moves: "game,ply,color,move\n" + each("7,{n},{c},{m}")(moves),
    lambda moves: "Nr;Farbe;Feld;Zeit\n" + each("{n};{C};{M};1,5")(moves),
    lambda moves: json.dumps({"turns": [{"by": c, "at": m} for _, c, m in moves]}, indent=1),
    lambda moves: json.dumps([{"color": c, "move": m} for _, c, m in moves]),
    lambda moves: "Moves: " + textwrap.fill(around("@@", " ")(moves), 30) + " and that was that",
    two_halves,
]


def steps(game):
    played = [(p.turn, m) for p, m in zip(game.positions, game.moves, strict=False) if m != "pass"]
    return [(n, str(color), str(move)) for n, (color, move) in enumerate(played, 1)]


@pytest.mark.parametrize("shape", range(len(SHAPES)))
@pytest.mark.parametrize(("seed", "length"), [(1, 60), (2, 24)])
def test_a_game_is_found_whatever_surrounds_it(shape, seed, length):
    game = samples.random_game(seed, Position.start(), length)
    assert transcripts(SHAPES[shape](steps(game))) == [game.transcript]


@settings(max_examples=200)
@example(SHAPES[-2], 0, 20, "d4")
@example(two_halves, 0, 13, "d4")
@given(
    st.sampled_from(SHAPES), samples.seeds, st.integers(3, 22), st.sampled_from(["d4", "j9", None])
)
@pytest.mark.slow
def test_a_slip_is_an_error_that_names_its_move(shape, seed, at, slip):
    game = samples.random_game(seed, Position.start(), 26)
    moves = steps(game)
    if len(moves) == 26:
        moves[at] = (*moves[at][:2], slip or moves[0][2])
        games, errors = read(shape(moves))
        assert f"move {at + 1}: " in errors[0]
        assert [game for game in games if len(game.transcript) > 6] == []


WORDS = "the game Black won at g2 A1 e3b0c442 ``` ** 12:30 2024-05-06"
WORDS += " v2 棋譜 ! ? é http://a.b/c4 :-) -- OK"
noise = st.lists(st.sampled_from(WORDS.split()), max_size=6).map(
    lambda w: " ".join(["well", *w, "then"])
)


@settings(max_examples=100)
@given(
    st.lists(
        st.tuples(samples.seeds, noise, noise, st.sampled_from(["", " ", ", "])),
        min_size=1,
        max_size=3,
    )
)
@pytest.mark.slow
def test_whole_games_in_talk(parts):
    games = [samples.random_game(seed).transcript for seed, *_ in parts]
    lines = [
        f"{above}\nLook: {between.join(textwrap.wrap(game, 2))} nice\n{below}"
        for game, (_, above, below, between) in zip(games, parts, strict=True)
    ]
    assert transcripts("\n".join(lines)) == games


@pytest.mark.parametrize(
    "text",
    [
        "Meet at gate A1 and bring vitamin B6.",
        "Press F5 to reload",
        "commit e3b0c44298fc1c149afb",
        "1,2,3,4\n" * 4,
    ],
)
def test_a_square_here_and_there_is_no_game(text):
    assert "No game was found" in complaint(text)


def test_a_square_that_could_be_the_next_move_is_pointed_out():
    notes = []
    assert transcripts("f5d6c3\nShould I play d3 now?", on_note=notes.append) == ["f5d6c3"]
    assert list(map(str, notes)) == ["Read as remarks, not as moves of the game: d3."]


@pytest.mark.parametrize(
    "layout",
    [
        "Black: Ann\nWhite: Bob\nResult: 40-24\n{}",
        "{}\nBlack: Ann\nWhite: Bob\nBlack discs: 40\nWhite discs: 24",
        "**Black:** Ann, **White:** Bob\nMoves: {}\n\nScore: B+16",
        "黒：Ann　白：Bob\n棋譜：{}\n結果：40-24",
        "Noir : Ann\nBlanc : Bob\n\n{} 40-24",
        "https://example.org/?black=Ann&white=Bob&kifu={}&result=40-24",
        "Black\tAnn\nWhite\tBob\nMoves\t{}\nResult\t40-24",
        '{{"black": {{"name": "Ann"}}, "white": "Bob", "kifu": "{}", "result": "40-24"}}',
    ],
)
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_names_and_results_come_from_labelled_lines(layout, between):
    other = layout.replace("Ann", "Cy").format("e6f4e3")
    games, errors = read(layout.format("f5d6c3") + between + other)
    assert [(g.black, g.white, g.transcript, g.recorded_result) for g in games] == [
        ("Ann", "Bob", "f5d6c3", Result(Color.BLACK, 16)),
        ("Cy", "Bob", "e6f4e3", Result(Color.BLACK, 16)),
    ]
    assert errors == []


def test_files_of_every_format_joined_together():
    games = [samples.random_game(seed, Position.start(), 12) for seed in range(7)]
    parts = [
        format_game(g, f)
        for g, f in zip(games, ["pgn", "sgf", "csv", "ggf", "transcript", "pgn"], strict=False)
    ]
    parts.append(json.dumps({"moves": games[6].transcript}))
    for turn in range(7):
        wanted = [game.transcript for game in games[turn:] + games[:turn]]
        assert transcripts("\n".join(parts[turn:] + parts[:turn])) == wanted
        assert transcripts("\n".join((parts[turn:] + parts[:turn])[::-1])) == wanted[::-1]


@settings(max_examples=40)
@given(samples.games)
def test_our_own_diagram_reads_back(game):
    back = only(game.draw()).start
    assert back == game.position or (back.is_over and back.bitboards == game.position.bitboards)


MIDGAME = samples.random_game(3, Position.start(), 21)


def grid(cells, row, top="", rule=""):
    size = round(len(cells) ** 0.5)
    rows = [row.format(*cells[size * n : size * n + size], n=n + 1) for n in range(size)]
    return top + f"\n{rule}".join(rows)


@pytest.mark.parametrize(
    ("marks", "row", "top", "rule", "side"),
    [
        ("XO.", "{} " * 8, "White to move\n", "", ""),
        ("●○・", "{n} " + "{}" * 8, "  ａｂｃｄｅｆｇｈ\n", "", "\n白番"),
        ("⚫⚪🟩", "{}" * 8, "", "", "\n\nWhite's turn"),
        (
            "BW ",
            "{n} |" + " {} |" * 8,
            "    a   b   c   d   e   f   g   h\n",
            "  +" + "---+" * 8 + "\n",
            "\nTurn: W",
        ),
        ("*O ", "{n}" + " {}" * 8, "  a b c d e f g h\n", "", "\nO to move"),
        ("xo-", "> {n}|" + "{} " * 8 + "|{n}", "```\n", "", "\n```\nwhite to play"),
        (["X", "O", ""], "{n}" + "\t{}" * 8, "\tA\tB\tC\tD\tE\tF\tG\tH\n", "", "\nWhite to move"),
        ("XO-", "{}" * 8, "", "", " O"),
    ],
)
def test_diagrams(marks, row, top, rule, side):
    cells = [marks["XO-".index(cell)] for cell in str(MIDGAME.position)[:64]]
    assert only(grid(cells, row, top, rule) + side).start == MIDGAME.position


def test_a_diagram_that_does_not_say_whose_turn_it_is():
    diagram = MIDGAME.draw().rpartition("\n")[0]
    assert "does not say whose turn" in complaint(diagram)
    assert transcripts(f"{diagram}\n{MIDGAME.transcript}") == [MIDGAME.transcript]
    assert transcripts(f"{MIDGAME.transcript}\n\n{diagram}") == [MIDGAME.transcript]
    rest = samples.random_game(3, MIDGAME.position, 6)
    assert only(f"{diagram}\n{rest.transcript}") == rest


def test_a_log_with_the_board_after_each_move():
    game, log = Game(), [Game().draw()]
    for move in MIDGAME.moves[:9]:
        game.play(move)
        log += [f"Your move: {move}", game.draw()]
    assert only("\n".join(log)) == game


def test_a_damaged_diagram_is_an_error():
    rows = MIDGAME.draw().splitlines()
    assert complaint("\n".join([*rows[:4], rows[4][:-4], *rows[5:]]))
    assert complaint("\n".join(rows[:4] + rows[5:]))


def numbers(game, centre, empty):
    size = game.start.size
    at = {move: str(n) for n, _, move in steps(game)}
    marks = {Color.BLACK: centre[0], Color.WHITE: centre[1], None: empty}
    squares = [f"{'abcdefgh'[n % size]}{n // size + 1}" for n in range(size * size)]
    return [at.get(square) or marks[game.start.color_at(square)] for square in squares]


@pytest.mark.parametrize("game", [MIDGAME, samples.random_game(4)])
@pytest.mark.parametrize(
    ("centre", "empty", "row", "top"),
    [
        (["##", "()"], "", "{n} |" + "{:>2}|" * 8, "   A  B  C  D  E  F  G  H\n"),
        ("XO", ".", "{:>3}" * 8, ""),
        ("●○", "", "{n}" + "{:>3}" * 8, "   a  b  c  d  e  f  g  h\n"),
        ("00", "0", "{:0>2} " * 8, ""),
        (["", ""], "", "{}" + ",{}" * 7, ""),
        ("BW", "", "| {n} |" + " {} |" * 8, "| |a|b|c|d|e|f|g|h|\n" + "|---" * 9 + "|\n"),
    ],
)
def test_score_sheets(game, centre, empty, row, top):
    assert only(grid(numbers(game, centre, empty), row, top)) == game


def test_a_small_score_sheet_and_a_faulty_one():
    small = samples.random_game(1, Position.start(6))
    assert only(grid(numbers(small, "XO", "."), "{:>3}" * 6)) == small
    sheet = grid(numbers(MIDGAME, "XO", "."), "{:>3}" * 8)
    assert "move 12: The grid must have" in complaint(sheet.replace("12", " ."))
    assert "move 12: The grid must have" in complaint(sheet.replace("17", "12"))


@pytest.mark.parametrize(
    "layout",
    [
        '{{"board": "{0}", "turn": "white"}}',
        "Position: `{0} O`.",
        "**{0} O**",
        "- {0} O",
        "{0}\nWhite to move",
        "https://example.org/?board={0}&turn=white",
        "setboard {0} O",
    ],
)
def test_board_strings_in_text(layout):
    assert only(layout.format(str(MIDGAME.position)[:64])).start == MIDGAME.position


def test_a_table_with_a_row_for_each_move_of_several_games():
    rows = "id,black,move,time\n1,Ann,f5,2\n1,Ann,f6,3\n2,Cy,e6,1\n2,Cy,f4,1"
    notes = []
    games, _ = read(rows, on_note=notes.append)
    assert [(game.black, game.transcript) for game in games] == [("Ann", "f5f6"), ("Cy", "e6f4")]
    assert "Left out of it: 'time'" in str(*notes)


def test_no_column_is_dropped():
    game = only("Czarne;Białe;Ruchy;Uwagi;Uwagi\nAnn;Bob;f5d6;a;b")
    assert game.tags == {"Czarne": "Ann", "Białe": "Bob", "Uwagi": "a", "Uwagi2": "b"}
    game = only("event,tournament,date,date,winner,result,moves\nA,B,1980,1981-02,Ann,40-24,f5")
    assert (game.event, game.date) == ("A", "1981-02")
    assert game.tags == {"tournament": "B", "date2": "1980", "winner": "Ann"}


def test_an_othello_quest_list_without_moves_says_so():
    games = [{"id": "a1b2c3", "players": [{"name": "Ann"}, {"name": "b2"}], "length": 60}] * 3
    assert "list of games has no moves" in complaint(json.dumps({"games": games}))


@pytest.mark.parametrize(
    "shape",
    [
        around("Best game of my life: @@"),
        around("Is this legal? @@", " "),
        around("example.org/?m=@@", "%2C"),
        around("\x02\x0304 @@\x0f"),
        each("\x1b[1;32m{m}\x1b[0m", " "),
        each("{n}\t{C}\t{M}\t0:03"),
        lambda moves: textwrap.indent(textwrap.fill(around("@@")(moves), 37), "> "),
    ],
)
def test_games_from_chats_terminals_and_mail(shape):
    assert transcripts(shape(steps(MIDGAME)).encode()) == [MIDGAME.transcript]


def test_a_colour_code_across_two_chunks():
    assert transcripts("\n" * (CHUNK - 5) + "f5\x1b[32md6") == ["f5d6"]


def test_a_markdown_table_of_one_game():
    table = "| # | Black | White |\n|---|---|---|\n| 1 | f5 | d6 |\n| 2 | c3 | d3 |"
    assert transcripts(table) == ["f5d6c3d3"]


def test_a_label_that_sounds_like_advice_hides_no_game():
    assert transcripts("Tiger: f5d6c3\nRose or Cow: f5f6e6") == ["f5d6c3", "f5f6e6"]
    assert transcripts("Best opening: f5 d6 c3") == ["f5d6c3"]


@pytest.mark.parametrize("width", [8, 16, 32, 40, 60, 64])
def test_a_wrapped_board_string_keeps_its_moves_or_scores(width):
    rest = samples.random_game(3, MIDGAME.position, 6)
    cells, move = str(rest.start)[:64], rest.moves[0]
    board = "\n".join(cells[at : at + width] for at in range(0, 64, width))
    for side in (" O;", "\nO; ", "O"):
        assert only(board + side + rest.transcript) == rest
    scored = only(f"{board}\nO; {move}:+4;")
    assert (scored.start, scored.transcript, scored.move_scores) == (rest.start, "", {move: 4})


def test_a_damaged_score_is_not_played_as_a_move():
    assert "not a move and its score" in complaint("XO---OX--XO----- O; C1:?;")


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("-----OX--XO----- X;d3b4a1\nc4e3", ["d3b4a1", "c4e3"]),
        ("c4\n---------------- X reversi 8/8;c3c2b3\nd3c5f6", ["c4", "c3c2b3", "d3c5f6"]),
        (f"{Position.start()};\n\ne6\nd3c3b3", ["", "e6", "d3c3b3"]),
        ("c4c5b6\n\nd3\nf5d6c3", ["c4c5b6", "d3", "f5d6c3"]),
    ],
)
def test_short_games_stay_apart_from_their_neighbours(text, games):
    assert transcripts(text) == games


@pytest.mark.parametrize("layout", ["f5d6 (40-24)", "moves,id\nf5d6 (40-24),1"])
def test_a_result_in_brackets(layout):
    assert only(layout).recorded_result == Result(Color.BLACK, 16)


@pytest.mark.parametrize("moves", ["f5 a1 c3 d3", "a1d6c3d3", "f5a1c3", "f5 d6 a1 d3 c4"])
@pytest.mark.parametrize("layout", ["{}\n\nf5f6e6", "f5f6e6\n\n{}"])
def test_a_short_damaged_game_in_a_sentence_is_pointed_out_once(layout, moves):
    notes = []
    text = layout.format(f"Our game went {moves} sadly")
    assert transcripts(text, on_note=notes.append) == ["f5f6e6"]
    assert [moves.replace(" ", "") in str(note) for note in notes] == [True]


def test_a_hash_beside_a_square_is_no_game():
    assert transcripts("f5f6e6\n\nSee commit e3b0c442 A1 A1 then") == ["f5f6e6"]
