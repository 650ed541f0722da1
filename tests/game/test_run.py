import gc
import random
from math import dist, sin
from types import SimpleNamespace

import pytest

from sandbox.core.clock import TICK, TICK_RATE, FixedTimestep
from sandbox.core.controls import Controls
from sandbox.core.errors import SandboxError
from sandbox.core.maths import Pose, lerp_pose
from sandbox.game.run import CarEntry, Run
from sandbox.modes.solo import JUDGED_RUN, TIME_ATTACK
from sandbox.race.events import Lap, LapStarted, LapVoided, SectorDone, Spun
from sandbox.replay import recorder
from sandbox.replay.encoding import decode, encode
from sandbox.replay.playback import frames_of, verify
from tests.game.driving import (
    drive,
    finish_lap,
    heavier,
    lapped,
    pursue,
    ring,
    rookie,
    straight,
    track_through,
)


def lap_at(frame_times):
    run, timestep = Run.solo(rookie(), ring(14.0), TIME_ATTACK), FixedTimestep()
    while not run.seat.laps:
        for _ in range(timestep.ticks(frame_times())):
            run.step(pursue(run))
    return run.seat.laps[0], run.replay().cars[0].controls[:8000], run.replay().keyframes[:2000]


def test_frame_rate_changes_neither_the_bits_nor_the_lap_time():
    uneven = random.Random(1)
    reference = lap_at(lambda: 1 / 60)
    assert lap_at(lambda: 1 / 240) == reference
    assert lap_at(lambda: uneven.choice([0.001, 0.02, 0.4])) == reference


def test_the_pacer_keeps_real_time_but_does_not_race_after_a_stall():
    timestep = FixedTimestep()
    ticks = sum(timestep.ticks(1 / 144) for _ in range(1440))
    assert ticks + timestep.share == pytest.approx(10 * TICK_RATE)
    assert timestep.ticks(30.0) <= TICK_RATE / 2


def test_drawing_blends_between_ticks():
    run = drive(Run.solo(rookie(), straight()), 2)
    assert lerp_pose(run.seat.previous, run.seat.frame, 0.5).x == pytest.approx(
        (run.seat.previous.x + run.seat.frame.x) / 2
    )


def test_events_are_fetched_once():
    run = lapped()
    kinds = [type(event) for event in run.seat.take_events()]
    assert kinds == [LapStarted, SectorDone, SectorDone, SectorDone, Lap, LapStarted]
    assert run.seat.take_events() == []


def test_an_open_course_finishes_and_a_loop_goes_on():
    assert lapped(straight()).seat.finished
    assert not lapped().seat.finished


def test_a_track_with_nothing_to_judge_refuses_a_judged_run():
    with pytest.raises(SandboxError, match="no clipping points"):
        Run.solo(rookie(), ring(), JUDGED_RUN)


def test_a_reset_puts_the_car_on_the_road_and_voids_the_lap_at_once():
    run = drive(Run.solo(rookie(), ring(), TIME_ATTACK), 4, Controls(throttle=0.4))
    assert not run.seat.frame.on_road
    run.seat.take_events()
    run.seat.reset()
    assert run.seat.frame.on_road
    assert run.seat.frame.speed == 0
    assert LapVoided("reset the car") in run.seat.take_events()
    assert finish_lap(run).void
    assert finish_lap(run).void is None
    assert run.unranked is None


def test_a_rewound_run_drives_on_as_if_the_rest_had_never_been():
    plain = lapped()
    run = drive(Run.solo(rookie(), ring(), TIME_ATTACK), 3)
    then = run.seat.frame
    drive(run, 5, Controls(throttle=1))
    assert run.rewind(5 * TICK_RATE)
    assert run.seat.frame == run.seat.history[-1] == then
    assert finish_lap(run).time == pytest.approx(plain.seat.laps[0].time)
    assert run.seat.laps[0].void is None
    assert run.unranked == "rewound"


def test_rewinding_takes_back_a_finished_lap():
    run = lapped()
    run.rewind(TICK_RATE)
    assert run.seat.laps == ()
    finish_lap(run)
    assert len(run.seat.laps) == 1


def test_rewinding_stops_after_ten_seconds():
    run = drive(Run.solo(rookie(), ring()), 13)
    while run.rewind(3):
        pass
    assert run.seat.frame.time == pytest.approx(3, abs=0.1)
    assert run.step().time == pytest.approx(3, abs=0.1)


