import pytest

from sandbox.track.problems import find_problems
from sandbox.track.spec import Prop, Wall, Zone
from tests.track.shapes import (
    circle,
    figure_eight,
    lot,
    overpass,
    places,
    rounded_box,
    side_road,
    spec_through,
    straight_road,
)


def walled(*pairs):
    return rounded_box(walls=[Wall(points=places(*pairs))])


def open_road(*points):
    return spec_through(points, closed=False)


@pytest.mark.parametrize(
    "spec",
    [
        circle(),
        overpass(4.0),
        figure_eight(each={"walls": "both"}),
        walled((-60, -6.3), (60, -6.3)),
        walled((-60, -20), (-60, -9), (130, -9), (130, 130)),
        rounded_box(props=[Prop(x=30, y=0)], clips=places((50, 7))),
    ],
    ids=["circle", "bridge", "crossing", "wall on the edge", "wall around", "cone and clip"],
)
def test_a_good_track_has_none(spec):
    assert find_problems(spec) == []


def square(x, y):
    return {"points": places((x - 9, y - 9), (x + 9, y - 9), (x + 9, y + 9), (x - 9, y + 9))}


FAULTS = [
    (
        open_road((0, 0, {"z": 0}), (50, 0, {"z": 0}), (90, 0, {"z": 8}), (130, 0)),
        "warning",
        "too steep, with a grade of 30 %",
        (70, 0),
    ),
    (
        open_road((0, 0, {"z": 0}), (50, 0, {"z": 0}), (90, 0, {"z": 16}), (130, 0)),
        "error",
        "too steep",
        (70, 0),
    ),
    (overpass(2.5), "error", "crossing is too low: its levels are 2.5 m apart", (0, 0)),
    (rounded_box(props=[Prop(x=30, y=20)] * 1000), "error", "1,000 props stand on one", (30, 20)),
    (rounded_box(buildings=[square(40, 0)]), "error", "A building blocks the road", (40, 0)),
    (rounded_box(buildings=[square(40, 11)]), "warning", "A building stands on", (40, 0)),
    (rounded_box(scenery=[{"x": 40, "y": 2}]), "warning", "A tree stands on the road", (40, 2)),
    (rounded_box(side_roads=[side_road((40, 0), (40, 50))]), "warning", "at this end", (40, 50)),
    (
        rounded_box(side_roads=[side_road((40, 0), (40, 50), kind="street", counts=True)]),
        "warning",
        "at this end",
        (40, 50),
    ),
    (rounded_box(side_roads=[side_road((9, 9), (9, 9))]), "error", "Side road 1: ", (-100, 0)),
    (straight_road(run_up=150.0), "warning", "too short for a run-up of 150 m", (0, 0)),
    (open_road((0, 0), (9, 0, {"radius": 9.0}), (0, 0)), "error", "turns straight back", (0, 0)),
    (lot(), "error", "needs a gate or a box", (0, 0)),
    (spec_through([(0, 0), (50, 0)]), "error", "at least 3 points", (50, 0)),
    (open_road((0, 0), (9, 0)), "error", "needs at least 30 m", (0, 0)),
    (walled((40, -20), (40, 20)), "error", "across the road", (40, 0)),
    (walled((10, -8), (70, 8)), "error", "across the road", (40, 0)),
    (walled((40, -5), (40, 5)), "error", "across the road", (40, 0)),
    (walled((40, -20), (40, 0)), "warning", "stands on the road", (40, 0)),
    (rounded_box(props=[Prop(x=-4, y=1, kind="barrel")]), "error", "blocked by a barrel", (-5, 0)),
    (open_road((0, 0), (90, 0, {"radius": 4.0}), (90, 90)), "warning", "of 4.0 m", (89, 1)),
    (open_road((0, 0), (20, 0, {"radius": 50.0}), (20, 90)), "warning", "20.0 m, not 50", (20, 0)),
    (rounded_box(clips=places((0, 50))), "warning", "clipping point is out", (0, 50)),
    (rounded_box(zones=[Zone(points=places((0, 40), (2, 40)))]), "warning", "zone", (2, 40)),
]


@pytest.mark.parametrize(("spec", "severity", "words", "place"), FAULTS)
def test_a_fault_is_listed_once_with_its_place(spec, severity, words, place):
    (problem,) = find_problems(spec)
    assert problem.severity == severity
    assert words in problem.message
    assert (problem.x, problem.y) == pytest.approx(place, abs=3)


def test_a_wall_on_the_start_blocks_it_and_errors_come_first():
    problems = find_problems(walled((-5, -1), (-5, 1)))
    assert [problem.severity for problem in problems] == ["error", "warning"]
    assert problems[0].message == "The start is blocked by a wall."


def test_a_road_that_doubles_back_cannot_be_driven():
    spec = spec_through([(0, 0), (100, 0), (20, 0.5)], each={"straight": True}, closed=False)
    assert "doubles back" in find_problems(spec)[0].message


@pytest.mark.parametrize(("waist", "expected"), [(8, ["Two stretches of road overlap."]), (13, [])])
def test_stretches_side_by_side_overlap_when_closer_than_their_width(waist, expected):
    lower = [(-100, -30), (0, -waist / 2), (100, -30)]
    spec = spec_through([*lower, *((-x, -y) for x, y in lower)])
    assert [problem.message for problem in find_problems(spec)] == expected
