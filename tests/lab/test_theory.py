"""Each change of setup moves the metrics that theory says, the way that it says."""

from math import degrees
from pathlib import Path

import pytest

from sandbox.core.maths import GRAVITY
from sandbox.formats.specs import load_car
from sandbox.lab.trials.straight_line import HUNDRED, flat_out, stopping_distance, time_to_reach
from tests.lab.setups import changed, measure, scaled

UP, DOWN, SAME = "up", "down", "same"


def moves(before, after, keys, least=0.01):
    ratios = {key: measure(after, key) / measure(before, key) for key in keys}
    return {k: UP if r > 1 + least else DOWN if r < 1 - least else SAME for k, r in ratios.items()}


def test_less_power_is_slower_and_holds_less_angle_but_stops_and_corners_alike():
    car = load_car("featherweight")
    expected = {
        "accel_0_100": UP,
        "lap_time": UP,
        "max_drift_angle_deg": DOWN,
        "braking_100_0": SAME,
        "skidpad_g": SAME,
        "understeer_gradient_deg": SAME,
    }
    assert moves(car, scaled(car, "].torque", 0.7), expected) == expected


def test_more_grip_launches_stops_corners_and_swings_harder():
    car = load_car("rookie")
    expected = {
        "accel_0_100": DOWN,
        "braking_100_0": DOWN,
        "skidpad_g": UP,
        "transition_time": DOWN,
        "lap_time": DOWN,
    }
    assert moves(car, scaled(car, "max_grip", 1.15), expected) == expected


def test_more_lock_holds_and_catches_more_angle_and_changes_nothing_in_grip():
    expected = {
        "max_drift_angle_deg": UP,
        "spin_margin_deg": UP,
        "skidpad_g": SAME,
        "understeer_gradient_deg": SAME,
    }
    assert moves(changed("rookie", lock_deg=35.0), load_car("rookie"), expected) == expected


def test_a_welded_differential_drifts_deeper_than_an_open_one_and_is_alike_in_a_straight_line():
    expected = {"max_drift_angle_deg": UP, "accel_0_100": SAME, "braking_100_0": SAME}
    assert moves(changed("pro", differential="open"), load_car("pro"), expected) == expected


def test_forward_weight_understeers_and_takes_traction_from_the_rear():
    expected = {"understeer_gradient_deg": UP, "accel_0_100": UP}
    assert moves(load_car("rookie"), changed("rookie", front_weight=0.6), expected) == expected


def test_forward_weight_gives_traction_to_the_front():
    car = changed("rookie", layout="fwd")
    assert moves(car, changed(car, front_weight=0.6), ["accel_0_100"]) == {"accel_0_100": DOWN}


def test_more_yaw_inertia_swings_more_slowly():
    slower = changed("rookie", yaw_inertia=3500.0)
    assert moves(load_car("rookie"), slower, ["transition_time"]) == {"transition_time": UP}


@pytest.mark.parametrize("model", ["linear", "magic"])
@pytest.mark.parametrize("differential", ["open", "limited-slip", "welded"])
@pytest.mark.parametrize(("front", "rear"), [(10.0, 12.0), (12.0, 25.0), (20.0, 10.0)])
def test_the_understeer_gradient_is_within_a_tenth_of_theory(model, differential, front, rear):
    tires = {"front.cornering_stiffness": front, "rear.cornering_stiffness": rear}
    tires |= {"front.model": model, "rear.model": model}
    car = changed("textbook", differential=differential, **tires)
    theory = degrees(1 / front - 1 / rear)
    assert measure(car, "understeer_gradient_deg") == pytest.approx(theory, rel=0.1)


def test_an_ideal_car_gets_all_that_its_tires_can_give():
    ideal = {"cg_height": 0.0, "drag_area": 0.0, "rolling_resistance": 0.0, "front_bias": 0.5}
    for axle in "front", "rear":  # stiff, so that little grip goes to pushing against their scrub
        ideal |= {f"{axle}.max_grip": 0.95, f"{axle}.cornering_stiffness": 30.0}
    car = changed("textbook", differential="open", **ideal)
    grip = car.tires.front.max_grip * GRAVITY
    assert measure(car, "braking_100_0") == pytest.approx(HUNDRED**2 / (2 * grip), rel=0.02)
    assert measure(car, "skidpad_g") == pytest.approx(grip / GRAVITY, rel=0.03)
    front_wheels = 2 * car.tires.inertia / car.tires.radius**2  # the rear tires spin these up too
    launch = grip / 2 * car.body.mass / (car.body.mass + front_wheels)
    assert time_to_reach(car, 12.0) == pytest.approx(12.0 / launch, rel=0.02)


def test_an_mx5_is_within_5_percent_of_its_road_test():
    car, sixty_mph, quarter_mile = load_car(Path(__file__).with_name("mx5.toml")), 26.82, 402.3
    measured = (
        time_to_reach(car, sixty_mph),
        stopping_distance(car, sixty_mph),
        next(frame.time for frame in flat_out(car) if frame.x > quarter_mile),
        measure(car, "skidpad_g"),
    )
    assert measured == pytest.approx((6.3, 32.9, 14.59, 0.90), rel=0.05)