def test_with_nothing_to_rewind_a_run_stays_ranked():
    run = Run.solo(rookie(), ring())
    assert not run.rewind(5)
    assert run.unranked is None


def test_rewinding_keeps_the_setup_and_assist_that_the_player_chose_since():
    run = drive(Run.solo(rookie(), ring()), 2)
    run.seat.set_setup(heavier(rookie()))
    run.seat.set_assist("light")
    drive(run, 1).rewind(2 * TICK_RATE)
    run.step()
    assert (run.seat.setup.body.mass, run.simulation.cars[0].assist) == (1500, "light")


@pytest.mark.parametrize("seed", range(2))
def test_any_mix_of_changes_to_a_run_still_verifies(seed):
    dice = random.Random(seed)
    wall = {"points": [{"x": x, "y": y} for x, y in [(-27.0, -27.0), (27.0, -27.0), (27.0, 27.0)]]}
    cones = [{"x": float(x), "y": -20.0} for x in range(0, 20, 3)]
    run = Run.solo(rookie(), ring(walls=[wall], props=cones), assist="full")
    changes = [
        run.seat.reset,
        run.retry_spin,
        lambda: run.rewind(dice.randrange(1, 120)),
        lambda: run.seat.set_assist(dice.choice(["off", "light", "full"])),
        lambda: run.seat.set_setup(heavier(rookie(), dice.uniform(900, 1500))),
    ]
    for _ in range(4):
        for change in dice.sample(changes, k=len(changes)):
            controls = Controls(steer=dice.uniform(-0.3, 0.6), throttle=1)
            drive(run, dice.choice([0, dice.uniform(0, 3)]), controls)
            change()
    assert {action.kind for action in run.replay().actions} >= {"rewind", "setup", "assist"}
    verify(run.replay())


def test_a_spin_can_be_retried_from_just_before_even_much_later():
    run = Run.solo(rookie(), ring(width=38.0, runoff="asphalt"), speed=12.0)
    drive(drive(run, 3), 4, Controls(steer=0.3, throttle=1, handbrake=1))
    assert Spun() in run.seat.take_events()
    lost_at = run.seat.spin.diagnosis.lost_at
    drive(run, 11, Controls(brake=1)).retry_spin()
    assert lost_at - 2 < run.seat.frame.time < lost_at - 0.5
    assert abs(run.seat.frame.drift_angle) < 0.1
    assert run.seat.spin is None
    verify(drive(run, 1).replay())


def test_a_test_drive_verifies_but_is_unranked():
    run = drive(Run.solo(rookie(), ring(), start=Pose(20.0, 0.0, 1.57)), 1)
    assert run.unranked == "test drive"
    verify(run.replay())


