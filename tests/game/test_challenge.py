import pytest

from sandbox.core.errors import SandboxError
from sandbox.formats.codes import share_code, track_from_code
from sandbox.game.challenge import attach, challenge_replay, is_current
from sandbox.game.run import Run
from sandbox.modes.solo import JUDGED_RUN
from sandbox.replay.playback import verify
from tests.game.driving import drive, lapped, ring, rookie

TRACK = ring(14.0)


@pytest.fixture(scope="module")
def replay():
    return lapped(TRACK).replay()


def test_an_attached_run_travels_with_the_track_and_verifies(replay):
    code = share_code(attach(TRACK.spec, replay))
    received = track_from_code(code)
    assert received.challenge.time == pytest.approx(replay.laps[0].time, abs=0.001)
    assert received.challenge.car == "Rookie"
    assert challenge_replay(received) == replay
    verify(challenge_replay(received))
    assert len(code) < 10_000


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


@pytest.mark.parametrize("damage", [lambda run: run[:-41], lambda run: run[:-40], lambda _: "é"])
def test_a_damaged_run_says_so(replay, damage):
    track = attach(TRACK.spec, replay)
    challenge = track.challenge.model_copy(update={"run": damage(track.challenge.run)})
    with pytest.raises(SandboxError, match=r"author's run.*damaged"):
        challenge_replay(track.model_copy(update={"challenge": challenge}))
