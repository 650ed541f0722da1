import pytest

from sandbox.game.medals import MedalTargets, medal_targets
from sandbox.game.robot_lap import robot_lap
from sandbox.modes.race import RACE
from sandbox.modes.solo import FREE_DRIFT, JUDGED_RUN, TIME_ATTACK
from tests.drivers.robot.garage import car_named
from tests.game.driving import ring, rookie

TRACK = ring(18.0, clips=[{"x": 0.0, "y": 13.0}])


@pytest.mark.parametrize(
    ("mode", "style"), [(TIME_ATTACK, "grip"), (FREE_DRIFT, "drift"), (JUDGED_RUN, "drift")]
)
def test_each_medal_is_harder_and_the_robot_earns_gold(mode, style):
    targets = medal_targets(TRACK.spec, rookie(), mode)
    assert mode.beats(targets.gold, targets.silver)
    assert mode.beats(targets.silver, targets.bronze)
    assert targets.earned(getattr(robot_lap(rookie(), TRACK, style), mode.best_key)) == "gold"


def test_a_car_that_cannot_drift_gets_no_medal_for_nothing():
    assert medal_targets(TRACK.spec, car_named("front drive"), FREE_DRIFT).earned(0.0) is None


def test_a_result_earns_the_best_medal_that_it_reaches():
    targets = MedalTargets(TIME_ATTACK, 40.0, 35.0, 30.0)
    earned = [targets.earned(time) for time in (None, 40.1, 40.0, 31.0, 12.0)]
    assert earned == [None, None, "bronze", "silver", "gold"]
    assert [targets.next_after(time) for time in (None, 34.0, 30.0)] == [
        ("bronze", 40.0),
        ("gold", 30.0),
        None,
    ]
    assert [RACE.prize(place, 6) for place in (1, 3, 4)] == [3, 1, 0]
    assert RACE.prize(3, 3) == 0
