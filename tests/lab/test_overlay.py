"""Laps laid over each other by distance, and the table by corner."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from sandbox.game.run import Run
from sandbox.lab.lap_trace import LapTrace, trace_of
from sandbox.lab.overlay import Overlay, find_corners
from sandbox.lab.splits import describe_laps, margin_of, sections_of, splits_of, totals
from sandbox.modes.solo import TIME_ATTACK
from sandbox.race.events import Lap
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from tests.game.driving import pursue, rookie, straight


@pytest.fixture(scope="module")
def box():
    """Four corners of 15 m radius, with the start in the middle of a straight."""
    corners = [{"x": x, "y": y, "radius": 15} for x, y in ((45, 0), (45, 90), (-45, 90), (-45, 0))]
    return Track(TrackSpec.model_validate({"name": "Box", "points": [{"x": 0, "y": 0}, *corners]}))


def frames_of_a_lap(track, speed_at):
    run = Run.solo(rookie(), track, TIME_ATTACK, speed=speed_at(0.0), record=False)
    frames = []
    while not run.seat.laps:
        frames.append(run.step(pursue(run, speed_at(run.seat.frame.distance))))
    return frames, run.seat.laps[0].time


def test_corners_are_numbered_from_the_start(box):
    corners = find_corners(box)
    assert [(c.number, c.x > 0, c.y > 45) for c in corners] == [
        (1, True, False),
        (2, True, True),
        (3, False, True),
        (4, False, False),
    ]
    assert find_corners(straight()) == []


def test_the_table_names_the_corner_where_the_time_went(box):
    second = find_corners(box)[1]
    steady, steady_time = frames_of_a_lap(box, lambda _: 11.0)
    timid, timid_time = frames_of_a_lap(
        box, lambda at: 5.0 if second.start - 20 < at < second.end else 11.0
    )
    overlay = Overlay(box, [trace_of("A", steady, box), trace_of("B", timid, box)])
    assert overlay.gaps[1][-1] == pytest.approx(timid_time - steady_time, abs=1e-3)
    assert np.abs(overlay.gaps[1][overlay.distance < second.start - 25]).max() < 1e-6
    splits = {split.section.label: split for split in splits_of(overlay)}
    assert totals(list(splits.values())) == pytest.approx([steady_time, timid_time])
    assert (splits["Corner 1"].winner, splits["Corner 2"].winner) == (None, 0)
    assert "km/h faster in the middle" in splits["Corner 2"].why
    lost = round(timid_time, 2) - round(steady_time, 2)
    (sentence,) = describe_laps(overlay)
    assert sentence.startswith(
        f"The laps shown of “A” and “B” are {lost:.2f} s apart, mostly in corner 2"
    )
    assert "faster, mostly in corner 2" in margin_of(
        splits_of(Overlay(box, overlay.traces[::-1])), 1
    )


def made_up_lap(track, speed=15.0, line=1.0, **changes):
    """Each change is a function of the distance. `line` sections the path that is driven."""
    distance = np.linspace(0, track.length, 1500)
    plain = {"speed": speed, "on_road": 1, "multiplier": 1}
    plain |= dict.fromkeys(("brake", "throttle", "drift_angle", "wall_hits", "points"), 0)
    values = {
        key: (value(distance) if callable(value) else value) + 0.0 * distance
        for key, value in (plain | changes).items()
    }
    time = np.append(0, np.cumsum(line * np.diff(distance) / values["speed"][1:]))
    return LapTrace("Lap", time, distance, values, Lap(0.0, time[-1], ()))


def second_corner(box, laps, measure="time"):
    splits = splits_of(Overlay(box, laps), measure)
    return next(split for split in splits if split.section.label == "Corner 2")


def test_the_reason_is_the_thing_that_was_done_differently(box):
    start, end = second_corner(box, [made_up_lap(box)]).section[2:4]

    def between(first, last, inside=1.0, outside=0.0):
        return lambda at: np.where((first < at) & (at < last), inside, outside)

    def braking_at(first):
        return made_up_lap(
            box, between(first, start + 30, 10, 15), brake=between(first, start + 30)
        )

    def driving_out_at(last):
        return made_up_lap(box, between(end - 35, last, 10, 15), throttle=between(last, end + 9))

    spin = {"drift_angle": between(start + 20, start + 25, 3.0)}
    for won, lost, reason in (
        (braking_at(start + 15), braking_at(start + 5), "going in (braked 10 m later)"),
        (driving_out_at(end - 20), driving_out_at(end - 8), "out (throttle 12 m earlier)"),
        (
            made_up_lap(box),
            made_up_lap(box, line=1.1),
            f"a line {(end - start) / 10:.0f} m shorter",
        ),
        (made_up_lap(box), made_up_lap(box, 14.0, **spin), "the other spun"),
        (made_up_lap(box), made_up_lap(box, 14.0, wall_hits=between(end - 9, 999)), "hit a wall"),
    ):
        split = second_corner(box, [lost, won])
        assert split.winner == 1
        assert reason in split.why


def test_drift_points_are_explained_by_what_earns_them(box):
    small = made_up_lap(box, drift_angle=np.radians(20), points=lambda at: at)
    large = made_up_lap(box, drift_angle=np.radians(35), points=lambda at: 2 * at)
    split = second_corner(box, [small, large], "points")
    assert (split.winner, split.why) == (1, "15° more angle")
    assert split.results[0] == pytest.approx(split.section.end - split.section.start)


def test_penalties_have_a_row_so_that_the_table_adds_up_to_the_lap(box):
    clean = made_up_lap(box)
    clumsy = replace(clean, lap=Lap(0.0, clean.duration + 2, (), penalty=2.0))
    overlay = Overlay(box, [clean, clumsy])
    assert totals(splits_of(overlay)) == pytest.approx([clean.lap.time, clumsy.lap.time])
    assert "2.00 s apart, mostly in penalties" in describe_laps(overlay)[0]


@pytest.mark.parametrize("share", [0.02, 0.3, 0.55, 1.0])
def test_the_sections_cover_as_much_as_both_laps_did(box, share):
    whole = made_up_lap(box)
    part = replace(whole, distance=whole.distance * share, lap=None)
    sections = sections_of(Overlay(box, [whole, part]))
    assert (sections[0].start, sections[-1].end) == (0, pytest.approx(share * box.length))
    assert all(a.start < a.end == b.start < b.end for a, b in pairwise(sections))
