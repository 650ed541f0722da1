from math import tau

import pytest

from sandbox import load_car
from sandbox.game.car_classes import LIGHT, PRO, STREET, power_to_weight
from sandbox.game.career import EVENTS, Career, match_for
from sandbox.lab.fields import with_values
from sandbox.vehicle.setup import CarSetup
from tests.game.driving import rookie


@pytest.mark.parametrize("rules", [LIGHT, STREET, PRO], ids=lambda rules: rules.name)
def test_the_pace_car_enters_unchanged_and_is_near_the_limit(rules):
    car = load_car(rules.pace_car)
    assert (rules.why_refused(car), rules.fitted(car)) == (None, car)
    assert power_to_weight(car) > 0.9 * rules.most_power


def test_power_is_found_in_a_spike_of_torque_and_not_past_the_redline():
    curve = [(5000, 100), (5001, 1000), (5002, 100), (7001, 100), (7002, 2500)]
    engine = {"torque_curve": [{"rpm": rpm, "torque": torque} for rpm, torque in curve]}
    car = CarSetup.model_validate({"name": "Spike", "body": {"mass": 1000.0}, "engine": engine})
    assert power_to_weight(car) == round(1000 * 5001 * tau / 60 / 1000)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        (
            "body.mass",
            1000.0,
            "Its power to weight is 220 kW/t, and the Street class allows at most 185.",
        ),
        ("body.mass", 4000.0, "mass is 4000 kg"),
        ("body.cg_height", 0.0, "is 0 m, and the Street class needs at least 0.38."),
        ("body.width", 1.0, "width is 1 m"),
        ("body.track_width", 2.2, "track width"),
        ("body.yaw_inertia", 100.0, "yaw inertia"),
        ("engine.inertia", 1.0, "engine inertia"),
    ],
)
def test_a_setup_outside_the_class_is_told_why_and_lent_the_pace_car(key, value, message):
    own = with_values(rookie(), {key: value})
    assert message in STREET.why_refused(own)
    assert match_for(EVENTS["Bring your own"], Career(), own).car == rookie()


def test_edited_grip_and_aerodynamics_do_not_reach_the_track_but_tuning_does():
    tuned = with_values(rookie(), {"drivetrain.final_drive": 4.3})
    cheats = {"tires.rear.max_grip": 2.5, "tires.front.longitudinal_grip": 2.0}
    cheats |= {"tires.front.nominal_load": 12000.0, "tires.rolling_resistance": 0.0}
    cheats |= {"body.rear_downforce": 3.0, "body.drag_area": 0.0}
    match = match_for(EVENTS["Bring your own"], Career(), with_values(tuned, cheats))
    assert (match.car, match.pace_car) == (tuned, rookie())
