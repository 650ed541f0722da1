"""The tools that change a stretch of road: its walls, curbs, surface and width."""

from collections.abc import Callable
from typing import Any

from sandbox.core.surfaces import SURFACES, SurfaceName
from sandbox.editor.nodes import NOTHING, ROAD, with_fields
from sandbox.editor.picking import (
    RoadSpot,
    RoadSweep,
    edge,
    road_spot,
    road_under,
    stretch_outline,
    stretch_samples,
)
from sandbox.editor.pointer import MapPointer
from sandbox.editor.rows import Choice, Row, named
from sandbox.editor.tools.handles import NodeHandle, handle_guides, handle_under, width_handles
from sandbox.editor.tools.tool import Caption, Drag, Guide, GuideLine, Tool
from sandbox.track.compiled import Track

Paint = Callable[[int], dict[str, Any]]
"""The fields to give a stretch's point."""


class _Brush(Tool):
    layer = ROAD

    def paint(self, track: Track, spot: RoadSpot, pointer: MapPointer) -> tuple[str, Paint]:
        """What a stroke that starts here is called, and what it does."""
        raise NotImplementedError

    def highlight(self, track: Track, spot: RoadSpot) -> GuideLine:
        return GuideLine(edge(track, spot.side, stretch_samples(track, spot.stretch)))

    def press(self, pointer: MapPointer) -> Drag | None:
        document, track = self.document, self.document.track
        if track is None or (spot := road_under(track, pointer)) is None:
            return None
        label, paint = self.paint(track, spot, pointer)
        sweep = RoadSweep(track, spot)

        def move(pointer: MapPointer) -> list[Guide]:
            sweep.follow(pointer.at)
            spec = track.spec
            for stretch in sweep.stretches():
                spec = with_fields(spec, ROAD, [stretch], **paint(stretch))
            document.preview(spec=spec, selection=NOTHING)
            return []

        move(pointer)
        return Drag(label, move)

    def guides(self, pointer: MapPointer) -> list[Guide]:
        track = self.document.track
        if track is None or (spot := road_under(track, pointer)) is None:
            return []
        label, _ = self.paint(track, spot, pointer)
        return [self.highlight(track, spot), Caption(pointer.at, label)]


class EdgeWallTool(_Brush):
    name = "Edge wall"
    key = "E"
    icon = "M4 21 C4 11 11 4 21 4 M8 21 C8 13 13 8 21 8 M16 21 C16 18 18 16 21 16"
    hints = (("Click an edge", "add or remove a wall"), ("Drag", "along several stretches"))

    def paint(self, track: Track, spot: RoadSpot, pointer: MapPointer) -> tuple[str, Paint]:
        def sides(stretch: int) -> set[str]:
            name = track.spec.points[stretch].walls
            return {side for side in ("left", "right") if name in (side, "both")}

        return _toggle("wall", spot, sides)


class CurbTool(_Brush):
    name = "Curbs"
    key = "K"
    icon = "M3 8 H21 V16 H3 Z M9 8 L5 16 M14 8 L10 16 M19 8 L15 16"
    hints = (
        ("Click an edge", "add or remove a curb"),
        ("Drag", "along several stretches"),
        ("Shift+click", "back to automatic"),
    )

    def paint(self, track: Track, spot: RoadSpot, pointer: MapPointer) -> tuple[str, Paint]:
        if pointer.shift:
            return "Automatic curbs", lambda _: {"curbs": "auto"}

        def sides(stretch: int) -> set[str]:
            samples = stretch_samples(track, stretch)
            curbs = {"left": track.line.curb_left, "right": track.line.curb_right}
            return {side for side, flags in curbs.items() if flags[samples].any()}

        return _toggle("curb", spot, sides)


class SurfaceTool(_Brush):
    name = "Surface"
    key = "U"
    icon = "M7 3 L4 21 M17 3 L20 21 M10 7 H10.1 M14 10 H14.1 M9.5 14 H9.6 M14.5 18 H14.6"
    hints = (("Click or drag", "resurface stretches"), ("U", "next surface"))
    surface: SurfaceName = "gravel"

    def paint(self, track: Track, spot: RoadSpot, pointer: MapPointer) -> tuple[str, Paint]:
        own = None if self.surface == track.spec.surface else self.surface
        return f"Lay {self.surface}", lambda _: {"surface": own}

    def highlight(self, track: Track, spot: RoadSpot) -> GuideLine:
        return GuideLine(stretch_outline(track, spot.stretch), closed=True)

    def options(self) -> list[Row]:
        return [Choice("Surface", self.surface, named(SURFACES), self.setter("surface"))]


def _toggle(thing: str, spot: RoadSpot, sides: Callable[[int], set[str]]) -> tuple[str, Paint]:
    """The first stretch decides whether the stroke adds or removes."""
    adds = spot.side not in sides(spot.stretch)

    def paint(stretch: int) -> dict[str, Any]:
        kept = sides(stretch) | {spot.side} if adds else sides(stretch) - {spot.side}
        return {f"{thing}s": "both" if len(kept) == 2 else next(iter(kept), "none")}

    return f"{'Add' if adds else 'Remove'} {thing}", paint


_SHOWN_POINTS = 12
"""On each side of the pointer: a long circuit would drown in handles."""


class WidthTool(Tool):
    name = "Width"
    key = "W"
    icon = "M3 4 V20 M21 4 V20 M6.5 12 H17.5 M9.5 9 L6.5 12 L9.5 15 M14.5 9 L17.5 12 L14.5 15"
    hints = (("Drag a handle", "move that edge"), ("Shift+drag", "both edges"))
    layer = ROAD

    def press(self, pointer: MapPointer) -> Drag | None:
        handle = handle_under(self._handles(pointer), pointer)
        return handle.pull(pointer) if handle else None

    def guides(self, pointer: MapPointer) -> list[Guide]:
        handles = self._handles(pointer)
        return handle_guides(handles, handle_under(handles, pointer))

    def _handles(self, pointer: MapPointer) -> list[NodeHandle]:
        track = self.document.track
        if track is None:
            return []
        nearest = road_spot(track, pointer.at).stretch
        around = range(nearest - _SHOWN_POINTS, nearest + _SHOWN_POINTS + 1)
        points = {index % len(track.spec.points) for index in around}
        return [handle for point in points for handle in width_handles(self.document, track, point)]
