"""The world as drivers see it, for the game and for replays."""

from cmath import rect as polar
from collections.abc import Iterable, Sequence
from math import radians
from typing import NamedTuple

import numpy as np
from PIL import Image

from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose, clamp
from sandbox.core.palette import Color
from sandbox.game.guides import Guide
from sandbox.gui.draw_list import RenderTarget
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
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
from sandbox.render.follow_camera import clear_of_ground
from sandbox.render.guide_marks import GuideMarks
from sandbox.render.perspective import Perspective
from sandbox.render.props import draw_props
from sandbox.render.quality import QualityName, quality_for
from sandbox.render.renderer import Cast, Renderer
from sandbox.render.stance import Stance, slope_under
from sandbox.render.targets import Scored, draw_tag
from sandbox.render.tire_effects import TireEffects
from sandbox.render.track_picture import TrackPicture
from sandbox.scenery.car_bodies import color_of
from sandbox.scenery.course import ground_color
from sandbox.scenery.themes import style_of
from sandbox.track.compiled import Track
from sandbox.track.locator import RoadPosition
from sandbox.track.spec import WALL_THICKNESS
from sandbox.vehicle.setup import CarSetup

GhostCar = tuple[CarSetup, Pose, float]
"""With its steering angle."""

HEADROOM = 2.0
"""A deck more than this far above a car is one that it passes under."""
TAG_ABOVE = 3.2
"""Meters from a car's middle to its label, up the screen."""
TAG_HEIGHT, TAGGED = 2.3, 120.0
"""In perspective: meters above a car, and the furthest that its label shows."""
FASTEST_SPIN = 0.5
"""Radians in a frame. Spokes that turned further would seem to stand still or go backward."""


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

    RESPITE = 30.0
    """Seconds for which a picture stays coarse, once the least effects have not been enough."""

    def __init__(self) -> None:
        self.level = 1.0
        self._respite = 0.0

    @property
    def is_strained(self) -> bool:
        return self._respite > 0

    def pace(self, seconds: float) -> None:
        """Once a drawn frame, with the real time that it took."""
        change = (-self.FALL if seconds > self.LATE else self.RISE) * min(seconds, 0.05)
        self.level = clamp(self.level + change, self.LEAST, 1.0)
        self._respite = self.RESPITE if self.level == self.LEAST else self._respite - seconds


