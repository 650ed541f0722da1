"""The drag that several tools share."""

from pymunk import Vec2d

from sandbox.editor.document import Document
from sandbox.editor.edits.transforms import moved
from sandbox.editor.edits.values import position
from sandbox.editor.guides import Caption, Guide
from sandbox.editor.nodes import Node, place_of
from sandbox.editor.picking import node_under
from sandbox.editor.pointer import Pointer
from sandbox.editor.tools.tool import Drag


def move_selection(
    document: Document,
    held: Node,
    pressed: Pointer,
    label: str = "Move",
    anchor: Vec2d | None = None,
) -> Drag:
    """Carry the selection by one of its nodes, which is the one that snaps."""
    spec, selection = document.spec, document.selection
    origin = position(place_of(spec, held))

    def move(pointer: Pointer) -> list[Guide]:
        at = pointer.snapped(origin + pointer.at - pressed.at, anchor=anchor or origin)
        document.preview(spec=moved(spec, selection, at - origin))
        return [Caption(at, f"{at.x:.1f}, {at.y:.1f}")]

    return Drag(label, move)


def grab(document: Document, pointer: Pointer, layer: str) -> Drag | None:
    """Select and carry the node of a layer that is under the pointer, if there is one."""
    node = node_under(document.spec, pointer, {layer})
    if node is None:
        return None
    document.preview(selection=frozenset({node}))
    return move_selection(document, node, pointer)
