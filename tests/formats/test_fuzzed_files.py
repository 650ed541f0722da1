"""A damaged file either opens, and then drives, or gives a clear error."""

import base64
import gzip
import json
import tomllib
from contextlib import suppress
from functools import partial
from math import isfinite

import pytest

from sandbox import Controls, SandboxError, Session, load_car, load_track
from sandbox.formats.codes import from_code, share_code, track_from_code
from sandbox.formats.documents import from_table, to_table
from sandbox.formats.inputs import read_inputs
from sandbox.game.event_folder import EventFolder
from sandbox.game.match import event_match
from sandbox.game.shelves import TrackShelf
from sandbox.track.event import ClubEvent
from sandbox.track.layouts import course_of
from sandbox.track.problems import find_problems
from sandbox.track.spec import TrackSpec
from tests.formats.fuzzing import ONLY_IN_JSON, damaged, rounds, with_odd_values, with_typos
from tests.formats.samples import FIXTURES, venue, written

CAR = load_car(FIXTURES / "car.toml")
TRACK = load_track(FIXTURES / "track.toml")
TRACK_TABLE = tomllib.loads((FIXTURES / "track.toml").read_text("utf-8"))
FLAT_OUT = [Controls(steer=0.5, throttle=1.0)] * 20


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


def test_car(tmp_path):
    files = (written(tmp_path / "car.toml", data) for data in damaged(FIXTURES / "car.toml", 100))
    cars = [car for file in files if (car := opened(load_car, file))]
    assert len(cars) >= 10
    for car in cars:
        assert_drives(Session(car, speed=20.0, assist="full"))


def test_track(tmp_path):
    for data in damaged(FIXTURES / "track.toml", 60):
        if track := opened(load_track, written(tmp_path / "track.toml", data)):
            assert_drives_or_says_why(track)


def test_layouts_land_and_events():
    event = ClubEvent(name="Friday", mode="judged", layout="Club", reverse=True, car=CAR)
    table, driven = to_table(venue(event=event), "Venue"), 0
    parts = "layouts", "layouts", "side_roads", "points", "terrain", "event", "removed"
    for _, dice in rounds(40):
        part = dice.choice(parts)
        odd = {key: value for key, value in table.items() if key != part}
        odd |= with_odd_values({part: table[part], "also": 1}, dice)
        odd.pop("also", None)
        if not (track := opened(partial(from_table, odd, TrackSpec), "Venue")):
            continue
        TrackShelf().summary_of(track)
        problems = find_problems(track)
        with suppress(SandboxError):
            assert from_code(share_code(track)).layouts == track.layouts
        with suppress(SandboxError):
            if track.event:
                assert EventFolder(track).replays() == {}
                event_match(track)
        try:
            course = course_of(track, dice.choice(track.layout_names), dice.random() < 0.5)
            session = Session(CAR, course, speed=20.0)
        except SandboxError:
            assert problems[0].severity == "error"
        else:
            assert_drives(session)
            driven += 1
    assert driven >= 5


def test_a_card_gives_the_very_track_or_none(tmp_path):
    card = (FIXTURES / "card.png").read_bytes()
    pixels = card.index(b"IDAT")
    for _, dice in rounds(50):
        path = written(tmp_path / "card.png", with_typos(card[:pixels], dice) + card[pixels:])
        assert opened(load_track, path) in (TRACK, None)


def test_a_code_gives_the_very_track_or_none():
    for data in damaged(FIXTURES / "code.txt", 50):
        with suppress(SandboxError):
            assert track_from_code(data.decode(errors="replace")) == TRACK


def test_a_code_with_a_sound_checksum_and_unsound_contents():
    for _, dice in rounds(30):
        text = json.dumps(with_odd_values(TRACK_TABLE, dice, ONLY_IN_JSON))
        code = "DRIFT1:" + base64.b64encode(gzip.compress(text.encode())).decode()
        if track := opened(partial(track_from_code, code), "Pasted"):
            assert_drives_or_says_why(track)


@pytest.mark.parametrize("delimiter", [b",", b";"])
def test_inputs(tmp_path, delimiter):
    for data in damaged(FIXTURES / "inputs.csv", 50):
        path = written(tmp_path / "inputs.csv", data.replace(b",", delimiter))
        if inputs := opened(partial(read_inputs, top_gear=4), path):
            assert_drives(Session(CAR), (inputs.at(tick / 100) for tick in range(30)))
