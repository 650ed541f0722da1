"""Turns each scene into a mix: the level and pitch of every sound, and the sounds that start."""

from math import exp, inf
from typing import Literal, NamedTuple

from sandbox.app.sound.engine_voice import EngineVoice, voice_of
from sandbox.app.sound.scene import Cue, HeardCar, Placement, SoundScene, placement
from sandbox.core.frame import Frame
from sandbox.core.maths import lerp, ramp

Event = Literal["crash", "knock", "shift", "backfire", "blow-off"]

_LIMITER_FROM = 0.97
"""As a share of the redline."""
_LONGEST_STEP = 0.25
"""Seconds of the car's time between two pictures. More is a jump, as when a replay is wound on."""


class Levels(NamedTuple):
    """A sound's level is its root mean square, and its pitch a multiple of its own."""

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


class CarMix(NamedTuple):
    voice: EngineVoice
    levels: Levels
    events: dict[Event, float]


class Mix(NamedTuple):
    cars: tuple[CarMix, ...] = ()
    cues: tuple[Cue, ...] = ()
    volume: float = 1.0


class SceneReader:
    """Remembers enough of the last scene to hear what has changed."""

    def __init__(self) -> None:
        self._cars: dict[int, _CarReader] = {}

    def mix_for(self, scene: SoundScene) -> Mix:
        cars = []
        for number, car in enumerate(scene.cars if scene.listeners else ()):
            places = (placement(car.frame, listener) for listener in scene.listeners)
            gains, doppler = max(places, key=lambda place: abs(place.gains))
            reader = self._cars.get(number)
            if reader is None or not 0 <= car.frame.time - reader.frame.time <= _LONGEST_STEP:
                reader = self._cars[number] = _CarReader(car.frame)
            cars.append(reader.mix_for(car, Placement(gains, doppler * abs(scene.speed) ** 0.5)))
        return Mix(tuple(cars), tuple(scene.cues))


class _CarReader:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._shifted_at = self._struck_at = -inf
        self._last_blow = 0.0
        self._was_pulling = False

    def mix_for(self, car: HeardCar, place: Placement) -> CarMix:
        setup, frame, _ = car
        last, self.frame = self.frame, frame
        if frame.gear != last.gear:
            self._shifted_at = frame.time
        is_shifting = frame.time - self._shifted_at < setup.drivetrain.shift_time
        load = 0.0 if is_shifting else frame.throttle
        revs = min(frame.rpm / setup.engine.redline_rpm, 1.0)
        squeal, scrub = _tire_levels(frame)
        rubbing = max(wheel.slip_speed for wheel in frame.wheels)
        levels = Levels(
            left=place.gains.real,
            right=place.gains.imag,
            rpm=frame.rpm * place.pitch,
            load=load,
            engine=lerp(0.13, 0.27, load) * lerp(0.55, 1.0, revs),
            limiter=float(revs > _LIMITER_FROM and load > 0.5),
            squeal=0.17 * squeal,
            squeal_pitch=lerp(0.85, 1.15, ramp(rubbing, 2, 25)) * place.pitch,
            scrub=0.17 * scrub,
            scrub_pitch=lerp(0.7, 1.3, ramp(frame.speed, 0, 40)) * place.pitch,
            whistle=0.035 * frame.boost,
            whistle_pitch=lerp(0.35, 1.0, frame.boost * lerp(0.6, 1.0, revs)) * place.pitch,
        )
        events = self._engine_events(last, load, revs) | self._blows(car)
        return CarMix(voice_of(setup.engine), levels, events)

    def _engine_events(self, last: Frame, load: float, revs: float) -> dict[Event, float]:
        events: dict[Event, float] = {}
        if self.frame.gear != last.gear:
            events["shift"] = 0.35
        if load > 0.6:
            self._was_pulling = True
        elif load < 0.2 and self._was_pulling:
            self._was_pulling = False
            if last.boost > 0.3:  # the throttle has shut on the turbo's air
                events["blow-off"] = 0.4 * last.boost
            if self.frame.gear > last.gear and revs > 0.6:  # unburnt fuel lights in the pipe
                events["backfire"] = 0.6 * revs
        return events

    def _blows(self, car: HeardCar) -> dict[Event, float]:
        """Those of a long scrape wait for the last to die down, unless they are harder."""
        events: dict[Event, float] = {}
        for hit in car.hits:
            is_heavy = hit.is_wall or hit.car is not None
            # Nothing for leaning on a wall, and full for a crash at about 25 km/h.
            force = ramp(hit.impulse, 150, 8000) if is_heavy else 0.36 * ramp(hit.impulse, 1, 100)
            level, since = 1.4 * force**0.5, car.frame.time - self._struck_at
            if level > 2 * self._last_blow * exp(-8 * since):
                self._last_blow, self._struck_at = level, car.frame.time
                events["crash" if is_heavy else "knock"] = level
        return events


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
