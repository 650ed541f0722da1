"""The tools that place things: walls, patches, props, clipping points and zones."""

from cmath import phase
from collections.abc import Sequence
from typing import ClassVar

import shapely

from sandbox.core.schema import Spec
from sandbox.core.surfaces import SURFACES, SurfaceName
from sandbox.editor.nodes import (
    NOTHING,
    OUTLINE_LAYERS,
    RING_LAYERS,
    Node,
    limits,
    new_spec,
    placed,
    with_added,
)
from sandbox.editor.picking import RoadSweep, edge, edge_beside, road_spot
from sandbox.editor.pointer import MapPointer
from sandbox.editor.rows import Choice, Number, Row, Toggle, named
from sandbox.editor.tools.tool import (
    Caption,
    Drag,
    Guide,
    GuideLine,
    Handle,
    Tool,
    grab,
    move_selection,
)
from sandbox.track.arrays import as_xy, unit
from sandbox.track.spec import PROPS, Patch, Place, Prop, PropKind, Wall, Zone

_STROKE_PIXELS = 1.5
"""How far a stroke may be straightened."""
OUTLINE_HINTS = (
    ("Click", "add a corner"),
    ("Drag", "draw freehand"),
    ("Enter", "finish"),
    ("Esc", "cancel"),
)


class OutlineTool(Tool):
    """Draws a line of places, corner by corner or in one stroke."""

    layer: ClassVar[str]

    def outline(self, points: Sequence[Place]) -> Spec:
        raise NotImplementedError

    def press(self, pointer: MapPointer) -> Drag | None:
        corners = self.marks
        if corners and pointer.touches(corners[-1]):
            self.finish()
            return None
        if len(corners) > 2 and pointer.touches(corners[0]):
            corners += [] if self.layer in RING_LAYERS else corners[:1]
            self.finish()
            return None
        self.document.select(NOTHING)
        corners.append(self.snap_target(pointer))
        return self._stroke(pointer) if len(corners) == 1 else None

    def finish(self) -> None:
        corners, self.marks = self.marks, []
        if len(corners) >= OUTLINE_LAYERS[self.layer]:
            outline = self.outline([placed(Place, corner) for corner in corners])
            spec = with_added(self.document.spec, self.layer, outline)
            self.document.apply(f"Add {self.name.lower()}", spec=spec)

    leave = finish

    def guides(self, pointer: MapPointer) -> list[Guide]:
        corners, at = self.marks, self.snap_target(pointer)
        guides: list[Guide] = [GuideLine([*corners, at], closed=self.layer in RING_LAYERS)]
        guides += [Handle(corner) for corner in corners]
        if len(corners) >= OUTLINE_LAYERS[self.layer]:
            guides.append(Caption(corners[-1], "Enter or click here to finish"))
        return [*guides, Handle(at, "active")]

    def snap_target(self, pointer: MapPointer) -> complex:
        return pointer.snapped(anchor=self.marks[-1] if self.marks else None)

    def traced(self, stroke: list[MapPointer]) -> list[Guide]:
        """What to show of a stroke under way."""
        return [GuideLine([each.at for each in stroke])]

    def simplified(self, stroke: list[MapPointer]) -> list[complex]:
        """The corners that a finished stroke stands for."""
        places = [self.marks[0], *(each.at for each in stroke[1:])]
        tolerance = _STROKE_PIXELS * stroke[0].pixel
        line = shapely.LineString(as_xy(places)).simplify(tolerance, preserve_topology=False)
        return [complex(*corner) for corner in line.coords]

    def _stroke(self, pressed: MapPointer) -> Drag:
        stroke = [pressed]

        def move(pointer: MapPointer) -> list[Guide]:
            stroke.append(pointer)
            return self.traced(stroke)

        def release() -> None:
            # A hand that slips during a click has not drawn anything.
            if not all(pressed.touches(each.at) for each in stroke):
                self.marks = self.simplified(stroke)
                self.finish()

        return Drag(self.name, move, release)


class WallTool(OutlineTool):
    name = "Wall"
    key = "L"
    icon = "M3 6 H21 V18 H3 Z M3 12 H21 M9 6 V12 M15 6 V12 M12 12 V18"
    hints = OUTLINE_HINTS
    layer = "walls"

    def outline(self, points: Sequence[Place]) -> Wall:
        return new_spec(Wall, points=points)


class PatchTool(OutlineTool):
    name = "Patch"
    key = "P"
    icon = "M4 9 L12 3.5 L20.5 8 L18 19 L7 20.5 Z M9 13 L13 9 M11 16.5 L16 11.5"
    hints = (*OUTLINE_HINTS, ("P", "next surface"))
    layer = "patches"
    surface: SurfaceName = "wet"
    road = False

    def outline(self, points: Sequence[Place]) -> Patch:
        return new_spec(Patch, surface=self.surface, road=self.road, points=points)

    def options(self) -> list[Row]:
        return [
            Choice("Surface", self.surface, named(SURFACES), self.setter("surface")),
            Toggle("Counts as road", self.road, self.setter("road")),
        ]


