import json
from contextlib import suppress
from itertools import islice
from math import isfinite

from sandbox import Controls, SandboxError, load_car
from sandbox.game.run import CarEntry, Run
from sandbox.modes.race import RACE
from sandbox.replay.encoding import decode, encode
from sandbox.replay.ghost import Ghost
from sandbox.replay.playback import all_frames
from tests.formats.fuzzing import ONLY_IN_JSON, rounds, with_odd_bytes, with_odd_values
from tests.game.driving import drive, heavier, ring, rookie
from tests.replay.forging import FIXTURE, contents_of, sealed


def short_run_with_every_action():
    track = ring(props=[{"x": 0.0, "y": -20.0}])
    starts = [track.pose_at(-4.0), track.pose_at(-10.0)]
    entries = [
        CarEntry(load_car("pro"), "line", start=starts[0], speed=15.0, name="Ann"),
        CarEntry(rookie(), start=starts[1], speed=20.0),
    ]
    run = drive(Run(entries, track, RACE), 0.35, Controls(throttle=1))
    run.rewind(3)
    run.seat.set_assist("light")
    run.seats[1].set_setup(heavier(rookie()))
    drive(run, 0.1).seats[1].reset()
    run.line_up()
    return drive(run, 0.1).replay()


def test_a_damaged_replay_under_a_sound_checksum_plays_or_says_why_not():
    samples = {1: FIXTURE.read_bytes(), 2: encode(short_run_with_every_action())}
    played = 0
    for number, dice in rounds(120):
        version = dice.choice([1, 2, 2])
        header, _, tables = contents_of(samples[version]).partition(b"\n")
        if dice.random() < 0.25:
            tables = with_odd_bytes(tables, dice)
        else:
            header = json.dumps(with_odd_values(json.loads(header), dice, ONLY_IN_JSON)).encode()
        with suppress(SandboxError):
            replay = decode(sealed(header + b"\n" + tables, version), "run")
            assert all(map(isfinite, Ghost(replay).pose_at(0.2))), number
            for frames in islice(all_frames(replay), 60):
                assert all(isfinite(frame.x + frame.speed) for frame in frames), number
            played += 1
    assert 0.1 < played / number < 0.7
