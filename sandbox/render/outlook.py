"""What all the shader programs know about one view: the camera, the light and the haze."""

from collections.abc import Sequence
from math import dist

import numpy as np
from arcade import gl

from sandbox.render.perspective import Perspective
from sandbox.render.programs import OUTLOOK, share_outlook
from sandbox.render.stance import Stance
from sandbox.scenery.themes import Sky
from sandbox.track.arrays import Floats

_HOLE_RADIUS, _SPARED, _HOLE_FLOOR = 3.6, 1.2, 0.5
"""Meters around the subject. What is just before it stays, and so does what is low."""
_MISTY = 2000.0
"""A horizon further than this is a real one, and its ridges must show through the haze."""


class Outlook:
    def __init__(
        self, context: gl.Context, view: Perspective, sky: Sky, ranges: Sequence[float]
    ) -> None:
        """With the meters to which each level of detail reaches."""
        self.view, self._context, horizon = view, context, ranges[-1]
        self._block = block = np.zeros((), OUTLOOK)
        block["eye"] = *view.eye, horizon
        # Floats round the eye by millimeters, far from the origin. The matrices make up for it.
        self._rounding = np.eye(4)
        self._rounding[:3, 3] = block["eye"][:3] - np.array(view.eye)
        block["limits"][1] = 1.15 * ranges[0]
        block["haze"] = *np.divide(sky.haze[:3], 255), sky.clearness
        block["sun_color"] = *sky.sun, 1.0 if horizon < _MISTY else 0.42
        block["shade_color"] = *sky.shade, 1.0
        self.to_subject = dist(view.subject or view.eye, view.eye)

    def cut_hole(self, height: int) -> None:
        """In whatever would hide the subject, on a picture of that many pixels."""
        view = self.view
        if view.subject and (spot := view.to_screen(*view.subject)):
            scale, away = height / view.rect.height, np.subtract(view.subject, view.eye)
            depth = view.axes[2] @ away
            radius = _HOLE_RADIUS / depth / view.spread[1] * height / 2
            x, y = (spot[0] - view.rect.x) * scale, (view.rect.bottom - spot[1]) * scale
            self._block["hole"] = x, y, 1 / radius, depth - _SPARED
            self._block["limits"][0] = away[2] + _HOLE_FLOOR

    def map_light(self, matrix: Floats, reach: float) -> None:
        self._block["to_light_map"], self._block["shade_color"][3] = matrix.T, reach

    def map_shadows(self, matrix: Floats) -> None:
        self._block["to_shadow_map"] = matrix.T

    def switch_on(self, cars: Sequence[Stance]) -> None:
        """Their headlights."""
        for index, car in enumerate(cars):
            nose = car.point(car.setup.body.outline[0][0] - 0.5, 0.0, 0.3)
            self._block["noses"][index, :3] = nose - self.view.eye
            self._block["beams"][index, :3] = car.axes[:, 0]

    def share(self, near: float, far: float) -> None:
        """With the programs, for what lies between two distances."""
        self._block["to_clip"] = (self.view.to_clip(near, far) @ self._rounding).T
        share_outlook(self._context, self._block)
