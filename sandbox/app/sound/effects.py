"""Every sound but the engine's: loops for tires and turbo, and short sounds for events and cues."""

from functools import cache

import numpy as np

from sandbox.app.sound.mix import Event
from sandbox.app.sound.scene import Cue
from sandbox.app.sound.waves import LOOP, RATE, Loop, Wave, band, colored

SQUEAL_HZ = 900
WHISTLE_HZ = 5200

_BELL = {1.0: 1.0, 2.0: 0.4, 2.76: 0.3, 5.4: 0.12}
_BEEP = {1.0: 1.0, 2.0: 0.2, 3.0: 0.25}
"""Each overtone's pitch and strength."""


@cache
def squeal() -> Loop:
    """Rubber on a hard road: narrow bands of noise, which waver as a pure tone would not."""
    overtones = 0.3 * band(2 * SQUEAL_HZ, 0.02) + 0.1 * band(3 * SQUEAL_HZ, 0.02)
    return Loop(colored(band(SQUEAL_HZ, 0.02) + overtones + 0.02 * band(1500, 0.8)))


@cache
def scrub() -> Loop:
    """Tires rolling, or sweeping over loose or slick ground."""
    return Loop(_gravel())


@cache
def whistle() -> Loop:
    """A turbo at full boost, over the rush of its intake."""
    return Loop(colored(band(WHISTLE_HZ, 0.004) + 0.025 * band(4000, 0.6)))


@cache
def short_sound(name: Event | Cue) -> Wave:
    """Its peak is 1."""
    match name:
        case "crash":
            wave = _thud(70, 0.5, crunch=0.35)
        case "knock":
            wave = _thud(240, 0.2, crunch=0.15)
        case "shift":
            wave = _thud(140, 0.09, crunch=0.3)
        case "backfire":
            wave = _thud(90, 0.12, crunch=0.9)
        case "blow-off":
            time = _times(0.55)
            flutter = 1 + 0.5 * np.cos(2 * np.pi * 24 * time)
            wave = _dying(colored(band(3800, 0.5))[: len(time)] * flutter)
        case "count":
            wave = _beep(520, 0.16)
        case "go":
            wave = _beep(1040, 0.5)
        case "points":
            wave = _bells([1320, 1760], apart=0.06, ring=0.4)
        case "multiplier":
            wave = _bells([2100], apart=0, ring=0.18)
        case "lost":
            time = _times(0.45)
            wave = _dying(_tone(_BEEP, 260 * (time - 0.7 * time**2)))
        case "bronze" | "silver" | "gold":
            strokes = ("bronze", "silver", "gold").index(name) + 1
            wave = _bells([660, 880, 1320][:strokes], apart=0.14, ring=1.6)
    return wave / float(np.abs(wave).max())


@cache
def _gravel() -> Wave:
    return colored(band(250, 0.8) + 0.25 * band(1800, 0.7))


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def _edged(wave: Wave) -> Wave:
    """Two milliseconds at each end, so that it does not click."""
    rise = np.minimum(1, np.arange(len(wave)) / (0.002 * RATE))
    edged: Wave = wave * rise * rise[::-1]
    return edged


def _dying(wave: Wave) -> Wave:
    return _edged(wave * np.exp(np.linspace(0, -6, len(wave))))


def _tone(overtones: dict[float, float], turns: Wave) -> Wave:
    parts = [level * np.sin(2 * np.pi * ratio * turns) for ratio, level in overtones.items()]
    tone: Wave = np.sum(parts, axis=0)
    return tone


def _thud(hertz: float, seconds: float, crunch: float) -> Wave:
    time = _times(seconds)[:LOOP]
    return _dying(np.sin(2 * np.pi * hertz * time) + crunch * _gravel()[: len(time)])


def _beep(hertz: float, seconds: float) -> Wave:
    return _edged(_tone(_BEEP, hertz * _times(seconds)))


def _bells(pitches: list[int], apart: float, ring: float) -> Wave:
    time, gap = _times(ring), round(apart * RATE)
    wave = np.zeros(len(time) + gap * (len(pitches) - 1))
    for stroke, hertz in enumerate(pitches):
        wave[stroke * gap :][: len(time)] += _dying(_tone(_BELL, hertz * time))
    return wave
