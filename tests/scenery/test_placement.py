import hashlib
from typing import get_args

import numpy as np
import pytest
import shapely

from sandbox import TICK_RATE, Controls, Session, load_car
from sandbox.core.maths import Pose
from sandbox.scenery.models import MODELS
from sandbox.scenery.placement import scenery_of
from sandbox.scenery.solids import solids_in, solids_of
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS, SceneryKind, Theme, TrackSpec
from tests.scenery.tracks import FIVE_POINTS, box, places, track_of

THEMES = get_args(Theme)
EIGHT = [(-70, -70), (70, 70), (70, -70), (-70, 70)]
AROUND = (-130, -130, 230, 190)
STORED_DIGESTS = {
    "forest": "13eb7ae2",
    "harbor": "33ff4291",
    "city": "03478b59",
    "circuit": "a76e32bb",
    "desert": "c2f6aea4",
    "snow": "70e3ef72",
}


def as_shapes(solids):
    """Each solid as a shape and the radius around it."""
    shapes = [*shapely.points(solids.circles[:, :2]), *map(shapely.LineString, solids.walls)]
    return np.array(shapes), np.r_[solids.circles[:, 2], [WALL_THICKNESS / 2] * len(solids.walls)]


def digest(solids):
    numbers = np.concatenate([solids.circles, *solids.walls], axis=None)
    return hashlib.sha256(numbers.round(6).tobytes()).hexdigest()[:8]


def kinds_in(track, bounds=AROUND):
    return {items.kind for items in scenery_of(track).items_in(bounds) if items}


def test_a_track_with_no_theme_has_nothing_to_hit():
    for solids in (solids_of(track_of()), solids_in(track_of(), AROUND)):
        assert (len(solids.circles), solids.walls) == (0, [])


@pytest.mark.parametrize(
    ("theme", "kinds"),
    [
        ("forest", {"pine", "tree", "rock"}),
        ("harbor", {"container", "warehouse", "lamp"}),
        ("city", {"tower", "lamp", "car"}),
        ("circuit", {"stand", "tree"}),
        ("desert", {"cactus", "butte", "rock"}),
        ("snow", {"snowy pine", "rock"}),
    ],
)
def test_five_points_and_a_theme_make_a_place(theme, kinds):
    assert kinds <= kinds_in(track_of(theme=theme))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("corners", [FIVE_POINTS, EIGHT])
def test_solids_keep_clear_of_every_road(theme, corners):
    street = {"kind": "street", "points": places([corners[0], (-60, -110), (200, -100)])}
    track = track_of(corners, theme=theme, seed=len(corners), side_roads=[street])
    shapes, radii = as_shapes(solids_in(track, AROUND))
    assert len(shapes) > 50
    for road in (track, *track.side_roads):
        gaps = shapely.distance(shapes, shapely.LineString(road.line.xy[::2])) - radii
        assert gaps.min() - road.line.left.max() > 2.4


@pytest.mark.parametrize(("theme", "stored"), STORED_DIGESTS.items())
def test_the_seed_alone_decides_where_solids_stand(theme, stored):
    """Moving any of them would alter players' replays."""
    usual, other = (solids_in(track_of(theme=theme, seed=seed), AROUND) for seed in (0, 1))
    assert digest(usual) == stored != digest(other)


@pytest.mark.parametrize("theme", THEMES)
def test_another_machines_last_digits_move_nothing(theme):
    corners = [(0, 0), (150, 0), (150, 100), (0, 100)]
    points = [{"x": x, "y": y, "radius": 20} for x, y in corners]
    # Two names, or the tracks would share one scenery.
    exact, nudged = (Track(TrackSpec(name=name, theme=theme, points=points)) for name in "AB")
    random = np.random.default_rng(0)
    for numbers in (*nudged.edges, nudged.line.heading, nudged.line.curvature):
        numbers += random.uniform(-1e-13, 1e-13, numbers.shape)
    assert digest(solids_in(nudged, AROUND)) == digest(solids_in(exact, AROUND))


def test_tracks_compiled_from_equal_specs_share_one_scenery():
    assert scenery_of(track_of(theme="snow")) is scenery_of(track_of(theme="snow"))