PROP_NAMES = {"cone": "Cone", "barrel": "Barrel", "tires": "Tire stack"}
_LONGEST_ROW = 100


class RowTool(Tool):
    """Places one thing with a click, or a row of them with a drag."""

    hints: ClassVar[tuple[tuple[str, str], ...]] = (
        ("Click", "place one"),
        ("Drag", "lay a row"),
        ("Right-click", "delete"),
    )
    layer: ClassVar[str]
    spacing = 4.0

    @property
    def least_spacing(self) -> float:
        """At which the things of a row do not overlap."""
        raise NotImplementedError

    def item(self, at: complex, heading: float) -> Place:
        raise NotImplementedError

    def press(self, pointer: MapPointer) -> Drag:
        if drag := grab(self.document, pointer, self.layer):
            return drag
        spec, start = self.document.spec, pointer.snapped()
        spacing = max(self.spacing, self.least_spacing)

        def lay(end: complex) -> int:
            direction, length = unit(end - start), abs(end - start)
            count = min(int(length / spacing + 1e-6) + 1, _LONGEST_ROW)
            places = (start + direction * spacing * number for number in range(count))
            row = (self.item(at, phase(direction)) for at in places)
            self.document.preview(spec=with_added(spec, self.layer, *row), selection=NOTHING)
            return count

        def move(pointer: MapPointer) -> list[Guide]:
            end = pointer.snapped(anchor=start)
            return [GuideLine([start, end], "faint"), Caption(end, f"{lay(end)} in a row")]

        lay(start)
        return Drag(f"Add {self.layer}", move)

    def guides(self, pointer: MapPointer) -> list[Guide]:
        return [Handle(pointer.snapped(), "faint")]

    def options(self) -> list[Row]:
        return [Number("Row spacing", self.spacing, "m", (0.5, 100), self.setter("spacing"))]


class PropTool(RowTool):
    name = "Props"
    key = "O"
    icon = "M3.5 20 H20.5 M6.5 20 L10.7 4 H13.3 L17.5 20 M9 11 H15 M7.9 15 H16.1"
    hints = (*RowTool.hints, ("O", "next kind"))
    layer = "props"
    kind: PropKind = "cone"

    @property
    def least_spacing(self) -> float:
        return 2 * PROPS[self.kind].radius

    def item(self, at: complex, heading: float) -> Prop:
        return placed(Prop, at, kind=self.kind)

    def options(self) -> list[Row]:
        return [Choice("Kind", self.kind, PROP_NAMES, self.setter("kind")), *super().options()]


class ClipTool(Tool):
    name = "Inner clip"
    key = "I"
    icon = "M6 12 a6 6 0 1 0 12 0 a6 6 0 1 0 -12 0 M12 2.5 V8 M12 16 V21.5 M2.5 12 H8 M16 12 H21.5"
    hints = (
        ("Click", "a clipping point on the nearer edge"),
        ("Drag", "move it"),
        ("Right-click", "delete it"),
    )
    layer = "clips"

    def press(self, pointer: MapPointer) -> Drag:
        document = self.document
        if drag := grab(document, pointer, "clips"):
            return drag
        node = Node("clips", len(document.spec.clips))
        spec = with_added(document.spec, "clips", placed(Place, self._snap_target(pointer)))
        document.preview(spec=spec, selection=frozenset({node}))
        return move_selection(document, node, pointer, "Add clipping point")

    def guides(self, pointer: MapPointer) -> list[Guide]:
        return [Handle(self._snap_target(pointer), "active")]

    def _snap_target(self, pointer: MapPointer) -> complex:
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
    layer = "zones"
    depth = 1.0

    def press(self, pointer: MapPointer) -> Drag | None:
        track = self.document.track
        if track is None:
            return None
        spot = road_spot(track, pointer.at)
        sweep = RoadSweep(track, spot)

        def move(pointer: MapPointer) -> list[Guide]:
            sweep.follow(pointer.at)
            spec, samples = track.spec, sweep.samples()
            if track.closed:  # a zone takes the shorter way between its ends
                samples = samples[: (len(track.line.distance) - 1) // 2]
            if len(samples) > 1:
                ends = [placed(Place, at) for at in edge(track, spot.side, samples[[0, -1]])]
                zone = new_spec(Zone, points=ends, edge=spot.side, depth=self.depth)
                spec = with_added(spec, "zones", zone)
            self.document.preview(spec=spec, selection=NOTHING)
            return [Caption(pointer.at, f"{(len(samples) - 1) * track.line.spacing:.0f} m")]

        return Drag("Add zone", move)

    def guides(self, pointer: MapPointer) -> list[Guide]:
        track = self.document.track
        return [Handle(edge_beside(track, road_spot(track, pointer.at)), "active")] if track else []

    def options(self) -> list[Row]:
        return [Number("Zone depth", self.depth, "m", limits(Zone, "depth"), self.setter("depth"))]