def test_a_run_too_long_to_record_drives_on_and_keeps_what_it_has(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_TICKS", 2 * TICK_RATE)
    run = drive(Run.solo(rookie(), ring()), 3)
    assert run.unranked == "too long to record"
    assert run.seat.history[-1].time == pytest.approx(3)
    assert run.replay().duration == pytest.approx(2)
    verify(run.replay())
    assert decode(run.encoded_replay(), "run") == run.replay()


def test_a_long_drive_keeps_nothing_but_the_recording():
    run = Run.solo(rookie(), ring(width=38.0, runoff="asphalt"), assist="full")

    def objects_after(seconds):
        for _ in range(seconds * TICK_RATE):
            run.step(Controls(steer=1, throttle=0.8 + 0.2 * sin(run.ticks * TICK)))
        gc.collect()
        return len(gc.get_objects())

    settled = objects_after(11)
    assert objects_after(10) < settled + 100


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("size", [1.0, 3.0, 8.0])
def test_a_road_shorter_than_the_car_can_still_be_driven_and_replayed(size, closed):
    places = [(0, 0), (size, 0), (size, size / 2)]
    track = track_through(places, closed=closed, clips=[{"x": 0.0, "y": 0.0}])
    run = drive(Run.solo(rookie(), track, JUDGED_RUN), 2, Controls(steer=0.5, throttle=1))
    assert all(lap.time > 0 for lap in run.seat.laps)
    verify(run.replay())


class Follower:
    """Drives along the road, and notes what it was shown."""

    def __init__(self, track, speed):
        self.track, self.speed = track, speed

    def drive(self, frame, others=()):
        self.frame, self.others = frame, others
        return pursue(SimpleNamespace(track=self.track, seat=self), self.speed)


def pair(track):
    starts = [track.pose_at(-4.0, 2.5), track.pose_at(-12.0, -2.5)]
    follower = Follower(track, 9.0)
    entries = [
        CarEntry(rookie(), start=starts[0], name="Ann"),
        CarEntry(heavier(rookie()), "light", follower, starts[1]),
    ]
    return Run(entries, track, TIME_ATTACK)


def test_each_car_has_its_own_driver_laps_and_recording():
    run = pair(ring(14.0))
    while not all(car.laps for car in run.seats):
        run.step(pursue(run, 10.0))
    first, second = run.seats
    assert second.driver.others == (first.previous,)
    assert first.laps[0].time < second.laps[0].time
    replay = decode(encode(run.replay()), "run")
    assert [(car.name, car.laps) for car in replay.cars] == [("Ann", first.laps), ("", second.laps)]
    assert list(frames_of(replay, 1))[-1] == second.frame
    assert run.unranked == replay.unranked is not None
    verify(replay)


def test_a_line_up_starts_all_cars_afresh_within_one_recording():
    run = pair(ring(14.0))
    starts = TIME_ATTACK.starts(run.track, [rookie()] * 2)
    finish_lap(run, 10.0)
    before, tick = run.checkpoint(), run.ticks
    run.line_up()
    assert [frame[1:3] for frame in run.frames] == [pose[:2] for pose in starts]
    assert (run.seat.laps, run.rewind(5), run.go_back_to(before)) == ((), False, False)
    drive(run, 1).rewind(5 * TICK_RATE)
    replay = decode(encode(drive(run, 1).replay()), "run")
    assert (replay.line_ups, len(replay.laps)) == ([tick], 1)
    verify(replay)


def test_a_rewind_takes_back_every_car_and_a_reset_keeps_clear_of_the_others():
    run = pair(ring())
    then = drive(run, 1).frames
    drive(run, 1).rewind(TICK_RATE)
    assert run.frames == then
    abreast = [CarEntry(rookie(), start=run.track.pose_at(20.0, aside)) for aside in (0.0, 4.0)]
    run = Run(abreast, run.track)
    run.seats[1].reset()
    assert dist(*(frame[1:3] for frame in run.frames)) > 5
    verify(drive(run, 1).replay())


def test_a_checkpoint_can_be_retried_again_and_again_until_it_is_rewound_past():
    run = drive(Run.solo(rookie(), ring()), 3)
    moment = run.checkpoint(1.0)
    for mass in (1300.0, 1400.0):
        drive(run, 1).seat.set_setup(heavier(rookie(), mass))
        assert run.go_back_to(moment)
        assert (run.seat.frame.time, run.seat.setup.body.mass) == (2.0, mass)
    run.rewind(TICK_RATE)
    assert not drive(run, 3).go_back_to(moment)
    verify(run.replay())


def test_the_robot_drives_on_when_the_new_setup_lacks_its_gear():
    run = Run.solo(rookie(), straight(2000), TIME_ATTACK, speed=40.0)
    run.seat.set_robot("grip")
    drive(run, 2)
    assert run.seat.frame.gear > 2
    drivetrain = run.seat.setup.drivetrain.model_copy(
        update={"gears": run.seat.setup.drivetrain.gears[:2]}
    )
    run.seat.set_setup(run.seat.setup.model_copy(update={"drivetrain": drivetrain}))
    assert run.step().gear <= 2
    verify(run.replay())


def test_going_far_back_in_a_long_run_leaves_a_replay_that_verifies():
    """Far enough to reach into the part of the recording that has been compressed."""
    run = drive(Run.solo(rookie(), straight(2000), TIME_ATTACK), 8, Controls(throttle=0.3))
    checkpoint = run.checkpoint()
    drive(run, 14, Controls(throttle=0.2, steer=0.001))
    assert run.go_back_to(checkpoint)
    replay = drive(run, 7, Controls(throttle=0.4)).replay()
    assert replay.ticks == 15 * TICK_RATE
    verify(replay)
