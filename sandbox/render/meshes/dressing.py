"""What gives the roadside life and a sense of speed, and stops nothing: crowds, boards and posts.

Each is drawn by lot from its own place, so an edit changes it only nearby.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import tau

import numpy as np

from sandbox.render.meshes.markings import inside
from sandbox.scenery.brush import Bounds, grown, within
from sandbox.scenery.footprints import holds
from sandbox.scenery.items import Items, variants_at
from sandbox.scenery.models import MODELS
from sandbox.scenery.noise import randoms, subseed, value_noise
from sandbox.scenery.placement import Scenery
from sandbox.track.arrays import Flags, Indices, Vectors, as_vectors
from sandbox.track.compiled import Track

_POST_PITCH = 13.0
_CROWD_WAVELENGTH, _CROWDED = 34.0, 0.585
_IN_A_HUDDLE = 3
_BOARDED_RADIUS = 70.0
_ROADSIDE = 12.0
"""A barrier further than this from the road's edge has nothing behind it."""


def dressing(track: Track, scenery: Scenery, bounds: Bounds, barriers: Vectors) -> Iterator[Items]:
    """`barriers` are places along the walls and the rails in the square, a few meters apart."""
    line = track.line
    near = np.flatnonzero(within(grown(bounds, _ROADSIDE), line.places, line.left + line.right))
    if not (track.spec.theme and track.has_road and len(near)):
        return
    if scenery.style.marker_posts:
        yield from _marker_posts(track, scenery, bounds, near[(near > 0) & (line.level[near] == 0)])
    if len(barriers):
        sample = near[np.abs(barriers[:, None] - line.places[near]).argmin(axis=1)]
        yield from _behind_barriers(track, scenery, barriers, sample)


def _marker_posts(
    track: Track, scenery: Scenery, bounds: Bounds, samples: Indices
) -> Iterator[Items]:
    """Wherever the road crosses a line of a grid, on the axis that it runs along."""
    line = track.line
    here, before = line.places[samples] / _POST_PITCH, line.places[samples - 1] / _POST_PITCH
    runs_east = np.abs((here - before).real) > np.abs((here - before).imag)
    crosses = np.where(
        runs_east, here.real // 1 != before.real // 1, here.imag // 1 != before.imag // 1
    )
    samples = samples[crosses]
    onward = np.exp(1j * line.heading[samples])
    for side, edge, walled in zip(
        (1, -1), track.edges, (line.wall_left, line.wall_right), strict=True
    ):
        places = as_vectors(edge)[samples] + side * 1.7j * onward
        kept = inside(bounds, places) & ~walled[samples] & _is_free(scenery, places)
        yield _items("marker post", places, onward)[kept]


def _behind_barriers(
    track: Track, scenery: Scenery, barriers: Vectors, sample: Indices
) -> Iterator[Items]:
    line, seed = track.line, subseed(track.spec.seed, "crowds")
    leftward = 1j * np.exp(1j * line.heading[sample])
    local = (barriers - line.places[sample]) / leftward
    outward, bend = leftward * np.sign(local.real), -np.sign(local.real) * line.curvature[sample]
    outside = np.abs(local.real) - np.where(local.real > 0, line.left[sample], line.right[sample])
    is_beside = (
        (outside > 0) & (outside < _ROADSIDE) & (np.abs(local.imag) < 2) & (line.level[sample] == 0)
    )
    luck = variants_at(barriers)

    is_boarded = is_beside & (bend > 1 / _BOARDED_RADIUS) & (outside < 4) & (luck < 0.3)
    boards = _items("chevron", barriers + 0.5 * outward, 1j * outward)
    yield replace(boards, variant=np.where(local.real > 0, 0.75, 0.25))[is_boarded]

    is_crowded = is_beside & (value_noise(seed, barriers, _CROWD_WAVELENGTH) > _CROWDED)
    flags = _items("flag", barriers + 1.1 * outward, 1j * outward)[is_crowded & (luck > 0.75)]
    yield flags[_is_free(scenery, flags.place)]
    spots, outward = (each[is_crowded].repeat(_IN_A_HUDDLE) for each in (barriers, outward))
    along, back, turn, there, *_ = randoms(
        seed, spots.real * 8 + np.arange(len(spots)) % _IN_A_HUDDLE, spots.imag * 8
    )
    places = spots + outward * (1.0 + 2.2 * back**2 + 3j * (along - 0.5))
    people = _items("spectator", places, outward * np.exp(1j * tau * turn))
    yield people[(there < 0.8) & _is_free(scenery, places)]


def _is_free(scenery: Scenery, places: Vectors) -> Flags:
    ground_at = scenery.track.ground_at
    on_road = np.array([ground_at(at.real, at.imag).on_road for at in places.tolist()], bool)
    return np.asarray(~on_road & ~holds(scenery.water, places))


def _items(kind: str, places: Vectors, facing: Vectors) -> Items:
    length, width = (np.full(len(places), size, float) for size in MODELS[kind].size)
    return Items(kind, places, facing, length, width, variants_at(places))
