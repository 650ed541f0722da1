"""One car's sound. The game says what the car does, and the sound card's thread renders it."""

from collections import deque
from math import exp, inf
from typing import NamedTuple

import numpy as np

from sandbox.app.sound import effects
from sandbox.app.sound.effects import Event, short_sound
from sandbox.app.sound.engine_voice import EngineVoice, engine_loops, loop_shares, loop_step
from sandbox.app.sound.scene import Cue, HeardCar, Placement
from sandbox.app.sound.waves import LOOP, RATE, Loop, Playhead, Stereo, Wave, glide, stereo_glide
from sandbox.core.frame import Frame
from sandbox.core.maths import lerp, ramp

LIMITER_HZ = 14
"""How often a second the limiter cuts the spark."""
_LIMITER_FROM = 0.97
"""As a share of the redline."""
_SETTLING_SECONDS = 0.015
"""Enough to smooth the steps from one picture to the next."""
_LONGEST_STEP = 0.25
"""Seconds of the car's time between two pictures. More is a jump, as when a replay is wound on."""
_INAUDIBLE = 1e-3


class ShortSounds:
    """Those that are playing, each from its start to its end."""

    def __init__(self) -> None:
        self._playing: deque[tuple[Wave, float]] = deque()

    def start(self, name: Event | Cue, level: float) -> None:
        self._playing.append((short_sound(name), level))

    def add_to(self, total: Wave) -> None:
        for _ in range(len(self._playing)):
            wave, level = self._playing.popleft()
            part, rest = wave[: len(total)], wave[len(total) :]
            total[: len(part)] += part * level
            if len(rest):
                self._playing.append((rest, level))


class _Mix(NamedTuple):
    """Levels are of the root mean square. All of these settle toward what is wanted."""

    left: float
    right: float
    rpm: float
    """As heard, after Doppler."""
    load: float
    engine: float
    limiter: float
    squeal: float
    squeal_pitch: float
    scrub: float
    scrub_pitch: float
    whistle: float
    whistle_pitch: float


class _Layer:
    """A loop with a level and a pitch of its own."""

    def __init__(self, loop: Loop, start: float) -> None:
        self._loop, self._playhead, self._level = loop, Playhead(start), 0.0

    def add_to(self, total: Wave, level: float, pitch: float) -> None:
        before, self._level = self._level, level
        if max(before, level) > _INAUDIBLE:
            samples = self._loop.at(*self._playhead.advance(pitch, len(total)))
            total += samples * glide(before, level, len(total))


