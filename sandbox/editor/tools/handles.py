"""The handles beside a node: a road point's edges and radius, and a marker's heading."""

from cmath import phase, rect
from collections.abc import Callable, Iterable, Iterator
from math import cos, degrees, radians
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.editor.document import Document
from sandbox.editor.nodes import ROAD, Node, place_of, position, with_fields
from sandbox.editor.picking import road_position
from sandbox.editor.pointer import MapPointer, to_step
from sandbox.editor.tools.tool import Caption, Drag, Guide, GuideLine, Handle
from sandbox.track.arrays import dot, turn_at, unit
from sandbox.track.compiled import Track
from sandbox.track.spec import Marker, TrackSpec

_STEP = 0.1
_GRID_STEP = 0.5
_STEM_REACHES = 3.5
"""How far a handle that has no place of its own stands from its node."""


class NodeHandle(NamedTuple):
    base: complex
    at: complex
    text: str
    pull: Callable[[MapPointer], Drag]


def handles_of(document: Document, node: Node, pointer: MapPointer) -> Iterator[NodeHandle]:
    """Those that are clear of the node at this zoom."""
    place, track = place_of(document.spec, node), document.track
    if isinstance(place, Marker):
        at = position(place) + rect(_STEM_REACHES * pointer.reach, radians(place.heading_deg))
        yield NodeHandle(position(place), at, "Turn", lambda _: aim(document, node, "Turn"))
    elif node.layer == ROAD and track:
        edges = width_handles(document, track, node.item)
        yield from (each for each in edges if abs(each.at - each.base) > pointer.reach)
        if track.corner_radii[node.item] and track.spec.points[node.item].radius:
            yield _radius_handle(document, track, node.item, pointer)


def handle_under(handles: Iterable[NodeHandle], pointer: MapPointer) -> NodeHandle | None:
    touched = (handle for handle in handles if pointer.touches(handle.at))
    return min(touched, key=lambda handle: abs(handle.at - pointer.at), default=None)


def handle_guides(handles: list[NodeHandle], held: NodeHandle | None) -> list[Guide]:
    guides: list[Guide] = []
    for handle in handles:
        guides += [GuideLine([handle.base, handle.at], "faint"), Handle(handle.at)]
    if held:
        guides += [Handle(held.at, "active"), Caption(held.at, held.text)]
    return guides


def aim(document: Document, node: Node, label: str) -> Drag:
    """Turn a marker toward the pointer."""
    spec = document.spec
    pivot = position(place_of(spec, node))

    def move(pointer: MapPointer) -> list[Guide]:
        heading = to_step(degrees(pointer.snapped_angle(phase(pointer.at - pivot))), 1)
        document.preview(spec=with_fields(spec, node.layer, [node.item], heading_deg=heading))
        return [GuideLine([pivot, pointer.at]), Caption(pointer.at, f"{heading:z.0f}°")]

    return Drag(label, move)


def width_handles(document: Document, track: Track, index: int) -> list[NodeHandle]:
    return [_width_handle(document, track, index, side) for side in ("left", "right")]


def _width_handle(document: Document, track: Track, index: int, side: str) -> NodeHandle:
    spec, distance = track.spec, track.point_distances.item(index)
    middle = road_position(track, distance)
    outward = road_position(track, distance, 1 if side == "left" else -1) - middle

    def measure(spec: TrackSpec) -> tuple[complex, str]:
        left, right = spec.points[index].half_widths(spec.width)
        at = middle + outward * (left if side == "left" else right)
        return at, f"{left + right:.1f} m  ({left:.1f} left, {right:.1f} right)"

    def pull(pressed: MapPointer) -> Drag:
        document.preview(selection=frozenset({Node(ROAD, index)}))

        def move(pointer: MapPointer) -> list[Guide]:
            reach = dot(measure(spec)[0] + pointer.at - pressed.at - middle, outward)
            reach = to_step(reach, _GRID_STEP if pointer.snap_to_grid else _STEP)
            both = {"width": 2 * reach, "left": None, "right": None}
            fields = both if pointer.shift else {side: reach}
            document.preview(spec=with_fields(spec, ROAD, [index], **fields))
            at, text = measure(document.spec)
            return [GuideLine([middle, at]), Handle(at, "active"), Caption(at, text)]

        return Drag("Change width", move)

    return NodeHandle(middle, *measure(spec), pull)


def _radius_handle(document: Document, track: Track, index: int, pointer: MapPointer) -> NodeHandle:
    """It stands inside the corner, past the handle of the inner edge."""
    before, tip, after = _corner_at(track.spec, index)
    inward = unit(unit(before - tip) + unit(after - tip))
    distance = track.point_distances.item(index)
    apex = road_position(track, distance)
    at = apex + inward * (max(track.widths_at(distance)) + _STEM_REACHES * pointer.reach)

    def pull(pressed: MapPointer) -> Drag:
        return round_corner(document, index, lambda at: dot(apex + at - pressed.at - tip, inward))

    return NodeHandle(tip, at, f"Radius {track.spec.points[index].radius:g} m", pull)


def round_corner(document: Document, index: int, depth_at: Callable[[complex], float]) -> Drag:
    """`depth_at` says how far from the tip the middle of the arc is, for a place of the pointer."""
    spec = document.spec
    before, tip, after = _corner_at(spec, index)
    half_turn = turn_at(before, tip, after) / 2
    cut_per_meter = max(1 / max(cos(half_turn), 1e-3) - 1, 0.02)

    def give(radius: float) -> None:
        document.preview(spec=with_fields(spec, ROAD, [index], radius=radius))

    def move(pointer: MapPointer) -> list[Guide]:
        give(to_step(depth_at(pointer.at) / cut_per_meter, 1))
        if document.track:  # no more than fits between the neighbors
            give(max(round(document.track.corner_radii.item(index), 3) // 1, 1.0))
        text = f"Radius {document.spec.points[index].radius:g} m"
        return [GuideLine([before, tip, after], "faint"), Caption(pointer.at, text)]

    return Drag("Change corner", move)


def _corner_at(spec: TrackSpec, index: int) -> list[complex]:
    count = len(spec.points)
    if not spec.closed and index in (0, count - 1):
        raise SandboxError("The end of a road cannot be a corner.")
    return [position(spec.points[(index + step) % count]) for step in (-1, 0, 1)]
