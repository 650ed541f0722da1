"""Copying part of a track and pasting it. A fragment is a track that holds only that part."""

from pymunk import Vec2d

from sandbox.editor.edits.road import with_points
from sandbox.editor.edits.transforms import moved
from sandbox.editor.edits.values import revised, with_added
from sandbox.editor.nodes import (
    OUTLINE_LAYERS,
    PLACE_LAYERS,
    ROAD,
    Node,
    Selection,
    center,
    every_node,
    items_in,
    without,
)
from sandbox.track.spec import TrackSpec


def fragment(spec: TrackSpec, selection: Selection) -> TrackSpec:
    part = without(spec, every_node(spec) - selection)
    indices = items_in(selection, ROAD)
    if spec.closed and len(indices) < len(spec.points):
        # A run of points across the start line keeps its driving order.
        past_start = sum(rank == index for rank, index in enumerate(indices))
        if indices and indices[-1] == len(spec.points) - 1:
            part = revised(part, points=part.points[past_start:] + part.points[:past_start])
    return part


def pasted(spec: TrackSpec, part: TrackSpec, at: Vec2d, index: int) -> tuple[TrackSpec, Selection]:
    """Center a fragment on a place, its road points joining at `index`. Also says what is new."""
    parts = every_node(part)
    part = moved(part, parts, at - center(part, parts))
    result = with_points(spec, index, part.points)
    first_new = {ROAD: index}
    for layer in {*PLACE_LAYERS, *OUTLINE_LAYERS} - {ROAD}:
        first_new[layer] = len(getattr(spec, layer))
        result = with_added(result, layer, *getattr(part, layer))
    return result, frozenset(
        Node(layer, first_new[layer] + item, corner) for layer, item, corner in parts
    )
