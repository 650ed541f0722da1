"""The steady drift that Goh and Gerdes published for MARTY, Stanford's self-driving DeLorean."""

import math

import numpy as np
from scipy.optimize import fsolve

from sandbox import Controls
from sandbox.vehicle.vehicle import Vehicle
from tests.vehicle.rig import NO_LOSSES, G, car

RADIUS, SIDESLIP = 18, math.radians(40)
PUBLISHED = {"speed": 13.5, "counter_steer_deg": 29.4, "drive_force": 7300}
MASS, FRONT_WEIGHT = 1450, 0.33


def setup(cg_height):
    """Their figures. Their tire holds its peak when it slides, as a shape of 1 does."""

    def tire(stiffness, share):
        per_load = stiffness / (MASS * G * share)
        return {"cornering_stiffness": per_load, "max_grip": 1.1, "shape": 1, "load_sensitivity": 0}

    body = {"mass": MASS, "yaw_inertia": 2300, "wheelbase": 2.4, "front_weight": FRONT_WEIGHT}
    return car(
        NO_LOSSES,
        body=body | {"cg_height": cg_height},
        tires={"front": tire(60e3, FRONT_WEIGHT), "rear": tire(160e3, 1 - FRONT_WEIGHT)},
        engine={"torque_curve": [{"rpm": 1000, "torque": 800}], "braking": 0},
        drivetrain={"gears": [1], "final_drive": 5, "differential": "welded"},
        steering={"ackermann": 0, "lock_deg": 50},
    )


def steady_drift(cg_height=0):
    """Find the speed, steering and throttle at which our forces hold the circle and the angle."""
    marty = setup(cg_height)

    def settled(speed, steer, throttle):
        vehicle, controls = Vehicle(marty, speed), Controls(steer, throttle, gear=1)
        velocity = speed * math.cos(SIDESLIP), -speed * math.sin(SIDESLIP), speed / RADIUS
        return [vehicle.step(tick, controls, *velocity) for tick in range(400)][-1]

    def imbalance(unknowns):
        forward, leftward, torque, _ = settled(*unknowns)
        inward = MASS * unknowns[0] ** 2 / RADIUS
        return forward - inward * math.sin(SIDESLIP), leftward - inward * math.cos(SIDESLIP), torque

    solution = fsolve(imbalance, (12, -0.5, 0.5), epsfcn=1e-6, xtol=1e-5)
    assert np.abs(imbalance(solution)).max() < 10
    wheels = settled(*solution)[3]
    return {
        "speed": solution[0],
        "counter_steer_deg": -math.degrees(wheels[0].steer_angle),
        "drive_force": wheels[2].force_long + wheels[3].force_long,
    }
