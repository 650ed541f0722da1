"""Draw the road in one stroke."""

from sandbox.editor.edits import with_points
from sandbox.editor.nodes import NOTHING, ROAD, position, revised
from sandbox.editor.picking import RoadSpot, road_under
from sandbox.editor.pointer import MapPointer
from sandbox.editor.redrawing import redrawn
from sandbox.editor.tools.tool import Caption, Drag, Guide, GuideLine, Handle, Tool
from sandbox.track.arrays import as_xy
from sandbox.track.spec import Point, TrackSpec

_WOBBLE_PIXELS = 4
"""How far a hand strays without meaning to."""
_JOIN_REACHES = 3
_SHORTEST_REACHES = 6


class FreehandTool(Tool):
    name = "Freehand"
    key = "F"
    icon = "M3 17 C6 7 10 3 11 6 C12 9 7 16 10 18 C13 20 15 10 18 11 C20 12 18 17 21.5 17"
    hints = (
        ("Drag", "draw a road"),
        ("End at the start", "make a loop"),
        ("Road to road", "redraw that part"),
    )
    layer = ROAD

    def press(self, pointer: MapPointer) -> Drag:
        stroke = [pointer]

        def move(pointer: MapPointer) -> list[Guide]:
            stroke.append(pointer)
            line = GuideLine([each.at for each in stroke])
            return [line, Handle(stroke[0].at), Caption(pointer.at, self._intent(stroke))]

        def release() -> None:
            if _farthest(stroke) >= _SHORTEST_REACHES * pointer.reach:
                self.document.preview(spec=self._drawn(stroke), selection=NOTHING)

        return Drag("Draw the road", move, release)

    def _intent(self, stroke: list[MapPointer]) -> str:
        if self._extends(stroke):
            return "Extend the road"
        if self._ends_on_road(stroke):
            return "Redraw this part"
        shape = "loop" if _returns(stroke) else "open road"
        return f"Replace with this {shape}" if self.document.spec.points else f"New {shape}"

    def _drawn(self, stroke: list[MapPointer]) -> TrackSpec:
        spec, track = self.document.spec, self.document.track
        if self._extends(stroke):
            closes = _is_near(stroke[-1], position(spec.points[0]))
            points = fitted(stroke)[1 : -1 if closes else None]
            return revised(with_points(spec, len(spec.points), points), closed=closes)
        if track and (ends := self._ends_on_road(stroke)):
            return redrawn(track, ends[0].distance, ends[1].distance, fitted(stroke))
        closed = _returns(stroke)
        return revised(spec, points=fitted(stroke, closed), closed=closed)

    def _extends(self, stroke: list[MapPointer]) -> bool:
        spec = self.document.spec
        is_open = bool(spec.points) and not spec.closed
        return is_open and _is_near(stroke[0], position(spec.points[-1]))

    def _ends_on_road(self, stroke: list[MapPointer]) -> tuple[RoadSpot, RoadSpot] | None:
        first, last = (road_under(self.document.track, stroke[end]) for end in (0, -1))
        return (first, last) if first and last and not _returns(stroke) else None


def fitted(stroke: list[MapPointer], closed: bool = False) -> tuple[Point, ...]:
    from sandbox.track.fitting import fit_points

    tolerance = _WOBBLE_PIXELS * stroke[0].pixel
    return fit_points(as_xy([each.at for each in stroke]), closed=closed, tolerance=tolerance)


def _farthest(stroke: list[MapPointer]) -> float:
    """From the start. Scribbling on one spot makes a long stroke, but no road."""
    return max(abs(each.at - stroke[0].at) for each in stroke)


def _returns(stroke: list[MapPointer]) -> bool:
    has_left = _farthest(stroke) >= _SHORTEST_REACHES * stroke[0].reach
    return has_left and _is_near(stroke[-1], stroke[0].at)


def _is_near(pointer: MapPointer, at: complex) -> bool:
    return abs(pointer.at - at) <= _JOIN_REACHES * pointer.reach
