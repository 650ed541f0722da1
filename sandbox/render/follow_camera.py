"""The cameras that follow a car: from behind, from its hood and from above."""

from cmath import phase
from cmath import rect as polar
from math import atan, exp, inf, pi, radians, sin, tan
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp, wrap_angle
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.render.camera import OverheadCamera
from sandbox.render.perspective import Perspective, Point3
from sandbox.render.stance import slope_under
from sandbox.scenery.roads import decked_side_roads
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track

CameraMode = Literal["chase", "low", "hood", "north", "turning"]
CAMERA_NAMES: dict[CameraMode, str] = {
    "chase": "High chase",
    "low": "Low chase",
    "hood": "Hood",
    "north": "Above, north up",
    "turning": "Above, turning",
}

CLEARANCE = 1.0
"""The least meters between the eye and the land."""
_SIGHT = (0.0, 0.2, 0.4, 0.6, 0.8)
"""Where the land is tested, as shares of the way from the eye to what it must see."""
_FLAT_OUT = 45.0
_NARROWEST = 1.3
"""A view with less width than this for its height is opened up, so that corners still show."""
_JUMP = 12.0
"""A car that has moved this far since the last frame was put there."""
_HARDEST_DRIVING = 30.0
"""In m/s². A quicker change of velocity is a hit."""


class _Rig(NamedTuple):
    """Pairs are at rest and flat out."""

    behind: tuple[float, float]
    above: float
    fov_deg: tuple[float, float]
    car_at: float
    """How far below the middle of the view the car is, as a share of the way to the bottom."""
    lag: float
    """Seconds."""
    corner: float
    """How far it turns from the way the car goes to the road ahead."""


_RIGS: dict[CameraMode, _Rig] = {
    "chase": _Rig((12.5, 13.5), 7.0, (42, 52), 0.44, 0.36, 0.4),
    "low": _Rig((6.8, 7.1), 2.6, (50, 64), 0.4, 0.2, 0.18),
}
_DUCKED = 2.6
"""The eye's height under a bridge."""
_DUCKING = (-26.0, -14.0, 16.0, 44.0), (0.0, 1.0, 1.0, 0.0)
"""How far it has ducked, by the meters from the car to a bridge ahead."""
_HOOD_FOV_DEG = 54, 66
_HOOD_AHEAD, _HOOD_ABOVE = 0.45, 1.32
_HOOD_GLANCE = 0.55
"""The share of the drift angle by which a driver looks where the car is going."""


def next_mode(mode: CameraMode) -> CameraMode:
    modes = list(CAMERA_NAMES)
    return modes[(modes.index(mode) + 1) % len(modes)]


def clear_of_ground(track: Track, view: Perspective) -> Perspective:
    """With the eye lifted until it is above the land, and the land does not hide its subject."""
    x, y, z = view.eye
    return view._replace(eye=(x, y, z + _lift(track, view.eye, view.subject or view.target)))


def _lift(track: Track, eye: Point3, subject: Point3) -> float:
    lift = 0.0
    for share in _SIGHT:
        x, y, z = (lerp(start, end, share) for start, end in zip(eye, subject, strict=True))
        land = 0.0 if track.flat else track.terrain.slope_at(x, y).z
        lift = max(lift, (land - z) / (1 - share) + CLEARANCE)
    return lift


def _underpasses(track: Track) -> Floats:
    """Distances along the main road at which a deck is overhead."""
    line, found = track.line, [np.zeros(0)]
    for over in (road.line for road in (track, *decked_side_roads(track))):
        for index in np.flatnonzero(over.level)[::3]:
            is_below = np.abs(line.places - over.places[index]) < over.left[index] + 1
            found.append(line.distance[is_below & (line.z < over.z[index] - _DUCKED)])
    return np.concatenate(found)


