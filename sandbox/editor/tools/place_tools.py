"""The tools that make a track a place: side roads, scenery, buildings, water and woods."""

from collections.abc import Sequence
from contextlib import suppress
from math import degrees
from typing import get_args

from sandbox.core.errors import SandboxError
from sandbox.core.text import counted
from sandbox.editor.edits import moved
from sandbox.editor.generated import Piece, piece_under, with_piece_adopted, without_piece
from sandbox.editor.nodes import NOTHING, limits, new_spec, placed, position, revised
from sandbox.editor.picking import node_under, road_under, side_road_under
from sandbox.editor.pointer import MapPointer
from sandbox.editor.rows import Button, Choice, Note, Number, Row, named
from sandbox.editor.tools.freehand import fitted
from sandbox.editor.tools.object_tools import OUTLINE_HINTS, OutlineTool, RowTool
from sandbox.editor.tools.tool import Caption, Drag, Guide, GuideLine, box
from sandbox.scenery.models import MODELS
from sandbox.track.compiled import Track
from sandbox.track.road import side_road
from sandbox.track.spec import (
    Area,
    AreaKind,
    Building,
    Place,
    RoadPoint,
    SceneryItem,
    SceneryKind,
    SideRoad,
    SideRoadKind,
)

SIDE_ROAD_NAMES = {"fork": "Fork", "shortcut": "Shortcut", "pit": "Pit lane", "street": "Street"}
SCENERY_NAMES = named(get_args(SceneryKind))
AREA_NAMES = named(get_args(AreaKind))


class SideRoadTool(OutlineTool):
    name = "Side road"
    key = "J"
    icon = "M7 21 V3 M7 19 C7 14 17 16 17 12 C17 8 7 10 7 5"
    hints = (
        ("Click or drag", "from the road and back to it"),
        ("Enter", "finish"),
        ("J", "next kind"),
    )
    layer = "side_roads"
    kind: SideRoadKind = "fork"
    width = 8.0

    def outline(self, points: Sequence[Place]) -> SideRoad:
        road_points = [RoadPoint(x=point.x, y=point.y) for point in points]
        return new_spec(SideRoad, kind=self.kind, width=self.width, points=road_points)

    def press(self, pointer: MapPointer) -> Drag | None:
        rejoins = self._rejoins(pointer)
        drag = super().press(pointer)
        if rejoins:
            self.finish()
        return drag

    def guides(self, pointer: MapPointer) -> list[Guide]:
        _, *guides = super().guides(pointer)
        at = self.snap_target(pointer)
        with suppress(SandboxError):
            course = self.outline([placed(Place, mark) for mark in (*self.marks, at)])
            outline = side_road(course, self.document.spec.surface).outline
            guides.append(GuideLine(outline.tolist(), closed=True))
        if self._rejoins(pointer):
            guides = [guide for guide in guides if not isinstance(guide, Caption)]
            guides.append(Caption(at, "Join the road here"))
        elif not self.marks and self._junction(pointer) is not None:
            guides.append(Caption(at, "Leave the road here"))
        return guides

    def snap_target(self, pointer: MapPointer) -> complex:
        junction = self._junction(pointer)
        return super().snap_target(pointer) if junction is None else junction

    def simplified(self, stroke: list[MapPointer]) -> list[complex]:
        between = [position(point) for point in fitted(stroke)[1:-1]]
        return [self.marks[0], *between, self.snap_target(stroke[-1])]

    def options(self) -> list[Row]:
        return [
            Choice("Kind", self.kind, SIDE_ROAD_NAMES, self.setter("kind")),
            Number("Road width", self.width, "m", limits(SideRoad, "width"), self.setter("width")),
            Note("These are for the next road that you draw. To change one, select it (V)."),
        ]

    def _junction(self, pointer: MapPointer) -> complex | None:
        """On the main road, or else on a side road."""
        spot = road_under(self.document.track, pointer)
        if spot and spot.beyond_edge <= 0:
            return spot.middle
        return side_road_under(self.document, pointer.at)

    def _rejoins(self, pointer: MapPointer) -> bool:
        """A street may cross the road and go on."""
        return bool(self.marks) and self.kind != "street" and self._junction(pointer) is not None


