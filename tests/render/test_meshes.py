"""The triangles of the land and of what stands on it. None of this needs OpenGL."""

from functools import cache
from random import Random
from typing import get_args

import numpy as np
import pytest
import shapely

from sandbox import load_track
from sandbox.render.meshes.detail import Things
from sandbox.render.meshes.mesh import joined, normals_of, places_of
from sandbox.render.meshes.solids import add_items, solid_of
from sandbox.render.meshes.squares import SIDES, Square, SquareBuilder
from sandbox.scenery.items import Items
from sandbox.scenery.models import MODELS, Part
from sandbox.scenery.themes import STYLES
from sandbox.track.compiled import Track
from sandbox.track.spec import SceneryKind, Theme
from tests.scenery.tracks import box, places
from tests.track.shapes import overpass, spec_through, straight_road
from tests.track.test_profiles import flyover

SIDE = SIDES[0]
ON_ROOFS = "vents", "sign"


@cache
def bundled(name):
    return Track(load_track(name))


def built(track, place):
    steps = SquareBuilder(track).build(Square(0, int(place.real // SIDE), int(place.imag // SIDE)))
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            return finished.value


def corners_of(vertices):
    return vertices["position"].reshape(-1, 3, 3).astype(float)


def heights_over(corners, place):
    """Of each upward triangle that lies over a place."""
    a, b, c = places_of(corners).T - place
    shares = np.array([(b.conj() * c).imag, (c.conj() * a).imag, (a.conj() * b).imag])
    over = (shares >= 0).all(axis=0) & (shares.sum(axis=0) > 1e-6)
    return (shares.T * corners[..., 2])[over].sum(axis=1) / shares.sum(axis=0)[over]


@pytest.mark.parametrize("name", ["switchback-descent", "thunder-bowl", "mountain-pass"])
def test_the_ground_is_one_surface_at_the_height_that_the_tires_feel(name):
    track = bundled(name)
    line = track.line
    hardest = np.argmax(np.abs(line.bank) + np.abs(line.grade) + 5 * np.abs(line.curvature))
    corners = corners_of(built(track, line.places[hardest]).ground)
    left, bottom, _ = corners.min(axis=(0, 1))
    square, tried = shapely.box(left, bottom, left + SIDE, bottom + SIDE), 0
    assert shapely.area(shapely.polygons(corners[..., :2])).sum() == pytest.approx(SIDE**2, abs=0.1)
    for distance in line.distance[hardest] + np.arange(-30, 30, 2.3):
        for offset in (-0.9 * line.right[hardest], 0.3, 0.9 * line.left[hardest]):
            x, y, _ = track.pose_at(distance, offset)
            if shapely.contains_xy(square, x, y):
                felt = track.slope_at(x, y, track.position_at(distance, offset)).z
                assert heights_over(corners, complex(x, y)) == pytest.approx([felt], abs=0.06)
                tried += 1
    assert tried > 20


@pytest.mark.parametrize(
    ("spec", "place", "z"), [(overpass(6.0), 1 + 1.4j, 6), (flyover(5.0), 101 + 1j, 5)]
)
def test_a_bridge_has_a_deck_over_the_road_below(spec, place, z):
    track = Track(spec)
    things = np.concatenate([built(track, place + step).things for step in (0, -3, -3j)])
    assert heights_over(corners_of(built(track, place).ground), place) == pytest.approx(
        [0], abs=0.15
    )
    assert heights_over(corners_of(things), place).max() == pytest.approx(z, abs=0.15)


def test_water_lies_below_a_bank():
    ground = built(
        Track(straight_road(areas=[{"kind": "water", "points": box(10, 20, 50, 50)}])), 30 + 30j
    ).ground
    corners = corners_of(ground)
    assert heights_over(corners, 30.1 + 35.3j).item() < -0.2
    assert heights_over(corners, 30.1 + 15.3j).item() == 0
    banks = corners[np.abs(normals_of(corners)[:, 2]) < 0.01]
    inward = 30 + 35j - places_of(banks).mean(axis=1)
    assert len(banks)
    assert ((places_of(normals_of(banks)).conj() * inward).real > 0).all()


def test_a_building_of_any_outline_stands_as_high_as_its_author_said():
    outline = places([(10, 20), (10, 50), (25, 50), (25, 32), (50, 32), (50, 20)])
    things = built(
        Track(straight_road(buildings=[{"points": outline, "height": 31}])), 30 + 30j
    ).things
    assert heights_over(corners_of(things), 10.6 + 49.3j).max() == pytest.approx(31)
    assert not len(heights_over(corners_of(things), 40 + 45j))


@pytest.mark.parametrize(
    "kind", [kind for kind, model in MODELS.items() if model.solid and kind not in ON_ROOFS]
)
@pytest.mark.parametrize("variant", [0.05, 0.5, 0.95])
def test_what_stops_a_car_can_be_seen_at_the_height_of_its_bumper(kind, variant):
    model, things, one = MODELS[kind], Things(), np.ones(1)
    length, width = model.size
    items = Items(kind, 0j * one, one + 0j, length * one, width * one, variant * one)
    add_items(things, items, STYLES["forest"], 0 * one, 0 * one)
    corners = joined(things.runs()[:3]).corners.reshape(-1, 3)
    seen = shapely.MultiPoint(corners[corners[:, 2] < 1.0, :2]).convex_hull
    solid = shapely.box(-length / 2, -width / 2, length / 2, width / 2)
    if model.shape != "box":
        solid = shapely.Point(0, 0).buffer(model.solid * width / 2)
    assert seen.intersection(solid).area > 0.55 * solid.area


@pytest.mark.parametrize("form", ["box", "roof", "hull", "drum", "cone", "ball"])
@pytest.mark.parametrize("is_rough", [False, True])
def test_every_face_of_a_solid_looks_outward(form, is_rough):
    corners = solid_of(Part(form, 4, 3, 0, 2, turn=0.4), is_rough)
    outward = corners.mean(axis=1) - (0, 0, 0.7)
    assert ((normals_of(corners) * outward).sum(axis=1) > 0).all()


def careless_track(seed):
    """Outlines that cross themselves, have no size, or lie on the borders of the squares."""
    luck, themes = Random(seed), [None, *get_args(Theme)]

    def anywhere(count, reach=60):
        picks = (
            luck.choice([luck.uniform(-reach, reach), 32 * luck.randint(-1, 1)])
            for _ in range(2 * count)
        )
        return places(zip(picks, picks, strict=True))

    def stretch():
        hilly = {"z": luck.uniform(0, 14), "bank_deg": luck.uniform(-30, 30)}
        return (
            hilly
            if seed % 2
            else {"walls": "both", "surface": luck.choice(["ice", "gravel", "wet"])}
        )

    road = [(luck.uniform(-90, 90), luck.uniform(-90, 90), stretch()) for _ in range(5)]
    spec = spec_through(
        road, theme=themes[seed % len(themes)], closed=seed % 3 > 0, width=luck.choice([3, 12, 40]),
        runoff=luck.choice(["grass", "gravel"]),
        patches=[{"surface": "wet", "points": each} for each in (anywhere(5), box(0, 0, 9, 0))],
        areas=[{"kind": kind, "points": anywhere(6)} for kind in ("water", "park")],
        buildings=[{"points": each, "height": 40} for each in (anywhere(4, 20), box(0, 0, 0, 0))],
        walls=[{"points": each} for each in (anywhere(3), box(1, 1, 1, 1))],
        side_roads=[{"kind": "street", "points": [*anywhere(2), *places([(70, 70)])]}],
        zones=[{"points": each} for each in (anywhere(2), box(3, 3, 3, 3))],
        scenery=[{"kind": kind, **anywhere(1)[0]} for kind in get_args(SceneryKind)],
    )  # fmt: skip
    return Track(spec)


@pytest.mark.parametrize("seed", range(7))
def test_careless_drawing_still_gives_ground_with_no_holes(seed):
    corners = corners_of(built(careless_track(seed), -1 + 1j).ground)
    assert shapely.area(shapely.polygons(corners[..., :2])).sum() == pytest.approx(SIDE**2, abs=0.1)