def test_part_of_the_land_is_the_same_as_in_the_whole():
    track = track_of(theme="forest")
    whole, part = (solids_in(track, bounds).circles for bounds in (AROUND, (20, 20, 90, 90)))
    inside = whole[((whole[:, :2] > 20) & (whole[:, :2] < 90)).all(axis=1)]
    assert len(inside) > 20
    assert set(map(tuple, inside)) <= set(map(tuple, part)) <= set(map(tuple, whole))


@pytest.mark.parametrize("theme", THEMES)
def test_all_that_stands_is_solid_but_bushes(theme):
    track = track_of(theme=theme)
    shapes, _ = as_shapes(solids_in(track, (-200, -200, 300, 260)))
    solid = shapely.STRtree(shapely.convex_hull(shapes))
    for items in scenery_of(track).items_in((-20, -20, 160, 140)):
        if MODELS[items.kind].height and items.kind != "bush":
            centers = shapely.points(items.place.real, items.place.imag)
            assert len(set(solid.query(centers, "dwithin", 0.01)[0])) == len(items), items.kind


def test_guardrails_line_the_outside_of_bends():
    track = track_of(theme="forest")
    middles = [rail[len(rail) // 2] for rail in scenery_of(track).guardrails]
    offsets = [track.locate(place.real, place.imag)[1] for place in middles]
    assert len(offsets) >= 2
    assert offsets == pytest.approx([-6 - 2.9] * len(offsets), abs=0.1)  # the loop turns left


@pytest.mark.parametrize(
    "thing",
    [
        {"buildings": [{"points": box(60, -60, 80, -40)}]},
        {"areas": [{"kind": "water", "points": box(60, -60, 80, -40)}]},
        {"scenery": [{"x": 61, "y": -50, "kind": "rock"}]},
    ],
)
def test_what_an_author_adds_stops_a_car_with_no_theme(thing):
    spec = track_of(runoff="asphalt", **thing).spec
    session = Session(load_car("rookie"), spec, speed=12, start=Pose(50, -50, 0))
    assert max(session.step(Controls()).x for _ in range(2 * TICK_RATE)) < 59


@pytest.mark.parametrize("kind", get_args(SceneryKind))
def test_an_authors_item_has_its_size_and_heading(kind):
    item = {"x": 70, "y": 60, "kind": kind, "size": 2, "heading_deg": 90}
    (items,) = scenery_of(track_of(scenery=[item])).items_in(AROUND)
    length, width = MODELS[kind].size
    assert np.ptp(items.corners.imag) == pytest.approx(2 * length)
    assert np.ptp(items.corners.real) == pytest.approx(2 * width)


def test_woods_fill_with_trees_and_the_theme_keeps_out_of_water():
    areas = [
        {"kind": "woods", "points": box(30, 30, 65, 90)},
        {"kind": "water", "points": box(70, 30, 120, 90)},
    ]
    circles = solids_in(track_of(theme="desert", areas=areas), AROUND).circles
    x = circles[(circles[:, 1] > 30) & (circles[:, 1] < 90), 0]
    assert ((x > 30) & (x < 65)).sum() > 50
    assert not ((x > 70) & (x < 120)).any()


def test_a_river_across_the_road_does_not_block_it():
    track = track_of(areas=[{"kind": "water", "points": box(60, -80, 80, 200)}])
    shapes, _ = as_shapes(solids_in(track, AROUND))
    assert shapely.distance(shapes, shapely.LineString(track.line.xy)).min() > 6 + 2.4


@pytest.mark.parametrize("outline", [[(20, 30), (60, 70), (60, 30), (20, 70)], [(30, 30)] * 3])
def test_outlines_that_cross_themselves_or_have_no_area_do_no_harm(outline):
    areas = [{"kind": kind, "points": places(outline)} for kind in ("water", "woods", "park")]
    track = track_of(theme="city", areas=areas, buildings=[{"points": places(outline)}])
    assert np.isfinite(np.concatenate(solids_in(track, AROUND).walls)).all()
    assert solids_of(track).walls
