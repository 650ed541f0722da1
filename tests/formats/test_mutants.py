"""A damaged file either opens, and then drives, or gives a clear error."""

import base64
import gzip
import json
import tomllib
from contextlib import suppress
from math import isfinite

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import Controls, SandboxError, Session, load_car, load_track
from sandbox.formats.codes import track_from_code
from sandbox.formats.inputs import read_inputs
from sandbox.track.problems import find_problems
from tests.formats.mutants import damaged_bytes, damaged_table
from tests.formats.samples import FIXTURES, written

CAR = load_car(FIXTURES / "car.toml")
TRACK = load_track(FIXTURES / "track.toml")
TRACK_TABLE = tomllib.loads((FIXTURES / "track.toml").read_text("utf-8"))
FLAT_OUT = [Controls(steer=0.5, throttle=1.0)] * 20


def damaged(name):
    return damaged_bytes((FIXTURES / name).read_bytes())


def damaged_toml(name):
    tables = damaged_table(tomllib.loads((FIXTURES / name).read_text("utf-8")))
    return damaged(name) | tables.map(tomli_w.dumps)


def opened(load, path):
    try:
        return load(path)
    except SandboxError as error:
        message = str(error)
    assert message.startswith(f"{path}: ")
    return None


def assert_drives(session, controls=FLAT_OUT):
    for each in controls:
        frame = session.step(each)
        assert all(map(isfinite, (frame.x, frame.y, frame.heading, frame.rpm, frame.distance)))


def assert_drives_or_says_why(track):
    problems = find_problems(track)
    try:
        session = Session(CAR, track, speed=20.0)
    except SandboxError:
        assert problems[0].severity == "error"
    else:
        assert_drives(session)


@settings(max_examples=40)
@given(damaged_toml("car.toml"))
def test_car(tmp_path, data):
    if car := opened(load_car, written(tmp_path / "car.toml", data)):
        assert_drives(Session(car, speed=20.0, assist="full"))


@settings(max_examples=40)
@given(damaged_toml("track.toml"))
def test_track(tmp_path, data):
    if track := opened(load_track, written(tmp_path / "track.toml", data)):
        assert_drives_or_says_why(track)


@given(st.data())
def test_a_card_gives_the_very_track_or_none(tmp_path, data):
    card = (FIXTURES / "card.png").read_bytes()
    pixels = card.index(b"IDAT")
    mutant = data.draw(damaged_bytes(card[:pixels])) + card[pixels:]
    assert opened(load_track, written(tmp_path / "card.png", mutant)) in (TRACK, None)


@given(damaged("code.txt"))
def test_a_code_gives_the_very_track_or_none(data):
    with suppress(SandboxError):
        assert track_from_code(data.decode(errors="replace")) == TRACK


@settings(max_examples=30)
@given(damaged_table(TRACK_TABLE))
def test_a_code_with_a_sound_checksum_and_unsound_contents(table):
    code = "DRIFT1:" + base64.b64encode(gzip.compress(json.dumps(table).encode())).decode()
    if track := opened(lambda source: track_from_code(code, source), "Pasted"):
        assert_drives_or_says_why(track)


@pytest.mark.parametrize("delimiter", [b",", b";"])
@given(data=damaged("inputs.csv"))
def test_inputs(tmp_path, delimiter, data):
    path = written(tmp_path / "inputs.csv", data.replace(b",", delimiter))
    if inputs := opened(lambda path: read_inputs(path, top_gear=4), path):
        assert_drives(Session(CAR), (inputs.at(tick / 100) for tick in range(30)))
