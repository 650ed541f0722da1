from math import cos, radians, sin, tau

import numpy as np
import pytest

from sandbox.core.errors import SandboxError
from sandbox.editor import commands
from sandbox.editor.tools.tool import GuideLine
from sandbox.track.problems import find_problems
from tests.editor.hand import LOOP, Hand, places, road


def circle(radius, start=0.0, end=tau, center=(0, 0)):
    angles = np.linspace(start, end, 120)
    return [(center[0] + radius * cos(a), center[1] + radius * sin(a)) for a in angles]


def test_four_clicks_make_a_drivable_loop():
    hand = Hand()
    hand.click((0, 0), (90, 0), (45, 70), (0, 0))
    assert hand.spec.closed
    assert places(hand.spec.points) == [(0, 0), (90, 0), (45, 70)]
    assert find_problems(hand.spec) == []


def test_a_road_stays_open_until_it_is_closed():
    hand = Hand()
    hand.click(*LOOP)
    hand.drag((0, 0), (-5, -5))
    assert not hand.spec.closed
    hand.editor.tool.finish()
    assert hand.spec.closed


def test_two_points_refuse_to_be_a_loop():
    hand = Hand()
    hand.click((0, 0), (50, 0))
    with pytest.raises(SandboxError, match="three points"):
        hand.editor.tool.finish()
    assert not hand.spec.closed


def test_a_click_beside_a_loop_joins_the_nearest_stretch():
    hand = Hand(road()).use("Road")
    hand.click((150, 25))
    assert places(hand.spec.points) == [*LOOP[:3], (150, 25), *LOOP[3:]]


def test_a_point_inserted_on_the_road_keeps_its_course_and_its_walls():
    hand = Hand(road()).use("Edge wall")
    hand.click(hand.in_stretch(1, 5))
    length = hand.track.length
    hand.use("Road").click(hand.in_stretch(1, 4))
    assert [point.walls for point in hand.spec.points[:4]] == ["none", "left", "left", "none"]
    assert hand.track.length == pytest.approx(length, abs=0.2)


def test_an_inserted_point_takes_the_width_between_its_neighbors():
    hand = Hand(road([(0, 0), (100, 0)], closed=False)).use("Road")
    hand.click((100, 0))
    hand.row("Width").set(20.0)
    hand.click((25, 0))
    assert hand.spec.points[1].width == pytest.approx(14)


def test_a_drag_is_one_undo_step_and_rounds_to_the_millimeter():
    hand = Hand(road())
    hand.drag((120, 0), (125, 3), (131, 8), (140.12345, 9.87654))
    assert places(hand.spec.points)[2] == (140.123, 9.877)
    commands.undo(hand.editor)
    assert hand.spec == road()
    assert not hand.document.modified


def test_escape_cancels_a_drag_and_the_point_that_it_added():
    hand = Hand(road()).use("Road")
    hand.hold((150, 25), (170, 30))
    assert hand.editor.cancel()
    hand.move((180, 40))
    hand.editor.release()
    assert hand.spec == road()
    assert hand.document.undo_label is None


def test_a_click_that_slips_a_pixel_moves_nothing():
    hand = Hand(road())
    hand.drag((120, 0), (120.3, 0.2))
    assert hand.spec == road()


def test_deleting_every_point_leaves_a_draft_that_can_be_drawn_on():
    hand = Hand(road()).use("Road")
    for place in LOOP:
        hand.right_click(place)
    assert hand.track is None
    hand.click(*LOOP)
    assert hand.track is not None


def test_points_snap_to_the_grid():
    hand = Hand()
    hand.editor.snap_to_grid = True
    hand.click((1.9, -3.2), (48.1, 11))
    hand.drag((50, 10), (61.2, 18.4))
    assert places(hand.spec.points) == [(0, -5), (60, 20)]


def test_shift_snaps_the_next_stretch_to_an_angle():
    hand = Hand()
    hand.click((0, 0))
    hand.click((50 * cos(radians(33)), 50 * sin(radians(33))), shift=True)
    assert places(hand.spec.points)[1] == (43.301, 25)


def test_a_shaky_stroke_becomes_a_loop_of_few_points():
    shake = np.random.default_rng(1).normal(0, 0.2, (120, 2))
    hand = Hand().use("Freehand")
    hand.drag(*(circle(50) + shake))
    assert hand.spec.closed
    assert len(hand.spec.points) <= 12
    assert np.hypot(*hand.track.line.xy.T) == pytest.approx(50, abs=1)


def test_a_stroke_from_the_end_of_a_road_extends_it_and_can_close_it():
    hand = Hand().use("Freehand")
    hand.drag(*circle(50, 0, tau / 2))
    first_half = hand.spec.points
    assert not hand.spec.closed
    hand.drag(*circle(50, tau / 2, tau))
    assert hand.spec.closed
    assert hand.spec.points[: len(first_half)] == first_half
    assert hand.track.length == pytest.approx(50 * tau, rel=0.02)


