import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.core.errors import SandboxError
from sandbox.track.compiled import Track
from sandbox.track.problems import find_problems
from tests.track.shapes import circle, gaps, rounded_box, spec_through, straight_road

CLICKS = [(0, 0), (90, -10), (130, 50), (70, 70), (40, 130), (-40, 90)]


@pytest.mark.parametrize("degrees", [(0, 90, 180, 270), (0, 120, 240), (0, 20, 150, 240)])
def test_points_on_a_circle_give_the_circle(degrees):
    track = Track(circle(50, degrees))
    assert np.hypot(*track.line.xy.T) == pytest.approx(50, abs=0.15)
    assert track.line.curvature == pytest.approx(1 / 50, rel=0.02)
    assert track.length == pytest.approx(100 * math.pi, rel=0.002)


def test_the_line_passes_through_the_points_at_their_distances():
    track = Track(spec_through(CLICKS))
    found = [track.pose_at(distance)[:2] for distance in track.point_distances]
    assert np.array(found) == pytest.approx(np.array(CLICKS), abs=0.01)


def test_samples_are_evenly_spaced_and_a_loop_ends_where_it_began():
    line = Track(spec_through(CLICKS)).line
    steps = np.diff(line.places)
    assert np.abs(steps) == pytest.approx(line.spacing, rel=0.002)
    assert np.unwrap(np.angle(steps)) == pytest.approx(
        (line.heading[1:] + line.heading[:-1]) / 2, abs=0.002
    )
    assert line.xy[-1] == pytest.approx(line.xy[0], abs=1e-3)


def test_curvature_has_no_steps():
    curvature = Track(spec_through(CLICKS)).line.curvature
    assert np.abs(np.diff(curvature)).max() < 0.05 * np.abs(curvature).max()


def test_uneven_spacing_makes_no_loops():
    track = Track(spec_through([(0, 0), (300, 0), (303, 1), (320, 60), (5, 80), (0, 78)]))
    assert track.line.heading[-1] - track.line.heading[0] == pytest.approx(math.tau, abs=0.01)
    assert track.length < 900


def test_a_straight_is_exact_and_curves_meet_it_without_a_kink():
    track = Track(spec_through([(0, 0, {"straight": True}), (100, 0), (120, 60), (-20, 70)]))
    assert np.abs(track.line.xy[track.line.distance <= 100, 1]).max() < 1e-6
    assert np.abs(track.line.curvature).max() < 1 / 15


def test_a_corner_has_exactly_its_radius():
    track = Track(rounded_box(20))
    assert track.length == pytest.approx(600 - 160 + 40 * math.pi, abs=1e-3)
    corner = track.line.xy[(track.line.distance > 80) & (track.line.distance < 111)]
    assert np.hypot(*(corner - (80, 20)).T) == pytest.approx(20, abs=1e-3)
    assert track.corner_radii.tolist() == [0, 20, 20, 20, 20]


def test_corners_share_a_straight_too_short_for_both():
    assert Track(rounded_box(80)).corner_radii[1:] == pytest.approx(50)


def test_two_straights_are_rounded_where_they_meet():
    spec = spec_through([(0, 0), (100, 0), (100, 100)], each={"straight": True}, closed=False)
    assert Track(spec).line.curvature.max() == pytest.approx(1 / spec.width)


def test_a_point_almost_in_line_on_a_straight_is_no_corner():
    spec = spec_through([(0, 0), (100, 0.05), (200, 0)], each={"straight": True}, closed=False)
    assert np.abs(Track(spec).line.curvature).max() < 1e-3


def test_repeated_points_change_nothing():
    doubled = Track(spec_through([*CLICKS[:2], *CLICKS[1:], CLICKS[0]]))
    assert doubled.line.xy == pytest.approx(Track(spec_through(CLICKS)).line.xy)
    assert doubled.point_distances[1] == doubled.point_distances[2]


def test_widths_ease_from_point_to_point():
    points = [(0, 0), (100, 0, {"width": 20.0}), (200, 0, {"left": 2.0})]
    track = Track(spec_through(points, closed=False, width=10))
    widths = np.array([track.widths_at(distance) for distance in (0, 50, 100, 200)])
    assert widths == pytest.approx(np.array([(5, 5), (7.5, 7.5), (10, 10), (2, 5)]))


def test_a_car_waits_behind_the_line_of_a_loop_and_inside_an_open_road():
    assert Track(rounded_box()).start == pytest.approx((-5, 0, 0), abs=1e-3)
    assert Track(straight_road(each={"left": 9.0, "right": 1.0})).start == pytest.approx((5, 4, 0))


def test_curbs_appear_inside_corners_and_can_be_overruled():
    line = Track(rounded_box()).line
    assert line.curb_left[np.abs(line.curvature) > 0.04].all()
    assert not (line.curb_left | line.curb_right)[:70].any()
    assert not Track(rounded_box(each={"curbs": "none"})).line.curb_left.any()
    assert not Track(rounded_box(surface="gravel")).line.curb_left.any()
    assert Track(straight_road(each={"curbs": "right"})).line.curb_right.all()


def test_a_circle_has_a_curb_inside_and_none_outside():
    line = Track(circle(40.0)).line
    assert line.curb_left.all()
    assert not line.curb_right.any()


def test_an_inner_edge_wider_than_its_corner_ties_no_knot():
    track = Track(rounded_box(3, width=16))
    assert gaps(track.edges[0], track.line.xy) == pytest.approx(8, abs=0.4)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (spec_through([]), "at least 3 points"),
        (spec_through([(0, 0), (0, 0), (9, 9)]), "at least 3 points"),
        (spec_through([(1, 1), (1, 1)], closed=False), "at least 2 points"),
        (circle(90_000), "the limit is 100 km"),
    ],
)
def test_what_cannot_be_a_road_is_refused(spec, message):
    with pytest.raises(SandboxError, match=message):
        Track(spec)


def test_a_used_track_can_be_sent_to_another_process():
    track = Track(circle())
    answers = track.locate(52, 1), track.ground_at(52, 1)
    copy = pickle.loads(pickle.dumps(track))
    assert (copy.locate(52, 1), copy.ground_at(52, 1)) == answers


coordinates = st.sampled_from([0.0, 0.001, 1.0, 50.0]) | st.floats(-150, 150)
point_fields = st.fixed_dictionaries(
    {},
    optional={
        "straight": st.booleans(),
        "radius": st.floats(1, 10_000),
        "width": st.floats(3, 100),
        "left": st.floats(0.5, 100),
        "walls": st.just("both"),
        "surface": st.just("ice"),
    },
)


@given(st.lists(st.tuples(coordinates, coordinates, point_fields), max_size=7), st.booleans())
@pytest.mark.filterwarnings("error")
def test_any_well_formed_spec_compiles_or_says_why_not(points, closed):
    spec = spec_through(points, closed=closed)
    problems = find_problems(spec)
    try:
        track = Track(spec)
    except SandboxError as error:
        reason = str(error)
    else:
        numbers = [track.line.curvature, *track.edges, *track.walls, track.start, track.bounds]
        assert np.isfinite(np.concatenate(numbers, axis=None)).all()
        assert 0 <= track.locate(20, 30, near=1.0)[0] <= track.length
        assert not track.ground_at(5000, 0).on_road
        return
    assert [problem.message for problem in problems] == [reason]
