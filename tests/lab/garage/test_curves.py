from math import pi

import pytest

from sandbox.formats.specs import load_car
from sandbox.lab.fields import with_values
from sandbox.lab.garage.curves import curves_of
from tests.lab.setups import measure

ROOKIE = load_car("rookie")


@pytest.mark.parametrize("name", ["rookie", "gripper", "textbook"])
def test_the_balance_plot_agrees_with_the_car_as_it_is_driven(name):
    car = load_car(name)
    measured = measure(car, "understeer_gradient_deg")
    assert curves_of(car).balance.gradient_deg == pytest.approx(measured, rel=0.1, abs=0.03)


def test_the_limit_is_the_weaker_axles_grip_when_load_does_not_matter():
    grips = {"tires.front.max_grip": 0.8, "tires.rear.max_grip": 1.1}
    balance = curves_of(with_values(load_car("textbook"), grips)).balance
    assert balance.limit_g == pytest.approx(0.8)
    assert "At 0.80 g, the front lets go first" in balance.verdict


def test_roll_stiffness_in_front_adds_understeer_at_the_limit():
    soft, stiff = (with_values(ROOKIE, {"body.roll_balance": share}) for share in (0.2, 0.8))
    assert curves_of(stiff).balance.front_margin < curves_of(soft).balance.front_margin


def test_the_steering_plot_rises_and_falls_to_the_torque_of_the_casters_trail():
    textbook = load_car("textbook")
    torques, side_force = curves_of(textbook).steering.y, 1200 * 9.81 / 2
    assert torques[-1] == pytest.approx(side_force * textbook.caster_trail, rel=1e-3)
    assert max(torques) > 1.1 * torques[-1] > torques[0] == 0


def test_tires_engine_and_gears_follow_the_setup():
    curves, drivetrain = curves_of(ROOKIE), ROOKIE.drivetrain
    assert max(curves.rear_tire.y) == pytest.approx(ROOKIE.tires.rear.max_grip, rel=0.01)
    assert curves.rear_ellipse.x[-1] == pytest.approx(ROOKIE.tires.rear.longitudinal_grip)
    assert max(curves.torque.y) == max(point.torque for point in ROOKIE.engine.torque_curve)
    wheel_rpm = ROOKIE.engine.redline_rpm / drivetrain.gears[1] / drivetrain.final_drive
    assert curves.gears[1].x[-1] == pytest.approx(wheel_rpm / 60 * 2 * pi * ROOKIE.tires.radius)
