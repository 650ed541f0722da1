"""Replays compared with each other, in Python and by the `compare` command."""

import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from sandbox.cli.lab_commands import compare
from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.errors import SandboxError
from sandbox.core.maths import Pose
from sandbox.formats.specs import load_car
from sandbox.game.run import CarEntry, Run
from sandbox.lab.recorded_runs import RecordedRun
from sandbox.lab.run_comparison import compare_runs
from sandbox.lab.run_labels import labels_of
from sandbox.lab.splits import splits_of, totals
from sandbox.modes.solo import TIME_ATTACK
from sandbox.race.judging import WORTH
from sandbox.replay.replay_files import load_replay, save_replay
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from tests.game.driving import drive, finish_lap, heavier, ring, rookie, straight
from tests.lab.setups import flying_lap

RELEASED = Path(__file__).parents[1] / "fixtures/released/home/replays"


def compared(**runs):
    return compare_runs([RecordedRun.best_of(name, run.replay()) for name, run in runs.items()])


def command(*arguments):
    return CliRunner().invoke(compare, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def lap():
    return flying_lap(straight(60))


@pytest.mark.parametrize("track", [ring(16.0), straight(70)], ids=["loop", "open road"])
def test_replays_line_up_by_distance_and_end_with_their_gap(track):
    runs = {"fast": flying_lap(track, 11.0), "slow": flying_lap(track, 8.0)}
    overlay = compared(**runs).overlay
    fast, slow = (run.seat.laps[0].time for run in runs.values())
    assert [trace.duration for trace in overlay.traces] == pytest.approx([fast, slow])
    assert overlay.gaps[1][-1] == pytest.approx(slow - fast, abs=0.01)
    assert overlay.channels["speed"][:, -1] == pytest.approx([11 * 3.6, 8 * 3.6], rel=0.1)
    assert "z" not in overlay.channels
    for trace in overlay.traces:
        x, y, _ = trace.pose_at(trace.time_at(60.0))
        assert track.locate(x, y)[0] == pytest.approx(60.0, abs=0.01)


def test_a_run_of_several_laps_gives_its_best_with_the_setup_it_had_then():
    run = flying_lap(ring(12.0), 8.0)
    run.seat.set_setup(heavier(rookie(), 1300.0))
    best = finish_lap(run, speed=9.5)
    drive(run, 0.1).seat.set_setup(heavier(rookie(), 1400.0))
    found = compared(mine=drive(run, 1))
    (trace,) = found.overlay.traces
    assert trace.duration == pytest.approx(best.time)
    assert trace.distance[[0, -1]] == pytest.approx([0.0, run.track.length], abs=0.01)
    assert found.runs[0].setup.body.mass == 1300


def test_an_unfinished_run_is_compared_as_far_as_it_got(lap):
    found = compared(
        whole=lap, short=drive(Run.solo(rookie(), lap.track, TIME_ATTACK, speed=9.0), 3)
    )
    assert np.isnan(found.overlay.channels["speed"][1, [0, -1]]).tolist() == [False, True]
    assert "over the first" in found.sentences[0]


def test_the_drivers_inputs_are_kept_apart_from_what_the_assist_made_of_them():
    run = Run.solo(rookie(), straight(400), TIME_ATTACK, "full", speed=20.0)
    drive(run, 2, Controls(steer=0.5, throttle=1.0))
    channels = compared(mine=run).overlay.channels
    assert channels["driver_steer"][0, :-5] == pytest.approx(50)
    assert np.ptp(channels["steer_angle"][0]) > 1


def test_a_gymkhana_is_timed_by_its_gates_and_its_penalties_add_up():
    gates = [{"x": 15, "y": 30, "width": 6}, {"x": 15, "y": 0, "width": 6}]
    course = {"start": {"x": 0, "y": 0}, "gates": [*gates, {"x": 30, "y": 0, "width": 6}]}
    run = Run.solo(
        rookie(), Track(TrackSpec.model_validate({"name": "G", "gymkhana": course})), TIME_ATTACK
    )
    (lap,) = drive(run, 6, Controls(throttle=0.5)).seat.laps
    overlay = compared(mine=run).overlay
    assert lap.penalty > 0
    assert overlay.traces[0].duration == pytest.approx(lap.time - lap.penalty)
    assert totals(splits_of(overlay)) == pytest.approx([lap.time])


def test_runs_are_labeled_by_what_differs(lap):
    def labels(*setups, name=""):
        replays = (Run.solo(setup, lap.track, TIME_ATTACK).replay() for setup in setups)
        return labels_of([RecordedRun.best_of(f"#{n}", r, 0, name) for n, r in enumerate(replays)])

    light, heavy = heavier(rookie(), 1100.0), heavier(rookie(), 1500.0)
    assert labels(light, heavy) == ["Mass 1,100 kg", "Mass 1,500 kg"]
    assert labels(light, heavy, name="Mine")[0] == "Mine (Mass 1,100 kg)"
    assert labels(light, load_car("pro")) == ["Rookie", "Pro"]
    assert labels(light, light) == ["#0", "#1"]
    assert len(set(labels(light, light, heavy))) == 3


def test_runs_that_cannot_be_compared_say_why(lap):
    with pytest.raises(SandboxError, match="A and B were not driven on the same road"):
        compared(A=lap, B=Run.solo(rookie(), ring(22.0), TIME_ATTACK))
    with pytest.raises(SandboxError, match="B: the run never crosses the start line"):
        compared(B=Run.solo(rookie(), ring(), TIME_ATTACK))


def test_a_track_that_was_only_widened_is_still_the_same_road(lap):
    found = compared(before=lap, after=flying_lap(straight(60, width=15.0)))
    assert "different versions of the track" in found.sentences[-1]


def test_the_command_writes_a_page_in_which_names_stay_text(tmp_path, lap):
    car = load_car("pro").model_copy(update={"name": "<b>Mine</b>"})
    other, files = flying_lap(lap.track, 9.0, car), [tmp_path / "a.replay", tmp_path / "b.dat"]
    for run, path in zip((lap, other), files, strict=True):
        save_replay(run.replay(), path)
    result = json.loads(command(*files, "--json", "--out", tmp_path / "page.html"))
    times = [car["metrics"]["lap_time"] for car in result["cars"]]
    assert times == [lap.seat.laps[0].time, other.seat.laps[0].time]
    assert np.sum([row["results"] for row in result["corners"]["time"]], 0) == pytest.approx(times)
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "<b>Mine" not in page
    for text in "&lt;b&gt;Mine", "Time gap (s)", "Brake input (%)", "g-g", "km/h faster":
        assert text in page


def test_the_command_takes_each_car_of_a_replay(tmp_path):
    cars = [CarEntry(heavier(rookie(), mass), speed=9.0) for mass in (1100.0, 1500.0)]
    run = Run([cars[0], cars[1]._replace(start=Pose(-3.0, 3.0, 0.0))], straight(60), TIME_ATTACK)
    for _ in range(6 * TICK_RATE):
        run.step(Controls(throttle=0.6), Controls(throttle=0.6))
    save_replay(run.replay(), tmp_path / "race.replay")
    assert "laps shown of “Mass 1,100 kg” and “Mass 1,500 kg” are" in command(
        tmp_path / "race.replay"
    )


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["rookie"], "only replays or only setups"),
        (["--track", "harbor-loop"], "its own track"),
        (["missing.replay"], "missing.replay"),
        ([RELEASED / "full-practice-lot.replay"], "Gravel Stage, and the second on Practice Lot"),
    ],
)
def test_the_command_explains_what_it_cannot_compare(more, message):
    with pytest.raises(SandboxError, match=message):
        command(RELEASED / "light-gravel-stage.replay", *more)


def test_a_judged_run_shows_marks_that_add_up_to_its_score():
    replay = load_replay(next(RELEASED.glob("bests/*-judged.replay")))
    facts = dict(compare_runs([RecordedRun.best_of("Old", replay)]).facts)
    marks = [float(facts[f"{name.capitalize()}, of {of:g}"][0]) for name, of in WORTH.items()]
    assert sum(marks) == pytest.approx(replay.best_lap.judged, abs=0.2)
    assert any(label.startswith(("Clip", "Zone")) for label in facts)


def test_a_released_replay_gives_its_points_corner_by_corner():
    replay = load_replay(next(RELEASED.glob("bests/*-free.replay")))
    found = compare_runs([RecordedRun.best_of("Old", replay)])
    assert found.measures == ["points", "time"]
    assert "approximate" in found.notes[0]
    points = found.overlay.traces[0].values["points"]
    assert points[-2] == pytest.approx(replay.best_lap.score, rel=0.02)
