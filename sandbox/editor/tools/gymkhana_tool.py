"""Lay out a gymkhana: its start, its gates and circles in order, and the box to stop in."""

from cmath import phase
from math import degrees

from sandbox.editor.nodes import (
    GYMKHANA_LAYERS,
    NOTHING,
    Node,
    items_of,
    placed,
    position,
    revised,
    with_layers,
)
from sandbox.editor.pointer import MapPointer, to_step
from sandbox.editor.rows import Button, Choice, Row
from sandbox.editor.tools.handles import aim
from sandbox.editor.tools.tool import Caption, Drag, Guide, GuideLine, Handle, Tool, grab
from sandbox.track.spec import Gate, Marker, StopBox

GATE_NAMES = {"gate": "Gate", "circle-left": "Circle left", "circle-right": "Circle right"}
_PIECES = GATE_NAMES | {"stop": "Stop box", "start": "Start"}


class GymkhanaTool(Tool):
    name = "Gymkhana"
    key = "Y"
    icon = "M2 19 L5 10 L8 19 Z M16 19 L19 10 L22 19 Z M12 20 V4 M9 7 L12 4 L15 7"
    hints = (("Click", "place the next"), ("Drag", "place and aim it"), ("Y", "next kind"))
    layer = "gates"
    piece = "gate"

    def refusal(self) -> str | None:
        if self.document.spec.points:
            return "A gymkhana has no road. Remove the road, or start a new track."
        return super().refusal()

    def press(self, pointer: MapPointer) -> Drag:
        document, spec = self.document, self.document.spec
        if drag := grab(document, pointer, *GYMKHANA_LAYERS):
            return drag
        at, piece = pointer.snapped(), self._next_piece
        before = self._last_place()
        heading = to_step(degrees(phase(at - before)), 1) if before is not None else 0.0
        items: list[Marker]
        if piece in GATE_NAMES:
            gate = placed(Gate, at, kind=piece, heading_deg=heading)
            layer, items = "gates", [*items_of(spec, "gates"), gate]
        else:
            model = StopBox if piece == "stop" else Marker
            layer, items = piece, [placed(model, at, heading_deg=heading)]
        node = Node(layer, len(items) - 1)
        document.preview(spec=with_layers(spec, {layer: items}), selection=frozenset({node}))
        return aim(document, node, f"Add {_PIECES[piece].lower()}")

    def guides(self, pointer: MapPointer) -> list[Guide]:
        at, piece, before = pointer.snapped(), self._next_piece, self._last_place()
        number = (
            f"{len(items_of(self.document.spec, 'gates')) + 1}. " if piece in GATE_NAMES else ""
        )
        way = [] if before is None else [GuideLine([before, at], "faint")]
        return [*way, Handle(at, "active"), Caption(at, number + _PIECES[piece])]

    def options(self) -> list[Row]:
        if self.document.spec.points:
            return [Button("Remove the road", self._remove_road)]
        return [Choice("Place a", self.piece, _PIECES, self.setter("piece"))]

    @property
    def _next_piece(self) -> str:
        return self.piece if self.document.spec.gymkhana else "start"

    def _last_place(self) -> complex | None:
        """Where the car comes from."""
        course = self.document.spec.gymkhana
        if course is None or self.piece == "start":
            return None
        return position((course.start, *course.gates)[-1])

    def _remove_road(self) -> None:
        lot = revised(self.document.venue, points=(), closed=False, clips=(), zones=(), layouts=())
        self.document.apply("Remove the road", spec=lot, selection=NOTHING)
