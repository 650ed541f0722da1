"""Scenery comes and goes around the cars."""

import gc

import pymunk

from sandbox import TICK_RATE, Controls, Simulation
from sandbox.core.maths import Pose
from sandbox.sim.obstacles import TILE, TILES_BEHIND
from tests.vehicle.rig import car, plain

ROCKS = [(TILE * (1 + n % 20) + 2, TILE * (1 + n // 20) + 25) for n in range(3 * TILES_BEHIND)]
"""One in each tile, and within the margin of the tile to its left."""
FIELD = plain(scenery=[{"kind": "rock", "x": x, "y": y} for x, y in ROCKS])
COASTING = Controls(gear=0)


def beside_the_first_rock():
    simulation, (x, y) = Simulation(FIELD), ROCKS[0]
    for gap in (8, 18):
        simulation.add_car(car(), x + gap, y, 0)
    return simulation


def send_second_car_past(rocks, simulation):
    for x, y in rocks:
        simulation.place(1, Pose(x + 18, y, 0))
        simulation.step([COASTING] * 2)


def hits_rock(simulation, index, rock):
    simulation.place(index, Pose(rock[0] + 8, rock[1], 0), speed=-15)
    return any(simulation.step([COASTING] * 2)[index].hits for _ in range(TICK_RATE))


def test_a_long_way_leaves_no_more_shapes_than_a_shorter_one():
    simulation = beside_the_first_rock()

    def shapes_after(rocks):
        send_second_car_past(rocks, simulation)
        gc.collect()
        return sum(type(each) is pymunk.Circle for each in gc.get_objects())

    half = len(ROCKS) // 2
    settled = shapes_after(ROCKS[:half])
    assert settled >= TILES_BEHIND
    assert shapes_after(ROCKS[half:]) <= settled + 2


def test_scenery_stays_around_a_car_that_waits_and_comes_back_for_one_that_returns():
    simulation = beside_the_first_rock()
    send_second_car_past(ROCKS[1:], simulation)
    assert hits_rock(simulation, 0, ROCKS[0])
    assert hits_rock(simulation, 1, ROCKS[5])


def test_a_rock_in_two_tiles_outlasts_the_one_that_was_left():
    simulation = beside_the_first_rock()
    send_second_car_past([(-10, ROCKS[0][1]), *ROCKS[20:]], simulation)
    assert hits_rock(simulation, 0, ROCKS[0])