class CarSound:
    def __init__(self, voice: EngineVoice, number: int) -> None:
        start = number * 0.382 % 1 * LOOP  # or two cars alike would sound as one
        self._engine_loops, self._crank = engine_loops(voice), Playhead(start)
        self._loop_levels = [0.0] * len(self._engine_loops)
        self._squeal, self._scrub, self._whistle = (
            _Layer(loop, start) for loop in (effects.squeal(), effects.scrub(), effects.whistle())
        )
        self._events = ShortSounds()
        self._wanted: _Mix | None = None
        self._mix: _Mix | None = None
        self._seconds = 0.0
        self._frame: Frame | None = None
        self._shifted_at = self._struck_at = -inf
        self._last_blow = 0.0
        self._was_pulling = False

    @property
    def is_silent(self) -> bool:
        mixes = filter(None, (self._mix, self._wanted))
        return all(mix.left + mix.right < _INAUDIBLE for mix in mixes)

    def hush(self) -> None:
        if self._wanted:
            self._wanted = self._wanted._replace(left=0.0, right=0.0)

    def follow(self, car: HeardCar, place: Placement) -> None:
        setup, frame, _ = car
        last, self._frame = self._frame, frame
        if last is None or not 0 <= frame.time - last.time <= _LONGEST_STEP:
            self._shifted_at = self._struck_at = -inf
            self._was_pulling, last = False, frame
        if frame.gear != last.gear:
            self._shifted_at = frame.time
        is_shifting = frame.time - self._shifted_at < setup.drivetrain.shift_time
        load = 0.0 if is_shifting else frame.throttle
        revs = frame.rpm / setup.engine.redline_rpm
        squeal, scrub = _tire_levels(frame)
        rubbing = max(wheel.slip_speed for wheel in frame.wheels)
        self._wanted = _Mix(
            left=place.gains.real,
            right=place.gains.imag,
            rpm=frame.rpm * place.pitch,
            load=load,
            engine=lerp(0.13, 0.27, load) * lerp(0.55, 1.0, min(revs, 1.0)),
            limiter=float(revs > _LIMITER_FROM and load > 0.5),
            squeal=0.17 * squeal,
            squeal_pitch=lerp(0.85, 1.15, ramp(rubbing, 2, 25)) * place.pitch,
            scrub=0.17 * scrub,
            scrub_pitch=lerp(0.7, 1.3, ramp(frame.speed, 0, 40)) * place.pitch,
            whistle=0.035 * frame.boost,
            whistle_pitch=lerp(0.35, 1.0, frame.boost * lerp(0.6, 1.0, revs)) * place.pitch,
        )
        self._sound_engine_events(last, frame, load, revs)
        self._sound_hits(car)

    def _sound_engine_events(self, last: Frame, frame: Frame, load: float, revs: float) -> None:
        if frame.gear != last.gear:
            self._events.start("shift", 0.35)
        if load > 0.6:
            self._was_pulling = True
        elif load < 0.2 and self._was_pulling:
            self._was_pulling = False
            if last.boost > 0.3:  # the throttle has shut on the turbo's air
                self._events.start("blow-off", 0.4 * last.boost)
            if frame.gear > last.gear and revs > 0.6:  # unburnt fuel lights in the pipe
                self._events.start("backfire", 0.6 * revs)

    def _sound_hits(self, car: HeardCar) -> None:
        """The blows of a long scrape wait for the last to die down, unless they are harder."""
        for hit in car.hits:
            is_heavy = hit.is_wall or hit.car is not None
            # Nothing for leaning on a wall, and full for a crash at about 25 km/h.
            force = ramp(hit.impulse, 150, 8000) if is_heavy else 0.36 * ramp(hit.impulse, 1, 100)
            level, since = 1.4 * force**0.5, max(0.0, car.frame.time - self._struck_at)
            if level > 2 * self._last_blow * exp(-8 * since):
                self._last_blow, self._struck_at = level, car.frame.time
                self._events.start("crash" if is_heavy else "knock", level)

    def render(self, count: int) -> Stereo:
        assert self._wanted
        before = self._mix or self._wanted._replace(left=0.0, right=0.0)
        share = 1 - exp(-count / RATE / _SETTLING_SECONDS)
        pairs = zip(before, self._wanted, strict=True)
        mix = self._mix = _Mix(*(old + (new - old) * share for old, new in pairs))
        total = self._engine(before, mix, count)
        self._squeal.add_to(total, mix.squeal, mix.squeal_pitch)
        self._scrub.add_to(total, mix.scrub, mix.scrub_pitch)
        self._whistle.add_to(total, mix.whistle, mix.whistle_pitch)
        self._events.add_to(total)
        gains = complex(before.left, before.right), complex(mix.left, mix.right)
        return total * stereo_glide(*gains, count)

    def _engine(self, before: _Mix, mix: _Mix, count: int) -> Wave:
        total, place = np.zeros(count), self._crank.advance(loop_step(mix.rpm), count)
        loads = 1 - mix.load, mix.load
        levels = [mix.engine * share * load for share in loop_shares(mix.rpm) for load in loads]
        for loop, old, new in zip(self._engine_loops, self._loop_levels, levels, strict=True):
            if max(old, new) > _INAUDIBLE:
                total += loop.at(*place) * glide(old, new, count)
        self._loop_levels = levels
        start, self._seconds = self._seconds, self._seconds + count / RATE
        if max(before.limiter, mix.limiter) > _INAUDIBLE:
            beat = np.sin(2 * np.pi * LIMITER_HZ * glide(start, self._seconds, count))
            cut = 0.4 + 0.4 * np.tanh(5 * beat - 1.5)
            total *= 1 - cut * glide(before.limiter, mix.limiter, count)
        return total


def _tire_levels(frame: Frame) -> tuple[float, float]:
    """Of the squeal and of the scrub, from 0 to 1."""
    squeal = scrub = 0.0
    rolling = ramp(frame.speed, 0, 40)
    for wheel in frame.wheels:
        if not wheel.load:
            continue
        slide = ramp(wheel.saturation, 0.8, 1.6) * ramp(wheel.slip_speed, 0.5, 8.0)
        if wheel.surface == "asphalt":
            squeal += slide
            scrub += 0.12 * rolling
        else:
            scrub += max(slide, 0.35 * rolling)
    return squeal / 4, scrub / 4