class FollowCamera:
    def __init__(self, track: Track) -> None:
        self.mode: CameraMode = "chase"
        self.shakes = True
        self.base_zoom = self.look_ahead = 1.0
        self._track, self._above = track, OverheadCamera()
        self._frame: Frame | None = None
        self._course = self._glance = self._pace = self._grade = self._camber = 0.0
        self._height = self._lift = self._duck = self._shake = self._clock = 0.0
        self._underpasses = _underpasses(track)

    def zoom(self, steps: float) -> None:
        """Positive steps go closer."""
        self._above.zoom(steps)

    def follow(self, frame: Frame, seconds: float, other: Frame | None = None) -> None:
        """Ease toward the car for so long; `math.inf` cuts straight to it."""
        above, last = self._above, self._frame
        above.base_zoom, above.look_ahead = self.base_zoom, self.look_ahead
        above.follow(frame, seconds, other)
        if last is None or abs(complex(frame.x - last.x, frame.y - last.y)) > _JUMP:
            seconds = inf
        self._frame, rig = frame, _RIGS.get(self.mode, _RIGS["low"])

        def eased(value: float, goal: float, lag: float) -> float:
            return lerp(goal, value, exp(-seconds / lag))

        # At a crawl or in reverse the car's velocity says little, so its nose leads.
        going = ramp(frame.speed, 2.0, 8.0) * ramp(abs(frame.drift_angle), 2.6, 2.0)
        slide = frame.drift_angle * going
        course = frame.heading + slide
        course += rig.corner * going * self._corner_ahead(frame, course)
        self._course = eased(course + wrap_angle(self._course - course), course, rig.lag)
        self._glance = eased(self._glance, _HOOD_GLANCE * clamp(slide, -1.2, 1.2), 0.15)
        self._pace = eased(self._pace, ramp(frame.speed, 3.0, _FLAT_OUT), 0.7)
        slope = slope_under(self._track, frame)
        uphill = complex(slope.dx, slope.dy) * polar(1.0, -self._course)
        self._grade = eased(
            self._grade, clamp(uphill.real, -0.4, 0.4), 0.15 if self.mode == "hood" else 0.45
        )
        self._camber = eased(self._camber, clamp(uphill.imag, -0.6, 0.6), 0.2)
        self._height = clamp(eased(self._height, frame.z, 0.08), frame.z - 1, frame.z + 1)
        self._duck = eased(self._duck, self._ducking(frame), 0.15)
        self._feel(last, frame, seconds)
        if self.mode in _RIGS:  # it rises at once, and sinks slowly
            lift = _lift(self._track, self._eye(rig), (frame.x, frame.y, frame.z + 0.7))
            self._lift = max(lift, eased(self._lift, lift, 0.6))

    def view(self, rect: Rect) -> View | Perspective:
        self._above.turning = self.mode == "turning"
        if self.mode in ("north", "turning") or not self._frame:
            return self._above.view(rect)
        frame, rig = self._frame, _RIGS.get(self.mode)
        narrowest, widest = rig.fov_deg if rig else _HOOD_FOV_DEG
        fov = radians(lerp(narrowest, widest, self._pace))
        fov = 2 * atan(tan(fov / 2) * max(1.0, _NARROWEST * rect.height / rect.width))
        car = frame.x, frame.y, self._height + 0.7
        if rig:
            x, y, z = self._eye(rig)
            eye, bearing, roll = (x, y, z + self._lift), self._course, 0.0
            distance = abs(complex(frame.x - x, frame.y - y))
            pitch = atan((car[2] - eye[2]) / distance) + atan(rig.car_at * tan(fov / 2))
            pitch += 0.5 * clamp(self._grade, 0.0, 0.12)  # a climb needs more room for the sky
        else:
            ahead = polar(_HOOD_AHEAD, frame.heading)
            eye = frame.x + ahead.real, frame.y + ahead.imag, frame.z + _HOOD_ABOVE
            bearing, distance, roll = frame.heading + self._glance, 10.0, 0.7 * atan(self._camber)
            pitch = atan(self._grade) - radians(4)
        shake = 0.022 * self._shake * self.shakes
        way = polar(distance, bearing + shake * sin(47 * self._clock))
        rise = distance * tan(pitch + shake * sin(61 * self._clock + 1))
        target = eye[0] + way.real, eye[1] + way.imag, eye[2] + rise
        return Perspective(
            rect, eye, target, fov, car if rig else None, roll + shake * sin(37 * self._clock)
        )

    def _eye(self, rig: _Rig) -> Point3:
        assert self._frame
        size = 1 / clamp(self._above.closeness, 0.4, 1.6)
        behind = lerp(*rig.behind, self._pace) * size
        back = polar(behind, self._course)
        above = lerp(rig.above * size, min(rig.above * size, _DUCKED), self._duck)
        z = self._height + above - 0.75 * self._grade * behind
        return self._frame.x - back.real, self._frame.y - back.imag, z

    def _ducking(self, frame: Frame) -> float:
        """From 0 to 1. It follows the car under a bridge, which would otherwise fill the view."""
        if frame.road or not len(self._underpasses):
            return 0.0
        ahead, length = self._underpasses - frame.distance, self._track.length
        if self._track.closed:
            ahead = (ahead + length / 2) % length - length / 2
        return float(np.interp(ahead, *_DUCKING).max())

    def _corner_ahead(self, frame: Frame, course: float) -> float:
        """The angle from the car's course to the road ahead, while it is following that road."""
        track = self._track
        if frame.road or not track.has_road:
            return 0.0
        following = ramp(abs(wrap_angle(track.pose_at(frame.distance).heading - course)), 1.3, 0.7)
        following *= ramp(abs(frame.offset) - max(track.widths_at(frame.distance)), 8.0, 2.0)
        here, ahead = (
            track.pose_at(frame.distance + each) for each in (0.0, 14 + 1.1 * frame.speed)
        )
        way = complex(ahead.x - here.x, ahead.y - here.y)
        turn = clamp(wrap_angle(phase(way) - course), -pi / 3, pi / 3) * ramp(abs(way), 2.0, 10.0)
        return turn * following * min(self.look_ahead, 1.5)

    def _feel(self, last: Frame | None, frame: Frame, seconds: float) -> None:
        """A hit may fall on a tick between two drawn frames, so the change of velocity tells."""
        self._shake *= exp(-seconds / 0.22)
        if last and seconds < inf and 0 < (passed := frame.time - last.time) < 0.2:
            self._clock += seconds
            before, after = (polar(f.speed, f.heading + f.drift_angle) for f in (last, frame))
            if frame.speed or frame.hits:  # a reset sets it down at rest
                jolt = abs(after - before) - _HARDEST_DRIVING * passed
                self._shake = max(self._shake, ramp(jolt, 0.0, 6.0) ** 0.6)
