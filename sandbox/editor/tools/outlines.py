"""Walls and painted patches, drawn corner by corner or in one stroke."""

from typing import ClassVar

from pymunk import Vec2d
from pymunk.autogeometry import simplify_curves

from sandbox.core.spec import Spec
from sandbox.core.surfaces import SURFACES, SurfaceName
from sandbox.editor.edits.values import made, place_at, with_added
from sandbox.editor.guides import Caption, Guide, Handle, Line
from sandbox.editor.nodes import NOTHING, OUTLINE_LAYERS
from sandbox.editor.pointer import Pointer
from sandbox.editor.rows import Choice, Row, Toggle, named
from sandbox.editor.tools.tool import Drag, Tool
from sandbox.track.spec import Patch, Place, Wall

_STROKE_PIXELS = 1.5
"""How far a stroke may be straightened."""
_HINTS = (
    ("Click", "add a corner"),
    ("Drag", "draw freehand"),
    ("Enter", "finish"),
    ("Esc", "cancel"),
)


class _OutlineTool(Tool):
    layer: ClassVar[str]

    def outline(self, points: list[Place]) -> Spec:
        raise NotImplementedError

    def press(self, pointer: Pointer) -> Drag | None:
        corners = self.marks
        if corners and pointer.touches(corners[-1]):
            self.finish()
            return None
        if len(corners) > 2 and pointer.touches(corners[0]):
            corners += corners[:1] if self.layer == "walls" else []
            self.finish()
            return None
        self.document.select(NOTHING)
        corners.append(self._next_corner(pointer))
        return self._stroke(pointer) if len(corners) == 1 else None

    def finish(self) -> None:
        corners, self.marks = self.marks, []
        if len(corners) >= OUTLINE_LAYERS[self.layer]:
            outline = self.outline([place_at(corner) for corner in corners])
            spec = with_added(self.document.spec, self.layer, outline)
            self.document.apply(f"Add {self.name.lower()}", spec=spec)

    leave = finish

    def guides(self, pointer: Pointer) -> list[Guide]:
        corners, at = self.marks, self._next_corner(pointer)
        guides: list[Guide] = [Line([*corners, at], closed=self.layer == "patches")]
        guides += [Handle(corner) for corner in corners]
        if len(corners) >= OUTLINE_LAYERS[self.layer]:
            guides.append(Caption(corners[-1], "Enter or click here to finish"))
        return [*guides, Handle(at, "active")]

    def _next_corner(self, pointer: Pointer) -> Vec2d:
        return pointer.snapped(anchor=self.marks[-1] if self.marks else None)

    def _stroke(self, pressed: Pointer) -> Drag:
        stroke = list(self.marks)

        def move(pointer: Pointer) -> list[Guide]:
            stroke.append(pointer.at)
            return [Line(stroke)]

        def release() -> None:
            # A hand that slips during a click has not drawn anything.
            if any(at.get_distance(stroke[0]) > pressed.reach for at in stroke):
                self.marks = simplify_curves(stroke, _STROKE_PIXELS * pressed.pixel)
                self.finish()

        return Drag(self.name, move, release)


class WallTool(_OutlineTool):
    name = "Wall"
    key = "L"
    icon = "M3 6 H21 V18 H3 Z M3 12 H21 M9 6 V12 M15 6 V12 M12 12 V18"
    hints = _HINTS
    layer = "walls"

    def outline(self, points: list[Place]) -> Wall:
        return made(Wall, points=points)


class PatchTool(_OutlineTool):
    name = "Patch"
    key = "P"
    icon = "M4 9 L12 3.5 L20.5 8 L18 19 L7 20.5 Z M9 13 L13 9 M11 16.5 L16 11.5"
    hints = (*_HINTS, ("P", "next surface"))
    layer = "patches"
    surface: SurfaceName = "wet"
    road = False

    def outline(self, points: list[Place]) -> Patch:
        return made(Patch, surface=self.surface, road=self.road, points=points)

    def options(self) -> list[Row]:
        return [
            Choice("Surface", self.surface, named(SURFACES), self.setter("surface")),
            Toggle("Counts as road", self.road, self.setter("road")),
        ]
