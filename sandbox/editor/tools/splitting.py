"""Adding a node in the middle of a line. Each function previews it and selects the new node."""

from pymunk import Vec2d

from sandbox.editor.document import Document
from sandbox.editor.edits.road import with_point
from sandbox.editor.edits.values import place_at, with_fields
from sandbox.editor.nodes import ROAD, Node
from sandbox.editor.picking import RoadSpot


def add_road_point(document: Document, index: int, at: Vec2d) -> Node:
    node = Node(ROAD, index)
    document.preview(spec=with_point(document.spec, index, at), selection=frozenset({node}))
    return node


def split_road(document: Document, spot: RoadSpot) -> Node:
    """The new point lies on the center line, so the road keeps its course."""
    return add_road_point(document, spot.stretch + 1, spot.middle)


def split_outline(document: Document, after: Node, at: Vec2d) -> None:
    node = after._replace(corner=after.corner + 1)
    points = list(getattr(document.spec, node.layer)[node.item].points)
    points.insert(node.corner, place_at(at))
    spec = with_fields(document.spec, node.layer, [node.item], points=points)
    document.preview(spec=spec, selection=frozenset({node}))
