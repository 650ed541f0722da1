"""Explains a spin from the frames of the seconds before it.

The slide that became the spin is traced back to where it began to grow. Whatever was still
taking the rear tires' grip as it grew is the cause. If nothing was, the slide could have been
caught, and the steering is to blame.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import copysign, degrees, radians
from statistics import fmean
from typing import Literal

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.frame import Frame
from sandbox.core.surfaces import SURFACES
from sandbox.race.combos import hit_wall
from sandbox.vehicle.setup import CarSetup

Cause = Literal[
    "wall", "surface", "handbrake", "brakes", "throttle", "lifting off", "out of lock",
    "late counter-steer",
]  # fmt: skip

ADVICE: dict[Cause, str] = {
    "wall": "Leave more room for the tail: it swings wider than the nose.",
    "surface": "Straighten a little and ease the throttle before the ground changes.",
    "handbrake": "Only tap the handbrake: let go as soon as the tail moves.",
    "brakes": "Brake before you turn in, or move the brake bias forward in the garage.",
    "throttle": "Ease off as the angle grows. A spinning tire has little grip left for sideways.",
    "lifting off": "Keep some throttle on through a fast corner, and come off it gently.",
    "out of lock": "Enter with less speed or a smaller flick, or add steering lock in the garage.",
    "late counter-steer": "Steer toward where the car is going as soon as the tail moves.",
}
REAR = (2, 3)
GROWING = radians(3) * TICK
"""A drift angle that grows more slowly than this each tick is steady."""
DECISIVE = radians(20), radians(55)
"""Between these angles a slide is caught or lost."""
JUST_BEFORE = TICK_RATE * 7 // 10
APPROACH = TICK_RATE * 2
"""Lifting off unsettles a car slowly, so it is looked for further back."""
CORNERING = 1.5
PRESSED = 0.3
STEERED = radians(5)
WHEELSPIN = 0.12


@dataclass(frozen=True, slots=True)
class Diagnosis:
    cause: Cause
    evidence: str
    lost_at: float
    """When the slide began that was never caught."""
    first_wheel: int
    """The rear wheel that let go first, as an index into a frame's wheels."""
    let_go_at: float

    @property
    def advice(self) -> str:
        return ADVICE[self.cause]


def diagnose(frames: Sequence[Frame], car: CarSetup) -> Diagnosis:
    """`frames` end with the one in which the car spun."""
    slide = _LastSlide(frames, car)
    cause, evidence = next((cause, seen) for cause, find in _CAUSES if (seen := find(slide)))
    if cause != "late counter-steer" and slide.mean(slide.counter_steer) < -STEERED:
        evidence += " You were also still steering into the turn."
    first = min(REAR, key=slide.let_go.__getitem__)
    return Diagnosis(
        cause, evidence, frames[slide.lost].time, first, frames[slide.let_go[first]].time
    )


class _LastSlide:
    """The last slide, with angles counted positive the way it spun."""

    def __init__(self, frames: Sequence[Frame], car: CarSetup) -> None:
        self.car = car
        self.side = copysign(1.0, frames[-1].drift_angle)
        angles = [self.side * frame.drift_angle for frame in frames]
        self.let_go = {i: _since([f.wheels[i].saturation > 1 for f in frames]) for i in REAR}
        deep = _since([angle > DECISIVE[1] for angle in angles])
        growth = [0 < angles[i] > angles[i - 1] + GROWING for i in range(deep + 1)]
        self.lost = min(max(_since(growth), min(self.let_go.values())), deep)
        committed = max(self.lost, _since([angle > DECISIVE[0] for angle in angles[: deep + 1]]))
        self.before = frames[max(0, self.lost - JUST_BEFORE) : self.lost + 1]
        self.approach = frames[max(0, self.lost - APPROACH) : self.lost + 1]
        self.growing = frames[self.lost : deep + 1]
        self.decisive = frames[committed : deep + 1]
        self.after = frames[self.lost :]

    def counter_steer(self, frame: Frame) -> float:
        return self.side * frame.steer_angle

    def mean(self, reading: Callable[[Frame], float]) -> float:
        return fmean(map(reading, self.decisive))


