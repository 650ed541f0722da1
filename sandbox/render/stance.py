"""Where a car stands in space: how the ground tilts it, and where its body and wheels are."""

from math import cos, sin
from typing import NamedTuple

import numpy as np

from sandbox.core.frame import Frame
from sandbox.core.maths import Posed, clamp
from sandbox.core.palette import Color
from sandbox.render.meshes.car_mesh import hubs
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track
from sandbox.track.locator import RoadPosition
from sandbox.track.terrain import Slope
from sandbox.vehicle.setup import CarSetup

LEAN, MOST_LEAN = 1.4, 0.09
"""Roll and pitch are drawn a little larger than life."""
_LEAN_PER_ACCELERATION = 0.0035
"""Radians for each m/s², on a car whose setup has no springs."""
_ROLL_CENTER = 0.35
_LEVEL = Slope(0.0)


class Stance(NamedTuple):
    setup: CarSetup
    color: Color
    place: Floats
    """Under the center of mass, at the foot of the tires."""
    axes: Floats
    """In columns: forward, left and up."""
    ground: float
    """The height of the ground there, which is less in a jump."""
    steering: tuple[float, ...] = (0.0,) * 4
    spin: tuple[float, ...] = (0.0,) * 4
    roll: float = 0.0
    pitch: float = 0.0
    braking: float = 0.0
    is_shaded: bool = False
    """Whether the shadows on the ground fall on it, which they do not on a bridge."""

    @classmethod
    def at(cls, setup: CarSetup, color: Color, pose: Posed, slope: Slope = _LEVEL) -> "Stance":
        c, s = cos(pose.heading), sin(pose.heading)
        forward, up = (
            np.array([c, s, slope.dx * c + slope.dy * s]),
            np.array([-slope.dx, -slope.dy, 1]),
        )
        (fx, fy, fz), (ux, uy, uz) = (
            (each / (each @ each) ** 0.5).tolist() for each in (forward, up)
        )
        left = uy * fz - uz * fy, uz * fx - ux * fz, ux * fy - uy * fx
        axes = np.array([(fx, fy, fz), left, (ux, uy, uz)]).T
        return cls(setup, color, np.array([pose.x, pose.y, slope.z]), axes, slope.z)

    @classmethod
    def of(
        cls, track: Track, setup: CarSetup, color: Color, frame: Frame, spin: tuple[float, ...]
    ) -> "Stance":
        stance = cls.at(setup, color, frame, slope_under(track, frame))
        stance.place[2] = max(frame.z, stance.ground) if frame.airborne else stance.ground
        roll, pitch = frame.roll * LEAN, frame.pitch * LEAN
        if not setup.suspension:
            steady = frame.without_impacts()
            roll, pitch = (
                _LEAN_PER_ACCELERATION * each for each in (steady.accel_lat, steady.accel_long)
            )
        return stance._replace(
            steering=tuple(wheel.steer_angle for wheel in frame.wheels), spin=spin,
            roll=clamp(roll, -MOST_LEAN, MOST_LEAN), pitch=clamp(pitch, -MOST_LEAN, MOST_LEAN),
            braking=min(4 * max(frame.brake, frame.handbrake), 1.0), is_shaded=not frame.level,
        )  # fmt: skip

    def point(self, ahead: float, left: float = 0.0, up: float = 0.0) -> Floats:
        return np.asarray(self.place + self.axes @ (ahead, left, up))

    def poses(self, eye: tuple[float, float, float]) -> Floats:
        """A matrix for the body and for each wheel, into the world as taken from the eye."""
        cr, sr, cp, sp = cos(self.roll), sin(self.roll), cos(self.pitch), sin(self.pitch)
        body = [
            (cp, -sp * sr, -sp * cr, sp * _ROLL_CENTER), (0, cr, -sr, sr * _ROLL_CENTER),
            (sp, cp * sr, cp * cr, 0), (0, 0, 0, 1),
        ]  # fmt: skip
        local = [body]
        for (x, y, z), steer, spin in zip(hubs(self.setup), self.steering, self.spin, strict=True):
            c, s, cw, sw = cos(steer), sin(steer), cos(spin), sin(spin)
            local.append(
                [(c * cw, -s, c * sw, x), (s * cw, c, s * sw, y), (-sw, 0, cw, z), (0, 0, 0, 1)]
            )
        placed = np.eye(4)
        placed[:3, :3], placed[:3, 3] = self.axes, self.place - eye
        return np.asarray(placed @ np.array(local))


def slope_under(track: Track, frame: Frame) -> Slope:
    if track.flat:
        return _LEVEL
    position = RoadPosition(frame.distance, frame.offset, frame.level, frame.road)
    return track.slope_at(frame.x, frame.y, position)
