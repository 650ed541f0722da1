"""The numbers are the car's, and not the robot's luck."""

import pytest

from sandbox.formats.specs import load_car
from sandbox.lab.metrics import METRICS
from tests.lab.setups import BUNDLED, changed, harbor, measure, read, scaled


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


@pytest.mark.parametrize("key", METRICS)
@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.parametrize("factor", [0.999, 1.001])
def test_a_thousandth_of_the_mass_moves_no_metric_by_two_percent(name, key, factor):
    car = load_car(name)
    assert measure(scaled(car, "mass", factor), key) == pytest.approx(measure(car, key), rel=0.02)


@pytest.mark.parametrize("key", METRICS)
def test_the_same_setup_twice_gives_the_same_number(key):
    car = load_car("featherweight")
    assert measure(car, key) == METRICS[key].read(car, harbor()).value


@pytest.mark.parametrize(
    ("change", "key", "reason"),
    [
        ({"final_drive": 10.0, "redline_rpm": 3000.0}, "accel_0_100", "reaches only"),
        ({"brakes.torque": 0.0}, "braking_100_0", "does not stop"),
        ({"layout": "fwd"}, "max_drift_angle_deg", "front-wheel drive"),
        ({"layout": "fwd"}, "transition_time", "front-wheel drive"),
        ({"layout": "fwd"}, "spin_margin_deg", "front-wheel drive"),
        ({"lock_deg": 10.0}, "transition_time", "steady 25° drift"),
        ({"handbrake_torque": 0.0}, "spin_margin_deg", "handbrake"),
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
