from dataclasses import replace
from itertools import combinations

import pytest

from sandbox.core.errors import SandboxError
from sandbox.drivers.robot.profiles import EXPERT, Rival
from sandbox.game.race import Race, standings_of
from sandbox.game.run import CarEntry
from sandbox.race.tandem import body_gap
from sandbox.replay.playback import verify
from tests.drivers.robot.garage import car_named
from tests.game.driving import ring, rookie, straight

NOVICE = replace(EXPERT, name="Novice", skill="novice")


def test_a_faster_robot_passes_without_contact_and_the_replay_agrees():
    race = Race(ring(30.0), [Rival(rookie(), NOVICE), Rival(car_named("gripper"))], laps=1)
    assert race.standings()[1].index == 1
    race.finish()
    order = race.standings()
    assert [(each.index, each.finished, each.contacts) for each in order] == [
        (1, True, 0),
        (0, True, 0),
    ]
    verify(race.replay())
    assert standings_of(race.replay()) == order


def test_robots_go_around_a_car_that_stalls_on_the_grid():
    race = Race(
        straight(120.0), [CarEntry(rookie()), Rival(rookie()), Rival(rookie())], record=False
    )
    while race.run.ticks < 1600 and sum(each.finished for each in race.standings()) < 2:
        race.step()
    assert [(each.finished, each.contacts) for each in race.standings()] == [
        (True, 0),
        (True, 0),
        (False, 0),
    ]
    assert not race.over


@pytest.mark.parametrize("track", [ring(30.0), straight(200.0, width=6.0)], ids=["loop", "open"])
def test_eight_cars_stand_clear_of_each_other_on_the_road(track):
    race = Race(track, [CarEntry(rookie())] * 8, record=False)
    assert [each.index for each in race.standings()] == list(range(8))
    assert all(wheel.on_road for frame in race.frames for wheel in frame.wheels)
    body = rookie().body
    assert min(body_gap(a, body, b, body) for a, b in combinations(race.frames, 2)) > 1


@pytest.mark.parametrize(
    ("cars", "laps", "length", "message"),
    [(9, 3, 500.0, "1 to 8 cars"), (2, 0, 500.0, "1 to 50 laps"), (8, 1, 60.0, "too short")],
)
def test_a_race_that_cannot_be_run_is_refused(cars, laps, length, message):
    with pytest.raises(SandboxError, match=message):
        Race(straight(length), [Rival(rookie())] * cars, laps)