@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("facing", [0, tau / 4], ids=["across the start", "elsewhere"])
def test_a_stroke_from_road_to_road_redraws_that_part(facing, backward):
    hand = Hand(road(circle(60)[:-1:10])).use("Freehand")
    bulge = [
        (
            (60 + 25 * cos(a * 2) ** 2) * cos(a + facing),
            (60 + 25 * cos(a * 2) ** 2) * sin(a + facing),
        )
        for a in np.linspace(-tau / 8, tau / 8, 60)
    ]
    hand.drag(*(bulge[::-1] if backward else bulge))
    assert np.hypot(*hand.track.line.xy.T).max() == pytest.approx(85, abs=2)
    assert np.ptp(np.unwrap(np.angle(hand.track.line.places))) == pytest.approx(tau, abs=0.01)
    assert find_problems(hand.spec) == []


def test_each_edge_has_its_own_width_handle():
    hand = Hand(road()).use("Width")
    distance = hand.track.point_distances[2]
    hand.drag(hand.on_road(distance, 6), hand.on_road(distance, 10))
    assert hand.track.widths_at(distance) == pytest.approx((10, 6), abs=0.01)
    hand.drag(hand.on_road(distance, -6), hand.on_road(distance, -4), shift=True)
    assert hand.track.widths_at(distance) == pytest.approx((4, 4), abs=0.01)


def test_a_width_handle_stops_at_the_limit():
    hand = Hand(road()).use("Width")
    hand.drag(hand.on_road(0, 6), hand.on_road(0, -30))
    assert hand.spec.points[0].left == 0.5


def test_a_corner_has_exactly_the_typed_radius_between_true_straights():
    hand = Hand(road([(0, 0), (100, 0), (100, 100)], closed=False)).use("Corner")
    hand.click((100, 0))
    hand.row("Corner radius").set(35.0)
    x, y = hand.track.line.xy.T
    assert y[x < 65] == pytest.approx(0, abs=1e-3)
    assert x[y > 35] == pytest.approx(100, abs=1e-3)
    assert np.hypot(x - 65, y - 35)[(x >= 65) & (y <= 35)] == pytest.approx(35, abs=1e-3)


def test_a_dragged_corner_follows_the_pointer_as_far_as_it_fits():
    hand = Hand(road([(0, 0), (100, 0), (100, 100)], closed=False)).use("Corner")
    hand.hold((100, 0), (90, 10))
    assert abs(hand.track.locate(90, 10)[1]) < 0.3
    hand.move((0, 100))
    assert hand.spec.points[1].radius == pytest.approx(100, abs=1)


def test_a_click_makes_a_stretch_straight():
    hand = Hand(road()).use("Corner")
    hand.click(hand.in_stretch(1))
    line = hand.track.line
    assert np.ptp(line.heading[line.stretch == 1]) < 1e-9


def test_the_start_moves_to_any_place_on_a_loop():
    hand = Hand(road()).use("Start line")
    spot, length = hand.in_stretch(3), hand.track.length
    hand.click(spot)
    assert hand.on_road(0) == pytest.approx(spot, abs=0.01)
    assert hand.track.length == pytest.approx(length, abs=0.5)


@pytest.mark.parametrize("closed", [True, False])
def test_reversing_leaves_walls_surfaces_and_widths_where_they_were(closed):
    hand = Hand(road(closed=closed))
    hand.use("Edge wall").click(hand.in_stretch(1, 5))
    hand.use("Surface").click(gravel := hand.in_stretch(3))
    hand.use("Width").drag(hand.on_road(0, 6), hand.on_road(0, 12))
    before = hand.track
    commands.REVERSE(hand.editor)
    assert hand.track.edges[1][::-1] == pytest.approx(before.edges[0], abs=0.05)
    assert hand.track.walls[0][0] == pytest.approx(before.walls[0][-1], abs=1.5)
    assert hand.track.ground_at(*gravel).surface.name == "gravel"
    commands.REVERSE(hand.editor)
    assert hand.spec == before.spec


@pytest.mark.parametrize("closed", [True, False])
def test_the_line_shown_before_a_click_is_where_the_road_then_runs(closed):
    hand = Hand(road(closed=closed)).use("Road")
    hand.move((-50, 20))
    (line,) = (guide for guide in hand.editor.guides if isinstance(guide, GuideLine))
    hand.click((-50, 20))
    assert max(abs(hand.track.locate(*at)[1]) for at in line.points) < 0.05
    assert min(at.get_distance((-50, 20)) for at in line.points) < 0.05
