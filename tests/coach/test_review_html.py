from outflank import Game, review


def test_a_notebook_shows_a_graph_and_the_mistakes_with_names_as_text():
    game = Game.from_transcript("b1a1a2c1d4c4", size=4)
    game.black = "<script>"
    reviewed = review(game)
    shown = reviewed._repr_html_()
    assert ("&lt;script&gt;" in shown, "<script" in shown) == (True, False)
    assert len(shown.partition('points="')[2].partition('"')[0].split()) == 6
    assert ">6.\xa0c4<" in shown
    assert "ReviewedMove" not in repr(reviewed)
    assert "<svg" in review(Game())._repr_html_()