def _since(flags: Sequence[bool]) -> int:
    """Where the closing streak of true flags begins; the last place if there is none."""
    breaks = (i + 1 for i in reversed(range(len(flags))) if not flags[i])
    return min(next(breaks, 0), len(flags) - 1)


def _wall(slide: _LastSlide) -> str | None:
    hits = [f for f in (*slide.before, *slide.growing) if hit_wall(f, slide.car.body)]
    return (
        f"You hit a wall at {hits[0].speed * 3.6:.0f} km/h, which turned the car." if hits else None
    )


def _surface(slide: _LastSlide) -> str | None:
    for wheel in REAR:
        was = max((SURFACES[f.wheels[wheel].surface] for f in slide.before), key=lambda s: s.grip)
        for frame in slide.growing[: len(slide.growing) // 2 + 1]:
            now = SURFACES[frame.wheels[wheel].surface]
            if now.grip < was.grip:
                loss = 1 - now.grip / was.grip
                return f"The rear ran from {was.name} onto {now.name}, with {loss:.0%} less grip."
    return None


def _handbrake(slide: _LastSlide) -> str | None:
    if slide.mean(lambda frame: frame.handbrake) < PRESSED:
        return None
    held = sum(frame.handbrake > PRESSED for frame in slide.after) * TICK
    return f"The handbrake stayed on for {held:.1f} s after the rear let go."


def _brakes(slide: _LastSlide) -> str | None:
    pedal = fmean(frame.brake for frame in slide.growing)
    if pedal < PRESSED / 3:
        return None
    return f"Braking at {pedal:.0%} in the turn took weight and grip from the rear tires."


def _throttle(slide: _LastSlide) -> str | None:
    pedal = slide.mean(lambda frame: frame.throttle)
    spin = slide.mean(lambda frame: max(frame.wheels[i].slip_ratio for i in REAR))
    if pedal < PRESSED or spin < WHEELSPIN:
        return None
    return (
        f"At {pedal:.0%} throttle the rear wheels turned {1 + spin:.1f} times as fast as the road."
    )


def _lifting_off(slide: _LastSlide) -> str | None:
    cornering = (f for f in slide.approach if -slide.side * f.accel_lat > CORNERING)
    was = max((frame.throttle for frame in cornering), default=0.0)
    now = max(frame.throttle for frame in slide.growing[: len(slide.growing) // 2 + 1])
    if was - now < PRESSED / 2 or now > was / 3 or any(f.handbrake for f in slide.approach):
        return None
    return f"The throttle fell from {was:.0%} to {now:.0%}, which moved weight off the rear tires."


def _out_of_lock(slide: _LastSlide) -> str | None:
    lock = radians(slide.car.steering.lock_deg)
    full = next((f for f in slide.after if slide.counter_steer(f) > 0.95 * lock), None)
    if full is None or abs(full.drift_angle) > lock + DECISIVE[0]:
        return None
    return f"You were on full opposite lock, {degrees(lock):.0f}°, and the slide went past it."


def _late_counter_steer(slide: _LastSlide) -> str:
    turned = next((f for f in slide.after if slide.counter_steer(f) > STEERED), None)
    if turned is None:
        return "The front wheels never turned toward the slide."
    angle, steer = abs(slide.decisive[-1].drift_angle), slide.counter_steer(slide.decisive[-1])
    return (
        f"Counter-steer began {turned.time - slide.after[0].time:.1f} s into the slide, and had "
        f"reached {max(0, degrees(steer)):.0f}° when the car was at {degrees(angle):.0f}°."
    )


_CAUSES: tuple[tuple[Cause, Callable[[_LastSlide], str | None]], ...] = (
    ("wall", _wall),
    ("surface", _surface),
    ("handbrake", _handbrake),
    ("brakes", _brakes),
    ("throttle", _throttle),
    ("lifting off", _lifting_off),
    ("out of lock", _out_of_lock),
    ("late counter-steer", _late_counter_steer),
)
