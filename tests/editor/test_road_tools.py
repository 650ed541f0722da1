from math import cos, radians, sin, tau

import numpy as np
import pytest

from sandbox.core.errors import SandboxError
from sandbox.editor import commands
from sandbox.editor.tools.tool import GuideLine
from sandbox.track.problems import find_problems
from tests.editor.user import LOOP, User, places, road, xy


def circle(radius, start=0.0, end=tau, center=(0, 0)):
    angles = np.linspace(start, end, 120)
    return [(center[0] + radius * cos(a), center[1] + radius * sin(a)) for a in angles]


def test_four_clicks_make_a_drivable_loop():
    user = User()
    user.click((0, 0), (90, 0), (45, 70), (0, 0))
    assert user.spec.closed
    assert places(user.spec.points) == [(0, 0), (90, 0), (45, 70)]
    assert find_problems(user.spec) == []


def test_a_road_stays_open_until_it_is_closed():
    user = User()
    user.click(*LOOP)
    user.drag((0, 0), (-5, -5))
    assert not user.spec.closed
    user.editor.tool.finish()
    assert user.spec.closed


def test_two_points_refuse_to_be_a_loop():
    user = User()
    user.click((0, 0), (50, 0))
    with pytest.raises(SandboxError, match="three points"):
        user.editor.tool.finish()
    assert not user.spec.closed


def test_a_click_beside_a_loop_joins_the_nearest_stretch():
    user = User(road()).use("Road")
    user.click((150, 25))
    assert places(user.spec.points) == [*LOOP[:3], (150, 25), *LOOP[3:]]


def test_a_point_inserted_on_the_road_keeps_its_course_and_its_walls():
    user = User(road()).use("Edge wall")
    user.click(user.in_stretch(1, 5))
    length = user.track.length
    user.use("Road").click(user.in_stretch(1, 4))
    assert [point.walls for point in user.spec.points[:4]] == ["none", "left", "left", "none"]
    assert user.track.length == pytest.approx(length, abs=0.2)


def test_an_inserted_point_takes_the_width_between_its_neighbors():
    user = User(road([(0, 0), (100, 0)], closed=False)).use("Road")
    user.click((100, 0))
    user.row("Width").set(20.0)
    user.click((25, 0))
    assert user.spec.points[1].width == pytest.approx(14)


def test_a_drag_is_one_undo_step_and_rounds_to_the_millimeter():
    user = User(road())
    user.drag((120, 0), (125, 3), (131, 8), (140.12345, 9.87654))
    assert places(user.spec.points)[2] == (140.123, 9.877)
    commands.undo(user.editor)
    assert user.spec == road()
    assert not user.document.modified


def test_escape_cancels_a_drag_and_the_point_that_it_added():
    user = User(road()).use("Road")
    user.hold((150, 25), (170, 30))
    assert user.editor.cancel()
    user.move((180, 40))
    user.editor.release()
    assert user.spec == road()
    assert user.document.undo_label is None


def test_a_click_that_slips_a_pixel_moves_nothing():
    user = User(road())
    user.drag((120, 0), (120.3, 0.2))
    assert user.spec == road()


def test_deleting_every_point_leaves_a_draft_that_can_be_drawn_on():
    user = User(road()).use("Road")
    for place in LOOP:
        user.right_click(place)
    assert user.track is None
    user.click(*LOOP)
    assert user.track is not None


def test_points_snap_to_the_grid():
    user = User()
    user.editor.snap_to_grid = True
    user.click((1.9, -3.2), (48.1, 11))
    user.drag((50, 10), (61.2, 18.4))
    assert places(user.spec.points) == [(0, -5), (60, 20)]


def test_shift_snaps_the_next_stretch_to_an_angle():
    user = User()
    user.click((0, 0))
    user.click((50 * cos(radians(33)), 50 * sin(radians(33))), shift=True)
    assert places(user.spec.points)[1] == (43.301, 25)


def test_a_shaky_stroke_becomes_a_loop_of_few_points():
    shake = np.random.default_rng(1).normal(0, 0.2, (120, 2))
    user = User().use("Freehand")
    user.drag(*(circle(50) + shake))
    assert user.spec.closed
    assert len(user.spec.points) <= 12
    assert np.hypot(*user.track.line.xy.T) == pytest.approx(50, abs=1)


def test_a_stroke_from_the_end_of_a_road_extends_it_and_can_close_it():
    user = User().use("Freehand")
    user.drag(*circle(50, 0, tau / 2))
    first_half = user.spec.points
    assert not user.spec.closed
    user.drag(*circle(50, tau / 2, tau))
    assert user.spec.closed
    assert user.spec.points[: len(first_half)] == first_half
    assert user.track.length == pytest.approx(50 * tau, rel=0.02)


