"""What the first release wrote opens whole. Never remake it."""

import shutil
import tomllib
from pathlib import Path

import pytest

from sandbox import load_car, load_track
from sandbox.app.settings import FILE_NAME, Settings
from sandbox.formats.codes import track_from_code
from sandbox.formats.documents import KeptFile
from sandbox.game.records import best_replay, bests

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "tests" / "fixtures" / "released"


def released(pattern):
    paths = sorted(RELEASED.rglob(pattern))
    assert paths
    return [pytest.param(path, id=path.name) for path in paths]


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
    assert table.pop("format", 1) == 1
    assert_holds(loaded, table)


@pytest.fixture
def released_home(home):
    return shutil.copytree(RELEASED / "home", home)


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


def test_every_setting_arrives(released_home):
    assert_opens_whole(KeptFile(FILE_NAME, Settings).load(), released_home / "settings.toml")


@pytest.mark.parametrize(
    ("track", "car", "mode", "result"),
    [
        ("bundled/tracks/harbor-loop", "bundled/cars/rookie", "time", 32.992),
        ("bundled/tracks/the-wall", "bundled/cars/pro", "judged", 97.055),
        ("home/tracks/yard", "home/cars/heavy-pro", "free", 1694.432),
    ],
)
@pytest.mark.usefixtures("released_home")
def test_each_best_is_found_with_its_replay(track, car, mode, result):
    track, car = load_track(RELEASED / f"{track}.toml"), load_car(RELEASED / f"{car}.toml")
    assert bests(track, car).of(mode) == pytest.approx(result, abs=0.001)
    assert best_replay(track, car, mode).track == track
