import random

import pytest

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.errors import SandboxError
from sandbox.formats.specs import load_car, load_track
from sandbox.game.run import CarEntry, Run
from sandbox.modes.solo import JUDGED_RUN
from sandbox.replay.encoding import MAX_BYTES, decode, encode
from sandbox.replay.ghost import Ghost
from sandbox.replay.model import MAX_ACTIONS
from sandbox.replay.replay_files import load_replay
from sandbox.track.compiled import Track
from tests.game.driving import drive, heavier, ring, rookie
from tests.replay.forging import FIXTURE, sealed, with_byte_changed


def test_a_replay_comes_back_whole():
    run = drive(Run.solo(rookie(), ring(), assist="full"), 1.5)
    for setup in (load_car("rally"), heavier(load_car("textbook")), rookie()):
        run.seat.set_setup(setup)
    assert decode(encode(run.replay()), "run") == run.replay()


def test_a_run_encodes_itself_as_its_replay_does():
    entries = [CarEntry(rookie(), start=ring().pose_at(distance)) for distance in (0, 20)]
    run = Run(entries, ring())
    for tick in range(12 * TICK_RATE):  # long enough for part of it to be compressed
        run.step(Controls(0.3, 0.4), Controls(0.2, tick % 50 / 100))
    run.rewind(TICK_RATE)
    assert decode(run.encoded_replay(), "run") == run.replay()


def test_a_minute_of_pure_noise_on_every_control_takes_under_100_kb():
    dice = random.Random(0)
    run = Run.solo(rookie(), Track(load_track("grand-prix")))
    for _ in range(60 * TICK_RATE):
        pedals = (dice.random() for _ in range(4))
        run.step(Controls(dice.uniform(-1, 1), *pedals, gear=dice.randrange(4)))
    assert len(encode(run.replay())) < 100_000


def test_a_slider_dragged_until_the_recording_is_full_still_saves():
    run = Run.solo(rookie(), ring())
    for step in range(MAX_ACTIONS // 100):
        run.seat.set_setup(heavier(rookie(), 1300.0 + step))
    replay = run.replay().model_copy(update={"actions": run.replay().actions * 100})
    assert decode(encode(replay), "run") == replay


def test_the_sample_of_format_1_opens_whole():
    """It need not verify: the physics may change, and the ghost must not."""
    sample = load_replay(FIXTURE)
    assert (sample.car.name, sample.track.name, sample.mode) == ("Rookie", "Sample", JUDGED_RUN)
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


def test_damage_to_any_byte_and_a_cut_anywhere_are_noticed():
    data = encode(drive(Run.solo(rookie(), ring()), 1).replay())
    for index in range(len(data)):
        for damaged in (with_byte_changed(data, index), data[:index]):
            with pytest.raises(SandboxError, match=r"^run: .*damaged"):
                decode(damaged, "run")


def test_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(SandboxError, match="upgrade"):
        decode(b"drift-sandbox replay 4\nanything", "run")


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
