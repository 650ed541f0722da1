"""Select things, and move, turn or scale them."""

from cmath import phase
from math import degrees, inf

from sandbox.core.maths import wrap_angle
from sandbox.editor.edits import rotated, scaled
from sandbox.editor.nodes import (
    NOTHING,
    ROAD,
    Node,
    Selection,
    center,
    place_of,
    position,
    whole,
)
from sandbox.editor.picking import node_under, nodes_within, outline_under, road_under
from sandbox.editor.pointer import MapPointer
from sandbox.editor.tools.handles import NodeHandle, handle_guides, handle_under, handles_of
from sandbox.editor.tools.tool import (
    Caption,
    Drag,
    Guide,
    GuideLine,
    Handle,
    Tool,
    box,
    move_selection,
    split_outline,
    split_road,
)

_FRAME_MARGIN = 20  # pixels, which keep the frame's handles clear of the nodes
_TURN_HANDLE_STEM = 26
_SMALLEST_SCALE = 0.05


class SelectTool(Tool):
    name = "Select"
    key = "V"
    icon = "M6 3 L19 13 L12.5 14 L9 20.5 Z"
    hints = (
        ("Drag", "move or box-select"),
        ("Shift+click", "add"),
        ("Double-click", "insert a point"),
        ("Del", "delete"),
    )

    def press(self, pointer: MapPointer) -> Drag | None:
        spec = self.document.spec
        if handle := self._handle_under(pointer):
            return handle.pull(pointer)
        if node := node_under(self.document, pointer):
            return self._grab(node, frozenset({node}), pointer)
        if frame := self._frame(pointer):
            if pointer.touches(_turn_handle(frame, pointer)):
                return self._turn(pointer)
            if any(pointer.touches(corner) for corner in frame.points):
                return self._scale(pointer)
        if node := outline_under(self.document, pointer):
            return self._grab(node, whole(spec, node), pointer)
        return self._box_select(pointer)

    def double_click(self, pointer: MapPointer) -> bool:
        document = self.document
        if node := node_under(document, pointer):
            document.select(whole(document.spec, node))
            return True
        if node := outline_under(document, pointer):
            if node.layer == "zones" and document.spec.zones[node.item].edge != "none":
                return False  # only its ends count
            split_outline(document, node, pointer.at)
        elif ROAD in document.layers.editable and (spot := road_under(document.track, pointer)):
            split_road(document, spot)
        else:
            return False
        document.commit("Insert point")
        return True

    def guides(self, pointer: MapPointer) -> list[Guide]:
        frame = self._frame(pointer)
        if frame is None:
            return handle_guides(self._handles(pointer), self._handle_under(pointer))
        turn = _turn_handle(frame, pointer)
        guides: list[Guide] = [
            frame,
            GuideLine([turn, turn - 1j * _TURN_HANDLE_STEM * pointer.pixel], "faint"),
        ]
        for at, text in [(turn, "Rotate"), *((corner, "Scale") for corner in frame.points)]:
            guides.append(Handle(at, "active" if pointer.touches(at) else "plain"))
            if pointer.touches(at):
                guides.append(Caption(at, text))
        return guides

    def _handles(self, pointer: MapPointer) -> list[NodeHandle]:
        selection = self.document.selection
        if len(selection) != 1:
            return []
        return list(handles_of(self.document, next(iter(selection)), pointer))

    def _handle_under(self, pointer: MapPointer) -> NodeHandle | None:
        """Unless a node is nearer, as it may be from far out."""
        handle = handle_under(self._handles(pointer), pointer)
        node = node_under(self.document, pointer) if handle else None
        gap = abs(position(place_of(self.document.spec, node)) - pointer.at) if node else inf
        return handle if handle and abs(handle.at - pointer.at) < gap else None

    def _frame(self, pointer: MapPointer) -> GuideLine | None:
        if len(self.document.selection) < 2:
            return None
        low, high = self.document.state.selection_box
        margin = (1 + 1j) * _FRAME_MARGIN * pointer.pixel
        return box(low - margin, high + margin, "faint")

    def _grab(self, node: Node, picked: Selection, pointer: MapPointer) -> Drag:
        selection = self.document.selection
        if pointer.shift:
            selection = selection - picked if picked <= selection else selection | picked
        elif not picked <= selection:
            selection = picked
        self.document.preview(selection=selection)
        return move_selection(self.document, node, pointer)

    def _box_select(self, pressed: MapPointer) -> Drag:
        kept = self.document.selection if pressed.shift else NOTHING
        self.document.preview(selection=kept)

        def move(pointer: MapPointer) -> list[Guide]:
            inside = nodes_within(self.document, pressed.at, pointer.at)
            self.document.preview(selection=kept | inside)
            return [box(pressed.at, pointer.at)]

        return Drag("Select", move)

    def _turn(self, pressed: MapPointer) -> Drag:
        spec, selection = self.document.spec, self.document.selection
        pivot = center(spec, selection)

        def move(pointer: MapPointer) -> list[Guide]:
            swept = wrap_angle(phase(pointer.at - pivot) - phase(pressed.at - pivot))
            angle = pointer.snapped_angle(swept)
            self.document.preview(spec=rotated(spec, selection, angle))
            return [GuideLine([pivot, pointer.at]), Caption(pointer.at, f"{degrees(angle):z.0f}°")]

        return Drag("Rotate", move)

    def _scale(self, pressed: MapPointer) -> Drag:
        spec, selection = self.document.spec, self.document.selection
        pivot = center(spec, selection)
        arm = pressed.at - pivot

        def move(pointer: MapPointer) -> list[Guide]:
            factor = max(((pointer.at - pivot) / arm).real, _SMALLEST_SCALE)
            self.document.preview(spec=scaled(spec, selection, factor))
            return [GuideLine([pivot, pointer.at]), Caption(pointer.at, f"{factor:.0%}")]

        return Drag("Scale", move)


def _turn_handle(frame: GuideLine, pointer: MapPointer) -> complex:
    top_right, top_left = frame.points[2:]
    return (top_left + top_right) / 2 + 1j * _TURN_HANDLE_STEM * pointer.pixel
