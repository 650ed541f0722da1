"""A pit lane does not look like a fork."""

import numpy as np
import pytest

from sandbox.render.meshes import pit_paint
from sandbox.render.meshes.decals import all_of
from sandbox.render.meshes.markings import road_paint
from sandbox.track.compiled import Track
from tests.vehicle.rig import plain


def yellow_paint(kind, side=1, length=200):
    places = (0, 0), (0.2, 14), (0.35, 15), (0.65, 15), (0.8, 14), (1, 0)
    points = [{"x": 100 + share * length, "y": side * y} for share, y in places]
    track = Track(plain(width=10, side_roads=[{"kind": kind, "points": points}]))
    paint = all_of(road_paint(track, (0, -100, 500, 100), 0))
    return paint["position"][(paint["color"] == pit_paint.COLOR).all(axis=1)]


@pytest.mark.parametrize("side", [1, -1])
def test_a_pit_lane_has_boxes_on_its_far_side_and_no_paint_on_the_main_road(side):
    x, y, _ = yellow_paint("pit", side).T
    assert (side * y).min() > 5
    midway = side * y[np.abs(x - 200) < 20]
    assert (midway.min(), midway.max()) == pytest.approx((15, 19), abs=0.6)


def test_a_fork_has_none():
    assert not len(yellow_paint("fork"))
