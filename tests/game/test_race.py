from dataclasses import replace
from itertools import combinations

import pytest

from sandbox.core.errors import SandboxError
from sandbox.drivers.robot.profiles import EXPERT, Rival
from sandbox.game.run import CarEntry, Run
from sandbox.modes.race import RACE
from sandbox.race.tandem import body_gap
from sandbox.replay.playback import verify
from tests.drivers.robot.garage import car_named
from tests.game.driving import ring, rookie, straight

NOVICE = replace(EXPERT, name="Novice", skill="novice")


def race_of(track, entrants, laps=1, record=True):
    return Run(entrants, track, RACE, laps, record=record)


def test_a_faster_robot_passes_without_contact_and_the_replay_agrees():
    race = race_of(ring(30.0), [Rival(rookie(), NOVICE), Rival(car_named("gripper"))], laps=1)
    assert race.scorecard.standings()[1].index == 1
    race.finish()
    order = race.scorecard.standings()
    assert [(each.index, each.finished, each.contacts) for each in order] == [
        (1, True, 0),
        (0, True, 0),
    ]
    verify(race.replay())
    assert [car.result.time for car in race.replay().cars] == [order[1].time, order[0].time]


def test_robots_go_around_a_car_that_stalls_on_the_grid():
    race = race_of(
        straight(120.0), [CarEntry(rookie()), Rival(rookie()), Rival(rookie())], record=False
    )
    while race.ticks < 1600 and sum(each.finished for each in race.scorecard.standings()) < 2:
        race.step()
    assert [(each.finished, each.contacts) for each in race.scorecard.standings()] == [
        (True, 0),
        (True, 0),
        (False, 0),
    ]
    assert not race.scorecard.is_over


def test_an_open_road_is_the_same_race_whatever_the_field():
    def time_from_pole(parked_behind):
        race = race_of(straight(200.0), [Rival(rookie()), *[CarEntry(rookie())] * parked_behind])
        while not race.scorecard.is_done(0):
            race.step()
        return race.scorecard.result_of(0).time

    assert time_from_pole(0) == pytest.approx(time_from_pole(7), abs=0.1)


@pytest.mark.parametrize("track", [ring(30.0), straight(200.0, width=6.0)], ids=["loop", "open"])
def test_eight_cars_stand_clear_of_each_other_on_the_road(track):
    race = race_of(track, [CarEntry(rookie())] * 8, record=False)
    assert [each.index for each in race.scorecard.standings()] == list(range(8))
    assert all(wheel.on_road for frame in race.frames for wheel in frame.wheels)
    body = rookie().body
    assert min(body_gap(a, body, b, body) for a, b in combinations(race.frames, 2)) > 1


@pytest.mark.parametrize(
    ("cars", "laps", "length", "message"),
    [(9, 3, 500.0, "1 to 8 cars"), (2, 0, 500.0, "1 to 50 laps"), (8, 1, 60.0, "too short")],
)
def test_a_race_that_cannot_be_run_is_refused(cars, laps, length, message):
    with pytest.raises(SandboxError, match=message):
        race_of(straight(length), [Rival(rookie())] * cars, laps)
