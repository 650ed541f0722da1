"""Simulated seconds per CPU second on open ground, beside Gymnasium's Box2D car."""

import math
import statistics
import time

import Box2D
from gymnasium.envs.box2d.car_dynamics import Car

import sandbox

SECONDS = 20
ROUNDS = 9
PEER_RATE = 50
DRIVES = {"cruising": (0.1, 0.2), "sliding": (0.8, 1.0)}


def weave(amplitude, seconds):
    return amplitude * math.sin(seconds)


def drive_ours(steer, throttle):
    session = sandbox.Session(sandbox.load_car("rookie"))
    start = time.process_time()
    for tick in range(SECONDS * sandbox.TICK_RATE):
        session.step(sandbox.Controls(weave(steer, tick / sandbox.TICK_RATE), throttle))
    return SECONDS / (time.process_time() - start)


def drive_peer(steer, throttle):
    world = Box2D.b2World((0, 0))
    car = Car(world, 0, 0, 0)
    start = time.process_time()
    for tick in range(SECONDS * PEER_RATE):
        car.steer(weave(steer, tick / PEER_RATE))
        car.gas(throttle)
        car.step(1 / PEER_RATE)
        world.Step(1 / PEER_RATE, 6 * 30, 2 * 30)  # as CarRacing steps it
    return SECONDS / (time.process_time() - start)


if __name__ == "__main__":
    for name, drive in DRIVES.items():
        rounds = [(drive_ours(*drive), drive_peer(*drive)) for _ in range(ROUNDS)]
        ours, peer = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name:9} ours {ours:4.0f}   Box2D car {peer:4.0f}   ratio {ours / peer:.2f}")
