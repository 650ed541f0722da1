"""The pieces that a theme has put down: pointing at one, removing it, and taking it over."""

from collections.abc import Sequence
from math import degrees
from typing import NamedTuple

import numpy as np
import shapely

from sandbox.core.schema import Spec
from sandbox.editor.nodes import (
    Node,
    Selection,
    items_of,
    new_spec,
    placed,
    revised,
    whole,
    with_added,
)
from sandbox.editor.pointer import MapPointer
from sandbox.scenery.footprints import polyline, rings
from sandbox.scenery.items import Items
from sandbox.scenery.placement import Scenery, scenery_of
from sandbox.scenery.roadside import RAIL_PIECE
from sandbox.track.arrays import Flags, Vectors, as_vectors
from sandbox.track.compiled import Track
from sandbox.track.spec import Area, Place, RemovedPiece, SceneryItem, TrackSpec, Wall

_ROUND = np.exp(1j * np.linspace(0, 2 * np.pi, 25))
_AROUND = 30.0
"""Meters from the pointer within which all of the largest yard lies."""


class Piece(NamedTuple):
    kind: str
    at: complex
    outline: Vectors
    layer: str
    own: Sequence[Spec]
    """The same, as things of that layer that the author can move. The sea has none."""


def piece_under(track: Track, pointer: MapPointer) -> Piece | None:
    if not track.spec.theme:
        return None
    scenery = scenery_of(track)
    return _item(scenery, pointer) or _guardrail(scenery, pointer) or _water(scenery, pointer.at)


def without_piece(spec: TrackSpec, piece: Piece) -> TrackSpec:
    return revised(spec, removed=(*spec.removed, placed(RemovedPiece, piece.at, kind=piece.kind)))


def with_piece_adopted(spec: TrackSpec, piece: Piece) -> tuple[TrackSpec, Selection]:
    """Also says what the piece has become."""
    first = len(items_of(spec, piece.layer))
    spec = with_added(without_piece(spec, piece), piece.layer, *piece.own)
    parts = (whole(spec, Node(piece.layer, first + number)) for number in range(len(piece.own)))
    return spec, frozenset().union(*parts)


def _item(scenery: Scenery, pointer: MapPointer) -> Piece | None:
    """Of those under the pointer the nearest, but a car rather than the car park that it is on."""
    x, y = pointer.at.real, pointer.at.imag
    groups = list(scenery.generated_in((x - _AROUND, y - _AROUND, x + _AROUND, y + _AROUND)))
    hits = [
        (not items.model.height, abs(items.place[index] - pointer.at), number, index)
        for number, items in enumerate(groups)
        for index in np.flatnonzero(_covers(items, pointer.at, 2 * pointer.pixel)).tolist()
    ]
    if not hits:
        return None
    is_ground, _, number, index = min(hits)
    item = groups[number][np.array([index])]
    standing = [item]
    if is_ground:
        standing += [each[_covers(item, each.place, 0.0)] for each in groups if each.model.height]
    at, is_box = complex(item.place[0]), item.model.shape == "box"
    outline = item.corners[0, [0, 1, 2, 3, 0]] if is_box else at + _ROUND * item.width[0] / 2
    return Piece(
        item.kind, at, outline, "scenery", [own for each in standing for own in _own(each)]
    )


def _covers(items: Items, places: complex | Vectors, slack: float) -> Flags:
    local = (places - items.place) / items.facing
    if items.model.shape != "box":
        return np.asarray(np.abs(local) <= items.width / 2 + slack)
    return (abs(local.real) <= items.length / 2 + slack) & (
        abs(local.imag) <= items.width / 2 + slack
    )


def _own(items: Items) -> list[SceneryItem]:
    columns = items.place, np.angle(items.facing), items.length, items.width, items.variant
    return [
        placed(
            SceneryItem, at, kind=items.kind, heading_deg=degrees(heading), length=length,
            width=width, variant=variant,
        )
        for at, heading, length, width, variant in zip(*(c.tolist() for c in columns), strict=True)
    ]  # fmt: skip


def _guardrail(scenery: Scenery, pointer: MapPointer) -> Piece | None:
    point = shapely.Point(pointer.at.real, pointer.at.imag)
    for rail in map(polyline, scenery.guardrails):
        if rail.distance(point) <= pointer.reach / 2:
            middle = rail.interpolate(rail.project(point))
            parts = shapely.get_parts(rail.intersection(middle.buffer(RAIL_PIECE / 2)))
            part = as_vectors(shapely.get_coordinates(min(parts, key=middle.distance)))
            wall = new_spec(Wall, points=[placed(Place, at) for at in part.tolist()])
            return Piece("guardrail", complex(middle.x, middle.y), part, "walls", [wall])
    return None


def _water(scenery: Scenery, at: complex) -> Piece | None:
    for part in shapely.get_parts(scenery.theme_water):
        if shapely.contains_xy(part, at.real, at.imag):
            shore = rings(part.simplify(0.3))[0]
            if scenery.style.water == "sea":
                return Piece("sea", at, shore, "areas", [])
            corners = [placed(Place, corner) for corner in shore[:-1].tolist()]
            return Piece("lake", at, shore, "areas", [new_spec(Area, kind="water", points=corners)])
    return None
