import json
from contextlib import suppress
from itertools import islice
from math import isfinite

from sandbox import Controls, SandboxError, load_car
from sandbox.formats.documents import from_table, to_table
from sandbox.game.challenge import attach, authors_result, challenge_replay
from sandbox.game.replay_shelf import ReplayShelf
from sandbox.game.run import CarEntry, Run
from sandbox.game.sending import with_event
from sandbox.game.standings import rank
from sandbox.game.submissions import examine_all
from sandbox.lab.recorded_runs import RecordedRun
from sandbox.modes.race import RACE
from sandbox.replay.encoding import decode, encode
from sandbox.replay.ghost import Ghost
from sandbox.replay.playback import all_frames, lead_frames
from sandbox.track.compiled import Track
from sandbox.track.event import ClubEvent
from sandbox.track.layouts import course_of
from sandbox.track.spec import TrackSpec
from tests.formats.fuzzing import ONLY_IN_JSON, rounds, with_odd_bytes, with_odd_values
from tests.formats.samples import venue
from tests.game.driving import drive, heavier, lapped, ring, rookie, straight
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
    samples = {1: FIXTURE.read_bytes(), 2: (now := encode(short_run_with_every_action())), 3: now}
    played = 0
    for number, dice in rounds(120):
        version = dice.choice([1, 2, 3, 3])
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


def test_a_damaged_entry_to_an_event_is_listed_and_ranked_or_refused(tmp_path):
    strip = straight(14.0)
    event = with_event(strip.spec, ClubEvent(mode="time", car=rookie()))
    on_a_layout = drive(Run.solo(rookie(), Track(course_of(venue(), "Club", reverse=True))), 0.2)
    samples = [encode(run.replay().signed("Ada")) for run in (lapped(strip), on_a_layout)]
    path, ranked = tmp_path / "entry.replay", 0
    for number, dice in rounds(40):
        header, _, tables = contents_of(samples[number % 4 == 3]).partition(b"\n")
        header = json.dumps(with_odd_values(json.loads(header), dice, ONLY_IN_JSON)).encode()
        path.write_bytes(sealed(header + b"\n" + tables, 3))
        with suppress(SandboxError):
            ReplayShelf().summarize(path)
        with suppress(SandboxError):
            RecordedRun.best_of("Entry", decode(path.read_bytes(), path)).every_lap()
        rules = dice.choice([event, None])
        standings = rank(examine_all({path: path.name}, rules, lambda _: None), rules)
        assert standings.tables or standings.refused, number
        ranked += bool(standings.tables)
    assert 0 < ranked < number


def test_a_card_with_odd_figures_for_its_ghost_is_raced_or_says_why_not():
    strip = straight(14.0)
    track = attach(strip.spec, lapped(strip).replay())
    table, raced = to_table(track, "Card"), 0
    for number, dice in rounds(30):
        challenge = with_odd_values(table["challenge"], dice, ONLY_IN_JSON)
        with suppress(SandboxError):
            card = from_table(table | {"challenge": challenge}, TrackSpec, "Card")
            authors_result(card)
            if replay := challenge_replay(card):
                assert all(map(isfinite, Ghost(replay).pose_at(3.0))), number
                assert all(isfinite(frame.x + frame.speed) for frame in lead_frames(replay)), number
                raced += 1
    assert raced > 0
