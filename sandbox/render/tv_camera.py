"""The camera of a broadcast. Its view depends on the replay and the time, and on nothing else."""

from collections.abc import Sequence
from math import atan, radians

import numpy as np

from sandbox.core.frame import Frame
from sandbox.core.maths import clamp
from sandbox.gui.rect import Rect
from sandbox.render.perspective import NEAREST, Perspective
from sandbox.render.tv_shots import AIM_HEIGHT, Boom, ShotList, in_company
from sandbox.replay.model import Replay
from sandbox.track.compiled import Track

_ROOM = np.array([4.6, 2.2])
"""Meters that show to each side of a car's middle, and above and below it."""
_HEADROOM = np.array([0.0, 0.0, 0.55])
"""It aims this far above the cars, for more scenery and less bare road."""
_WIDENS_WITH = 0.006
"""More room for each meter of distance, so that a car is seen to come closer."""
_FOV = radians(5), radians(85)


class TvCamera:
    def __init__(self, track: Track, replay: Replay, followed: int) -> None:
        self.shots, self._followed = ShotList(track, replay, followed), followed

    def is_trackside(self, time: float) -> bool:
        return not isinstance(self.shots.at(time).mount, Boom)

    def view(self, rect: Rect, time: float, frames: Sequence[Frame]) -> Perspective:
        """Given every car's frame at that time."""
        shot = self.shots.at(time)
        car, other = (
            np.array([frame.x, frame.y, frame.z + AIM_HEIGHT])
            for frame in (frames[self._followed], frames[shot.partner])
        )
        partner = in_company(car, other)
        eye = self.shots.eye(shot, time, car, partner)
        ways = np.array([car, partner]) - eye
        distances = np.linalg.norm(ways, axis=1, keepdims=True)
        aim = eye + (ways / distances).mean(axis=0) * distances.mean() + _HEADROOM
        subject = None if shot.is_clear else tuple(car.tolist())
        view = Perspective(rect, eye, tuple(aim.tolist()), subject=subject)
        seen = ways @ view.axes.T
        room = _ROOM * (1 + _WIDENS_WITH * distances)
        room *= shot.mount.width if isinstance(shot.mount, Boom) else 1.0
        spread = (1.1 * np.abs(seen[:, :2]) + room) / np.maximum(seen[:, 2:], NEAREST)
        spread[:, 0] *= rect.height / rect.width
        return view._replace(fov=clamp(2 * atan(spread.max()), *_FOV))
