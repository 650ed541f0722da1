"""Gymkhana timing."""

import numpy as np
import pytest

from sandbox.core.controls import Controls
from sandbox.core.frame import Hit
from sandbox.game.run import Run
from sandbox.modes.solo import TIME_ATTACK
from sandbox.race.events import GatePassed, Lap, Penalty
from sandbox.track.compiled import Track
from tests.game.driving import rookie
from tests.race.paths import Puppet
from tests.track.shapes import gaps, lot

GATES = (
    {"x": 20, "y": 0},
    {"x": 40, "y": 8},
    {"x": 80, "y": 8, "kind": "circle-left"},
    {"x": 50, "y": 35, "heading_deg": 180},
)
LOT = Track(lot(*GATES, stop={"x": 10, "y": 35, "heading_deg": 180}))
ROUTE = LOT.line.places[5:]
CIRCLE = list(80 + 8j + 6 * np.exp(1j * np.linspace(-2, 8, 60)))
HOME = [60 + 35j, 10 + 35j]


def driven(path):
    return Puppet(LOT, TIME_ATTACK).move(path).stay(speed=0.0)


def test_the_route_is_a_clean_run_on_a_paved_lot():
    car = driven(ROUTE)
    (lap,) = car.saw(Lap)
    assert [each.number for each in car.saw(GatePassed)] == [1, 2, 3, 4]
    assert (lap.void, lap.penalty, car.referee.finished) == (None, 0, True)
    assert lap.time == pytest.approx(LOT.length / 15, abs=0.5) == sum(lap.sectors)
    assert LOT.start == pytest.approx((0, 0, 0), abs=1e-3)
    assert all(LOT.ground_at(x, y + 10).on_road for x, y in LOT.line.xy)
    assert gaps([(cone.x, cone.y) for cone in LOT.props], LOT.line.xy).min() > 3


def test_the_clock_waits_for_the_car_and_runs_until_it_stops_in_the_box():
    car = Puppet(LOT, TIME_ATTACK).stay(1)
    assert (car.referee.timer.time, car.referee.timer.task.text) == (None, "Through gate 1")
    car.move([*ROUTE, -10 + 35j]).stay(0.5, speed=0.0)
    assert not car.saw(Lap)
    assert car.referee.timer.task.text == "Stop in the box"
    assert car.move([-10 + 35j, 10 + 35j]).stay(speed=0.0).saw(Lap)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ([0, 20 + 8j, 45 + 8j, *CIRCLE, *HOME], "missed gate 1"),
        ([0, 22, 38 + 8j, 45 + 8j, *CIRCLE[::-1], *HOME], "missed cone 3"),
        ([0, 22, 38 + 8j, 45 + 8j, *CIRCLE[:20], *HOME], "missed cone 3"),
        ([0, 22, 38 + 8j, 45 + 8j, *CIRCLE, 60 + 20j, 10 + 35j], "missed gate 4"),
    ],
)
def test_a_task_left_out_costs_time(path, reason):
    car = driven(path)
    (lap,) = car.saw(Lap)
    assert car.saw(Penalty) == [Penalty(10, reason)]
    assert lap.time == pytest.approx(car.frame.time + 10, abs=0.1)
    assert lap.end == pytest.approx(car.frame.time, abs=0.02)


def test_driving_straight_to_the_box_is_no_run():
    assert not driven([0, 10 + 35j]).saw(Lap)


def test_a_cone_counts_once_however_long_it_is_pushed():
    car = Puppet(LOT, TIME_ATTACK).move(ROUTE[:18]).stay(0.2, hits=(Hit(False, 19.8, 3.4, 9.0),))
    assert car.move(ROUTE[18:]).stay(speed=0.0).saw(Lap)[0].penalty == 2


def test_a_real_car_that_runs_over_a_gate_cone_is_penalized():
    run = Run.solo(
        rookie(), Track(lot({"x": 12, "y": 3.5}, {"x": 60, "y": 0})), TIME_ATTACK, record=False
    )
    while run.seat.frame.x < 16:
        run.step(Controls(throttle=0.6))
    assert run.seat.timer.penalty == 2
