import hashlib
import json
import random
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.errors import SandboxError
from sandbox.formats.specs import load_track
from sandbox.game.playback import frames_of, verify
from sandbox.game.replay_files import load_replay
from sandbox.game.replay_format import MAX_BYTES, decode, encode
from sandbox.game.run import Run
from sandbox.replay.ghost import Ghost
from sandbox.replay.model import MAX_ACTIONS
from sandbox.track.compiled import Track
from tests.game.driving import drive, heavier, lapped, ring, rookie

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1" / "run.replay"
FIRST_LINE = b"drift-sandbox replay 1\n"


@pytest.fixture(scope="module")
def replay():
    return lapped(ring(14.0)).replay()


def sealed(contents, first_line=FIRST_LINE):
    """What a forger can do: any contents, under a right checksum."""
    data = first_line + zlib.compress(contents)
    return data + hashlib.sha256(data).digest()


def contents_of(data):
    return zlib.decompress(data[len(FIRST_LINE) : -32])


def with_byte_changed(data, index):
    return data[:index] + bytes([data[index] ^ 0x10]) + data[index + 1 :]


def test_a_replay_comes_back_whole_and_verifies(replay):
    loaded = decode(encode(replay), "run")
    assert loaded == replay
    verify(loaded)


def test_playing_back_gives_the_very_frames_that_were_driven():
    run = drive(Run(rookie(), ring(), assist="full"), 6, Controls(steer=0.777, throttle=0.913))
    assert list(frames_of(decode(encode(run.replay()), "run"))) == list(run.history)


def test_a_minute_of_pure_noise_on_every_control_takes_under_100_kb():
    dice = random.Random(0)
    run = Run(rookie(), Track(load_track("grand-prix")))
    for _ in range(60 * TICK_RATE):
        pedals = (dice.random() for _ in range(4))
        run.step(Controls(dice.uniform(-1, 1), *pedals, gear=dice.randrange(4)))
    assert len(encode(run.replay())) < 60_000


def test_a_slider_dragged_until_the_recording_is_full_still_saves():
    run = Run(rookie(), ring())
    for step in range(MAX_ACTIONS // 10):
        run.set_car(heavier(rookie(), 1300.0 + step))
    replay = run.replay().model_copy(update={"actions": run.replay().actions * 10})
    assert decode(encode(replay), "run") == replay


def test_the_sample_of_format_1_opens_whole():
    """It need not verify: the physics may change, and the ghost must not."""
    sample = load_replay(FIXTURE)
    assert (sample.car.name, sample.track.name, sample.mode) == ("Rookie", "Sample", "judged")
    assert {action.kind for action in sample.actions} == {
        "assist",
        "setup",
        "reset",
        "rewind",
        "robot",
    }
    ghost = Ghost(sample)
    assert ghost.duration == sample.laps[0].time == pytest.approx(12.018, abs=1e-3)
    assert ghost.pose_at(5.0) == pytest.approx((11.38, 16.29, 2.5), abs=0.01)


@pytest.mark.parametrize(
    ("forge", "message"),
    [
        (lambda r: {"laps": (replace(r.laps[0], time=r.laps[0].time - 0.01),)}, "times and scores"),
        (lambda r: {"laps": (replace(r.laps[0], score=9000.0),)}, "times and scores"),
        (lambda r: {"score": 9000.0}, "times and scores"),
        (lambda r: {"poses": with_byte_changed(r.poses, 400)}, "ghost"),
        (lambda r: {"controls": with_byte_changed(r.controls, 12 * 250)}, "by 3 s"),
        (lambda r: {"controls": with_byte_changed(r.controls, -24)}, "ends up elsewhere"),
        (lambda r: {"hashes": with_byte_changed(r.hashes, 8)}, "by 2 s"),
        (lambda r: {"car": heavier(r.car, 1251.0)}, "by 1 s"),
        (lambda r: {"track": ring(14.5).spec}, "by 0 s"),
        (lambda r: {"assist": "full"}, "leaves the recorded run"),
    ],
)
def test_an_altered_replay_fails_verification(replay, forge, message):
    forged = decode(encode(replay.model_copy(update=forge(replay))), "run")
    with pytest.raises(SandboxError, match=f"does not verify.*{message}.*altered"):
        verify(forged)


def test_another_platform_is_named_instead_of_crying_forgery(replay):
    foreign = replay.model_copy(update={"made_by": "Drift Sandbox 0.0.1 on Plan 9"})
    verify(foreign)
    with pytest.raises(SandboxError, match=r"Plan 9.*same version and platform"):
        verify(foreign.model_copy(update={"car": heavier(replay.car)}))


def test_damage_to_any_byte_and_a_cut_anywhere_are_noticed(replay):
    data = encode(replay)
    for index in range(len(data)):
        for damaged in (with_byte_changed(data, index), data[:index]):
            with pytest.raises(SandboxError, match=r"^run: .*damaged"):
                decode(damaged, "run")


def test_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(SandboxError, match="upgrade"):
        decode(b"drift-sandbox replay 2\nanything", "run")


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (lambda: bytes(MAX_BYTES + 1), "too large"),
        (lambda: b"[" + b"{}," * 500_000 + b"{}]\n", "too large"),
        (lambda: b"[" * 10_000 + b"\n", "damaged"),
        (lambda: b'{"ticks": 1000000000000}\n', "damaged"),
    ],
)
def test_bombs_are_refused(contents, message):
    with pytest.raises(SandboxError, match=message):
        decode(sealed(contents()), "run")


def slots_in(value):
    """Every container in some JSON, with each of its keys."""
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots_in(value[key])


def test_each_mutant_plays_or_gives_a_clear_error():
    run = drive(Run(rookie(), ring(), speed=15.0), 0.4)
    run.reset()
    run.set_assist("light")
    short = drive(run, 0.1).replay()
    dice, opened = random.Random(7), 0
    oddities = [None, -1, 0, 3, 1e308, float("nan"), 2**70, "", "reset", "judged", [], {}, True]
    for trial in range(200):
        is_short = trial % 2
        data = encode(short) if is_short else FIXTURE.read_bytes()
        header, _, tables = contents_of(data).partition(b"\n")
        fields = json.loads(header)
        if trial % 10 < 2:
            tables = bytes(dice.randrange(256) if dice.random() < 0.1 else b for b in tables)
        else:
            part = {key: value for key, value in fields.items() if key not in ("car", "track")}
            owner, key = dice.choice(list(slots_in(part if trial % 3 else fields)))
            (fields if owner is part else owner)[key] = dice.choice(oddities)
        with suppress(SandboxError):
            mutant = decode(sealed(json.dumps(fields).encode() + b"\n" + tables), "run")
            opened += 1
            Ghost(mutant).pose_at(1.0)
            if is_short:
                verify(mutant)
    assert 20 < opened < 180
