"""Lay the road point by point."""

import numpy as np
from pymunk import Vec2d

from sandbox.core.errors import SandboxError
from sandbox.editor.edits.road import FEWEST_IN_A_LOOP, with_closed, with_point
from sandbox.editor.edits.values import position
from sandbox.editor.guides import Caption, Guide, Handle, Line
from sandbox.editor.nodes import NOTHING, ROAD, Node
from sandbox.editor.picking import RoadSpot, index_for, node_under, road_under
from sandbox.editor.pointer import Pointer
from sandbox.editor.sweep import stretch_samples
from sandbox.editor.tools.moving import move_selection
from sandbox.editor.tools.splitting import add_road_point, split_road
from sandbox.editor.tools.tool import Drag, Tool
from sandbox.track.compiled import Track
from sandbox.track.spec import MAX_POINTS, TrackSpec

_FIRST = Node(ROAD, 0)
_COURSE_PIECES = 200


class RoadTool(Tool):
    name = "Road"
    key = "R"
    icon = "M5 17 C5 6 19 18 19 7 M5 17 a2 2 0 1 0 0.01 0 M19 3 a2 2 0 1 0 0.01 0"
    hints = (
        ("Click", "add a point"),
        ("Drag", "move it"),
        ("Right-click", "delete it"),
        ("Enter", "close the loop"),
    )

    def press(self, pointer: Pointer) -> Drag | None:
        document = self.document
        if node := node_under(document.spec, pointer, {ROAD}):
            return self._grab(node, pointer)
        if spot := self._spot_to_split(pointer):
            return move_selection(document, split_road(document, spot), pointer, "Insert point")
        index = index_for(document.spec, document.track, pointer.at)
        anchor = self._point_before(index)
        node = add_road_point(document, index, pointer.snapped(anchor=anchor))
        return move_selection(document, node, pointer, "Add point", anchor)

    def finish(self) -> None:
        spec = with_closed(self.document.spec, True)
        self.document.apply("Close the loop", spec=spec, selection=NOTHING)

    def guides(self, pointer: Pointer) -> list[Guide]:
        spec = self.document.spec
        node = node_under(spec, pointer, {ROAD})
        guides: list[Guide] = []
        if self._can_close:
            first = position(spec.points[0])
            guides += [Handle(first, "active"), Caption(first, "Click to close the loop")]
            if node == _FIRST:
                guides.append(Line(_course(with_closed(spec, True), range(-2, 1))))
        if node:
            return guides
        if spot := self._spot_to_split(pointer):
            return [*guides, Handle(spot.middle, "active")]
        return guides + self._next_stretch(pointer)

    @property
    def _can_close(self) -> bool:
        spec = self.document.spec
        return not spec.closed and len(spec.points) >= FEWEST_IN_A_LOOP

    def _grab(self, node: Node, pointer: Pointer) -> Drag:
        spec = self.document.spec
        self.document.preview(selection=frozenset({node}))
        drag = move_selection(self.document, node, pointer)

        def close_if_only_clicked() -> None:
            if node == _FIRST and self._can_close and self.document.spec is spec:
                self.finish()

        return drag._replace(release=close_if_only_clicked)

    def _spot_to_split(self, pointer: Pointer) -> RoadSpot | None:
        """Only the center line splits an open road, so that drawing can go on across it."""
        spot = road_under(self.document.track, pointer)
        if spot is None or pointer.touches(spot.middle):
            return spot
        return spot if self.document.spec.closed and spot.beyond_edge < 0 else None

    def _point_before(self, index: int) -> Vec2d | None:
        return position(self.document.spec.points[index - 1]) if index else None

    def _next_stretch(self, pointer: Pointer) -> list[Guide]:
        spec = self.document.spec
        index = index_for(spec, self.document.track, pointer.at)
        before = self._point_before(index)
        at = pointer.snapped(anchor=before)
        if before is None or len(spec.points) == MAX_POINTS:
            return [Handle(at, "active")]
        course = _course(with_point(spec, index, at), range(index - 2, index + 2))
        if spec.closed:
            return [Line(course, "faint"), Handle(at, "faint")]
        return [Line(course), Handle(at, "active"), Caption(at, f"{at.get_distance(before):.0f} m")]


def _course(spec: TrackSpec, stretches: range) -> list[Vec2d]:
    """Where some stretches of the road would run, were the click made."""
    try:
        track = Track(spec)
    except SandboxError:
        return []
    count = len(spec.points)
    wanted = [n % count for n in stretches if spec.closed or 0 <= n < count][:count]
    samples = np.concatenate([stretch_samples(track, n) for n in wanted])
    return [Vec2d(*xy) for xy in track.line.xy[samples[:: len(samples) // _COURSE_PIECES + 1]]]
