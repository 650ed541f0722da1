"""What the releases wrote opens whole. Never remake it."""

import csv
import shutil
import tomllib
from dataclasses import replace
from itertools import islice
from math import dist
from pathlib import Path

import pytest

from sandbox import TICK_RATE, load_car, load_track
from sandbox.app.settings import FILE_NAME, Settings
from sandbox.formats.codes import track_from_code
from sandbox.formats.documents import KeptFile, take_notices
from sandbox.game import medal_records, records
from sandbox.game.career import career_file
from sandbox.game.challenge import challenge_replay
from sandbox.game.run import Run
from sandbox.modes.solo import TIME_ATTACK
from sandbox.replay.ghost import Ghost
from sandbox.replay.playback import all_frames
from sandbox.replay.replay_files import load_replay
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint
from tests.cli.running import run

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "tests" / "fixtures" / "released"


def released(pattern):
    paths = sorted(RELEASED.rglob(pattern))
    assert paths
    return [pytest.param(path, id=path.relative_to(RELEASED).as_posix()) for path in paths]


def assert_holds(loaded, written):
    if isinstance(written, dict):
        for key, value in written.items():
            assert_holds(loaded[key] if isinstance(loaded, dict) else getattr(loaded, key), value)
    elif isinstance(written, list):
        for loaded_item, written_item in zip(loaded, written, strict=True):
            assert_holds(loaded_item, written_item)
    else:
        assert loaded == written


def assert_opens_whole(loaded, path):
    table = tomllib.loads(path.read_text("utf-8"))
    assert table.pop("format", 1) in (1, 2)
    assert_holds(loaded, table)


SECOND = RELEASED / "format-2"


@pytest.mark.parametrize("path", released("cars/*.toml"))
def test_every_value_of_a_setup_arrives(path):
    assert_opens_whole(load_car(path), path)


@pytest.mark.parametrize("path", released("tracks/*.toml"))
def test_every_value_of_a_track_arrives(path):
    assert_opens_whole(load_track(path), path)


def test_the_card_and_the_code_hold_their_tracks():
    tracks, sent = RELEASED / "home" / "tracks", RELEASED / "sent"
    assert load_track(sent / "my-wall.png") == load_track(tracks / "my-wall.toml")
    assert track_from_code((sent / "yard.code.txt").read_text()) == load_track(tracks / "yard.toml")


def test_the_second_release_s_card_and_codes_open():
    home, sent = SECOND / "home", SECOND / "sent"
    track = load_track(sent / "club-sprint.png")
    assert track == load_track(home / "tracks" / "club-sprint.toml")
    assert challenge_replay(track).best_lap
    assert load_track(sent / "kestrel-park.code.txt") == load_track(
        home / "tracks/kestrel-park.toml"
    )
    assert load_car(sent / "my-s13.code.txt") == load_car(home / "cars" / "my-s13.toml")


@pytest.mark.parametrize("folder", [RELEASED, SECOND], ids=["first", "second"])
def test_every_setting_record_and_medal_arrives(folder, home):
    shutil.copytree(folder / "home", home)
    take_notices()
    kept = KeptFile(FILE_NAME, Settings), records.records_file()
    for file in (*kept, career_file(), medal_records.medals_file()):
        if file.path.exists():
            assert_opens_whole(file.load(), file.path)
    assert take_notices() == []


@pytest.mark.parametrize(
    ("folder", "track", "car", "mode", "result"),
    [
        (RELEASED, "harbor-loop", "Rookie", "time", 32.992),
        (RELEASED, "the-wall", "Pro", "judged", 97.055),
        (RELEASED, "yard", "Heavy Pro", "free", 1694.432),
        (SECOND, "the-wall", "Rookie", "time", 34.456),
        (SECOND, "harbor-loop", "Rookie", "free", 1657.671),
    ],
)
def test_each_best_is_listed_as_from_an_earlier_version(folder, track, car, mode, result, home):
    shutil.copytree(folder / "home", home)
    (best,) = records.earlier_bests(load_track(track))
    assert (best.car.casefold(), best.mode.key) == (car.casefold(), mode)
    assert best.result == pytest.approx(result, abs=0.001)
    assert best.is_from_other_physics
    assert best.path.name.startswith(shape_fingerprint(load_replay(best.path).track))
    assert best.mode.result_of(load_replay(best.path).best_lap) == best.result


def test_an_old_best_and_old_targets_do_not_hold_for_the_new_physics(home):
    shutil.copytree(SECOND / "home", home)
    track, car = load_track("the-wall"), load_car(SECOND / "bundled" / "cars" / "rookie.toml")
    assert medal_records.known_targets(track, car, TIME_ATTACK) is None
    (old,) = records.earlier_bests(track)
    slower = replace(load_replay(old.path).best_lap, time=old.result + 10)
    before = old.path.read_bytes()
    assert records.submit(Run.solo(car, Track(track), TIME_ATTACK), slower)
    assert records.bests(track, car) == {"time": slower.time}
    assert old.path.read_bytes() == before


@pytest.mark.parametrize("path", released("*.replay"))
def test_an_old_replay_keeps_to_its_recorded_path(path):
    replay = load_replay(path)
    ghosts = [Ghost(replay, index, whole_run=True) for index in range(len(replay.cars))]
    moves = {action.tick for action in replay.actions}
    ticks = list(islice(all_frames(replay), 15 * TICK_RATE))
    misses = [
        dist((frame.x, frame.y), ghost.pose_at(tick / TICK_RATE)[:2])
        for tick in range(0, len(ticks), 10)
        for frame, ghost in zip(ticks[tick], ghosts, strict=True)
        if moves.isdisjoint(range(tick - 10, tick + 1))
    ]
    assert max(misses) < 0.05


def test_an_old_replay_exports_telemetry_and_is_not_called_altered(tmp_path):
    path = SECOND / "home" / "replays" / "cone-yard.replay"
    outcome = run("replay", path, "--telemetry", tmp_path / "old.csv")
    assert outcome.status == 0
    assert "altered" not in outcome.err
    with (tmp_path / "old.csv").open() as file:
        assert len(list(csv.DictReader(file))) == load_replay(path).ticks + 1


def test_old_replays_are_ranked_in_tables_of_their_own():
    outcome = run("standings", SECOND / "home" / "replays", "--json").json
    tables = {(table["track"], table["mode"]): table for table in outcome["tables"]}
    assert [each["file"] for each in outcome["refused"]] == ["cone-yard.replay"]  # unfinished
    assert tables["Figure Eight", "race"]["runs"][0]["time"] == pytest.approx(24.764, abs=0.002)
    # The file holds no marks, so today's judges mark its path. The release gave 186.3.
    assert tables["Neon District", "battle"]["runs"][0]["score"] == pytest.approx(185.85, abs=0.05)
    assert not any(table["rerun"] for table in tables.values())
    assert tables["The Wall", "time"]["runs"][0]["time"] == pytest.approx(34.456, abs=0.001)
