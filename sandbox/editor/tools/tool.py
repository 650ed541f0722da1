"""What every tool is, the guides that it shows on the map, and the drags that tools share.

Guides are placed in meters. The screen picks their sizes and colors.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, Literal, NamedTuple

from sandbox.editor.document import Document
from sandbox.editor.edits import moved, with_point
from sandbox.editor.nodes import ROAD, Node, items_of, place_of, placed, position, with_fields
from sandbox.editor.picking import RoadSpot, node_under
from sandbox.editor.pointer import MapPointer
from sandbox.editor.rows import Row

Tone = Literal["plain", "active", "faint"]


class GuideLine(NamedTuple):
    points: Sequence[complex]
    tone: Tone = "active"
    closed: bool = False


class Handle(NamedTuple):
    at: complex
    tone: Tone = "plain"


class Caption(NamedTuple):
    at: complex
    text: str


Guide = GuideLine | Handle | Caption


def box(corner: complex, opposite: complex, tone: Tone = "active") -> GuideLine:
    corners = [
        corner,
        complex(opposite.real, corner.imag),
        opposite,
        complex(corner.real, opposite.imag),
    ]
    return GuideLine(corners, tone, closed=True)


class Drag(NamedTuple):
    """What follows a press. Its previews become one undo step, or vanish on Escape."""

    label: str
    move: Callable[[MapPointer], Sequence[Guide]]
    """Previews the edit for a pointer that has moved, and returns what to show meanwhile."""
    release: Callable[[], None] = lambda: None


class Tool:
    name: ClassVar[str]
    key: ClassVar[str]
    icon: ClassVar[str]
    """An SVG path of strokes, in a square of 24 with y down."""
    hints: ClassVar[tuple[tuple[str, str], ...]]
    """Pairs of a gesture or key, and what it does."""
    layer: ClassVar[str | None] = None
    """The one that it edits."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.marks: list[complex] = []
        """The clicks so far, of work that takes several. Escape drops them."""

    def refusal(self) -> str | None:
        """Why it cannot be used now, if it cannot."""
        if self.document.spec.gymkhana and self.layer in (ROAD, "clips", "zones"):
            return "This tool needs a road, and a gymkhana has none."
        return self.document.layers.refusal(self.layer) if self.layer else None

    def current_hints(self) -> Sequence[tuple[str, str]]:
        return self.hints

    def press(self, pointer: MapPointer) -> Drag | None:
        raise NotImplementedError

    def double_click(self, pointer: MapPointer) -> bool:
        """Say whether the second click was used. If not, it is an ordinary press."""
        return False

    def delete(self, pointer: MapPointer) -> bool:
        """Say whether a right-click was used. If not, it deletes what any tool would."""
        return False

    def finish(self) -> None:
        """Enter was pressed."""

    def leave(self) -> None:
        """The user turned to something else: keep what can be kept of the marks."""
        self.marks = []

    def guides(self, pointer: MapPointer) -> Sequence[Guide]:
        """What to show between drags."""
        return ()

    def options(self) -> Sequence[Row]:
        """The tool's own rows in the properties panel."""
        return ()

    def setter(self, option: str) -> Callable[[object], None]:
        return partial(setattr, self, option)


def move_selection(
    document: Document,
    held: Node,
    pressed: MapPointer,
    label: str = "Move",
    anchor: complex | None = None,
) -> Drag:
    """Move the selection by one of its nodes, which is the one that snaps."""
    spec, selection = document.spec, document.selection
    origin = position(place_of(spec, held))

    def move(pointer: MapPointer) -> list[Guide]:
        at = pointer.snapped(
            origin + pointer.at - pressed.at, anchor=origin if anchor is None else anchor
        )
        document.preview(spec=moved(spec, selection, at - origin))
        return [Caption(at, f"{at.real:z.1f}, {at.imag:z.1f}")]

    return Drag(label, move)


def grab(document: Document, pointer: MapPointer, *layers: str) -> Drag | None:
    """Select and move the node of some layers that is under the pointer, if there is one."""
    node = node_under(document, pointer, layers)
    if node is None:
        return None
    document.preview(selection=frozenset({node}))
    return move_selection(document, node, pointer)


def add_road_point(document: Document, index: int, at: complex) -> Node:
    node = Node(ROAD, index)
    document.preview(spec=with_point(document.spec, index, at), selection=frozenset({node}))
    return node


def split_road(document: Document, spot: RoadSpot) -> Node:
    """The new point lies on the center line, so the road keeps its course."""
    return add_road_point(document, spot.stretch + 1, spot.middle)


def split_outline(document: Document, after: Node, at: complex) -> None:
    node = after._replace(corner=after.corner + 1)
    points = list(items_of(document.spec, node.layer)[node.item].points)
    points.insert(node.corner, placed(type(points[0]), at))
    spec = with_fields(document.spec, node.layer, [node.item], points=points)
    document.preview(spec=spec, selection=frozenset({node}))
