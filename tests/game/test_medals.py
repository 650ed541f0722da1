import pytest

from sandbox.game.medals import MedalTargets, medal_for_position, medal_targets
from sandbox.game.robot_lap import robot_lap
from sandbox.race.modes import beats
from tests.drivers.robot.garage import car_named
from tests.game.driving import ring, rookie

TRACK = ring(18.0, clips=[{"x": 0.0, "y": 13.0}])


@pytest.mark.parametrize(
    ("mode", "style", "result"),
    [("time", "grip", "time"), ("free", "drift", "score"), ("judged", "drift", "judged")],
)
def test_each_medal_is_harder_and_the_robot_earns_gold(mode, style, result):
    targets = medal_targets(TRACK.spec, rookie(), mode)
    assert beats(targets.gold, targets.silver, mode)
    assert beats(targets.silver, targets.bronze, mode)
    assert targets.earned(getattr(robot_lap(rookie(), TRACK, style), result)) == "gold"


def test_a_car_that_cannot_drift_gets_no_medal_for_nothing():
    assert medal_targets(TRACK.spec, car_named("front drive"), "free").earned(0.0) is None


def test_a_result_earns_the_best_medal_that_it_reaches():
    targets = MedalTargets("time", 40.0, 35.0, 30.0)
    earned = [targets.earned(time) for time in (None, 40.1, 40.0, 31.0, 12.0)]
    assert earned == [None, None, "bronze", "silver", "gold"]
    assert [targets.next_after(time) for time in (None, 34.0, 30.0)] == [
        ("bronze", 40.0),
        ("gold", 30.0),
        None,
    ]
    assert [medal_for_position(place) for place in (1, 3, 4)] == ["gold", "bronze", None]
