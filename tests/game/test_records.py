import random
import shutil
from pathlib import Path

import pytest

from sandbox import save_car
from sandbox.core.controls import Controls
from sandbox.core.maths import Pose
from sandbox.game.records import (
    best_replay,
    bests,
    earlier_bests,
    keep_run,
    rebuild_bests,
    records_file,
    submit,
)
from sandbox.game.run import Run
from sandbox.game.school import passed_lessons
from sandbox.modes.solo import FREE_DRIFT, TIME_ATTACK
from sandbox.replay import replay_files
from sandbox.replay.playback import verify
from sandbox.replay.replay_files import load_replay, saved_replays
from tests.game.driving import drive, finish_lap, heavier, lapped, ring, rookie

TRACK = ring(14.0)
SAMPLES = Path(__file__).parents[1] / "fixtures" / "format-1"


def new_records(run):
    return sum(submit(run, event) for event in run.seat.take_events())


def test_only_a_better_lap_replaces_the_best_and_its_ghost():
    runs = [lapped(TRACK, speed=speed) for speed in (9.0, 8.0, 10.0, 10.0)]
    assert [new_records(run) for run in runs] == [1, 0, 1, 0]
    assert bests(TRACK.spec, rookie()) == {"time": runs[2].seat.laps[0].time}
    assert best_replay(TRACK.spec, rookie(), TIME_ATTACK) == runs[2].replay()


def test_bests_follow_the_shape_and_the_setup_and_not_their_names():
    new_records(lapped(TRACK))
    renamed_car = rookie().model_copy(update={"name": "Mine"})
    assert bests(ring(14.0, name="Renamed", author="Me").spec, renamed_car)["time"]
    assert bests(ring(14.0, width=13.0).spec, rookie()) == {}
    assert bests(TRACK.spec, heavier(rookie())) == {}
    assert best_replay(TRACK.spec, heavier(rookie()), TIME_ATTACK) is None


def test_free_drift_keeps_the_largest_combo():
    lot = ring(width=38.0, runoff="asphalt")
    run = Run.solo(rookie(), lot, FREE_DRIFT, "full")
    drive(drive(run, 2, Controls(throttle=1)), 3, Controls(steer=1, throttle=1))
    assert new_records(drive(run, 4, Controls(brake=0.3))) == 1
    assert bests(lot.spec, rookie())["combo"] == run.seat.combo.best > 0


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda run: run.rewind(10), "rewound"),
        (lambda run: run.seat.set_setup(heavier(rookie())), "the setup was changed"),
        (lambda run: (run.seat.set_robot("grip"), run.seat.set_robot(None)), "the robot drove"),
    ],
)
def test_a_helped_run_sets_no_record(spoil, reason):
    run = drive(Run.solo(rookie(), TRACK, TIME_ATTACK), 3)
    spoil(run)
    assert finish_lap(run).void is None
    assert (new_records(run), run.unranked) == (0, reason)


def test_a_test_drive_and_a_void_lap_set_no_record():
    test_drive = Run.solo(rookie(), TRACK, TIME_ATTACK, start=Pose(-14.0, 0.0, -1.57))
    void = drive(Run.solo(rookie(), TRACK, TIME_ATTACK), 3)
    void.seat.reset()
    for run in (test_drive, void):
        finish_lap(run)
        assert new_records(run) == 0


def test_changing_the_assist_keeps_a_run_ranked():
    run = drive(Run.solo(rookie(), TRACK, TIME_ATTACK, "light"), 0.5)
    run.seat.set_assist("off")
    finish_lap(run)
    assert new_records(run) == 1
    verify(best_replay(TRACK.spec, rookie(), TIME_ATTACK))


def test_damaged_records_are_set_aside_and_a_damaged_ghost_is_no_error(home):
    new_records(lapped(TRACK))
    (home / "records.toml").write_text("bests = [")
    saved_replays()[0].write_bytes(b"nonsense")
    assert best_replay(TRACK.spec, rookie(), TIME_ATTACK) is None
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
    earlier = earlier_bests(load_replay(SAMPLES / "run.replay").track)
    assert [(best.result, best.combo) for best in earlier] == [
        (4553.4, 2310.0), (88.2, None), (34.84, None)
    ]  # fmt: skip
    assert passed_lessons() == {"Power over", "Transition"}


@pytest.mark.parametrize("damage", ["oops\n{}", "bests = [", "", "worse"])
def test_no_damage_to_the_records_lets_a_slow_lap_replace_the_best(home, damage):
    new_records(fast := lapped(TRACK, speed=10.0))
    best, file = bests(TRACK.spec, rookie()), home / "records.toml"
    text = file.read_text()
    worse = text.replace(str(best["time"]), "99.0")
    file.write_text(worse if damage == "worse" else damage.format(text))
    assert new_records(lapped(TRACK, speed=7.0)) == 0
    assert best_replay(TRACK.spec, rookie(), TIME_ATTACK) == fast.replay()
    assert bests(TRACK.spec, rookie()) == best


def test_lost_records_are_rebuilt_from_their_replays(home):
    new_records(lapped(TRACK))
    best = bests(TRACK.spec, rookie())
    (home / "records.toml").unlink()
    rebuild_bests(records_file())
    assert bests(TRACK.spec, rookie()) == best != {}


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


def test_a_best_stays_listed_and_watchable_after_its_track_or_car_has_changed(home):
    car = heavier(rookie())
    save_car(car, home / "cars" / "mine.toml")
    new_records(lapped(TRACK, car=car))
    assert earlier_bests(TRACK.spec) == []
    save_car(heavier(car, 2000.0), home / "cars" / "mine.toml")
    (best,) = earlier_bests(TRACK.spec.model_copy(update={"width": 15.0}))
    assert (best.mode, best.is_from_other_physics) == (TIME_ATTACK, False)
    assert load_replay(best.path).track == TRACK.spec
