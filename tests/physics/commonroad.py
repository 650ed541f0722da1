"""Maneuvers driven both by this simulation and by CommonRoad's single-track drift model."""

import math

import numpy as np
from scipy.integrate import odeint
from vehiclemodels.init_std import init_std
from vehiclemodels.parameters_vehicle2 import parameters_vehicle2
from vehiclemodels.vehicle_dynamics_std import vehicle_dynamics_std

from sandbox import TICK_RATE, Controls, Session
from tests.physics.rig import NO_LOSSES, both_axles, car, run, steer_for

SECONDS = 4
TIMES = np.arange(SECONDS * TICK_RATE + 1) / TICK_RATE

# Speed, steering angle over time, and braking in m/s² from the first second on.
MANEUVERS = {
    "gentle turn": (20, lambda time: min(0.3 * time, 0.025), 0),
    "hard turn": (20, lambda time: min(0.3 * time, 0.047), 0),
    "slalom": (22, lambda time: 0.03 * math.sin(math.pi * time), 0),
    "braking in a turn": (25, lambda time: min(0.3 * time, 0.015), 2.5),
}


def yaw_rates(maneuver):
    """Ours and the reference's, at TIMES."""
    vehicle = parameters_vehicle2()
    return _ours(vehicle, *MANEUVERS[maneuver]), _reference(vehicle, *MANEUVERS[maneuver])


def mismatch(ours, reference):
    """The RMS difference, as a share of the reference's peak."""
    return np.sqrt(np.mean((ours - reference) ** 2)) / np.abs(reference).max()


def _reference(vehicle, speed, steering, braking):
    def slope(state, time):
        steering_rate = (steering(time + 1e-4) - steering(time)) / 1e-4
        return vehicle_dynamics_std(list(state), [steering_rate, -braking * (time >= 1)], vehicle)

    start = init_std([0, 0, 0, speed, 0, 0, 0], vehicle)
    return odeint(slope, start, TIMES, hmax=0.005)[:, 5]


def _ours(vehicle, speed, steering, braking):
    tire = vehicle.tire
    setup = car(
        NO_LOSSES,
        both_axles(
            cornering_stiffness=-tire.p_ky1,
            max_grip=tire.p_dy1,
            shape=tire.p_cy1,
            load_sensitivity=0,
        ),
        body={
            "mass": vehicle.m,
            "yaw_inertia": vehicle.I_z,
            "wheelbase": vehicle.a + vehicle.b,
            "front_weight": vehicle.b / (vehicle.a + vehicle.b),
            "cg_height": vehicle.h_cg,
            "track_width": (vehicle.T_f + vehicle.T_r) / 2,
        },
        tires={"radius": vehicle.R_w, "inertia": vehicle.I_y_w},
        drivetrain={"differential": "open"},
        brakes={"front_bias": vehicle.T_sb},
        steering={"ackermann": 0},
    )
    pedal = braking * vehicle.m * vehicle.R_w / setup.brakes.torque

    def controls(frame):
        steer = steer_for(setup, steering(frame.time))
        return Controls(steer, brake=pedal * (frame.time >= 1), gear=0)

    frames = run(Session(setup, speed=speed), SECONDS, controls)
    return np.array([0, *(frame.yaw_rate for frame in frames)])
