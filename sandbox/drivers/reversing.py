"""Backing up the way that games do it, with no gear lever."""

from dataclasses import replace

from sandbox.core.clock import TICK
from sandbox.core.controls import REVERSE, Controls
from sandbox.core.frame import Frame

STOPPED = 0.5
HOLD_TIME = 0.25
"""How long the brake is held at rest before it means reverse, so that a stop is just a stop."""


class BrakeToReverse:
    """Holding the brake at rest backs up, and the throttle then brakes. Automatic gears only."""

    def __init__(self) -> None:
        self._held = 0.0

    def apply(self, controls: Controls, frame: Frame) -> Controls:
        if controls.gear is not None:
            return controls
        stopped = frame.speed < STOPPED
        asks_to_back_up = stopped and controls.brake > 0 and not controls.throttle
        self._held = self._held + TICK if asks_to_back_up else 0.0
        stays_in_reverse = frame.gear == REVERSE and not (stopped and controls.throttle)
        if stays_in_reverse or self._held >= HOLD_TIME:
            return replace(controls, throttle=controls.brake, brake=controls.throttle, gear=REVERSE)
        return controls
