"""How loud and how high each loop should be, for what the car is doing."""

from typing import NamedTuple

from sandbox.app.sound.waves import LOOP_RPM
from sandbox.core.frame import Frame
from sandbox.core.maths import lerp, ramp
from sandbox.vehicle.setup import CarSetup


class Voice(NamedTuple):
    level: float
    pitch: float


class Mix(NamedTuple):
    pulling: Voice
    coasting: Voice
    squeal: Voice
    scrub: Voice


def mix_for(frame: Frame, car: CarSetup) -> Mix:
    pitch = frame.rpm / LOOP_RPM
    revs = lerp(0.55, 1.0, ramp(frame.rpm, 0, car.engine.redline_rpm))
    squeal = scrub = 0.0
    for wheel in frame.wheels:
        slide = ramp(wheel.saturation, 0.8, 1.6) * ramp(wheel.slip_speed, 0.5, 8.0) / 4
        if wheel.surface == "asphalt":
            squeal += slide
        else:
            scrub += max(slide, ramp(frame.speed, 0, 30) / 16)
    rubbing = max(wheel.slip_speed for wheel in frame.wheels)
    return Mix(
        pulling=Voice(0.5 * revs * frame.throttle, pitch),
        coasting=Voice(0.3 * revs * (1 - frame.throttle), pitch),
        squeal=Voice(0.45 * squeal, lerp(0.85, 1.15, ramp(rubbing, 2, 25))),
        scrub=Voice(0.5 * scrub, lerp(0.7, 1.3, ramp(frame.speed, 0, 40))),
    )


def impact_level(impulse: float, is_wall: bool) -> float:
    """Nothing for leaning on a wall, and full for a crash at about 25 km/h."""
    return float(ramp(impulse, 150, 8000) ** 0.5 if is_wall else 0.6 * ramp(impulse, 1, 100) ** 0.5)
