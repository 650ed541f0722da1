import pytest

from sandbox.game.robot_lap import robot_lap
from sandbox.replay.playback import frames_of
from tests.game.driving import heavier, ring, rookie, straight

TRACK = ring(22.0)


def test_recording_changes_nothing_and_the_replay_gives_the_same_frames():
    bare = robot_lap(rookie(), TRACK, "drift")
    kept = robot_lap(rookie(), TRACK, "drift", record=True, keep_frames=True)
    assert (bare.frames, bare.replay) == ([], None)
    assert bare.summary() == kept.summary()
    assert bare.finished
    assert bare.drift_share > 0.5
    assert list(frames_of(kept.replay))[1:] == kept.frames


def test_a_tenth_of_a_percent_of_mass_moves_the_score_by_under_two_percent():
    cars = rookie(), heavier(rookie(), rookie().body.mass * 1.001)
    light, heavy = (robot_lap(car, TRACK, "drift").score for car in cars)
    assert heavy == pytest.approx(light, rel=0.02)


def test_a_blocked_road_ends_in_a_result_without_a_time():
    wall = {"points": [{"x": 30.0, "y": -200.0}, {"x": 30.0, "y": 200.0}]}
    lap = robot_lap(rookie(), straight(walls=[wall]), "grip")
    assert (lap.finished, lap.time) == (False, None)
