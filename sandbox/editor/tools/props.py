"""Cones, barrels and tire stacks."""

from pymunk import Vec2d

from sandbox.editor.edits.values import made, with_added
from sandbox.editor.guides import Caption, Guide, Handle
from sandbox.editor.nodes import NOTHING
from sandbox.editor.pointer import Pointer
from sandbox.editor.rows import Choice, Number, Row
from sandbox.editor.tools.moving import grab
from sandbox.editor.tools.tool import Drag, Tool
from sandbox.track.furniture import PROPS
from sandbox.track.spec import Prop, PropKind

PROP_NAMES = {"cone": "Cone", "barrel": "Barrel", "tires": "Tire stack"}
_LONGEST_ROW = 100


class PropTool(Tool):
    name = "Props"
    key = "O"
    icon = "M3.5 20 H20.5 M6.5 20 L10.7 4 H13.3 L17.5 20 M9 11 H15 M7.9 15 H16.1"
    hints = (
        ("Click", "place one"),
        ("Drag", "lay a row"),
        ("Right-click", "delete"),
        ("O", "next kind"),
    )
    kind: PropKind = "cone"
    spacing = 4.0

    def press(self, pointer: Pointer) -> Drag:
        if drag := grab(self.document, pointer, "props"):
            return drag
        spec, start = self.document.spec, pointer.snapped()
        spacing = max(self.spacing, 2 * PROPS[self.kind].radius)

        def lay(end: Vec2d) -> int:
            direction, length = (end - start).normalized_and_length()
            count = min(int(length / spacing + 1e-6) + 1, _LONGEST_ROW)
            places = (start + direction * spacing * number for number in range(count))
            row = (made(Prop, x=at.x, y=at.y, kind=self.kind) for at in places)
            self.document.preview(spec=with_added(spec, "props", *row), selection=NOTHING)
            return count

        def move(pointer: Pointer) -> list[Guide]:
            end = pointer.snapped(anchor=start)
            return [Caption(end, f"{lay(end)} in a row")]

        lay(start)
        return Drag("Add props", move)

    def guides(self, pointer: Pointer) -> list[Guide]:
        return [Handle(pointer.snapped(), "faint")]

    def options(self) -> list[Row]:
        return [
            Choice("Kind", self.kind, PROP_NAMES, self.setter("kind")),
            Number("Row spacing", self.spacing, "m", (0.5, 100), self.setter("spacing")),
        ]
