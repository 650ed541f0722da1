import base64
import zlib

import numpy as np
import pytest

from sandbox import load_car, load_track
from sandbox.core.errors import SandboxError
from sandbox.formats.codes import share_code, track_from_code
from sandbox.game.challenge import attach, authors_result, challenge_replay, is_current
from sandbox.game.robot_lap import robot_lap
from sandbox.game.run import Run
from sandbox.game.sending import with_event, with_run_for_sending
from sandbox.modes.solo import JUDGED_RUN
from sandbox.replay.encoding import encode
from sandbox.replay.ghost import Ghost
from sandbox.replay.playback import lead_frames
from sandbox.track.compiled import Track
from sandbox.track.event import ClubEvent
from tests.formats.fuzzing import rounds, with_odd_bytes
from tests.game.driving import drive, finish_lap, heavier, lapped, ring, rookie

TRACK = ring(14.0)


@pytest.fixture(scope="module")
def replay():
    return lapped(TRACK).replay()


def with_ghost(track, **changes):
    ghost = track.challenge.ghost.model_copy(update=changes)
    return track.model_copy(
        update={"challenge": track.challenge.model_copy(update={"ghost": ghost})}
    )


def test_a_minute_of_drifting_adds_little_to_a_code_and_keeps_its_path():
    track = load_track("grand-prix")
    replay = robot_lap(load_car("pro"), Track(track), "drift", record=True).replay
    code = share_code(attach(track, replay))
    assert replay.duration > 55
    assert len(code) - len(share_code(track)) < 1500

    driven, sent = Ghost(replay), Ghost(challenge_replay(track_from_code(code)))
    times = np.arange(0, driven.duration, 0.07)
    errors = np.array([np.subtract(driven.pose_at(time), sent.pose_at(time)) for time in times])
    assert (np.abs(errors).max(axis=0) < (0.1, 0.1, np.radians(2))).all()
    assert sent.gap(0, 700) == pytest.approx(driven.gap(0, 700), abs=0.02)


@pytest.mark.parametrize("laps", [1, 2])
def test_a_standing_or_a_flying_lap_can_be_chased(laps):
    run = lapped(TRACK, speed=8)
    if laps == 2:
        finish_lap(run, speed=10)
    driven, sent = (
        lead_frames(run.replay()),
        lead_frames(challenge_replay(attach(TRACK.spec, run.replay()))),
    )
    assert 0 <= len(sent) - len(driven) <= 11  # it begins at a recorded pose
    for ours, theirs in list(zip(reversed(driven), reversed(sent), strict=False))[:-10]:
        assert (theirs.x, theirs.y) == pytest.approx((ours.x, ours.y), abs=0.2)
        assert theirs.speed == pytest.approx(ours.speed, abs=0.8)


def test_a_whole_replay_from_an_earlier_version_is_sent_as_its_path(replay):
    track = attach(TRACK.spec, replay)
    whole = {"ghost": None, "run": base64.b64encode(encode(replay, with_track=False)).decode()}
    old = track.model_copy(update={"challenge": track.challenge.model_copy(update=whole)})
    assert challenge_replay(old) == replay
    assert with_run_for_sending(old) == track


def test_the_author_is_beaten_only_on_equal_terms(replay):
    track = attach(TRACK.spec, replay)
    assert authors_result(track).remark(rookie(), 1.0)[1]
    assert not authors_result(track).remark(rookie(), 99.0)[1]
    assert not authors_result(track).remark(heavier(rookie()), 1.0)[1]
    text, has_won = authors_result(with_ghost(track, physics=2)).remark(rookie(), 1.0)
    assert ("earlier physics" in text, has_won) == (True, False)


def test_an_event_keeps_the_authors_run_only_if_it_keeps_the_rules(replay):
    track = with_ghost(attach(TRACK.spec, replay), assist="light")
    fair = {"mode": "time", "car": rookie(), "assist": "light"}
    assert with_event(track, ClubEvent(**fair)).challenge == track.challenge
    for rule in (
        {"mode": "free"},
        {"car": heavier(rookie())},
        {"assist": "off"},
        {"reverse": True},
    ):
        assert with_event(track, ClubEvent(**fair | rule)).challenge is None


def test_a_judged_run_is_a_score_to_beat():
    course = ring(14.0, clips=[{"x": 14.0, "y": 0.0}])
    run = lapped(course, JUDGED_RUN)
    challenge = attach(course.spec, run.replay()).challenge
    assert (challenge.time, challenge.score) == (
        None,
        pytest.approx(run.seat.verdict.total, abs=0.001),
    )


def test_editing_the_road_puts_it_out_of_date_and_renaming_does_not(replay):
    track = attach(TRACK.spec, replay)
    assert is_current(track.model_copy(update={"name": "Renamed"}))
    wider = track.model_copy(update={"width": 13.0})
    assert not is_current(wider)
    assert challenge_replay(wider) is None


def test_only_a_finished_lap_on_this_road_can_be_attached(replay):
    with pytest.raises(SandboxError, match="another road"):
        attach(ring(15.0).spec, replay)
    with pytest.raises(SandboxError, match="no finished lap"):
        attach(TRACK.spec, drive(Run.solo(rookie(), TRACK), 1).replay())


@pytest.mark.parametrize("damage", [lambda path: path[:-9], lambda path: path[:-8], lambda _: "é"])
def test_a_damaged_run_says_so(replay, damage):
    track = attach(TRACK.spec, replay)
    with pytest.raises(SandboxError, match=r"author's run.*damaged"):
        challenge_replay(with_ghost(track, path=damage(track.challenge.ghost.path)))


def test_a_forged_path_is_a_ghost_that_can_be_raced_and_chased_or_is_refused(replay):
    track = attach(TRACK.spec, replay)
    planes = zlib.decompress(base64.b64decode(track.challenge.ghost.path))
    for number, dice in rounds(8):
        forged = with_odd_bytes(planes, dice) if number else bytes(2_000_000)
        path = base64.b64encode(zlib.compress(forged, 1)).decode()
        try:
            ghost = challenge_replay(with_ghost(track, path=path))
        except SandboxError:
            continue
        assert np.isfinite(Ghost(ghost).pose_at(3.0)).all(), number
        assert np.isfinite([frame.x for frame in lead_frames(ghost)]).all(), number
