import pytest

from outflank import OPPONENTS, Color, Game
from outflank.coach.chances import winning_chance
from outflank.coach.form import Form, Phase, most_improved
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Motif
from outflank.coach.review import turns
from outflank.coach.summary import Summary, summarise
from outflank.opponents.ladder import Imitating

HUMAN_LIKE = [each for each in OPPONENTS if isinstance(each.method, Imitating)]


def summary_of(engine, black, white, seed):
    """Skill needs no judgements, so these only stand in for them: each calls the game decided."""
    game = Game()
    while not (position := game.position).is_over:
        player = black if position.turn is Color.BLACK else white
        game.play(engine.choose(position, player.name, seed=seed))
    judgements = [Judgement(p, (move,), move, 64, 0, False) for p, move in turns(game)]
    return summarise(engine, judgements)


@pytest.mark.slow
def test_skill_over_ten_games_is_near_the_rating_of_both_the_winner_and_the_routed(engine):
    weak, strong = HUMAN_LIKE[1], HUMAN_LIKE[6]
    summaries = [summary_of(engine, weak, strong, seed) for seed in range(10)]
    for side, player in zip(Color, (weak, strong), strict=True):
        form = Form.total(each.forms[side] for each in summaries)
        assert abs(form.overall.skill - player.rating) <= 150
        assert all(form.phases[phase].choices > 30 for phase in Phase)
    assert Summary.from_text(summaries[0].to_text(), 60) == summaries[0]


def test_the_motif_that_improved_is_judged_by_mistakes_a_game():
    before = [Form({}, {Motif.WEDGE: 2, Motif.CORNERS: 3})]
    lately = [Form({}, {Motif.WEDGE: 1, Motif.CORNERS: 2}), Form({}, {Motif.CORNERS: 3})]
    assert Form.total(lately).habits == [Motif.CORNERS, Motif.WEDGE]
    assert most_improved(lately, before) is Motif.WEDGE
    assert most_improved(lately, before, [Motif.WEDGE]) is None
    assert most_improved(before, before) is most_improved(lately, []) is None


def test_a_lead_is_safer_later_in_the_game_and_between_stronger_players():
    assert winning_chance(0, 30) == 0.5
    assert winning_chance(8, 30, 500) == pytest.approx(1 - winning_chance(-8, 30, 500))
    assert (
        0.5 < winning_chance(8, 40, 500) < winning_chance(8, 10, 500) < winning_chance(8, 10, 2500)
    )
    assert [winning_chance(score, 0) for score in (-2, 0, 2)] == [0, 0.5, 1]
