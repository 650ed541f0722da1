"""The marks that make a track a judged course."""

from pymunk import Vec2d
from pymunk.autogeometry import simplify_curves

from sandbox.editor.edits.values import made, place_at, with_added
from sandbox.editor.guides import Caption, Guide, Handle
from sandbox.editor.nodes import NOTHING, Node
from sandbox.editor.picking import road_spot
from sandbox.editor.pointer import Pointer
from sandbox.editor.sweep import Sweep, edge, edge_beside
from sandbox.editor.tools.moving import grab, move_selection
from sandbox.editor.tools.tool import Drag, Tool
from sandbox.track.spec import Zone

_ZONE_TOLERANCE = 0.15


class ClipTool(Tool):
    name = "Inner clip"
    key = "I"
    icon = "M6 12 a6 6 0 1 0 12 0 a6 6 0 1 0 -12 0 M12 2.5 V8 M12 16 V21.5 M2.5 12 H8 M16 12 H21.5"
    hints = (
        ("Click", "a clipping point on the nearer edge"),
        ("Drag", "move it"),
        ("Right-click", "delete it"),
    )

    def press(self, pointer: Pointer) -> Drag:
        document = self.document
        if drag := grab(document, pointer, "clips"):
            return drag
        node = Node("clips", len(document.spec.clips))
        spec = with_added(document.spec, "clips", place_at(self._landing(pointer)))
        document.preview(spec=spec, selection=frozenset({node}))
        return move_selection(document, node, pointer, "Add clipping point")

    def guides(self, pointer: Pointer) -> list[Guide]:
        return [Handle(self._landing(pointer), "active")]

    def _landing(self, pointer: Pointer) -> Vec2d:
        track = self.document.track
        return edge_beside(track, road_spot(track, pointer.at)) if track else pointer.snapped()


class ZoneTool(Tool):
    name = "Outer zone"
    key = "Z"
    icon = "M3 14 A12 12 0 0 1 21 14 L17 18 A6.5 6.5 0 0 0 7 18 Z M12 10 V15.5"
    hints = (
        ("Drag along an edge", "mark a zone for the rear bumper"),
        ("Right-click", "delete it"),
    )

    def press(self, pointer: Pointer) -> Drag | None:
        track = self.document.track
        if track is None:
            return None
        spot = road_spot(track, pointer.at)
        sweep = Sweep(track, spot)

        def move(pointer: Pointer) -> list[Guide]:
            sweep.follow(pointer.at)
            spec, line = track.spec, edge(track, spot.side, sweep.samples())
            if len(line) > 1:
                points = [place_at(at) for at in simplify_curves(line, _ZONE_TOLERANCE)]
                spec = with_added(spec, "zones", made(Zone, points=points))
            self.document.preview(spec=spec, selection=NOTHING)
            return [Caption(pointer.at, f"{abs(sweep.travel):.0f} m")]

        return Drag("Add zone", move)

    def guides(self, pointer: Pointer) -> list[Guide]:
        track = self.document.track
        return [Handle(edge_beside(track, road_spot(track, pointer.at)), "active")] if track else []
