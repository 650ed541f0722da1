"""No contact adds energy, whatever hits whatever."""

import math
import random
from itertools import pairwise

import pytest

from sandbox import Controls, Session, Simulation, load_car
from sandbox.track.spec import PROPS
from tests.vehicle.rig import car, plain, run

COASTING = Controls(gear=0)
AHEAD = 12
"""Where each obstacle stands on the x axis."""


def places(*points):
    return [{"x": AHEAD + x, "y": y} for x, y in points]


def props(luck, count):
    spots = places(*((1.3 * (n // 3), 1.3 * (n % 3 - 1)) for n in range(count)))
    return [spot | {"kind": luck.choice(list(PROPS))} for spot in spots]


OBSTACLES = {
    "wall": lambda _: {"walls": [{"points": places(*((0, y) for y in range(-60, 61, 3)))}]},
    "corner": lambda _: {"walls": [{"points": places((-9, -12), (3, 0), (-9, 12))}]},
    "wall's end": lambda _: {"walls": [{"points": places((0, 0), (30, 2))}]},
    "rock": lambda _: {"scenery": [{"kind": "rock", "x": AHEAD, "y": 0}]},
    "building": lambda _: {"buildings": [{"points": places((0, 0), (20, 25), (20, -25))}]},
    "props": lambda luck: {"props": props(luck, 9)},
    "props against a wall": lambda luck: {
        "props": props(luck, 6),
        "walls": [{"points": places((3, -40), (3, 40))}],
    },
    "cars": lambda _: {},
}


def any_setup(luck):
    if luck.random() < 0.3:
        return load_car(luck.choice(["textbook", "rookie", "pro", "featherweight"]))
    body = {
        "mass": luck.uniform(300, 4000),
        "wheelbase": (wheelbase := luck.uniform(1.5, 4)),
        "length": wheelbase * luck.uniform(1.35, 1.6),
        "width": luck.uniform(1, 2.6),
        "front_weight": luck.uniform(0.3, 0.7),
    }
    return car(luck.choice([{}, {"suspension": {}}]), body=body)


def energy(simulation):
    """Of the chassis, the wheels and the props."""
    total = 0.0
    for each, frame in zip(simulation.cars, simulation.frames, strict=True):
        total += each.setup.body.mass * frame.speed**2 + each.setup.body.inertia * frame.yaw_rate**2
        total += sum(wheel.inertia * wheel.spin**2 for wheel in each.vehicle.wheels)
    for index, _, _, _, along, across, spin in simulation.prop_states():
        radius, mass = PROPS[simulation.track.props[index].kind]
        total += mass * (along**2 + across**2 + (radius * spin) ** 2 / 2)
    return total / 2


def crash(obstacle, seed):
    """The energy before the first contact and after each later tick."""
    luck = random.Random(f"{obstacle} {seed}")
    road = [{"x": -5, "y": -200}, {"x": 30, "y": -200}]  # scenery stands clear of a road
    simulation = Simulation(plain(points=road, **OBSTACLES[obstacle](luck)))
    for index in range(luck.choice([2, 3]) if obstacle == "cars" else 1):
        speed, reach = luck.uniform(12, 95), luck.uniform(6, 8)
        heading = luck.uniform(-0.6, 0.6) + index * math.tau / 3
        x, y = AHEAD - reach * math.cos(heading), luck.uniform(-1, 1) - reach * math.sin(heading)
        simulation.add_car(any_setup(luck), x, y, heading, speed)
    energies, touched = [energy(simulation)], False
    for _ in range(80):
        frames = simulation.step([COASTING] * len(simulation.cars))
        touched = touched or any(frame.hits for frame in frames)
        energies = [*energies, energy(simulation)] if touched else [energy(simulation)]
    return energies


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_no_contact_adds_energy(obstacle):
    crashes = [crash(obstacle, seed) for seed in range(15)]
    assert sum(len(energies) > 1 for energies in crashes) >= 10
    for energies in crashes:
        # A tread that was wound up sideways gives back a few joules as it relaxes.
        assert all(after < before + 50 for before, after in pairwise(energies))


@pytest.mark.parametrize("name", ["textbook", "rookie"])
@pytest.mark.parametrize("speed", [35, 45, 70, 95])
def test_a_wall_gives_back_15_percent_of_the_speed(name, speed):
    for place in (30.3, 30.5, 30.7):
        wall = {"points": [{"x": place, "y": -30}, {"x": place, "y": 30}]}
        frames = run(Session(load_car(name), plain(walls=[wall]), speed), 1, COASTING)
        leaving = next(frame for frame in frames if frame.hits)
        assert leaving.speed == pytest.approx(0.15 * speed, rel=0.05)
        assert frames[-1].speed < leaving.speed
