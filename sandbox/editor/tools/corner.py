"""True straights, and corners of an exact radius."""

from math import cos

from pymunk import Vec2d

from sandbox.core.errors import SandboxError
from sandbox.editor.edits.values import position, with_fields
from sandbox.editor.guides import Caption, Guide, Line
from sandbox.editor.nodes import ROAD, Node
from sandbox.editor.picking import node_under, road_under
from sandbox.editor.pointer import Pointer, to_step
from sandbox.editor.sweep import stretch_outline
from sandbox.editor.tools.tool import Drag, Tool
from sandbox.track.spec import TrackSpec

FIRST_RADIUS = 20.0


class CornerTool(Tool):
    name = "Corner"
    key = "C"
    icon = "M4 21 V14 A10 10 0 0 1 14 4 H21 M14 14 L7 7 M14 14 H14.1"
    hints = (
        ("Click a point", "exact corner on or off"),
        ("Drag from it", "set the radius"),
        ("Click the road", "straight on or off"),
    )

    def press(self, pointer: Pointer) -> Drag | None:
        document, spec = self.document, self.document.spec
        if node := node_under(spec, pointer, {ROAD}):
            return self._round(node)
        if spot := road_under(document.track, pointer):
            straight = not spec.points[spot.stretch].straight
            document.apply(
                "Make straight" if straight else "Make curved",
                spec=with_fields(spec, ROAD, [spot.stretch], straight=straight),
                selection=frozenset({Node(ROAD, spot.stretch)}),
            )
        return None

    def guides(self, pointer: Pointer) -> list[Guide]:
        spec, track = self.document.spec, self.document.track
        if node := node_under(spec, pointer, {ROAD}):
            radius = spec.points[node.item].radius
            text = f"Radius {radius:g} m" if radius else "Drag into the corner"
            return [Caption(pointer.at, text)]
        if track and (spot := road_under(track, pointer)):
            text = "Make curved" if spec.points[spot.stretch].straight else "Make straight"
            outline = Line(stretch_outline(track, spot.stretch), closed=True)
            return [outline, Caption(pointer.at, text)]
        return []

    def _round(self, node: Node) -> Drag:
        document, spec = self.document, self.document.spec
        before, tip, after = _corner_at(spec, node.item)
        half_turn = (tip - before).get_angle_between(after - tip) / 2
        cut_per_meter = max(1 / max(cos(half_turn), 1e-3) - 1, 0.02)

        def give(radius: float | None) -> None:
            rounded = with_fields(spec, ROAD, [node.item], radius=radius)
            document.preview(spec=rounded, selection=frozenset({node}))

        def move(pointer: Pointer) -> list[Guide]:
            """The middle of the arc follows the pointer."""
            give(to_step(pointer.at.get_distance(tip) / cut_per_meter, 1))
            if document.track:  # no more than fits between the neighbors
                give(max(document.track.corner_radii.item(node.item) // 1, 1.0))
            text = f"Radius {document.spec.points[node.item].radius:g} m"
            return [Line([before, tip, after], "faint"), Caption(pointer.at, text)]

        give(None if spec.points[node.item].radius else FIRST_RADIUS)
        return Drag("Change corner", move)


def _corner_at(spec: TrackSpec, index: int) -> list[Vec2d]:
    count = len(spec.points)
    if not spec.closed and index in (0, count - 1):
        raise SandboxError("The end of a road cannot be a corner.")
    return [position(spec.points[(index + step) % count]) for step in (-1, 0, 1)]
