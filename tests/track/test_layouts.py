from math import pi

import numpy as np
import pytest
from pydantic import ValidationError

from sandbox import TICK_RATE, Controls, Session, load_car, load_track
from sandbox.core.errors import SandboxError
from sandbox.core.maths import Pose
from sandbox.formats.codes import share_code, track_from_code
from sandbox.game.robot_lap import robot_lap
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.layouts import choice_of, course_of
from sandbox.track.problems import find_problems
from sandbox.track.spec import MAX_LAYOUTS, MAX_VIA, TrackSpec, venue_of
from tests.track.shapes import PIT_LANE, gaps, lot, overpass, places, rounded_box, side_road

LINK = side_road((40, 0), (40, 100), width=12)


def layout(*via, name="Club", **fields):
    return {"name": name, "via": places(*via)} | fields


def club(*via, **fields):
    roads = [LINK, side_road(*[(x - 25, y) for x, y in np.array(PIT_LANE) * (0.6, 1)], kind="pit")]
    return rounded_box(side_roads=roads, layouts=[layout(*via or [(0, 0), (40, 50)], **fields)])


def turning(track):
    return round((track.line.heading[-1] - track.line.heading[0]) / (2 * pi))


def test_a_layout_follows_its_roads_from_its_own_start():
    spec = club((-20, 100), (40, 50))
    track = Track(course_of(spec, "club"))
    roads = [Track(spec).line.xy, [(40, 0), (40, 100)]]
    away = np.minimum(*(gaps(track.line.xy, road) for road in roads))
    in_junction = np.abs(track.line.xy - (40, 50)).max(axis=1) < 60
    assert away[~in_junction].max() < 0.05
    assert track.length == pytest.approx(2 * 140 + 200 - 2 * 0.43 * (20 + 9), abs=2)
    assert track.pose_at(0)[:2] == pytest.approx((-20, 100), abs=0.6)
    assert find_problems(spec) == []


@pytest.mark.parametrize(
    ("via", "fields", "turns"),
    [
        ([(0, 0), (40, 50)], {}, 1),
        ([(0, 0), (40, 50)], {"reverse": True}, -1),
        ([(0, 0), (-100, 50), (40, 50)], {}, -1),
    ],
)
def test_it_runs_as_the_road_does_unless_its_places_or_its_key_say_otherwise(via, fields, turns):
    spec = club(*via, **fields)
    assert turning(Track(course_of(spec, "Club"))) == turns
    assert turning(Track(course_of(spec, "Club", reverse=True))) == -turns


def test_an_open_layout_ends_at_its_last_place():
    track = Track(course_of(club((-50, 0), (40, 50), (80, 100), closed=False, run_up=20), "Club"))
    assert track.line.xy[[0, -1]] == pytest.approx(np.array([(-50, 0), (80, 100)]), abs=0.6)
    assert (track.closed, track.start_line) == (False, 20)


def test_each_course_has_its_own_fingerprint_and_leads_back_to_the_track():
    spec = club()
    choices = [(name, reverse) for name in spec.layout_names for reverse in (False, True)]
    courses = [track_from_code(share_code(course_of(spec, *choice))) for choice in choices]
    assert len({shape_fingerprint(course) for course in courses}) == 4
    assert [choice_of(course) for course in courses] == choices
    assert all(venue_of(course) == spec for course in courses)
    assert course_of(courses[3], "Main") == spec


def test_records_outlive_other_layouts_and_new_names():
    spec = club()
    more = [layout((0, 0), (40, 50), name="Short"), layout((80, 0), (40, 50), name="East")]
    other = TrackSpec(**dict(spec) | {"name": "New", "layout_name": "Full", "layouts": more})
    assert shape_fingerprint(other) == shape_fingerprint(spec.model_copy(update={"layouts": ()}))
    assert shape_fingerprint(course_of(other, "Short")) == shape_fingerprint(
        course_of(spec, "Club")
    )


@pytest.mark.parametrize(("name", "reaches"), [("Main", True), ("Club", False)])
def test_a_barrier_stops_a_car_that_goes_straight_on(name, reaches):
    session = Session(load_car("rookie"), course_of(club(), name), speed=15, start=Pose(20, 0, 0))
    farthest = max(session.step(Controls()).x for _ in range(3 * TICK_RATE))
    assert (farthest > 52) == reaches


def test_barriers_leave_the_pit_lane_open_and_can_close_the_main_layouts_links():
    assert len(Track(course_of(club(), "Club")).barriers) == 2
    main = Track(club().model_copy(update={"barriers": True}))
    assert [barrier[:, 0].mean() for barrier in main.barriers] == pytest.approx([40, 40], abs=1)
    assert list(main.branches) == [2]


def test_a_bridge_stays_one_whether_the_layout_takes_the_deck_or_the_road_below():
    roads = [side_road((-45, -37), (-50, 0), (-45, 37))]
    layouts = [layout((-100, 0), (-50, 0), name="West"), layout((100, 0), (-50, 0), name="East")]
    ends = {"closed": False}
    layouts += [layout((40, -36), (-40, 36), name="Over", **ends)]
    layouts += [layout((-40, -36), (40, 36), name="Under", **ends)]
    spec = overpass(side_roads=roads, layouts=layouts)
    for name, level, z in (("Over", 1, 6), ("Under", 0, 0)):
        track = Track(course_of(spec, name))
        position = track.position_at(track.locate(0, 0)[0])
        assert (position.level, track.levels) == (level, 2)
        assert track.slope_at(0, 0, position).z == pytest.approx(z, abs=0.05)
        assert track.terrain.heights(0, 0) == pytest.approx(0, abs=0.1)


