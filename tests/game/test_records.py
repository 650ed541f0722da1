import random
import shutil
from pathlib import Path

import pytest

from sandbox import load_car, load_track, save_car
from sandbox.core.controls import Controls
from sandbox.core.maths import Pose
from sandbox.game.records import (
    Bests,
    best_replay,
    bests,
    earlier_bests,
    keep_run,
    records_file,
    submit,
)
from sandbox.game.run import Run
from sandbox.game.school import passed_lessons
from sandbox.replay import replay_files
from sandbox.replay.playback import verify
from sandbox.replay.replay_files import load_replay, saved_replays
from tests.game.driving import drive, finish_lap, heavier, lapped, ring, rookie

TRACK = ring(14.0)
SAMPLES = Path(__file__).parents[1] / "fixtures" / "format-1"


def new_records(run):
    return sum(submit(run, event) for event in run.car.take_events())


def test_only_a_better_lap_replaces_the_best_and_its_ghost():
    runs = [lapped(TRACK, speed=speed) for speed in (9.0, 8.0, 10.0, 10.0)]
    assert [new_records(run) for run in runs] == [1, 0, 1, 0]
    assert bests(TRACK.spec, rookie()) == Bests(time=runs[2].car.laps[0].time)
    assert best_replay(TRACK.spec, rookie(), "time") == runs[2].replay()


def test_bests_follow_the_shape_and_the_setup_and_not_their_names():
    new_records(lapped(TRACK))
    renamed_car = rookie().model_copy(update={"name": "Mine"})
    assert bests(ring(14.0, name="Renamed", author="Me").spec, renamed_car).time
    assert bests(ring(14.0, width=13.0).spec, rookie()) == Bests()
    assert bests(TRACK.spec, heavier(rookie())) == Bests()
    assert best_replay(TRACK.spec, heavier(rookie()), "time") is None


def test_free_drift_keeps_the_largest_combo():
    lot = ring(width=38.0, runoff="asphalt")
    run = Run.solo(rookie(), lot, "free", "full")
    drive(drive(run, 2, Controls(throttle=1)), 3, Controls(steer=1, throttle=1))
    assert new_records(drive(run, 4, Controls(brake=0.3))) == 1
    assert bests(lot.spec, rookie()).combo == run.car.combo.best > 0


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda run: run.rewind(10), "rewound"),
        (lambda run: run.car.set_setup(heavier(rookie())), "the setup was changed"),
        (lambda run: (run.car.set_robot("grip"), run.car.set_robot(None)), "the robot drove"),
    ],
)
def test_a_helped_run_sets_no_record(spoil, reason):
    run = drive(Run.solo(rookie(), TRACK, "time"), 3)
    spoil(run)
    assert finish_lap(run).void is None
    assert (new_records(run), run.unranked) == (0, reason)


def test_a_test_drive_and_a_void_lap_set_no_record():
    test_drive = Run.solo(rookie(), TRACK, "time", start=Pose(-14.0, 0.0, -1.57))
    void = drive(Run.solo(rookie(), TRACK, "time"), 3)
    void.car.reset()
    for run in (test_drive, void):
        finish_lap(run)
        assert new_records(run) == 0


def test_changing_the_assist_keeps_a_run_ranked():
    run = drive(Run.solo(rookie(), TRACK, "time", "light"), 0.5)
    run.car.set_assist("off")
    finish_lap(run)
    assert new_records(run) == 1
    verify(best_replay(TRACK.spec, rookie(), "time"))


def test_damaged_records_are_set_aside_and_a_damaged_ghost_is_no_error(home):
    new_records(lapped(TRACK))
    (home / "records.toml").write_text("bests = [")
    saved_replays()[0].write_bytes(b"nonsense")
    assert best_replay(TRACK.spec, rookie(), "time") is None
    assert new_records(lapped(TRACK, speed=9.0)) == 1
    assert (home / "records-damaged.toml").read_text() == "bests = ["


def test_the_latest_runs_are_kept_and_saved_ones_are_never_dropped(monkeypatch):
    monkeypatch.setattr(replay_files, "RECENT_RUNS", 2)
    assert keep_run(drive(Run.solo(rookie(), TRACK), 4, Controls())) is None
    run = drive(Run.solo(rookie(), TRACK), 3)
    replay_files.save_replay(run.replay(), replay_files.replay_folder() / "mine.replay")
    for _ in range(4):
        keep_run(drive(run, 1))
    assert [load_replay(path).duration for path in saved_replays()] == pytest.approx([7, 6, 3])


def test_the_sample_of_format_1_opens_whole_and_its_fingerprints_still_match(home):
    home.mkdir()
    shutil.copy(SAMPLES / "records.toml", home)
    replay = load_replay(SAMPLES / "run.replay")
    assert bests(replay.track, replay.car) == Bests(
        time=34.84, score=4553.4, judged=88.2, combo=2310.0
    )
    assert passed_lessons() == {"Power over", "Transition"}


def test_each_mutant_of_the_records_loads_or_is_set_aside(home):
    home.mkdir()
    dice, sample = random.Random(5), (SAMPLES / "records.toml").read_bytes()
    for _ in range(100):
        at = dice.randrange(len(sample))
        oddity = dice.choice([b"", b"-", b"9", b"nan", b"[", b'"', b"\xff", b"\n", b"e999"])
        mutant = sample[:at] + oddity + sample[at + dice.randrange(4) :]
        (home / "records.toml").write_bytes(mutant)
        records_file().load()
        assert mutant in [path.read_bytes() for path in home.glob("records*.toml")]


def test_bests_stay_listed_and_watchable_after_their_track_or_car_has_changed(home):
    released = Path(__file__).parents[1] / "fixtures" / "released"
    shutil.copytree(released / "home", home)
    old = load_track(released / "bundled" / "tracks" / "harbor-loop.toml")
    (best,) = earlier_bests(old.model_copy(update={"width": old.width + 1}))
    assert best[:4] == ("Harbor Loop", "Rookie", "time", pytest.approx(32.992, abs=0.001))
    assert load_replay(best.path).track == old

    yard = load_track("yard")
    assert earlier_bests(yard) == []
    save_car(heavier(load_car("heavy-pro"), 2000.0), home / "cars" / "heavy-pro.toml")
    assert [best.mode for best in earlier_bests(yard)] == ["free"]
