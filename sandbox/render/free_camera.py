"""A camera that the viewer moves by hand. It circles a point that travels with a car."""

from cmath import phase
from cmath import rect as polar
from math import atan2, exp, radians
from typing import NamedTuple, Self

from sandbox.core.frame import Frame
from sandbox.core.maths import clamp
from sandbox.gui.rect import Rect
from sandbox.render.follow_camera import clear_of_ground
from sandbox.render.perspective import Perspective, Point3
from sandbox.track.compiled import Track

_ELEVATION = radians(1), radians(88)
_DISTANCE = 4.0, 150.0
_FURTHEST_SLIDE = 150.0
_FOV = radians(40)


class FreeCamera(NamedTuple):
    bearing: float = 0.0
    elevation: float = radians(15)
    distance: float = 12.0
    offset: complex = 0j
    """From the car to the point that it circles."""

    @classmethod
    def at(cls, eye: Point3, frame: Frame) -> Self:
        """It takes over from another camera, on the same side of the car."""
        way = complex(frame.x - eye[0], frame.y - eye[1])
        return cls(phase(way), atan2(eye[2] - frame.z, abs(way)), clamp(abs(way), 9, 18)).moved()

    def moved(
        self, around: float = 0, up: float = 0, closer: float = 0, slide: complex = 0
    ) -> Self:
        """By angles, and by shares of its distance. A slide is ahead and to the left."""
        offset = self.offset + slide * polar(self.distance, self.bearing)
        return self._replace(
            bearing=self.bearing + around,
            elevation=clamp(self.elevation + up, *_ELEVATION),
            distance=clamp(self.distance * exp(-closer), *_DISTANCE),
            offset=polar(min(abs(offset), _FURTHEST_SLIDE), phase(offset)),
        )

    def view(self, track: Track, rect: Rect, frame: Frame) -> Perspective:
        x, y = frame.x + self.offset.real, frame.y + self.offset.imag
        z = (
            frame.z
            if track.flat or not self.offset
            else max(frame.z, track.terrain.slope_at(x, y).z)
        )
        orbit = self.bearing, self.elevation, self.distance
        return clear_of_ground(track, Perspective.orbiting(rect, (x, y, z + 0.7), *orbit, _FOV))