def test_a_route_through_a_town_turns_at_crossings_and_uses_no_street_twice():
    streets = [side_road((x, -80), (x, 180), kind="street") for x in (-60, 0, 60)]
    streets += [side_road((-60, y), (60, y), kind="street") for y in (-80, 50, 180)]
    spec = rounded_box(side_roads=streets, layouts=[layout((30, 50), (60, 140), (0, 140))])
    track = Track(course_of(spec, "Club"))
    assert track.length == pytest.approx(2 * (60 + 130), abs=15)
    assert find_problems(spec) == []


@pytest.mark.parametrize(
    ("spec", "words", "place"),
    [
        (club((0, 0), (0, 300)), "Place 2 is not on a road", (0, 300)),
        (club((0, 0), closed=False), "needs two places", (0, 0)),
        (
            rounded_box(
                side_roads=[side_road((0, 0), (0, -90), kind="street")],
                layouts=[layout((50, 0), (0, -60))],
            ),
            "No road leads from place 2 back to the start",
            (0, -60),
        ),
    ],
)
def test_a_layout_with_no_way_through_says_where(spec, words, place):
    with pytest.raises(SandboxError, match=f'Layout "Club": .*{words}'):
        course_of(spec, "Club")
    (problem,) = find_problems(spec)
    assert (problem.severity, problem[2:]) == ("error", place)


def test_an_unknown_layout_is_answered_with_the_known_ones():
    with pytest.raises(SandboxError, match='no layout "Oval"; choose from "Main", "Club"'):
        course_of(club(), "Oval")


@pytest.mark.parametrize(
    "layouts",
    [
        [layout((0, 0), name=str(number)) for number in range(MAX_LAYOUTS + 1)],
        [layout(*[(0, 0)] * (MAX_VIA + 1))],
        [layout((0, 0), name="Short Cut"), layout((0, 0), name="short-cut")],
        [layout((0, 0), name="main")],
    ],
)
def test_too_many_or_twin_layouts_are_refused(layouts):
    with pytest.raises(ValidationError):
        rounded_box(layouts=layouts)


def test_roads_that_meet_in_too_many_places_are_refused():
    spokes = [side_road((x, 10), (-x, 20), kind="street") for x in np.linspace(1, 9, 300).tolist()]
    with pytest.raises(SandboxError, match="too many places"):
        course_of(rounded_box(side_roads=spokes, layouts=[layout((0, 0))]), "Club")


def test_too_many_roads_at_one_spot_are_ringed_there():
    spokes = [side_road((0, 50), (x, 100), kind="street") for x in range(-60, 60, 2)]
    problem = find_problems(rounded_box(side_roads=spokes, layouts=[layout((0, 0))]))[0]
    assert problem[1:] == ("Too many roads meet at one spot; the limit is 40.", 0, 50)


def test_a_check_stops_at_a_tangle_of_side_roads_even_without_layouts():
    spokes = [side_road((x, 10), (-x, 20)) for x in np.linspace(1, 9, 300).tolist()]
    (problem,) = find_problems(rounded_box(side_roads=spokes))
    assert (problem.severity, "too many places" in problem.message) == ("error", True)


def test_the_search_for_a_route_gives_up_and_a_check_tries_no_more_layouts(monkeypatch):
    monkeypatch.setattr("sandbox.track.routing._MOST_MOVES", 5)
    layouts = [layout((3, 0), (40, 47), name=name) for name in "AB"]
    (problem,) = find_problems(rounded_box(side_roads=[LINK], layouts=layouts))
    assert problem.message == "A: The roads are too tangled to find a way in 5 steps."


@pytest.mark.parametrize(
    "too_many",
    [
        {"removed": [{"x": 0, "y": 0, "kind": "tree"}] * 5001},
        {"terrain": [{"x": 0, "y": 0, "spacing": 1, "rows": ["0 0"] * 2}] * 5},
        {"terrain": [{"x": 0, "y": 0, "spacing": 1, "rows": ["0 0"] * 301}]},
        {"terrain": [{"x": 0, "y": 0, "spacing": 1, "rows": ["0 " * 301] * 2}]},
    ],
)
def test_removed_pieces_and_terrain_have_limits(too_many):
    with pytest.raises(ValidationError, match=r"at most|to 300 heights"):
        rounded_box(**too_many)


def test_a_gymkhana_with_no_stop_box_is_reversed_from_the_end_of_its_route():
    course = course_of(lot({"x": 30, "y": 0}, {"x": 60, "y": 0}), reverse=True).gymkhana
    assert [(gate.x, abs(gate.heading_deg)) for gate in course.gates] == [(60, 180), (30, 180)]
    assert course.start.x > 70


@pytest.mark.parametrize(
    ("name", "fingerprint"),
    [
        ("harbor-loop", "1d7cc6ce9850b879"),
        ("gravel-stage", "7a0d4acd49e40261"),
        ("neon-district", "e6beb2c1969d9935"),
    ],
)
def test_the_robot_laps_each_bundled_second_layout_and_the_first_keeps_its_records(
    name, fingerprint
):
    spec = load_track(name)
    assert shape_fingerprint(spec) == fingerprint
    track = Track(course_of(spec, spec.layout_names[1]))
    assert robot_lap(load_car("rookie"), track, "grip").time is not None
