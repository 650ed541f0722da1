"""Every field in the garage moves a reported metric, beyond its noise, as a textbook says."""

import re

import pytest

from sandbox.formats.specs import load_car
from sandbox.lab.fields import fields_of, with_values
from sandbox.lab.measurement import METRICS
from tests.lab.setups import measure

MORE, LESS = 1, -1
OPEN_AWD = {"drivetrain.layout": "awd", "drivetrain.differential": "open"}
WEAK_FRONT = {"tires.front.max_grip": 0.9}

# The field, a change to it, the metric and which way that moves; then what else the car needs.
# Where one of the two values is the rookie's own, that drive is shared with other rows.
TEXTBOOK = [
    ("body.mass", 1250.0, 1600.0, "skidpad_g", LESS),  # tires are sensitive to load
    ("body.yaw_inertia", 2200.0, 3000.0, "step_steer_time", MORE),
    ("body.wheelbase", 2.65, 3.0, "turning_circle", MORE),
    ("body.front_weight", 0.52, 0.6, "understeer_gradient_deg", MORE),
    ("body.cg_height", 0.44, 0.6, "roll_gradient_deg", MORE),
    ("body.track_width", 1.55, 1.75, "roll_gradient_deg", LESS),
    ("body.length", 4.4, 4.8, "turning_circle", MORE),
    ("body.width", 1.78, 2.0, "turning_circle", MORE),
    ("body.drag_area", 0.65, 1.3, "lift_off_g", MORE),
    ("body.roll_balance", 0.55, 0.7, "limit_understeer_deg", MORE),
    ("body.front_downforce", 0.0, 2.0, "limit_understeer_deg", LESS),
    ("body.rear_downforce", 0.0, 2.0, "limit_understeer_deg", MORE),
    ("tires.radius", 0.31, 0.35, "pickup_time", MORE),  # longer gearing
    ("tires.inertia", 1.3, 3.0, "pickup_time", MORE),
    ("tires.rolling_resistance", 0.012, 0.02, "lift_off_g", MORE),
    # A linear tire keeps its stiffness up to the limit, so it takes less slip there.
    ("tires.front.model", "magic", "linear", "limit_understeer_deg", LESS),
    ("tires.rear.model", "magic", "linear", "limit_understeer_deg", MORE),
    ("tires.front.cornering_stiffness", 17.0, 20.0, "understeer_gradient_deg", LESS),
    ("tires.rear.cornering_stiffness", 18.0, 21.0, "understeer_gradient_deg", MORE),
    ("tires.front.max_grip", 1.0, 1.12, "braking_100_0", LESS),
    ("tires.rear.max_grip", 1.0, 1.1, "corner_exit_g", MORE),
    ("tires.front.longitudinal_grip", 0.9, 1.08, "braking_100_0", LESS),
    ("tires.rear.longitudinal_grip", 1.08, 1.3, "accel_0_100", LESS),
    ("tires.front.relaxation_length", 0.4, 1.2, "step_steer_time", MORE),
    # A rear that is late to resist lets the car swing into the turn.
    ("tires.rear.relaxation_length", 0.4, 1.2, "step_steer_time", LESS),
    ("tires.pneumatic_trail", 0.032, 0.05, "steering_weight", MORE),
    # With a larger C the peak comes sooner, and less grip is left beyond it.
    ("tires.front.shape", 1.3, 1.7, "limit_understeer_deg", LESS),
    ("tires.rear.shape", 1.1, 1.7, "handbrake_entry_time", LESS),
    ("tires.front.load_sensitivity", 0.1, 0.3, "limit_understeer_deg", MORE),
    ("tires.rear.load_sensitivity", 0.1, 0.3, "skidpad_g", LESS),
    ("tires.front.nominal_load", 3070.0, 4500.0, "understeer_gradient_deg", LESS),
    ("tires.rear.nominal_load", 3070.0, 4500.0, "understeer_gradient_deg", MORE),
    ("tires.heat.start_temperature", 0.0, 70.0, "braking_100_0", LESS),
    ("tires.heat.best_temperature", 70.0, 130.0, "braking_100_0", MORE),  # now they are cold
    ("tires.heat.window", 15.0, 80.0, "braking_100_0", LESS),
    ("tires.heat.front_pressure", 2.1, 2.4, "understeer_gradient_deg", LESS),
    ("tires.heat.rear_pressure", 2.1, 2.4, "understeer_gradient_deg", MORE),
    ("tires.heat.life", 30.0, 60.0, "tire_life_laps", MORE),
    ("engine.redline_rpm", 5000.0, 7000.0, "accel_0_100", LESS),
    ("engine.idle_rpm", 700.0, 1500.0, "lift_off_g", LESS),  # it pulls at low revs
    ("engine.inertia", 0.15, 0.5, "pickup_time", MORE),
    ("engine.braking", 0.15, 0.25, "lift_off_g", MORE),
    ("engine.driveline_loss", 0.0, 0.15, "pickup_time", MORE),
    ("engine.torque_curve[].rpm", 2500.0, 4000.0, "pickup_time", MORE),  # the torque comes later
    ("engine.torque_curve[].torque", 330.0, 400.0, "pickup_time", LESS),
    ("engine.turbo.share", 0.2, 0.6, "pickup_time", MORE, {"engine.turbo": {}}),
    ("engine.turbo.lag", 0.2, 1.0, "pickup_time", MORE, {"engine.turbo": {}}),
    ("drivetrain.layout", "rwd", "awd", "accel_0_100", LESS),
    ("drivetrain.gears[]", 2.25, 1.65, "standing_km", MORE),  # a gap in the ratios
    ("drivetrain.final_drive", 3.7, 4.3, "pickup_time", LESS),
    ("drivetrain.differential", "open", "limited-slip", "corner_exit_g", MORE),
    ("drivetrain.differential", "limited-slip", "welded", "hairpin_understeer_deg", MORE),
    ("drivetrain.locking", 0.0, 0.6, "corner_exit_g", MORE, {"drivetrain.preload": 0.0}),
    ("drivetrain.preload", 0.0, 500.0, "hairpin_understeer_deg", MORE),
    ("drivetrain.front_share", 0.4, 0.9, "accel_0_100", MORE, OPEN_AWD),
    ("drivetrain.shift_time", 0.1, 0.4, "accel_0_100", MORE),
    ("brakes.torque", 3000.0, 5000.0, "braking_100_0", LESS),
    ("brakes.front_bias", 0.7, 0.9, "braking_100_0", MORE),  # the rear brakes idle
    ("brakes.handbrake_torque", 1500.0, 4000.0, "handbrake_entry_time", LESS),
    ("steering.lock_deg", 40.0, 60.0, "spin_margin_deg", MORE),
    ("steering.rate_deg_s", 100.0, 480.0, "spin_margin_deg", MORE),
    ("steering.ackermann", 0.0, 1.0, "turning_circle", LESS),
    ("suspension.caster_deg", 0.0, 12.0, "skidpad_g", MORE, WEAK_FRONT),
    ("suspension.caster_deg", 5.0, 8.0, "steering_weight", MORE),
    ("suspension.front.spring_rate", 32e3, 70e3, "roll_gradient_deg", LESS),
    ("suspension.rear.spring_rate", 29e3, 70e3, "roll_gradient_deg", LESS),
    ("suspension.front.anti_roll_bar", 16e3, 80e3, "limit_understeer_deg", MORE),
    ("suspension.rear.anti_roll_bar", 10e3, 80e3, "limit_understeer_deg", LESS),
    ("suspension.front.damping", 2000.0, 4000.0, "dive_overshoot", LESS),
    ("suspension.rear.damping", 2000.0, 4000.0, "dive_overshoot", LESS),
    ("suspension.front.camber_deg", -1.8, 0.0, "limit_understeer_deg", MORE),
    ("suspension.rear.camber_deg", -1.6, 0.0, "skidpad_g", LESS),
    ("suspension.front.camber_gain", 0.0, 0.6, "limit_understeer_deg", LESS),
    ("suspension.rear.camber_gain", 0.0, 0.6, "skidpad_g", MORE),
    ("suspension.front.toe_deg", 0.0, 1.0, "lift_off_g", MORE),  # the tires scrub
    ("suspension.rear.toe_deg", 0.05, 0.5, "understeer_gradient_deg", MORE),
]


def test_the_table_has_every_field():
    car = with_values(load_car("rookie"), {"engine.turbo": {}})
    paths = {re.sub(r"\d+", "", field.path) for field in fields_of(car)}
    assert paths == {row[0] for row in TEXTBOOK}


@pytest.mark.parametrize("row", TEXTBOOK, ids=lambda row: row[0])
def test_a_field_moves_its_metric(row):
    path, before, after, key, direction, *needs = row
    car, metric = with_values(load_car("rookie"), dict(*needs)), METRICS[key]
    path = path.replace("[]", "[2]")
    first, second = (measure(with_values(car, {path: value}), key) for value in (before, after))
    assert not metric.is_tie(first, second)
    assert (second - first) * direction > 0
