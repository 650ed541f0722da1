"""One car alone, for the garage and the picker."""

from math import radians

import numpy as np

from sandbox.core import palette
from sandbox.core.maths import Pose
from sandbox.core.palette import Color, fade, mix
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.render import blots
from sandbox.render.car_models import car_shade, draw_cars
from sandbox.render.film import Film, translucent
from sandbox.render.meshes import decals
from sandbox.render.meshes.car_mesh import height_of
from sandbox.render.outlook import Outlook
from sandbox.render.perspective import Perspective
from sandbox.render.programs import Triangles, program
from sandbox.render.stance import Stance
from sandbox.scenery.car_bodies import color_of
from sandbox.scenery.themes import Sky
from sandbox.vehicle.setup import CarSetup

_LIGHT = Sky(sun=(0.42, 0.38, 0.3), shade=(0.62, 0.64, 0.7))
_BEARING, _ELEVATION, _FOV = radians(-8), radians(15), radians(22)
"""With the sun behind the viewer's shoulder."""
_LOCK = radians(18)
_SAMPLES = 4


class Showroom:
    """One for each car that is on the screen at once."""

    def __init__(self) -> None:
        self._film = Film()
        self._floor: Triangles | None = None

    def draw(
        self, paint: Painter, rect: Rect, setup: CarSetup, turn: float = 0.0,
        color: Color | None = None, background: Color = palette.RAISED,
    ) -> None:  # fmt: skip
        """At a `turn` of 0 it shows its nose and one side. It fits the rectangle at any turn."""
        if not paint.visible or rect.width < 1 or rect.height < 1:
            return
        context, body, height = paint.context, setup.body, height_of(setup)
        heading, middle = (
            _BEARING + radians(128) + turn,
            (body.to_front_axle - body.to_rear_axle) / 2,
        )
        pose = Pose(-middle * np.cos(heading), -middle * np.sin(heading), heading)
        car = Stance.at(setup, color or color_of(setup), pose)._replace(
            steering=(-_LOCK, -_LOCK, 0, 0)
        )
        view = Perspective(rect, (0, 0, 0), (1, 0, 0), _FOV)
        radius = np.hypot(body.length, body.width) / 2
        across, up = view.spread
        distance = max(1.15 * radius / across, (0.55 * height + 0.36 * radius) / up)
        view = Perspective.orbiting(
            rect, (0, 0, 0.36 * height), _BEARING, _ELEVATION, distance, _FOV
        )

        def draw() -> None:
            Outlook(context, view, _LIGHT, [1e3]).share(1.0, 3 * distance)
            draw_cars(context, program(context, "car"), view, [car])
            light = np.array([fade(mix(background, palette.TEXT, 0.45), 0.8)])
            along, across = 1.9 * radius * np.eye(3)[:2, None]
            floor = decals.all_of(
                [blots.ovals(np.zeros((1, 3)), along, across, light), car_shade([car], casts=0.0)]
            )
            self._floor = self._floor or Triangles(context, floor)
            self._floor.replace(floor)
            with translucent(context):
                soft = program(context, "soft")
                soft["form"] = 1.0, 0.0
                self._floor.draw(soft)

        self._film.expose(paint, rect, _SAMPLES, background, draw)
