"""Drag the road's edges."""

from collections.abc import Iterator
from typing import NamedTuple

from pymunk import Vec2d

from sandbox.editor.edits.values import with_fields
from sandbox.editor.guides import Caption, Guide, Handle, Line
from sandbox.editor.nodes import ROAD, Node
from sandbox.editor.picking import road_position, road_spot
from sandbox.editor.pointer import Pointer, to_step
from sandbox.editor.tools.tool import Drag, Tool
from sandbox.track.compiled import Track

_STEP = 0.1
_GRID_STEP = 0.5
_SHOWN_POINTS = 12
"""On each side of the pointer: a long circuit would drown in handles."""


class _Grip(NamedTuple):
    point: int
    side: str
    middle: Vec2d
    at: Vec2d


class WidthTool(Tool):
    name = "Width"
    key = "W"
    icon = "M3 4 V20 M21 4 V20 M6.5 12 H17.5 M9.5 9 L6.5 12 L9.5 15 M14.5 9 L17.5 12 L14.5 15"
    hints = (("Drag a handle", "move that edge"), ("Shift+drag", "both edges"))

    def press(self, pointer: Pointer) -> Drag | None:
        document, spec, pressed = self.document, self.document.spec, pointer
        grip = self._grip_under(pointer)
        if grip is None:
            return None
        document.preview(selection=frozenset({Node(ROAD, grip.point)}))
        outward, before = (grip.at - grip.middle).normalized_and_length()

        def move(pointer: Pointer) -> list[Guide]:
            reach = before + (pointer.at - pressed.at).dot(outward)
            reach = to_step(reach, _GRID_STEP if pointer.snap_to_grid else _STEP)
            both = {"width": 2 * reach, "left": None, "right": None}
            fields = both if pointer.shift else {grip.side: reach}
            document.preview(spec=with_fields(spec, ROAD, [grip.point], **fields))
            return self._measure(grip, outward)

        return Drag("Change width", move)

    def guides(self, pointer: Pointer) -> list[Guide]:
        guides: list[Guide] = []
        for grip in self._grips(pointer):
            guides += [Line([grip.middle, grip.at], "faint"), Handle(grip.at)]
        if held := self._grip_under(pointer):
            guides += self._measure(held, (held.at - held.middle).normalized())
        return guides

    def _measure(self, grip: _Grip, outward: Vec2d) -> list[Guide]:
        spec = self.document.spec
        left, right = spec.points[grip.point].half_widths(spec.width)
        at = grip.middle + outward * (left if grip.side == "left" else right)
        text = f"{left + right:.1f} m  ({left:.1f} left, {right:.1f} right)"
        return [Line([grip.middle, at]), Handle(at, "active"), Caption(at, text)]

    def _grips(self, pointer: Pointer) -> Iterator[_Grip]:
        track = self.document.track
        if track is None:
            return
        count = len(track.spec.points)
        nearest = road_spot(track, pointer.at).stretch
        around = range(nearest - _SHOWN_POINTS, nearest + _SHOWN_POINTS + 1)
        for point in {index % count for index in around}:
            yield from _grips_of(track, point)

    def _grip_under(self, pointer: Pointer) -> _Grip | None:
        touched = (grip for grip in self._grips(pointer) if pointer.touches(grip.at))
        return min(touched, key=lambda grip: grip.at.get_distance(pointer.at), default=None)


def _grips_of(track: Track, point: int) -> Iterator[_Grip]:
    distance = track.point_distances.item(point)
    middle = road_position(track, distance)
    left, right = track.spec.points[point].half_widths(track.spec.width)
    yield _Grip(point, "left", middle, road_position(track, distance, left))
    yield _Grip(point, "right", middle, road_position(track, distance, -right))
