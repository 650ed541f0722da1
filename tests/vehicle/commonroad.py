"""Maneuvers driven both by this simulation and by CommonRoad's vehicle models."""

import math

import numpy as np
from scipy.integrate import odeint
from vehiclemodels.init_mb import init_mb
from vehiclemodels.init_std import init_std
from vehiclemodels.parameters_vehicle2 import parameters_vehicle2
from vehiclemodels.vehicle_dynamics_mb import vehicle_dynamics_mb
from vehiclemodels.vehicle_dynamics_std import vehicle_dynamics_std

from sandbox import TICK_RATE, Controls, Session
from tests.vehicle.rig import NO_LOSSES, both_axles, car, run, steer_for

SECONDS = 4
TIMES = np.arange(SECONDS * TICK_RATE + 1) / TICK_RATE

# Speed, steering angle over time, and braking in m/s² from the first second on.
MANEUVERS = {
    "gentle turn": (20, lambda time: min(0.3 * time, 0.025), 0),
    "hard turn": (20, lambda time: min(0.3 * time, 0.047), 0),
    "slalom": (22, lambda time: 0.03 * math.sin(math.pi * time), 0),
    "braking in a turn": (25, lambda time: min(0.3 * time, 0.015), 2.5),
}
HARD_MANEUVERS = {
    "turn past the limit": (20, lambda time: min(0.3 * time, 0.1), 0),
    "slalom past the limit": (22, lambda time: 0.08 * math.sin(math.pi * time), 0),
    "hard braking in a turn": (25, lambda time: min(0.3 * time, 0.03), 5),
}
VEHICLE = parameters_vehicle2()


def yaw_rates(maneuver):
    """Ours and the single-track drift model's, at TIMES."""
    ours, reference = single_track(maneuver)
    return np.array([frame.yaw_rate for frame in ours]), reference[:, 5]


def single_track(maneuver):
    """Our frames and the single-track drift model's states, at TIMES."""
    drive = (MANEUVERS | HARD_MANEUVERS)[maneuver]
    return _ours(*drive), _reference(init_std, vehicle_dynamics_std, *drive)


def multi_body(maneuver):
    """Our frames, on the same springs, and the multi-body model's states, at TIMES."""
    drive, p = (MANEUVERS | HARD_MANEUVERS)[maneuver], VEHICLE
    axles = {
        "front": (p.K_sf, p.K_tsf, p.K_sdf, p.T_f),
        "rear": (p.K_sr, p.K_tsr, p.K_sdr, p.T_r),
    }
    suspension = {"caster_deg": 0} | {
        name: {
            "spring_rate": spring,
            "anti_roll_bar": -2 * torsion / track**2,  # theirs is in N m/rad, and negative
            "damping": damping,
            "camber_deg": 0,
            "camber_gain": 1,
        }
        for name, (spring, torsion, damping, track) in axles.items()
    }
    return _ours(*drive, suspension=suspension), _reference(init_mb, vehicle_dynamics_mb, *drive)


def roll_and_loads(maneuver):
    """Ours and the multi-body model's, at TIMES: the roll angle, then the four wheel loads."""
    frames, states = multi_body(maneuver)
    ours = np.array([[frame.roll, *(wheel.load for wheel in frame.wheels)] for frame in frames])
    x, p = states.T, VEHICLE
    # Its tire forces, from each axle's height and roll. Its y points right, so sides are swapped.
    loads = [
        (height + p.R_w * (np.cos(roll) - 1) + side * track / 2 * np.sin(roll)) * p.K_zt
        for height, roll, track in ((x[16], x[13], p.T_f), (x[21], x[18], p.T_r))
        for side in (1, -1)
    ]
    return ours, np.column_stack([-x[6], *loads])


def mismatch(ours, reference):
    """The RMS difference, as a share of the reference's peak."""
    return np.sqrt(np.mean((ours - reference) ** 2)) / np.abs(reference).max()


def _reference(initial, dynamics, speed, steering, braking):
    def slope(state, time):
        steering_rate = (steering(time + 1e-4) - steering(time)) / 1e-4
        return dynamics(list(state), [steering_rate, -braking * (time >= 1)], VEHICLE)

    start = initial([0, 0, 0, speed, 0, 0, 0], VEHICLE)
    return odeint(slope, start, TIMES, hmax=0.005, rtol=1e-6, atol=1e-6, mxstep=5000)


def _ours(speed, steering, braking, **more):
    vehicle, tire = VEHICLE, VEHICLE.tire
    setup = car(
        NO_LOSSES,
        both_axles(
            cornering_stiffness=-tire.p_ky1,
            max_grip=tire.p_dy1,
            longitudinal_grip=tire.p_dx1 / tire.p_dy1,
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
        **more,
    )
    pedal = braking * vehicle.m * vehicle.R_w / setup.brakes.torque

    def controls(frame):
        steer = steer_for(setup, steering(frame.time))
        return Controls(steer, brake=pedal * (frame.time >= 1), gear=0)

    session = Session(setup, speed=speed)
    return [session.frame, *run(session, SECONDS, controls)]
