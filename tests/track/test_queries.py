import numpy as np
import pytest

from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS, Patch, Prop, Wall
from tests.track.shapes import (
    circle,
    figure_eight,
    gaps,
    places,
    rounded_box,
    spec_through,
    straight_road,
)


def ground(track, x, y):
    surface, on_road = track.ground_at(x, y)
    return surface.name, on_road


@pytest.mark.parametrize("offset", [0.0, 5.0, -9.0])
def test_locating_follows_a_car_through_a_crossing_and_over_the_line(offset):
    track = Track(figure_eight())
    near = 0.0
    for distance in np.arange(0.3, 2 * track.length, 0.7):
        x, y, _ = track.pose_at(distance, offset)
        near, found = track.locate(x, y, near)
        assert (near, found) == pytest.approx((distance % track.length, offset), abs=0.02)


def test_locating_works_backward_and_without_a_hint():
    track = Track(rounded_box())
    assert track.locate(-3, 2, near=1.0) == pytest.approx((track.length - 3, 2), abs=1e-3)
    assert track.locate(0, 103) == pytest.approx((track.length / 2, -3), abs=1e-3)


def test_a_car_that_cuts_across_is_found_only_once_it_is_on_the_other_stretch():
    track = Track(rounded_box())
    assert track.locate(0, 80, near=0.0) == pytest.approx((0, 80), abs=1e-3)
    assert track.locate(0, 97, near=0.0) == pytest.approx((track.length / 2, 3), abs=1e-3)


def test_distance_stops_at_the_ends_of_an_open_road():
    track = Track(straight_road())
    assert track.locate(-20, 1, near=3.0) == pytest.approx((0, 1))
    assert track.locate(230, -1, near=199.0) == (track.length, pytest.approx(-1))


def test_the_ground_is_road_exactly_between_the_edges():
    track = Track(figure_eight())
    spots = np.random.default_rng(1).uniform((-115, -60), (115, 60), (3000, 2))
    away = gaps(spots, track.line.xy)
    clear = np.abs(away - 6) > 0.07
    assert [track.ground_at(x, y).on_road for x, y in spots[clear]] == (away[clear] < 6).tolist()
    assert ground(track, 0, 0) == ("asphalt", True)


def test_a_stretch_has_its_own_surface_and_the_road_ends_squarely():
    points = [(0, 0), (50, 0, {"surface": "wet"}), (100, 0), (150, 0)]
    track = Track(spec_through(points, closed=False, runoff="gravel"))
    found = [ground(track, x, 3)[0] for x in (-0.2, 0.2, 48, 52, 98, 102, 150.2)]
    assert found == ["gravel", "asphalt", "asphalt", "wet", "wet", "asphalt", "gravel"]


def test_later_patches_cover_earlier_ones_and_a_puddle_leaves_the_road_a_road():
    lot = Patch(surface="asphalt", road=True, points=places((0, 0), (0, 50), (50, 50), (50, 0)))
    puddle = Patch(surface="wet", points=places((40, -20), (90, -20), (90, 20), (40, 20)))
    track = Track(straight_road(patches=[lot, puddle]))
    assert ground(track, 20, 40) == ("asphalt", True)
    assert ground(track, 45, 15) == ("wet", True)
    assert ground(track, 70, 0) == ("wet", True)
    assert ground(track, 70, 15) == ("wet", False)
    assert ground(track, 70, 25) == ("grass", False)


def test_an_edge_wall_has_its_face_on_the_edge_and_few_pieces():
    (wall,) = Track(circle(50, each={"walls": "right"})).walls
    assert np.hypot(*wall.T) == pytest.approx(56 + WALL_THICKNESS / 2, abs=0.01)
    assert wall[0] == pytest.approx(wall[-1], abs=0.01)
    (wall,) = Track(straight_road(each={"walls": "left"})).walls
    assert wall == pytest.approx(np.array([(0, 6.3), (200, 6.3)]))


@pytest.mark.parametrize("shape", [figure_eight, lambda **fields: rounded_box(2, **fields)])
def test_edge_walls_keep_off_crossings_and_tight_corners_but_line_the_rest(shape):
    track = Track(shape(each={"walls": "both"}))
    for wall in track.walls:
        assert gaps(track.line.xy, wall).min() > 5.9
    for edge in track.edges:
        to_wall = np.min([gaps(edge, wall) for wall in track.walls], axis=0)
        assert to_wall[np.hypot(*edge.T) > 11].max() < track.line.spacing


def test_bounds_hold_the_road_and_what_stands_around_it():
    spec = straight_road(walls=[Wall(points=places((0, 30), (250, 30)))], props=[Prop(x=-9, y=0)])
    assert Track(spec).bounds == pytest.approx((-9, -6, 250, 30))


@pytest.mark.parametrize(("kind", "top"), [("pit", 900), ("street", 6)])
def test_bounds_leave_out_a_towns_streets(kind, top):
    side_road = {"kind": kind, "points": [{"x": 50, "y": 0}, {"x": 50, "y": 900}]}
    assert Track(straight_road(side_roads=[side_road])).bounds[3] == pytest.approx(top)
