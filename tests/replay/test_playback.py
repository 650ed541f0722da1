import os
import subprocess
import sys
from dataclasses import replace
from math import cos, dist, sin
from pathlib import Path

import numpy as np
import pytest

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.formats.specs import load_car
from sandbox.game.run import CarEntry, Run
from sandbox.modes.solo import TIME_ATTACK
from sandbox.replay.encoding import decode, encode
from sandbox.replay.ghost import Ghost
from sandbox.replay.playback import (
    TOLERANCE,
    AlteredError,
    MismatchError,
    ReplayDriver,
    frames_of,
    lead_frames,
    verify,
)
from sandbox.replay.player import ReplayPlayer
from sandbox.replay.refereed import RefereedSimulation
from sandbox.replay.replay_files import load_replay, save_replay
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from tests.game.driving import drive, finish_lap, heavier, lapped, ring, rookie, straight, with_car
from tests.replay.forging import FIXTURE, with_byte_changed

OTHER_PROCESSOR = {
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4",
    "NPY_DISABLE_CPU_FEATURES": " ".join(np._core._multiarray_umath.__cpu_dispatch__),
}


@pytest.fixture(scope="module")
def replay():
    return lapped(ring(14.0)).replay()


def test_playing_back_gives_the_very_frames_that_were_driven():
    run = drive(Run.solo(rookie(), ring(), assist="full"), 6, Controls(steer=0.777, throttle=0.913))
    assert list(frames_of(decode(encode(run.replay()), "run"))) == list(run.seat.history)


def test_a_replay_can_drive_a_car_like_any_driver(replay):
    run = Run([CarEntry(rookie(), driver=ReplayDriver(replay.cars[0]))], ring(14.0), TIME_ATTACK)
    for _ in range(replay.ticks):
        run.step()
    assert run.seat.laps == replay.cars[0].laps


def test_a_wild_run_verifies_on_a_processor_that_rounds_differently(tmp_path):
    """Slides, walls, cones and contact between cars all amplify a difference in the last bit."""
    points = [
        {"x": 16 * cos(turn), "y": 21 * sin(turn), "z": 1 + sin(turn), "walls": "both"}
        for turn in (0.0, 0.7, 1.9, 3.0, 3.8, 5.1)
    ]
    cones = [{"x": 15 * cos(turn), "y": 20 * sin(turn)} for turn in range(30)]
    track = Track(TrackSpec(name="Bowl", points=points, props=cones))
    entries = [
        CarEntry(load_car(name), assist, start=track.pose_at(-9.0 * place))
        for place, (name, assist) in enumerate([("pro", "off"), ("rookie", "line")])
    ]
    run, hits = Run(entries, track), 0
    for tick in range(12 * TICK_RATE):
        run.step(Controls(0.3 + 0.3 * sin(tick / 70), 1), Controls(tick % 90 < 70, 1))
        hits += any(frame.hits for frame in run.frames)
    assert hits > 50
    save_replay(run.replay(), tmp_path / "wild.replay")
    command = [sys.executable, "-m", "sandbox", "replay", tmp_path / "wild.replay", "--verify"]
    there = subprocess.run(
        command,
        env=os.environ | OTHER_PROCESSOR,
        cwd=Path(__file__).parents[2],
        capture_output=True,
    )
    assert there.returncode == 0, there.stderr


def nudged_sprint(nudge, monkeypatch):
    """A forger's game, which moves the car on and speeds it up just before every keyframe."""
    honest = RefereedSimulation.keyframe

    def keyframe(world):
        state = world.simulation.car_state(0)
        state[0] += nudge
        state[3] += nudge
        world.simulation.load_car_state(0, state)
        return honest(world)

    with monkeypatch.context() as patch:
        patch.setattr(RefereedSimulation, "keyframe", keyframe)
        run = Run.solo(rookie(), straight(150.0), TIME_ATTACK)
        while not run.seat.laps:
            run.step(Controls(throttle=0.3))
        return run.replay()


def test_small_nudges_at_every_keyframe_cannot_buy_a_faster_lap(monkeypatch):
    honest, unseen = nudged_sprint(0.0, monkeypatch), nudged_sprint(0.9 * TOLERANCE, monkeypatch)
    verify(unseen)
    assert 0 < honest.best_lap.time - unseen.best_lap.time < 1e-4
    caught = nudged_sprint(2 * TOLERANCE, monkeypatch)
    assert honest.best_lap.time - caught.best_lap.time < 1e-3
    with pytest.raises(AlteredError):
        verify(caught)


@pytest.mark.parametrize(
    ("forge", "message"),
    [
        (lambda c: {"laps": (replace(c.laps[0], time=c.laps[0].time - 1e-4),)}, "times and scores"),
        (lambda c: {"laps": (replace(c.laps[0], score=9000.0),)}, "times and scores"),
        (lambda c: {"laps": c.laps * 2}, "times and scores"),
        (lambda c: {"score": 9000.0}, "times and scores"),
        (lambda c: {"poses": with_byte_changed(c.poses, 400)}, "by 2 s"),
        (lambda c: {"poses": with_byte_changed(c.poses, 416)}, "ghost"),
        (lambda c: {"controls": with_byte_changed(c.controls, 12 * 250)}, "by 3 s"),
        (lambda c: {"controls": with_byte_changed(c.controls, -24)}, "leaves the recorded run"),
        (lambda c: {"setup": heavier(c.setup, c.setup.body.mass + 1)}, "by [01] s"),
        (lambda c: {"assist": "full"}, "leaves the recorded run"),
    ],
)
def test_an_altered_replay_fails_verification(replay, forge, message):
    forged = decode(encode(with_car(replay, **forge(replay.cars[0]))), "run")
    with pytest.raises(AlteredError, match=f"does not verify.*{message}.*altered"):
        verify(forged)


@pytest.mark.parametrize("forged", [{"track": ring(14.5).spec}, {"keyframes": b""}])
def test_another_road_or_missing_keyframes_fail_at_once(replay, forged):
    with pytest.raises(AlteredError, match="by 0 s"):
        verify(replay.model_copy(update=forged))


def test_an_old_replay_says_that_it_cannot_be_rerun_and_plays_along_its_path():
    old = load_replay(FIXTURE)
    with pytest.raises(MismatchError, match="intact, but cannot be re-run here") as raised:
        verify(old)
    assert "altered" not in str(raised.value)
    player, ghost = ReplayPlayer(old), Ghost(old, whole_run=True)
    player.simulate(old.ticks + 2)
    assert (player.length, player.is_verified) == (old.ticks + 1, False)
    misses = [dist(f[1:3], ghost.pose_at(f.time)[:2]) for f in player.frames(0, old.ticks)[::10]]
    assert max(misses) < 0.1


def test_the_run_to_chase_is_the_best_lap():
    run = lapped(ring(14.0), speed=8.0)
    first = lead_frames(run.replay())
    assert (first[0].speed, len(first)) == (0, run.ticks + 1)
    faster = finish_lap(run, speed=10.0)
    second = lead_frames(run.replay())
    assert (second[0].time, second[0].speed > 7) == (0, True)
    assert second[-1].time == pytest.approx(faster.time, abs=0.02)
