"""Bridges and side roads."""

import numpy as np
import pytest

from sandbox.track.compiled import Track
from tests.track.shapes import PIT_LANE, SHORTCUT, gaps, overpass, rounded_box, side_road

BRIDGE = Track(overpass(each={"walls": "both"}))
UNDER = BRIDGE.position(0, 0).distance
OVER = BRIDGE.locate(0, 0, near=BRIDGE.point_distances[3] + 30)[0]
FORKED = Track(
    rounded_box(
        each={"walls": "both"},
        side_roads=[side_road(*PIT_LANE, kind="pit"), side_road(*SHORTCUT, surface="gravel")],
    )
)


def positions(track, places, position=None):
    found = []
    for x, y in np.asarray(places).tolist():
        position = track.position(x, y, position)
        found.append(position)
    return found


@pytest.mark.parametrize(("clearance", "is_bridge"), [(0, False), (3.5, False), (4, True)])
def test_a_crossing_is_a_bridge_from_four_meters(clearance, is_bridge):
    assert Track(overpass(clearance)).has_bridges == is_bridge


def test_a_lap_goes_under_the_bridge_and_over_it_at_the_height_of_the_road():
    line = BRIDGE.line
    found = positions(BRIDGE, line.xy[1:-1])
    assert [each.distance for each in found] == pytest.approx(line.distance[1:-1])
    assert (found[round(UNDER)].level, found[round(OVER)].level) == (0, 1)
    heights = [BRIDGE.slope_at(x, y, at).z for (x, y), at in zip(line.xy[1:], found, strict=False)]
    assert heights == pytest.approx(line.z[1:-1], abs=1e-3)


def test_each_level_has_unbroken_walls_of_its_own():
    for level, distance in enumerate((UNDER, OVER)):
        walls = [w for w, at in zip(BRIDGE.walls, BRIDGE.wall_levels, strict=True) if at == level]
        beside = [BRIDGE.pose_at(distance + d, n)[:2] for d in range(-9, 10) for n in (-6.3, 6.3)]
        assert np.min([gaps(beside, wall) for wall in walls], axis=0).max() < 0.05
        assert BRIDGE.level_mask(BRIDGE.position_at(distance)) == 1 << level


def test_a_deck_gets_railings_unasked_and_the_land_passes_under_it():
    track = Track(overpass())
    assert track.wall_levels == [1, 1]
    assert track.terrain.heights(0, 0) == pytest.approx(0, abs=0.1)
    x, y, _ = track.pose_at(OVER + 11)
    assert [track.ground_at(x, y, level).on_road for level in (0, 1)] == [False, True]


def test_a_car_that_drives_under_a_deck_from_the_grass_stays_below():
    track = Track(overpass())
    beside = [track.pose_at(OVER + d, 9)[:2] for d in np.arange(-50, -11, 0.3)]
    across = [track.pose_at(OVER - 11, n)[:2] for n in np.arange(9, -9, -0.3)]
    found = positions(track, beside + across, track.position_at(OVER - 50))
    assert {each.level for each in found} == {0}
    heights = [track.slope_at(*xy, at).z for xy, at in zip(beside + across, found, strict=True)]
    assert np.abs(np.diff(heights)).max() < 0.3
    assert heights[len(beside) + 30] < 3


@pytest.mark.parametrize("distance", [UNDER, OVER])
def test_a_reset_at_the_crossing_keeps_its_stretch(distance):
    before = BRIDGE.position_at(distance, 3.0)
    after = BRIDGE.position(*BRIDGE.reset_pose(before)[:2], before)
    assert after == pytest.approx(before._replace(offset=0), abs=1e-6)


@pytest.mark.parametrize("number", [1, 2])
def test_a_side_road_is_paved_and_unwalled_all_the_way_and_progress_runs_on(number):
    way = FORKED.side_roads[number - 1].line.xy
    found = positions(FORKED, way)
    assert all(FORKED.ground_at(x, y).on_road for x, y in way)
    assert min(gaps(way, wall).min() for wall in FORKED.walls) > 3
    assert [found[i].road for i in (0, len(way) // 2, -1)] == [0, number, 0]
    gained = np.diff(np.unwrap([each.distance for each in found], period=FORKED.length))
    assert 0 <= gained.min() < gained.max() < 4
    middle = found[len(way) // 2]
    assert FORKED.reset_pose(middle)[:2] == pytest.approx(way[len(way) // 2], abs=0.01)


def test_the_main_road_keeps_its_surface_at_a_junction():
    assert [FORKED.ground_at(*at).surface.name for at in SHORTCUT[:2]] == ["asphalt", "gravel"]


def test_a_side_road_drawn_backward_works_the_same():
    track = Track(rounded_box(side_roads=[side_road(*PIT_LANE[::-1])]))
    position = positions(track, track.side_roads[0].line.xy[::-1][:95])[-1]
    assert position.road == 1
    assert 15 < position.distance < 30
    assert np.cos(track.reset_pose(position).heading) > 0.9


def test_streets_that_meet_at_a_corner_leave_no_notch():
    streets = [side_road((0, -50), end, kind="street") for end in ((60, -50), (0, -110))]
    track = Track(rounded_box(side_roads=streets))
    assert track.ground_at(-2, -48).on_road
    assert not track.ground_at(-4, -46).on_road
