"""The profile, the slope under a car, and the land."""

from math import cos, radians, sin, tan

import numpy as np
import pytest

from sandbox.track.compiled import Track
from sandbox.track.generator import generate_track
from sandbox.track.resizing import with_length
from tests.track.shapes import circle, rounded_box, spec_through


def profile(heights, step=50):
    places = [(step * i, 0, {"z": z}) for i, z in enumerate(heights)]
    return Track(spec_through(places, closed=False))


def slopes_along(track, places):
    position = None
    for x, y in places:
        position = track.position(x, y, position)
        yield track.slope_at(x, y, position)


def slope(track, x, y):
    return next(slopes_along(track, [(x, y)]))


def test_a_track_with_no_heights_is_flat():
    track = Track(rounded_box())
    assert track.flat
    assert track.height == 0
    assert not any(slope(track, 30, 40))


def test_heights_on_a_line_give_an_even_grade_and_a_point_without_one_lies_on_it():
    track = profile([0, None, -10, -15])
    assert track.line.grade == pytest.approx(-0.1)
    assert slope(track, 50, 3) == pytest.approx((-5, -0.1, 0, 0, 0, 0), abs=1e-6)
    assert track.height == pytest.approx(15)


def test_a_level_stretch_stays_level_beside_a_hill():
    line = profile([0, 0, 0, 8, 8, 0]).line
    assert not line.z[:100].any()
    assert (line.z.min(), line.z.max()) == pytest.approx((0, 8))
    assert np.abs(np.diff(line.grade)).max() < 0.02


@pytest.mark.parametrize("lowest", [100, 110])
def test_a_round_dip_has_its_radius_wherever_the_points_fall(lowest):
    track = profile([(x - lowest) ** 2 / (2 * 400) for x in range(0, 221, 20)], step=20)
    assert slope(track, lowest, 0).dxx == pytest.approx(1 / 400, rel=0.01)


def test_a_loop_is_smooth_through_its_start_line():
    tips = [(50, 0), (0, 50, {"z": 3}), (-50, 0), (0, -50, {"z": -3})]
    line = Track(spec_through(tips)).line
    assert line.z[[0, -1]] == pytest.approx([0, 0], abs=1e-3)
    assert line.grade[0] == pytest.approx(line.grade[-1])
    assert line.grade[0] > 0.03


def test_a_banked_circle_is_a_cone_with_the_right_edge_higher():
    track, rise = Track(circle(each={"bank_deg": 20})), tan(radians(20))
    x, y = 53 * cos(1), 53 * sin(1)
    cone = np.array((3, x / 53, y / 53, y * y / 53**3, -x * y / 53**3, x * x / 53**3)) * rise
    assert slope(track, x, y) == pytest.approx(cone, abs=3e-4, rel=0.01)


def test_the_gradient_is_the_change_of_height_on_the_road_and_off_it():
    track = Track(generate_track("pass", 0))
    dice = np.random.default_rng(0)
    for distance, offset in dice.uniform((0, -40), (track.length, 40), (150, 2)):
        x, y, _ = track.pose_at(distance, offset * dice.choice((0.1, 1)))
        here, east, north = slopes_along(track, [(x, y), (x + 0.01, y), (x, y + 0.01)])
        measured = (east.z - here.z) / 0.01, (north.z - here.z) / 0.01
        assert (here.dx, here.dy) == pytest.approx(measured, abs=0.01)


def test_there_is_no_step_on_the_way_across_country_from_one_stretch_to_another():
    track = Track(generate_track("pass", 0))
    way = np.linspace(track.pose_at(50)[:2], track.pose_at(track.length - 50)[:2], 4000)
    z, dx, dy = np.array(list(slopes_along(track, way.tolist()))).T[:3]
    step_x, step_y = way[1] - way[0]
    assert np.abs(np.diff(z) - (dx * step_x + dy * step_y)[1:]).max() < 0.02
    assert np.abs(np.diff(dx)).max() < 0.06
    assert z == pytest.approx(track.terrain.heights(*way.T), abs=0.2)


def test_scaling_a_track_keeps_its_grades():
    assert Track(with_length(profile([0, 5, 10]).spec, 300)).line.grade == pytest.approx(0.1)
