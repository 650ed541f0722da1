"""Move the start line."""

from sandbox.editor.edits.road import started_at, with_point
from sandbox.editor.guides import Caption, Guide, Line
from sandbox.editor.nodes import NOTHING, ROAD
from sandbox.editor.picking import node_under, road_position, road_under
from sandbox.editor.pointer import Pointer
from sandbox.editor.tools.tool import Tool


class StartTool(Tool):
    name = "Start line"
    key = "S"
    icon = "M5 21 V4 H20 V14 H5 M10 4 V14 M15 4 V14 M5 9 H20"
    hints = (("Click the road", "start there"), ("Shift+R", "reverse the direction"))

    def press(self, pointer: Pointer) -> None:
        spec = self.document.spec
        if node := node_under(spec, pointer, {ROAD}):
            first = node.item
        elif spot := road_under(self.document.track, pointer):
            first = spot.stretch + 1
            spec = with_point(spec, first, spot.middle)
        else:
            return
        self.document.apply("Move the start", spec=started_at(spec, first), selection=NOTHING)

    def guides(self, pointer: Pointer) -> list[Guide]:
        track = self.document.track
        if track is None or (spot := road_under(track, pointer)) is None:
            return []
        left, right = track.widths_at(spot.distance)
        across = [road_position(track, spot.distance, offset) for offset in (left, -right)]
        return [Line(across), Caption(pointer.at, "Start here")]
