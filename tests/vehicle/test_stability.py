"""The faults that simple tire models have: creep, chatter, free energy and blowing up."""

import itertools
import math
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox import Controls, Session, load_car
from sandbox.vehicle.setup import TireModelName
from tests.vehicle.rig import NO_LOSSES, G, car, drive, run
from tests.vehicle.strategies import any_controls, any_setup

CARS = ["rookie", "pro", "featherweight", "gripper", "rally", "textbook"]


@pytest.mark.parametrize("name", ["rookie", "textbook"])
@pytest.mark.parametrize("arriving_at", [0, 10])
def test_a_stopped_car_stays_put_with_the_wheel_sawed(name, arriving_at):
    session = Session(load_car(name), speed=arriving_at)
    stop = run(session, 3, Controls(steer=0.3, brake=1))[-1]
    frames = run(session, 10, lambda frame: Controls(steer=math.sin(7 * frame.time)))
    assert max(math.dist((f.x, f.y), (stop.x, stop.y)) for f in frames) < 0.001


def worst_zigzag(frames):
    """The largest force that jumps one way on a tick, back on the next and out again, in N."""
    forces = np.array([[(w.force_long, w.force_lat) for w in f.wheels] for f in frames])
    jumps = np.diff(forces, axis=0)
    first, second, third = jumps[:-2], jumps[1:-1], jumps[2:]
    zigzag = (first * second < 0) & (second * third < 0)
    return (np.min(np.abs([first, second, third]), axis=0) * zigzag).max()


@pytest.mark.parametrize("name", CARS)
@pytest.mark.parametrize(
    ("speed", "controls"),
    [
        (0, {"throttle": 0.3}),
        (0, {"throttle": 1}),
        (0, {"throttle": 1, "steer": 0.6}),
        (0, {"throttle": 0.5, "steer": 1, "gear": -1}),
        (8, {"brake": 0.3}),
        (8, {"brake": 1, "steer": 0.3}),
        (5, {"handbrake": 1, "steer": 0.5}),
    ],
)
def test_forces_do_not_chatter_at_launch_or_when_stopping(name, speed, controls):
    assert worst_zigzag(drive(load_car(name), 3, speed, **controls)) < 100


def test_braking_ends_at_rest_without_rolling_back():
    frames = drive(car(), 4, 15, brake=1)
    assert all(after.x >= before.x - 1e-9 for before, after in itertools.pairwise(frames))
    assert frames[-1].speed < 1e-9


@given(
    speed=st.floats(-30, 50),
    steering=st.lists(st.floats(-1, 1), min_size=4, max_size=4),
    differential=st.sampled_from(["open", "limited-slip", "welded"]),
    model=st.sampled_from(get_args(TireModelName)),
)
def test_a_coasting_car_never_gains_energy(speed, steering, differential, model):
    tires = {"front": {"model": model}, "rear": {"model": model}}
    setup = car(NO_LOSSES, tires=tires, drivetrain={"differential": differential})
    session = Session(setup, speed=speed)
    body, wheel_mass = setup.body, setup.tires.inertia / setup.tires.radius**2
    wheels, energies = session.simulation.cars[0].vehicle.wheels, []
    for steer in steering:
        for _ in range(50):
            frame = session.step(Controls(steer, gear=0))
            # A frame does not hold the wheels' spin, so this one check reads the wheels.
            treads = (wheel.spin * wheel.radius for wheel in wheels)
            energy = body.mass * frame.speed**2 + body.inertia * frame.yaw_rate**2
            energies.append((energy + wheel_mass * sum(tread**2 for tread in treads)) / 2)
    assert np.diff(energies).max() <= 1e-9 * energies[0] + 1e-12


@pytest.mark.parametrize("name", CARS)
def test_coasting_in_gear_never_speeds_the_car_up(name):
    frames = drive(load_car(name), 15, 25)
    assert all(after.speed <= before.speed for before, after in itertools.pairwise(frames))


@given(
    any_setup,
    st.floats(-60, 90),
    st.sampled_from(["off", "light", "full"]),
    st.lists(any_controls, min_size=4, max_size=4),
)
def test_any_setup_under_any_inputs_stays_finite(setup, speed, assist, inputs):
    session = Session(setup, speed=speed, assist=assist)
    for frame in (frame for controls in inputs for frame in run(session, 0.6, controls)):
        values = [*frame, *itertools.chain(*frame.wheels)]
        assert all(math.isfinite(value) for value in values if isinstance(value, float))
        assert frame.speed < abs(speed) + 3.5 * G * frame.time + 0.1
