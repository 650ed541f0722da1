"""Lay the road point by point."""

from pymunk import Vec2d

from sandbox.editor.edits.road import FEWEST_IN_A_LOOP, with_closed
from sandbox.editor.edits.values import position
from sandbox.editor.guides import Caption, Guide, Handle, Line
from sandbox.editor.nodes import NOTHING, ROAD, Node
from sandbox.editor.picking import RoadSpot, index_for, node_under, road_under
from sandbox.editor.pointer import Pointer
from sandbox.editor.tools.moving import move_selection
from sandbox.editor.tools.splitting import add_road_point, split_road
from sandbox.editor.tools.tool import Drag, Tool

_FIRST = Node(ROAD, 0)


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
                guides.append(Line([position(spec.points[-1]), first]))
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
        if before is None:
            return [Handle(at, "active")]
        if spec.closed:
            after = position(spec.points[index % len(spec.points)])
            return [Line([before, at, after], "faint"), Handle(at, "faint")]
        length = Caption(at, f"{at.get_distance(before):.0f} m")
        return [Line([before, at]), Handle(at, "active"), length]
