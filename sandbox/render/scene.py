"""The world as drivers see it, for the game and for replays."""

from cmath import rect as polar
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose, clamp
from sandbox.core.palette import Color
from sandbox.gui.painter import Painter
from sandbox.gui.view import View
from sandbox.render.camera import Region
from sandbox.render.cars import (
    BEAM_LENGTH,
    contact_points,
    draw_car,
    draw_ghost,
    draw_headlights,
    draw_wheel_arrows,
)
from sandbox.render.props import draw_props
from sandbox.render.targets import Scored, draw_tag
from sandbox.render.tire_effects import TireEffects
from sandbox.render.track_picture import TrackPicture
from sandbox.scenery.car_bodies import color_of
from sandbox.scenery.themes import style_of
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS
from sandbox.vehicle.setup import CarSetup

GhostCar = tuple[CarSetup, Pose, float]
"""With its steering angle."""

HEADROOM = 2.0
"""A deck more than this far above a car is one that it passes under."""
TAG_ABOVE = 3.2
"""Meters from a car's middle to its label, up the screen."""


class SceneCar(NamedTuple):
    setup: CarSetup
    frame: Frame
    color: Color | None = None
    """In place of the setup's own."""
    label: str = ""


class EffectsLevel:
    """How much smoke and how many marks are drawn, from `LEAST` to 1."""

    LEAST = 0.2
    LATE = 1 / 45
    """A frame of more seconds than this has missed a 60 Hz screen's refresh."""
    FALL, RISE = 1.0, 0.15
    """Per second. It rises slowly, or it would swing to and fro."""

    def __init__(self) -> None:
        self.level = 1.0

    def pace(self, seconds: float) -> None:
        """Once a drawn frame, with the real time that it took."""
        change = (-self.FALL if seconds > self.LATE else self.RISE) * min(seconds, 0.05)
        self.level = clamp(self.level + change, self.LEAST, 1.0)


class Scene:
    """One serves any number of cars and views. Set the screen's background to `ground_color`."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self.effects = EffectsLevel()
        self.scored: Scored = {}
        self.shows_arrows = False
        self._traces: TireEffects | None = None
        self._picture = TrackPicture()
        self._is_night = style_of(track.spec).night is not None
        line = track.line
        deck, half_width = line.level > 0, np.maximum(line.left, line.right) + WALL_THICKNESS
        self._deck = line.places[deck], line.z[deck], half_width[deck]
        self._around_deck = Region.around(line.places[deck]).grown(half_width.max())

    def follow_cars(self, cars: Sequence[SceneCar]) -> None:
        """Once a drawn frame, with the same cars in the same order until `clear_traces`."""
        self._traces = self._traces or TireEffects(len(cars))
        self._traces.follow([(c.setup.body, c.frame, self._wheels_under_deck(c)) for c in cars])

    def clear_traces(self) -> None:
        self._traces = None

    def draw_view(
        self, paint: Painter, view: View, cars: Sequence[SceneCar],
        props: Iterable[Pose] | None = None, ghosts: Iterable[GhostCar] = (),
    ) -> None:  # fmt: skip
        """The first car is drawn over the others on its level, and has the wheel arrows."""
        region = Region.shown_by(view).grown(BEAM_LENGTH)
        shown = [car for car in cars[::-1] if complex(car.frame.x, car.frame.y) in region]
        with paint.clip(view.rect), paint.world(view):
            self._picture.draw(paint, self.track, scored=self.scored)
            self._picture.reserve(paint)
            paint.end_batch()  # smoke takes longer to draw in one batch with the targets' text
            if self._traces:
                self._traces.draw(paint, self.effects.level)
            if self._is_night:
                with paint.blending("light"):
                    for car in shown[-1:] if self.effects.level < 0.5 else shown:
                        if not all(self._wheels_under_deck(car)):
                            draw_headlights(paint, car.setup, car.frame)
            draw_props(paint, self.track, props)
            for ghost in ghosts:
                draw_ghost(paint, *ghost)
            for car in shown:
                if car.label:
                    _draw_label(paint, view, car)
            for car in sorted(shown, key=lambda car: car.frame.level):
                hidden = sum(self._wheels_under_deck(car)) / 4
                draw_car(
                    paint, car.setup, car.frame, car.color, hidden, is_rival=car is not cars[0]
                )
            if self.shows_arrows and cars:
                draw_wheel_arrows(paint, cars[0].setup, cars[0].frame)

    def _wheels_under_deck(self, car: SceneCar) -> Sequence[bool]:
        places, heights, reach = self._deck
        place = complex(car.frame.x, car.frame.y)
        if not len(places) or place not in self._around_deck.grown(car.setup.body.length):
            return (False,) * 4
        above = heights > car.frame.z + HEADROOM
        wheels = np.array(contact_points(car.setup.body, car.frame))[:, None]
        return list(((np.abs(wheels - places) < reach) & above).any(axis=1).tolist())


def _draw_label(paint: Painter, view: View, car: SceneCar) -> None:
    above = polar(TAG_ABOVE + 8 * paint.px, view.angle) * 1j
    place = complex(car.frame.x, car.frame.y) + above
    draw_tag(paint, place, car.label, car.color or color_of(car.setup), palette.BACKDROP)
