from math import dist

import pytest

from sandbox.core.errors import SandboxError
from sandbox.game.run import Run
from sandbox.modes.solo import TIME_ATTACK
from sandbox.replay.ghost import Ghost, ghost_for
from tests.game.driving import drive, finish_lap, heavier, lapped, pursue, ring, rookie, with_car


@pytest.fixture(scope="module")
def run():
    """Three laps, of which the second is the fastest. It keeps the frames of that one."""
    run = lapped(speed=9.0)
    finish_lap(run, speed=12.0)
    run.fast_frames = list(run.seat.history)
    finish_lap(run, speed=9.0)
    return run


def test_a_ghost_drives_the_best_lap_where_the_car_did(run):
    ghost = Ghost(run.replay())
    assert ghost.lap == run.seat.laps[1]
    for frame in run.fast_frames[:-1:7]:
        pose = ghost.pose_at(frame.time - ghost.lap.start)
        assert dist(pose[:2], (frame.x, frame.y)) < 0.03
        assert pose.heading == pytest.approx(frame.heading, abs=0.005)


def test_a_ghost_stays_on_the_road_when_its_setup_is_changed(run):
    replay = run.replay()
    ghost = Ghost(with_car(replay, setup=heavier(replay.car, 4000.0)))
    assert all(run.track.ground_at(*ghost.pose_at(t / 2)[:2]).on_road for t in range(40))
    assert ghost.pose_at(4.0) == Ghost(replay).pose_at(4.0)


@pytest.fixture(scope="module")
def ghost():
    return Ghost(lapped(ring(14.0), speed=10.0).replay())


@pytest.mark.parametrize("speed", [8.5, 11.0])
def test_the_live_gap_ends_as_the_difference_in_lap_times(ghost, speed):
    chaser, gaps = Run.solo(rookie(), ring(14.0), TIME_ATTACK), []
    while not chaser.seat.laps:
        if chaser.seat.timer.time is not None:
            gaps.append(ghost.gap(chaser.seat.timer.time, chaser.seat.timer.progress))
        chaser.step(pursue(chaser, speed))
    difference = chaser.seat.laps[0].time - ghost.duration
    assert gaps[0] == pytest.approx(0, abs=0.01)
    assert gaps[len(gaps) // 2] == pytest.approx(difference / 2, abs=0.3)
    assert gaps[-1] == pytest.approx(difference, abs=0.01)


def test_without_a_lap_the_ghost_drives_the_whole_run():
    run = drive(Run.solo(rookie(), ring()), 2.34)
    assert Ghost(run.replay()).pose_at(99)[:2] == pytest.approx(run.seat.frame[1:3], abs=0.01)


def test_a_ghost_from_another_road_is_refused_but_another_name_is_fine(run):
    assert ghost_for(run.replay(), ring(name="Renamed").spec).lap == run.seat.laps[1]
    with pytest.raises(SandboxError, match="another road"):
        ghost_for(run.replay(), ring(21.0).spec)
