"""A playhead over recorded driving, its transport bar, and the scene that follows it."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

from sandbox.core import palette
from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp, wrap_angle
from sandbox.core.palette import Color
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Control, Pointer
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.render.follow_camera import FollowCamera
from sandbox.render.scene import Scene, SceneCar
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

SPEEDS = {0.1: "0.1×", 0.25: "0.25×", 0.5: "0.5×", 1.0: "1×", 2.0: "2×"}
TRACE_TICKS = 5
_LONGEST_STEP = 0.3
"""Seconds of the run between two pictures. More is a jump."""
_FURTHEST_IN_A_TICK = 1.5
_BLENDED = "time", "x", "y", "z", "heading", "roll", "pitch", "speed", "steer_angle", "rpm"


class PlaybackView:
    def __init__(self, track: Track, start: float, end: float) -> None:
        self.scene, self.camera = Scene(track), FollowCamera(track)
        self.cars: list[SceneCar] = []
        self.start, self.end = start, end
        self.time = start
        self.speed = 1.0
        self.is_playing = False
        self._last_frame_time = -inf

    @property
    def tick(self) -> int:
        """Of the first frame at or after the playhead."""
        return int(self.time * TICK_RATE + 0.999)

    def seek(self, time: float) -> None:
        self.time = clamp(time, self.start, self.end)

    def scrub(self, time: float) -> None:
        self.is_playing = False
        self.seek(time)

    def toggle(self) -> None:
        if self.time == self.end:
            self.time = self.start
        self.is_playing = not self.is_playing

    def advance(self, seconds: float) -> None:
        if self.is_playing:
            self.seek(self.time + seconds * self.speed)
            self.is_playing = self.time < self.end

    def _shown(self, frames: Sequence[Frame], new_ticks: int) -> Frame:
        """The car at the playhead, given the frames up to `tick`, with the hits of the new ones."""
        share = clamp(1 - (frames[-1].time - self.time) / TICK, 0.0, 1.0)
        hits = (hit for frame in frames[len(frames) - new_ticks :] for hit in frame.hits)
        return _between(frames[-2:][0], frames[-1], share)._replace(hits=tuple(hits))

    def follow(
        self, looks: Sequence[tuple[CarSetup, Color | None, str]],
        histories: Sequence[Sequence[Frame]], seconds: float, followed: int = 0,
    ) -> None:  # fmt: skip
        """Move the cars and the camera, and lay the marks, afresh after a jump.

        Each car has its setup, color and label, and its frames up to `tick`.
        """

        def cars_at(frames: Iterable[Frame]) -> list[SceneCar]:
            pairs = zip(looks, frames, strict=True)
            return [SceneCar(setup, frame, color, label) for (setup, color, label), frame in pairs]

        passed = histories[0][-1].time - self._last_frame_time
        if not 0 <= passed < _LONGEST_STEP:
            passed = 0.0
            self.scene.clear_traces()
            for frames in zip(*(history[:-1:TRACE_TICKS] for history in histories), strict=True):
                self.scene.follow_cars(cars_at(frames))
        self.cars = cars_at(self._shown(each, round(passed * TICK_RATE)) for each in histories)
        self.scene.follow_cars(self.cars)
        other = self.cars[1 - followed].frame if len(self.cars) == 2 else None
        is_first = self._last_frame_time < 0  # the camera starts on the car
        self.camera.follow(self.cars[followed].frame, inf if is_first else seconds, other)
        self._last_frame_time = histories[0][-1].time

    def draw_transport(
        self, ui: Ui, row: Rect, step: float, marks: Sequence[tuple[float, Color]]
    ) -> None:
        """Play, timeline and speed. An arrow key moves by `step` seconds, less in slow motion."""
        play, row = row.cut_left(44, theme.GAP)
        speeds, timeline = row.cut_right(236, theme.GAP)
        icon, tip = (_pause_icon, "Pause") if self.is_playing else (_play_icon, "Play")
        widgets.button(ui, play, "", self.toggle, icon=icon, tip=tip, name="Play")
        self._draw_timeline(ui, timeline, step * self.speed, marks)
        widgets.choice(ui, speeds, SPEEDS, self.speed, self._set_speed, name="Speed")

    def _set_speed(self, speed: float) -> None:
        self.speed = speed

    def _draw_timeline(
        self, ui: Ui, rect: Rect, step: float, marks: Sequence[tuple[float, Color]]
    ) -> None:
        rail = rect.place(rect.width - 24, 4)

        def drag(pointer: Pointer) -> None:
            self.scrub(lerp(self.start, self.end, ramp(pointer.x, rail.x, rail.right)))

        def x_at(time: float) -> float:
            return lerp(
                rail.x, rail.right, ramp(time, self.start, max(self.end, self.start + TICK))
            )

        control = Control("Timeline", rect, self.toggle, press=drag, drag=drag, preferred=True)
        control.adjust = lambda direction: self.seek(self.time + direction * step)
        widgets.plate(ui, ui.add(control), None)
        ui.paint.rect(rail, palette.HOVER, 2)
        ui.paint.rect(rail._replace(width=x_at(self.time) - rail.x), palette.ACCENT, 2)
        for time, color in marks:
            ui.paint.rect(Rect(x_at(time) - 1, rail.center_y - 8, 2, 16), color)
        ui.paint.circle(x_at(self.time), rail.center_y, 7, palette.TEXT)


def _between(before: Frame, after: Frame, share: float) -> Frame:
    if abs(complex(after.x - before.x, after.y - before.y)) > _FURTHEST_IN_A_TICK:
        return after  # it was put there
    blended: dict[str, Any] = {
        name: lerp(getattr(before, name), getattr(after, name), share) for name in _BLENDED
    }
    wheels = tuple(
        new._replace(steer_angle=lerp(old.steer_angle, new.steer_angle, share))
        for old, new in zip(before.wheels, after.wheels, strict=True)
    )
    slide = before.drift_angle + wrap_angle(after.drift_angle - before.drift_angle) * share
    return after._replace(**blended, wheels=wheels, drift_angle=slide)


def _play_icon(paint: Painter, rect: Rect, color: Color) -> None:
    x, y = rect.center
    paint.polygon([(x - 5, y - 7), (x + 7, y), (x - 5, y + 7)], color)


def _pause_icon(paint: Painter, rect: Rect, color: Color) -> None:
    for across in (0.25, 0.75):
        paint.rect(rect.place(4, 14, across), color, 1)
