"""An engine's own sound, worked out from its setup.

Each firing sends a pulse down the exhaust. The pulses' rate and evenness give the note and the
growl, and the pipe rings at pitches of its own that stay put as the revs rise.
"""

from functools import lru_cache
from math import log2
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.app.sound.waves import LOOP, RATE, Loop, Wave, band, noise, unit_power
from sandbox.core.maths import clamp

if TYPE_CHECKING:
    from sandbox.vehicle.setup import Engine

CYCLE = 1024
"""A loop's samples to two turns of the crankshaft, in which each cylinder fires once."""
LOOP_RPMS = 875, 1750, 3500, 7000, 14_000
"""Each has its own loops, an octave apart, and the revs between blend the two nearest."""

_CYLINDERS_UP_TO = {110: 3, 260: 4, 345: 5, 400: 6, 750: 8}
"""By peak torque without boost, in N m. A liter gives about 100."""
_RACING_REDLINE = 8100
_CROSS_PLANE = 1.0, 0.45, 0.45, 1.0, 0.45, 1.0, 1.0, 0.45
"""A road V8 fires its two banks out of turn, and one is nearer the ear. That is its burble."""
_PIPE_ECHO = 0.4


class EngineVoice(NamedTuple):
    cylinders: int
    is_cross_plane: bool
    pipe_hz: int
    """The exhaust's lowest resonance, which is deeper on a stronger engine."""
    rasp: float
    """From 0 to 1. A high-revving engine has more, and a turbine muffles it."""


def voice_of(engine: "Engine") -> EngineVoice:
    boosted = engine.turbo.share if engine.turbo else 0.0
    torque = max(20.0, *(point.torque for point in engine.torque_curve))
    size = torque * (1 - boosted)
    cylinders = next((count for most, count in _CYLINDERS_UP_TO.items() if size <= most), 12)
    rasp = clamp((engine.redline_rpm - 5000) / 4000, 0.1, 1.0) * (1 - boosted) ** 2
    is_cross_plane = cylinders == 8 and engine.redline_rpm < _RACING_REDLINE
    return EngineVoice(cylinders, is_cross_plane, round(2200 / torque**0.5), round(rasp, 2))


def loop_shares(rpm: float) -> list[float]:
    """How much of each of LOOP_RPMS is heard."""
    place = clamp(log2(max(rpm, 1) / LOOP_RPMS[0]), 0, len(LOOP_RPMS) - 1)
    return [max(0.0, 1 - abs(place - index)) for index in range(len(LOOP_RPMS))]


def loop_step(rpm: float) -> float:
    return rpm / 120 * CYCLE / RATE


@lru_cache(8)
def engine_loops(voice: EngineVoice) -> list[Loop]:
    """For each of LOOP_RPMS, one coasting and then one pulling. All are in step."""
    orders = np.arange(LOOP // 2 + 1) * CYCLE / LOOP / voice.cylinders  # of the firing rate
    pulses = _pulses(voice)
    puffs = np.fft.irfft(pulses * np.exp(-((orders / 2) ** 2)))
    rush = np.fft.rfft(noise(seed=1) * puffs)  # gas tears past the valve with each pulse
    rush *= np.linalg.norm(pulses) / np.linalg.norm(rush)
    pulses *= np.exp(-1j * np.pi * orders**2 / 24)  # the pipe smears each, or it would buzz
    below_the_note = np.minimum(orders, 1.0) ** 0.5
    coasting = pulses * below_the_note / np.maximum(orders, 1.0) ** 1.9
    pulling = pulses * below_the_note / np.maximum(orders, 1.0) ** (1.25 - 0.5 * voice.rasp)
    loops = []
    for rpm in LOOP_RPMS:
        hertz = orders * voice.cylinders * rpm / 120
        pipe, hiss = _pipe(voice, hertz), rush * band(900 + 1200 * voice.rasp, 1.0, hertz)
        hiss *= min(1.0, rpm / 3500)
        for tone, hiss_level in (coasting, 0.03), (pulling, 0.06 + 0.12 * voice.rasp):
            loops.append(Loop(unit_power(np.fft.irfft(tone * pipe + hiss * hiss_level))))
    return loops


def _pulses(voice: EngineVoice) -> NDArray[np.complex128]:
    """Their spectrum. No two cylinders are quite alike, and no two firings of one."""
    count = LOOP // CYCLE * voice.cylinders
    banks = np.resize(_CROSS_PLANE if voice.is_cross_plane else 1.0, count)
    own = np.resize(noise(voice.cylinders, seed=voice.cylinders), count)
    roughness = 0.4 if voice.cylinders % 2 else 0.2  # an odd number cannot share pipes evenly
    strengths = banks * (1 + roughness * own) * (1 + 0.2 * noise(count, seed=2))
    turns = np.arange(count) + 0.12 * (1 - banks) + 0.015 * noise(count, seed=3)
    train = np.zeros(LOOP)
    train[np.round(turns * LOOP / count).astype(int)] = strengths
    return np.fft.rfft(train)


def _pipe(voice: EngineVoice, hertz: Wave) -> Wave:
    """Open at one end, it rings at odd multiples of its note. The muffler takes off the top."""
    round_trip = np.cos(np.pi * hertz / voice.pipe_hz)
    ringing = 1 / np.sqrt(1 + _PIPE_ECHO**2 + 2 * _PIPE_ECHO * round_trip)
    response: Wave = ringing / (1 + (hertz / (2000 + 2500 * voice.rasp)) ** 3)
    return response
