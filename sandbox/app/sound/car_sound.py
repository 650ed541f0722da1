"""Renders one car's sound from its part of the mix."""

from math import exp

import numpy as np

from sandbox.app.sound import effects
from sandbox.app.sound.engine_voice import engine_loops, loop_shares, loop_step
from sandbox.app.sound.mix import CarMix, Event, Levels
from sandbox.app.sound.scene import Cue
from sandbox.app.sound.waves import LOOP, RATE, Loop, Playhead, Stereo, Wave, glide, stereo_glide

LIMITER_HZ = 14
"""How often a second the limiter cuts the spark."""
_SETTLING_SECONDS = 0.015
"""Enough to smooth the steps from one picture to the next."""
_INAUDIBLE = 1e-3


class ShortSounds:
    """Those that are playing, each from its start to its end."""

    def __init__(self) -> None:
        self._playing: list[tuple[Wave, float]] = []

    def start(self, name: Event | Cue, level: float) -> None:
        self._playing.append((effects.short_sound(name), level))

    def add_to(self, total: Wave) -> None:
        count = len(total)
        for wave, level in self._playing:
            total[: len(wave)] += wave[:count] * level
        self._playing = [
            (wave[count:], level) for wave, level in self._playing if len(wave) > count
        ]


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
    def __init__(self, first: CarMix, number: int) -> None:
        start = number * 0.382 % 1 * LOOP  # or two cars alike would sound as one
        self._engine_loops, self._crank = engine_loops(first.voice), Playhead(start)
        self._loop_levels = [0.0] * len(self._engine_loops)
        self._squeal, self._scrub, self._whistle = (
            _Layer(loop, start) for loop in (effects.squeal(), effects.scrub(), effects.whistle())
        )
        self._events = ShortSounds()
        self._wanted, self._mix = first.levels, first.levels._replace(left=0.0, right=0.0)
        self._seconds = 0.0

    @property
    def is_silent(self) -> bool:
        return self._mix.left + self._mix.right < _INAUDIBLE

    def follow(self, car: CarMix) -> None:
        self._wanted = car.levels
        for name, level in car.events.items():
            self._events.start(name, level)

    def hush(self) -> None:
        self._wanted = self._wanted._replace(left=0.0, right=0.0)

    def render(self, count: int) -> Stereo:
        before = self._mix
        share = 1 - exp(-count / RATE / _SETTLING_SECONDS)
        pairs = zip(before, self._wanted, strict=True)
        mix = self._mix = Levels(*(old + (new - old) * share for old, new in pairs))
        total = self._engine(before, mix, count)
        self._squeal.add_to(total, mix.squeal, mix.squeal_pitch)
        self._scrub.add_to(total, mix.scrub, mix.scrub_pitch)
        self._whistle.add_to(total, mix.whistle, mix.whistle_pitch)
        self._events.add_to(total)
        gains = complex(before.left, before.right), complex(mix.left, mix.right)
        return total * stereo_glide(*gains, count)

    def _engine(self, before: Levels, mix: Levels, count: int) -> Wave:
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