@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("facing", [0, tau / 4], ids=["across the start", "elsewhere"])
def test_a_stroke_from_road_to_road_redraws_that_part(facing, backward):
    user = User(road(circle(60)[:-1:10])).use("Freehand")
    bulge = [
        (
            (60 + 25 * cos(a * 2) ** 2) * cos(a + facing),
            (60 + 25 * cos(a * 2) ** 2) * sin(a + facing),
        )
        for a in np.linspace(-tau / 8, tau / 8, 60)
    ]
    user.drag(*(bulge[::-1] if backward else bulge))
    assert np.hypot(*user.track.line.xy.T).max() == pytest.approx(85, abs=2)
    assert np.ptp(np.unwrap(np.angle(user.track.line.places))) == pytest.approx(tau, abs=0.01)
    assert find_problems(user.spec) == []


def test_each_edge_has_its_own_width_handle():
    user = User(road()).use("Width")
    distance = user.track.point_distances[2]
    user.drag(user.on_road(distance, 6), user.on_road(distance, 10))
    assert user.track.widths_at(distance) == pytest.approx((10, 6), abs=0.01)
    user.drag(user.on_road(distance, -6), user.on_road(distance, -4), shift=True)
    assert user.track.widths_at(distance) == pytest.approx((4, 4), abs=0.01)


def test_a_width_handle_stops_at_the_limit():
    user = User(road()).use("Width")
    user.drag(user.on_road(0, 6), user.on_road(0, -30))
    assert user.spec.points[0].left == 0.5


def test_a_corner_has_exactly_the_typed_radius_between_true_straights():
    user = User(road([(0, 0), (100, 0), (100, 100)], closed=False)).use("Corner")
    user.click((100, 0))
    user.row("Corner radius").set(35.0)
    x, y = user.track.line.xy.T
    assert y[x < 65] == pytest.approx(0, abs=1e-3)
    assert x[y > 35] == pytest.approx(100, abs=1e-3)
    assert np.hypot(x - 65, y - 35)[(x >= 65) & (y <= 35)] == pytest.approx(35, abs=1e-3)


def test_a_dragged_corner_follows_the_pointer_as_far_as_it_fits():
    user = User(road([(0, 0), (100, 0), (100, 100)], closed=False)).use("Corner")
    user.hold((100, 0), (90, 10))
    assert abs(user.track.locate(90, 10)[1]) < 0.3
    user.move((0, 100))
    assert user.spec.points[1].radius == pytest.approx(100, abs=1)


def test_a_click_makes_a_stretch_straight():
    user = User(road()).use("Corner")
    user.click(user.in_stretch(1))
    line = user.track.line
    assert np.ptp(line.heading[line.stretch == 1]) < 1e-9


def test_the_start_moves_to_any_place_on_a_loop():
    user = User(road()).use("Start line")
    spot, length = user.in_stretch(3), user.track.length
    user.click(spot)
    assert user.on_road(0) == pytest.approx(spot, abs=0.01)
    assert user.track.length == pytest.approx(length, abs=0.5)


@pytest.mark.parametrize("closed", [True, False])
def test_reversing_leaves_walls_surfaces_and_widths_where_they_were(closed):
    user = User(road(closed=closed))
    user.use("Edge wall").click(user.in_stretch(1, 5))
    user.use("Surface").click(gravel := user.in_stretch(3))
    user.use("Width").drag(user.on_road(0, 6), user.on_road(0, 12))
    before = user.track
    commands.REVERSE(user.editor)
    assert user.track.edges[1][::-1] == pytest.approx(before.edges[0], abs=0.05)
    assert user.track.walls[0][0] == pytest.approx(before.walls[0][-1], abs=1.5)
    assert user.track.ground_at(*xy(gravel)).surface.name == "gravel"
    commands.REVERSE(user.editor)
    assert user.spec == before.spec


@pytest.mark.parametrize("closed", [True, False])
def test_the_line_shown_before_a_click_is_where_the_road_then_runs(closed):
    user = User(road(closed=closed)).use("Road")
    user.move((-50, 20))
    (line,) = (guide for guide in user.editor.guides if isinstance(guide, GuideLine))
    user.click((-50, 20))
    assert max(abs(user.track.locate(*xy(at))[1]) for at in line.points) < 0.05
    assert min(abs(at - (-50 + 20j)) for at in line.points) < 0.05
