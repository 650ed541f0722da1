"""Moving, turning, scaling and mirroring any selection."""

from collections.abc import Callable

from pymunk import Vec2d

from sandbox.editor.edits.road import sides_swapped
from sandbox.editor.edits.values import position, revised
from sandbox.editor.nodes import Selection, center, rewritten
from sandbox.track.spec import Place, Point, TrackSpec


def moved(spec: TrackSpec, selection: Selection, step: Vec2d) -> TrackSpec:
    return _carried(spec, selection, lambda at: at + step)


def rotated(spec: TrackSpec, selection: Selection, angle: float) -> TrackSpec:
    pivot = center(spec, selection)
    return _carried(spec, selection, lambda at: pivot + (at - pivot).rotated(angle))


def scaled(spec: TrackSpec, selection: Selection, factor: float) -> TrackSpec:
    """Corner radii scale too. Widths do not, as the car stays the same size."""

    def with_scaled_radius(place: Place) -> Place:
        if isinstance(place, Point) and place.radius:
            return revised(place, radius=float(place.radius * factor))
        return place

    pivot = center(spec, selection)
    spread = _carried(spec, selection, lambda at: pivot + (at - pivot) * factor)
    return rewritten(spread, selection, with_scaled_radius)


def mirrored(spec: TrackSpec, selection: Selection) -> TrackSpec:
    """Flip left to right. What was on the outside of a corner stays on the outside."""
    axis = center(spec, selection).x
    flipped = _carried(spec, selection, lambda at: Vec2d(2 * axis - at.x, at.y))
    return rewritten(flipped, selection, lambda p: sides_swapped(p) if isinstance(p, Point) else p)


def _carried(spec: TrackSpec, selection: Selection, carry: Callable[[Vec2d], Vec2d]) -> TrackSpec:
    def carried(place: Place) -> Place:
        x, y = carry(position(place))
        return revised(place, x=float(x), y=float(y))

    return rewritten(spec, selection, carried)