class SceneryTool(RowTool):
    name = "Scenery"
    key = "1"
    icon = "M12 3 L17 10 H14.5 L19 17 H5 L9.5 10 H7 Z M12 17 V21.5"
    hints = (
        ("Click", "place one"),
        ("Drag", "lay a row, or move any piece"),
        ("Right-click", "delete any piece"),
        ("1", "next kind"),
    )
    layer = "scenery"
    kind: SceneryKind = "tree"
    size = 1.0
    spacing = 10.0
    _pointed: tuple[Track, MapPointer, Piece | None] | None = None

    @property
    def least_spacing(self) -> float:
        return float(MODELS[self.kind].size[0] * self.size)

    def press(self, pointer: MapPointer) -> Drag:
        """A click puts a new piece down even on one of the theme's, which then makes way."""
        piece, spec = self._piece_under(pointer), self.document.spec
        drag = super().press(pointer)
        if piece is None or not piece.own:
            return drag

        def move(moved_to: MapPointer) -> list[Guide]:
            adopted, selection = with_piece_adopted(spec, piece)
            step = moved_to.snapped(piece.at + moved_to.at - pointer.at) - piece.at
            self.document.preview(spec=moved(adopted, selection, step), selection=selection)
            return [GuideLine((piece.outline + step).tolist())]

        return Drag("Change scenery", move)

    def delete(self, pointer: MapPointer) -> bool:
        if piece := self._piece_under(pointer):
            spec = without_piece(self.document.spec, piece)
            self.document.apply(f"Delete {piece.kind}", spec=spec, selection=NOTHING)
        return piece is not None

    def guides(self, pointer: MapPointer) -> list[Guide]:
        if piece := self._piece_under(pointer):
            return [GuideLine(piece.outline.tolist()), Caption(pointer.at, piece.kind.capitalize())]
        return super().guides(pointer)

    def _piece_under(self, pointer: MapPointer) -> Piece | None:
        """One of the theme's, unless something of the author's is there."""
        track = self.document.track
        if track is None or node_under(self.document, pointer, {self.layer}):
            return None
        if self._pointed is None or self._pointed[:2] != (track, pointer):
            self._pointed = track, pointer, piece_under(track, pointer)
        return self._pointed[2]

    def item(self, at: complex, heading: float) -> SceneryItem:
        turned = float(round(degrees(heading)))
        return placed(SceneryItem, at, kind=self.kind, size=self.size, heading_deg=turned)

    def options(self) -> list[Row]:
        gone = len(self.document.venue.removed)
        return [
            Choice("Kind", self.kind, SCENERY_NAMES, self.setter("kind")),
            Number("Size", self.size, "×", limits(SceneryItem, "size"), self.setter("size")),
            *super().options(),
            *([Button(f"Bring back {counted(gone, 'piece')}", self._bring_back)] if gone else []),
        ]

    def _bring_back(self) -> None:
        self.document.apply("Bring back scenery", spec=revised(self.document.venue, removed=()))


class BuildingTool(OutlineTool):
    name = "Building"
    key = "2"
    icon = "M3 21 H21 M5 21 V4 H14 V21 M14 10 H19 V21 M8 8 H11 M8 12 H11 M8 16 H11"
    hints = (("Drag", "a rectangle"), ("Click", "add a corner"), ("Enter", "finish"))
    layer = "buildings"
    height = 8.0

    def outline(self, points: Sequence[Place]) -> Building:
        return new_spec(Building, height=self.height, points=points)

    def traced(self, stroke: list[MapPointer]) -> list[Guide]:
        corner = stroke[-1].snapped()
        size = corner - self.marks[0]
        text = f"{abs(size.real):.0f} × {abs(size.imag):.0f} m"
        return [box(self.marks[0], corner), Caption(corner, text)]

    def simplified(self, stroke: list[MapPointer]) -> list[complex]:
        first, corner = self.marks[0], stroke[-1].snapped()
        has_area = (
            min(abs(corner.real - first.real), abs(corner.imag - first.imag)) > stroke[0].pixel
        )
        return list(box(first, corner).points) if has_area else []

    def options(self) -> list[Row]:
        return [
            Number("Height", self.height, "m", limits(Building, "height"), self.setter("height"))
        ]


class AreaTool(OutlineTool):
    name = "Land cover"
    key = "3"
    icon = "M3 8 C6 4 9 12 12 8 C15 4 18 12 21 8 M3 16 C6 12 9 20 12 16 C15 12 18 20 21 16"
    hints = (*OUTLINE_HINTS[:3], ("3", "water, woods or park"))
    layer = "areas"
    kind: AreaKind = "water"

    def outline(self, points: Sequence[Place]) -> Area:
        return new_spec(Area, kind=self.kind, points=points)

    def options(self) -> list[Row]:
        return [Choice("Kind", self.kind, AREA_NAMES, self.setter("kind"))]
