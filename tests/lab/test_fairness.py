"""The numbers are the car's, and not the robot's luck."""

from itertools import pairwise
from random import Random

import pytest

from sandbox.formats.specs import load_car
from sandbox.lab.measurement import METRICS
from sandbox.track.spec import TrackSpec
from tests.lab.setups import changed, drive, hairpin, harbor, measure, nudged, read, scaled


def test_the_metrics_are_those_that_scripts_rely_on():
    assert set(METRICS) >= {
        "accel_0_100",
        "braking_100_0",
        "skidpad_g",
        "understeer_gradient_deg",
        "max_drift_angle_deg",
        "transition_time",
        "spin_margin_deg",
        "lap_time",
        "drift_score",
    }


@pytest.mark.parametrize("key", [key for key in METRICS if key != "judged_mark"])
def test_a_thousandth_of_every_field_moves_a_metric_by_less_than_its_noise(key):
    car = load_car("pro")
    assert METRICS[key].is_tie(measure(car, key), measure(nudged(car, Random(7)), key))


def test_a_thousandth_of_rear_grip_is_a_tie_in_drift_score():
    car = load_car("rookie")
    cars = car, scaled(car, "rear.max_grip", 1.001)
    assert METRICS["drift_score"].is_tie(*(measure(each, "drift_score", harbor) for each in cars))


def test_the_same_setup_twice_gives_the_same_number():
    car = load_car("pro")
    assert drive(car, "drift_score", hairpin()).value == measure(car, "drift_score")


def test_a_nose_heavy_car_has_a_spin_margin_whatever_its_handbrake():
    car = changed("rookie", front_weight=0.62)
    margin = measure(car, "spin_margin_deg")
    assert measure(changed(car, handbrake_torque=0.0), "spin_margin_deg") == margin > 0


def test_the_largest_angle_rises_with_the_lock_and_says_what_limits_it():
    readings = [
        read(changed("rookie", lock_deg=d), "max_drift_angle_deg") for d in (30.0, 35.0, 40.0)
    ]
    assert all(3 < b.value - a.value < 7 for a, b in pairwise(readings))
    assert {reading.note for reading in readings} == {"limited by the steering lock"}


def test_the_laps_are_driven_and_judged_on_hills():
    car, hilly = load_car("rookie"), hairpin().model_dump()
    for number, point in enumerate(hilly["points"]):
        point["z"] = 2.0 * number
    hilly = TrackSpec.model_validate(hilly | {"clips": [{"x": 58.0, "y": 12.0}]})
    assert drive(car, "lap_time", hilly).value > measure(car, "lap_time") + 0.1
    assert 0 < drive(car, "judged_mark", hilly).value <= 100


@pytest.mark.parametrize(
    ("change", "key", "reason"),
    [
        ({"final_drive": 10.0, "redline_rpm": 3000.0}, "accel_0_100", "reaches only"),
        ({"brakes.torque": 0.0}, "braking_100_0", "does not stop"),
        ({"layout": "fwd"}, "max_drift_angle_deg", "front-wheel drive"),
        ({"layout": "fwd"}, "transition_time", "front-wheel drive"),
        ({"layout": "fwd"}, "spin_margin_deg", "front-wheel drive"),
        ({"lock_deg": 10.0}, "transition_time", "steady 25° drift"),
        ({"handbrake_torque": 0.0, "front.max_grip": 0.8}, "handbrake_entry_time", "keep turning"),
    ],
)
def test_a_setup_that_cannot_do_a_test_gets_a_reason(change, key, reason):
    reading = read(changed("rookie", **change), key)
    assert reading.value is None
    assert reason in reading.reason


@pytest.mark.parametrize("key", ["skidpad_g", "max_drift_angle_deg", "lap_time"])
def test_a_car_with_no_engine_gets_reasons(key):
    reading = read(scaled(load_car("rookie"), "].torque", 0.0), key)
    assert reading.value is None
    assert reading.reason
