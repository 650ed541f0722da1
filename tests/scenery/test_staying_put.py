"""An edit changes the scenery only near itself, and all layouts of a track share theirs."""

from typing import get_args

import numpy as np
import pytest
import shapely

from sandbox import load_track
from sandbox.scenery.models import MODELS
from sandbox.scenery.placement import Scenery
from sandbox.scenery.solids import solids_in
from sandbox.scenery.themes import STYLES
from sandbox.track.compiled import Track
from sandbox.track.layouts import course_of
from sandbox.track.reversing import reversed_road
from sandbox.track.spec import SceneryKind, Theme, TrackSpec
from tests.track.shapes import spec_through

THEMES = get_args(Theme)
LONG = [(0, 0), (150, -20), (300, 10), (450, 0), (480, 110), (330, 150), (170, 120), (-20, 130)]
AROUND = (-120, -120, 580, 250)


def pieces(spec):
    scenery = Scenery(Track(spec))
    groups = [items for items in scenery.items_in(AROUND) if items and items.model.height]
    rails = [shapely.LineString(np.c_[rail.real, rail.imag]) for rail in scenery.guardrails]
    shapes = [shapely.points(items.place.real, items.place.imag) for items in groups]
    return np.concatenate(shapes), shapely.MultiLineString(rails), scenery.water


def changed_places(one, other):
    """Where a piece, a rail or a shore of one is not in the other."""
    found = []
    for (items, rails, water), (others, other_rails, other_water) in ((one, other), (other, one)):
        kept = shapely.STRtree(others).query(items, "dwithin", 0.25)[0]
        found += [np.delete(items, kept), rails.difference(other_rails.buffer(0.25))]
        found.append(water.difference(other_water.buffer(0.25)))
    return np.vstack([shapely.get_coordinates(each) for each in found])


@pytest.mark.parametrize("theme", THEMES)
def test_moving_a_point_changes_nothing_on_the_far_side(theme):
    """Two straights keep the road itself still there: a smooth curve would move a little."""
    rest = [(x, y, {"straight": x in (150, 330)}) for x, y in LONG[1:]]
    before, after = (
        pieces(spec_through([first, *rest], theme=theme, seed=5)) for first in ((0, 0), (-4, -3))
    )
    changed = changed_places(before, after)
    assert len(changed)
    assert changed[:, 0].max() < 260


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("fields", [{}, {"closed": False, "run_up": 80.0}])
def test_reversing_changes_nothing(theme, fields):
    spec = spec_through(LONG, theme=theme, seed=2, **fields)
    assert not len(changed_places(pieces(spec), pieces(reversed_road(spec))))


@pytest.mark.parametrize("name", ["harbor-loop", "gravel-stage", "neon-district"])
def test_layouts_share_their_scenery_and_none_of_it_stands_on_them(name):
    venue = load_track(name)
    course = course_of(venue, venue.layouts[0].name, reverse=True)
    assert len(changed_places(pieces(venue), pieces(course))) <= 2
    track = Track(course)
    solids = solids_in(track, track.bounds)
    corners = np.vstack([solids.circles[:, :2], *solids.walls])
    assert not any(track.ground_at(x, y).on_road for x, y in corners.tolist())


def test_a_pond_leaves_the_lakes_that_it_does_not_touch():
    spec = spec_through(LONG, theme="forest", seed=1)
    pond = {
        "kind": "water",
        "points": [{"x": x, "y": y} for x, y in ((0, 400), (9, 400), (0, 409))],
    }
    lakes, with_pond = (pieces(TrackSpec(**dict(spec) | {"areas": a}))[2] for a in ([], [pond]))
    assert lakes.area > 500
    assert with_pond.area == pytest.approx(lakes.area + 40.5, abs=5)


def test_every_kind_that_a_theme_puts_down_can_be_placed_by_hand():
    rows = [row for style in STYLES.values() for row in style.rows]
    scattered = [each.kind for style in STYLES.values() for each in style.scatter]
    kinds = {row.kind for row in rows} | {row.contents.kind for row in rows if row.contents}
    assert kinds | {kind for kind in scattered if MODELS[kind].height} <= set(get_args(SceneryKind))
