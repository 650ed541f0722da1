import tomllib
from pathlib import Path

import pytest

from sandbox.app.input.bindings import ACTIONS
from sandbox.app.input.devices import Input
from sandbox.app.settings import FILE_NAME, Settings
from sandbox.core.errors import SandboxError
from sandbox.formats.documents import load_document
from sandbox.formats.library import TRACKS
from sandbox.formats.specs import load_car
from tests.formats.fuzzing import damaged

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/fixtures/format-1" / FILE_NAME


def write(home, text):
    home.mkdir(exist_ok=True)
    (home / FILE_NAME).write_text(text)


def test_the_format_1_sample_opens_whole():
    written = tomllib.loads(SAMPLE.read_text())
    del written["format"]
    assert load_document(SAMPLE, Settings).model_dump(mode="json", exclude_unset=True) == written


def test_damaged_settings_can_be_played_with_or_say_what_is_wrong(tmp_path):
    for data in damaged(SAMPLE, 50):
        (path := tmp_path / FILE_NAME).write_bytes(data)
        try:
            devices = Input(load_document(path, Settings), None)
        except SandboxError as error:
            assert FILE_NAME in str(error)  # noqa: PT017
        else:
            assert all(devices.label(action) for action in ACTIONS if devices.keys[action])


def test_key_names_may_be_typed_in_any_case(home):
    write(home, '[keys]\nclutch = ["lctrl", "z"]')
    assert load_document(home / FILE_NAME, Settings).keys == {"clutch": ("LCTRL", "Z")}


@pytest.mark.parametrize("text", ["volume = 7", '[keys]\nclutch = ["Spacebar"]', "\0\0"])
def test_a_damaged_file_is_set_aside_and_the_game_starts(game, home, text):
    write(home, text)
    game.restart()
    game.run()
    assert game.sees("set aside")
    assert game.app.settings == Settings(player_name="")  # as the harness sets it
    assert (home / "settings-damaged.toml").read_text() == text


def test_the_player_is_told_when_damaged_records_are_set_aside(game, home):
    home.mkdir(exist_ok=True)
    (home / "records.toml").write_text("[bests")
    game.restart()
    game.run()
    assert game.sees("set aside as records-damaged.toml")
    assert (home / "records-damaged.toml").read_text() == "[bests"


def test_a_change_keeps_what_another_copy_has_saved(game, home):
    write(home, 'assist = "off"')
    game.tap("n")
    game.restart()
    assert (game.app.settings.assist, game.app.settings.muted) == ("off", True)


def test_a_change_holds_even_if_it_cannot_be_saved(game, home):
    home.write_text("a file where the folder should be")
    game.tap("n")
    assert game.app.settings.muted
    assert game.sees("The settings were not saved")


def test_the_last_car_is_remembered(game):
    game.drop(ROOT / "sandbox/vehicle/cars/pro.toml")
    game.restart()
    assert game.app.car == load_car("pro")


@pytest.mark.parametrize("text", [None, "not toml", 'name = "Draft"\npoints = []'])
def test_a_remembered_track_that_cannot_be_driven_gives_way_to_the_default(game, home, text):
    write(home, 'track = "mine"')
    if text:
        TRACKS.folder.mkdir()
        (TRACKS.folder / "mine.toml").write_text(text)
    game.restart()
    assert game.app.track.name == "Harbor Loop"


def test_the_manual_names_every_setting_and_action():
    manual = (ROOT / "docs/settings.md").read_text("utf-8")
    assert [name for name in (*Settings.model_fields, *ACTIONS) if f"`{name}`" not in manual] == []


def test_a_new_player_gets_the_line_assist_and_a_saved_choice_is_kept(game, home):
    assert game.app.settings.assist == "line"
    write(home, 'format = 1\nassist = "full"')
    game.restart()
    game.app.change_settings(hud_size="large")
    game.restart()
    assert game.app.settings.assist == "full"