class Scene:
    """One serves any number of cars and views. Set the screen's background to `ground_color`."""

    def __init__(self, track: Track, quality: QualityName = "auto", waits: bool = False) -> None:
        self.track, self.quality = track, quality
        self.waits = waits
        """Whether a frame waits for all the scenery in view, as a video's should."""
        self._renderer: Renderer | None = None
        self._spins: dict[int, tuple[float, ...]] = {}
        """How far each wheel has turned, by the identity of its car's latest frame."""
        self._ghost_positions: dict[int, RoadPosition] = {}
        self.effects = EffectsLevel()
        self.scored: Scored = {}
        self.shows_arrows = False
        self.shows_tags = True
        """The names and numbers over cars, zones, clips and gates."""
        self.guide: Guide | None = None
        self._guide_marks: GuideMarks | None = None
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
        self._turn_wheels(cars, cars[0].frame.time - self._traces.time)
        self._traces.follow(
            [
                (
                    car.setup.body,
                    car.frame,
                    slope_under(self.track, car.frame),
                    self._wheels_under_deck(car),
                )
                for car in cars
            ]
        )

    def clear_traces(self) -> None:
        self._traces = None

    def clear_of_ground(self, view: Perspective) -> Perspective:
        return clear_of_ground(self.track, view)

    def look_at(
        self, rect: Rect, place: complex, bearing: float, distance: float = 45.0
    ) -> Perspective:
        """At a spot on the ground, from the side and above."""
        x, y, track = place.real, place.imag, self.track
        z = 0.0 if track.flat else track.slope_at(x, y, track.position(x, y)).z
        view = Perspective.orbiting(rect, (x, y, z + 1), bearing, radians(22), distance)
        return self.clear_of_ground(view._replace(subject=None))

    def draw_view(
        self, paint: Painter, view: View | Perspective, cars: Sequence[SceneCar],
        props: Iterable[Pose] | None = None, ghosts: Iterable[GhostCar] = (),
    ) -> None:  # fmt: skip
        """The first car is the one that is followed."""
        if isinstance(view, View):
            self._draw_from_above(paint, view, cars, props, ghosts)
        elif paint.visible and view.rect.width >= 1 and view.rect.height >= 1:
            with paint.clip(view.rect):
                self._draw_in_perspective(paint, view, cars, props, ghosts)

    def photograph(
        self, paint: Painter, view: View | Perspective, cars: Sequence[SceneCar],
        props: Iterable[Pose] | None = None, ghosts: Iterable[GhostCar] = (),
    ) -> Image.Image:  # fmt: skip
        """Off the screen, with a pixel for each unit of the view's rectangle."""
        size = round(view.rect.width), round(view.rect.height)
        target, rect = RenderTarget(paint.context, size), Rect(0, 0, *size)
        target.framebuffer.clear(color=ground_color(self.track.spec))
        before = self.waits, paint.visible
        self.waits = paint.visible = True
        with paint.offscreen(target, 1.0):
            self.draw_view(paint, view._replace(rect=rect), cars, props, ghosts)
        paint.flush()
        self.waits, paint.visible = before
        pixels = target.framebuffer.read(components=4)
        paint.context.gc()  # a video makes many between two frames of the window
        return Image.frombytes("RGB", size, pixels, "raw", "RGBX")

    def _draw_in_perspective(
        self, paint: Painter, view: Perspective, cars: Sequence[SceneCar],
        props: Iterable[Pose] | None, ghosts: Iterable[GhostCar],
    ) -> None:  # fmt: skip
        quality = quality_for(self.quality, paint.context.info.RENDERER)
        if self._renderer is None or self._renderer.quality != quality:
            self._renderer = Renderer(paint.context, self.track, quality)
        stances = [
            Stance.of(
                self.track,
                setup,
                color or color_of(setup),
                frame,
                self._spins.get(id(frame), (0.0,) * 4),
            )
            for setup, frame, color, _ in cars
        ]
        shades = [self._ghost_stance(index, *ghost) for index, ghost in enumerate(ghosts)]
        poses = list(props) if props else None
        marks = self._marks_of_guide()
        cast = Cast(stances, shades, poses, self.scored, marks, self._traces, self.effects.level)
        self._renderer.draw(
            paint, view, cast, self.waits, self.effects.is_strained and not self.waits
        )
        if not self.shows_tags:
            return
        self._renderer.targets.draw_tags(paint, view)
        for car, stance in zip(cars, stances, strict=True):
            if car.label and np.linalg.norm(stance.place - view.eye) < TAGGED:
                x, y, z = stance.place.tolist()
                if spot := view.to_screen(x, y, z + TAG_HEIGHT):
                    draw_tag(paint, complex(*spot), car.label, stance.color, palette.BACKDROP)

    def _marks_of_guide(self) -> GuideMarks | None:
        if self.guide is None:
            self._guide_marks = None
        elif self._guide_marks is None or self._guide_marks.guide is not self.guide:
            self._guide_marks = GuideMarks(self.track, self.guide)
        return self._guide_marks

    def _ghost_stance(self, index: int, setup: CarSetup, pose: Pose, steer_angle: float) -> Stance:
        """A ghost has no height, so it is followed along the road, over bridges and under them."""
        stance = Stance.at(setup, palette.GHOST, pose)
        if not self.track.flat:
            position = self.track.position(pose.x, pose.y, self._ghost_positions.get(index))
            self._ghost_positions[index] = position
            stance = Stance.at(
                setup, palette.GHOST, pose, self.track.slope_at(pose.x, pose.y, position)
            )
        return stance._replace(steering=(steer_angle, steer_angle, 0.0, 0.0))

    def _turn_wheels(self, cars: Sequence[SceneCar], seconds: float) -> None:
        before, self._spins = [*self._spins.values(), *[(0.0,) * 4] * len(cars)], {}
        for car, spins in zip(cars, before, strict=False):
            treads = (
                each.velocity_long + each.slip_ratio * max(abs(each.velocity_long), 1.0)
                for each in car.frame.wheels
            )
            turns = (
                clamp(tread * seconds / car.setup.tires.radius, -FASTEST_SPIN, FASTEST_SPIN)
                for tread in treads
            )
            self._spins[id(car.frame)] = tuple(map(sum, zip(spins, turns, strict=True)))

    def _draw_from_above(
        self, paint: Painter, view: View, cars: Sequence[SceneCar],
        props: Iterable[Pose] | None, ghosts: Iterable[GhostCar],
    ) -> None:  # fmt: skip
        """The first car is drawn over the others on its level, and has the wheel arrows."""
        region = Region.shown_by(view).grown(BEAM_LENGTH)
        shown = [car for car in cars[::-1] if complex(car.frame.x, car.frame.y) in region]
        with paint.clip(view.rect), paint.world(view):
            self._picture.draw(paint, self.track, scored=self.scored, is_tagged=self.shows_tags)
            self._picture.reserve(paint)
            paint.end_batch()  # smoke takes longer to draw in one batch with the targets' text
            if cars and (marks := self._marks_of_guide()):
                marks.draw(paint, complex(cars[0].frame.x, cars[0].frame.y))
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
                if car.label and self.shows_tags:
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
