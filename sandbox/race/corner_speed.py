"""Whether a car is arriving at a corner too fast to drift it."""

from math import sqrt

import numpy as np

from sandbox.core.frame import Frame
from sandbox.track.compiled import Track

CORNERING = 0.95
"""The share of the tires' grip that turns a drifting car."""
SLOWING = 0.25
"""The share of it that a newcomer brakes with."""
REACTION = 0.7
LOOK_AHEAD = np.linspace(0.0, 4.0, 17)
"""Seconds."""


def is_too_fast(track: Track, frame: Frame, mass: float) -> bool:
    grip = frame.peak_force / mass
    ahead = frame.speed * LOOK_AHEAD
    line, lap = track.line, track.length if track.closed else np.inf
    bends = np.interp((frame.distance + ahead) % lap, line.distance, np.abs(line.curvature))
    room = np.maximum(ahead - frame.speed * REACTION, 0.0)
    return frame.speed > sqrt(grip * np.min(CORNERING / (bends + 1e-6) + 2 * SLOWING * room))
