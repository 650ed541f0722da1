"""Files that format 1 wrote must open whole in every later version. Never remake them."""

import tomllib

import pytest

from sandbox import Controls, load_car, load_track
from sandbox.formats.codes import track_from_code
from sandbox.formats.inputs import read_inputs
from sandbox.game.challenge import challenge_replay
from tests.formats.samples import FIXTURES


def assert_holds(loaded, written):
    if isinstance(written, dict):
        for key, value in written.items():
            assert_holds(getattr(loaded, key), value)
    elif isinstance(written, list):
        for loaded_item, written_item in zip(loaded, written, strict=True):
            assert_holds(loaded_item, written_item)
    else:
        assert loaded == written


@pytest.mark.parametrize(("name", "load"), [("car.toml", load_car), ("track.toml", load_track)])
def test_every_value_of_a_toml_file_arrives(name, load):
    table = tomllib.loads((FIXTURES / name).read_text("utf-8"))
    assert table.pop("format") == 1
    assert_holds(load(FIXTURES / name), table)


def test_the_card_and_the_code_hold_the_same_track():
    track = load_track(FIXTURES / "track.toml")
    assert load_track(FIXTURES / "card.png") == track
    assert track_from_code((FIXTURES / "code.txt").read_text()) == track


def test_the_authors_run_is_still_there_to_race():
    track = load_track(FIXTURES / "track.toml")
    assert challenge_replay(track).best_lap.time == pytest.approx(track.challenge.time, abs=0.001)


def test_the_inputs_file_gives_every_control():
    inputs = read_inputs(FIXTURES / "inputs.csv", top_gear=4)
    assert inputs.ticks == 200
    assert inputs.at(1.0) == Controls(0.5, 0.75, 0.25, 1.0, 0.125, gear=2)
