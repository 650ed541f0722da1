"""Controls as small whole numbers. A run drives with the rounded values, so that it replays."""

from collections.abc import Sequence

from sandbox.core.controls import REVERSE, Controls
from sandbox.core.maths import clamp

STEER_STEPS = 2048
PEDAL_STEPS = 255
AUTOMATIC = REVERSE - 1
TOP_GEAR = 100
COLUMNS = 6


def quantize(controls: Controls) -> tuple[int, ...]:
    controls = controls.clamped()
    return (
        round(controls.steer * STEER_STEPS),
        round(controls.throttle * PEDAL_STEPS),
        round(controls.brake * PEDAL_STEPS),
        round(controls.handbrake * PEDAL_STEPS),
        round(controls.clutch * PEDAL_STEPS),
        AUTOMATIC if controls.gear is None else int(clamp(controls.gear, REVERSE, TOP_GEAR)),
    )


def controls_from(row: Sequence[int]) -> Controls:
    steer, throttle, brake, handbrake, clutch, gear = row
    return Controls(
        steer / STEER_STEPS,
        throttle / PEDAL_STEPS,
        brake / PEDAL_STEPS,
        handbrake / PEDAL_STEPS,
        clutch / PEDAL_STEPS,
        None if gear == AUTOMATIC else gear,
    )
