"""A sample of `tests.benchmarks.ladder`, on the school's two corners."""

from dataclasses import replace

import pytest

from sandbox.drivers.robot.profiles import RIVALS
from sandbox.game.match import field_of, rival_in
from sandbox.game.run import CarEntry
from sandbox.game.school import LESSONS
from sandbox.modes.race import RACE
from tests.game.ladder import play, player_for
from tests.game.players import CAUTIOUS, PRACTICED

TANDEM_LESSONS = [lesson for lesson in LESSONS if lesson.role]
MATCH = TANDEM_LESSONS[0].match()


@pytest.mark.parametrize("lesson", TANDEM_LESSONS, ids=lambda lesson: lesson.role)
def test_a_cautious_player_passes_the_tandem_lessons(lesson):
    match = lesson.match()
    run = lesson.start(CarEntry(match.car, "line", player_for(match, CAUTIOUS[0])))
    while not run.scorecard.run_over:
        run.step()
    assert lesson.progress(run) == 1


def test_a_practiced_player_beats_a_novice_and_an_amateur_and_loses_to_an_expert():
    rivals = [rival_in(MATCH.car, RIVALS[rung]) for rung in (0, 4, 8)]
    leads = [play(replace(MATCH, rivals=(rival,)), PRACTICED[0]).figure for rival in rivals]
    assert [lead > 0 for lead in leads] == [True, True, False]


@pytest.mark.parametrize("habit", [CAUTIOUS[0], PRACTICED[2]], ids=["cautious", "practiced"])
def test_a_race_against_novices_is_close_for_both(habit):
    race = replace(MATCH, mode=RACE, rivals=field_of(MATCH.car, "novice", 2))
    assert abs(play(race, habit).figure) < 3
