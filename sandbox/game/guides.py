"""The line, where to brake and where to start each slide, from a lap by a middling robot."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core.clock import TICK_RATE
from sandbox.drivers.robot.profiles import EXPERT, Rival
from sandbox.game.run import Run
from sandbox.modes.mode import Mode
from sandbox.modes.solo import FREE_DRIFT, TIME_ATTACK
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.track.arrays import Floats, Vectors, runs
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

LINE, BRAKE, SLIDE_START, SLIDE = range(4)
SPACING = 2.5
BRAKING = 0.08
REACTION = 0.6
"""Seconds from asking for a slide to having it, by which its mark comes earlier."""
SLOWEST = 3.0
"""The robot is given time for the lap at this speed."""


class Guide(NamedTuple):
    places: Vectors
    z: Floats
    kinds: NDArray[np.int_]


def guide_for(spec: TrackSpec, car: CarSetup, mode: Mode) -> Guide | None:
    """Takes a few seconds. None if the robot cannot finish. People can hold its pace."""
    track, middling = Track(spec), replace(EXPERT, form=0.0)
    run = Run(
        [Rival(car, middling)], track, TIME_ATTACK if mode.is_timed else FREE_DRIFT, record=False
    )
    rows, last = [], complex(np.inf)
    while not run.seat.laps:
        if run.ticks > (30 + track.lap_length / SLOWEST) * TICK_RATE:
            return None
        frame = run.step()
        if abs((place := complex(frame.x, frame.y)) - last) >= SPACING:
            rows.append((frame.x, frame.y, frame.z, frame.speed, frame.brake, frame.drift_angle))
            last = place
    x, y, z, speed, brake, angle = np.array(rows).T
    kinds = np.where(brake > BRAKING, BRAKE, LINE)
    for side in () if mode.is_timed else (1, -1):
        for start, stop in runs(side * angle >= DRIFT_ANGLE):
            early = max(start - round(speed[start] * REACTION / SPACING), 0)
            kinds[early:stop] = np.where(kinds[early:stop] == SLIDE_START, SLIDE_START, SLIDE)
            kinds[early] = SLIDE_START
    return Guide(x + 1j * y, z, kinds)
