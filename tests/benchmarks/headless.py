"""The cost of a tick, beside Gymnasium's Box2D car. Run this file with the wheel's Python.

Each pair is timed in turns, in CPU time, and a ratio is the median of its rounds' ratios.
"""

import math
import statistics
import time
from functools import partial

import Box2D
from gymnasium.envs.box2d.car_dynamics import Car

import sandbox

SECONDS = 20
ROUNDS = 15
PEER_RATE = 50
DRIVES = {"cruising": (0.1, 0.2), "sliding": (0.8, 1.0)}
PEER_ITERATIONS = 8, 3
ROAD = sandbox.TrackSpec(
    name="Road",
    closed=False,
    width=40,
    runoff="asphalt",
    points=[{"x": -5, "y": 0}, {"x": 1000, "y": 0}],
)


def weave(amplitude, seconds):
    return amplitude * math.sin(seconds)


def drive_session(car, steer, throttle, track=None):
    session = sandbox.Session(car, track)
    start = time.process_time()
    for tick in range(SECONDS * sandbox.TICK_RATE):
        session.step(sandbox.Controls(weave(steer, tick / sandbox.TICK_RATE), throttle))
    return time.process_time() - start


def drive_several(car, count, steer, throttle):
    simulation = sandbox.Simulation()
    for index in range(count):
        simulation.add_car(car, y=6.0 * index)
    start = time.process_time()
    for tick in range(SECONDS * sandbox.TICK_RATE):
        angle = weave(steer, tick / sandbox.TICK_RATE)
        simulation.step([sandbox.Controls(angle, throttle) for _ in range(count)])
    return time.process_time() - start


def drive_peer(steer, throttle):
    world = Box2D.b2World((0, 0))
    car = Car(world, 0, 0, 0)
    start = time.process_time()
    for tick in range(SECONDS * PEER_RATE):
        car.steer(weave(steer, tick / PEER_RATE))
        car.gas(throttle)
        car.step(1 / PEER_RATE)
        world.Step(1 / PEER_RATE, *PEER_ITERATIONS)
    return time.process_time() - start


def compare(label, first, second):
    for name, drive in DRIVES.items():
        rounds = [(first(*drive), second(*drive)) for _ in range(ROUNDS)]
        one, other = map(statistics.median, zip(*rounds, strict=True))
        ratio = statistics.median(b / a for a, b in rounds)
        speeds = f"{SECONDS / one:4.0f} and {SECONDS / other:4.0f} times real time"
        print(f"{label:28} {name:9} {speeds}, ratio {ratio:.2f}")


if __name__ == "__main__":
    rookie = sandbox.load_car("rookie")
    ours = partial(drive_session, rookie)
    compare("ours on a road, Box2D", partial(ours, track=ROAD), drive_peer)
    compare("ours on open ground, Box2D", ours, drive_peer)
    compare("one car, eight", partial(drive_several, rookie, 1), partial(drive_several, rookie, 8))
