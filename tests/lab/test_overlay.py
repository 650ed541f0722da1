"""Recorded runs laid over each other by distance, and the sentences made from them."""

import numpy as np
import pytest

from sandbox.core.errors import SandboxError
from sandbox.game.run import Run
from sandbox.lab.lap_trace import trace_of
from sandbox.lab.overlay import Overlay, find_corners, overlay_replays
from sandbox.lab.sentences import describe_runs
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from tests.game.driving import drive, finish_lap, lapped, pursue, ring, rookie, straight


@pytest.fixture(scope="module")
def box():
    """Four corners of 15 m radius, with the start in the middle of a straight."""
    corners = [{"x": x, "y": y, "radius": 15} for x, y in ((45, 0), (45, 90), (-45, 90), (-45, 0))]
    return Track(TrackSpec.model_validate({"name": "Box", "points": [{"x": 0, "y": 0}, *corners]}))


def frames_of_a_lap(track, speed_at):
    run = Run(rookie(), track, "time")
    frames = []
    while not run.laps:
        frames.append(run.step(pursue(run, speed_at(run.frame.distance))))
    return frames, run.laps[0].time


def test_corners_are_numbered_from_the_start(box):
    corners = find_corners(box)
    assert [(c.number, c.x > 0, c.y > 45) for c in corners] == [
        (1, True, False),
        (2, True, True),
        (3, False, True),
        (4, False, False),
    ]
    assert find_corners(straight()) == []


def test_the_sentence_names_the_corner_where_the_time_went(box):
    second = find_corners(box)[1]
    steady, steady_time = frames_of_a_lap(box, lambda _: 11.0)
    timid, timid_time = frames_of_a_lap(
        box, lambda at: 5.0 if second.start - 20 < at < second.end else 11.0
    )
    overlay = Overlay(box, [trace_of("A", steady, box), trace_of("B", timid, box)])
    assert overlay.gaps[1][-1] == pytest.approx(timid_time - steady_time, abs=1e-3)
    lost = round(timid_time, 2) - round(steady_time, 2)
    assert np.abs(overlay.gaps[1][overlay.distance < second.start - 25]).max() < 1e-6
    (sentence,) = describe_runs(overlay)
    assert sentence.startswith(f"Against A, B is {lost:.2f} s slower, mostly in the second corner")
    assert "faster, mostly in the second" in describe_runs(Overlay(box, overlay.traces[::-1]))[0]


@pytest.mark.parametrize("track", [ring(), straight()], ids=["loop", "open road"])
def test_replays_line_up_by_distance_and_end_with_their_gap(track):
    runs = {"fast": lapped(track, speed=11.0), "slow": lapped(track, speed=8.0)}
    overlay = overlay_replays({name: run.replay() for name, run in runs.items()})
    fast, slow = (run.laps[0].time for run in runs.values())
    assert [trace.duration for trace in overlay.traces] == pytest.approx([fast, slow])
    assert overlay.gaps[1][-1] == pytest.approx(slow - fast, abs=0.01)
    speed = overlay.channels[0]
    assert speed.rows[:, -1] == pytest.approx([11 * 3.6, 8 * 3.6], rel=0.1)
    for trace in overlay.traces:
        x, y, _ = trace.pose_at(trace.time_at(60.0))
        assert track.locate(x, y)[0] == pytest.approx(60.0, abs=0.01)


def test_a_run_of_several_laps_gives_its_best():
    run = lapped(speed=7.0)
    best = finish_lap(run, speed=11.0)
    finish_lap(run, speed=8.0)
    (trace,) = overlay_replays({"mine": run.replay()}).traces
    assert trace.duration == pytest.approx(best.time)
    assert trace.distance[[0, -1]] == pytest.approx([0.0, run.track.length], abs=0.01)


def test_an_unfinished_run_is_compared_as_far_as_it_got():
    short = drive(Run(rookie(), ring(), "time"), 8)
    overlay = overlay_replays({"whole": lapped(speed=8.0).replay(), "short": short.replay()})
    assert np.isnan(overlay.channels[0].rows[1]).tolist()[:: len(overlay.distance) - 1] == [0, 1]
    assert "over the first" in describe_runs(overlay)[0]


def test_runs_that_cannot_be_compared_say_why():
    lap = lapped().replay()
    with pytest.raises(SandboxError, match="not driven on the same road"):
        overlay_replays({"A": lap, "B": lapped(ring(22.0)).replay()})
    with pytest.raises(SandboxError, match="B: the run never crosses the start line"):
        overlay_replays({"A": lap, "B": Run(rookie(), ring(), "time").replay()})
