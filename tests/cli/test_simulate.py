import csv

import pytest

from sandbox import TICK_RATE, Controls, Session, load_car, load_track
from sandbox.core.frame import WHEEL_NAMES
from tests.cli.running import run
from tests.formats.samples import written


@pytest.fixture
def attempt(tmp_path):
    def attempt(text, *flags, out="out.csv"):
        inputs = written(tmp_path / "in.csv", text)
        return run("simulate", "--inputs", inputs, "--out", tmp_path / out, *flags)

    return attempt


@pytest.fixture
def simulate(attempt, tmp_path):
    def simulate(text, *flags):
        outcome = attempt(text, *flags)
        assert (outcome.status, outcome.out) == (0, ""), outcome.err
        rows = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
        return [{name: float(cell) for name, cell in row.items()} for row in rows]

    return simulate


def test_the_telemetry_is_bit_for_bit_what_a_session_gives(simulate):
    flags = "--car", "pro", "--track", "harbor-loop", "--speed", 11, "--assist", "Full"
    rows = simulate("time,steer,throttle\n0,1,1\n1,1,1", *flags)
    session = Session(load_car("pro"), load_track("harbor-loop"), 11, "full")
    assert len(rows) == TICK_RATE
    for row in rows:
        frame = session.step(Controls(steer=1, throttle=1))
        values = frame._asdict()
        for name, wheel in zip(WHEEL_NAMES, frame.wheels, strict=True):
            values |= {f"{name}_{key}": value for key, value in wheel._asdict().items()}
        assert row.items() <= values.items()


def test_values_are_interpolated_gears_are_held_and_the_last_row_ends_the_run(simulate):
    rows = simulate("time,throttle,gear\n0,0,0\n1,1,1\n1,0.2,1\n2.07,0.2,2")
    assert rows[50]["throttle"] == pytest.approx(0.5)
    assert rows[100]["throttle"] == pytest.approx(0.2)
    assert [rows[tick]["gear"] for tick in (99, 150, -1)] == [0, 1, 1]
    assert rows[-1]["time"] == 2.07


def test_the_first_row_holds_from_the_start(simulate):
    rows = simulate("time,brake\n0.5,0.4\n1,1")
    assert {row["brake"] for row in rows[:50]} == {0.4}


def test_a_negative_speed_rolls_backward_from_the_origin(simulate):
    last = simulate("time,gear\n0,0\n0.5,0", "--speed", -4)[-1]
    assert (last["x"], last["y"], last["speed"]) == pytest.approx((-2, 0, 4), abs=0.15)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffLaunch test;;\r\n;;\r\nTHROTTLE;Time (s);Gear\r\n0;0;\r\n;;\r\n1;0,5;\r\n",
        ",time,throttle,note\n0,0.0,0.0,go\n1,0.5,1.0,\n",
    ],
)
def test_a_spreadsheets_file_drives_as_the_clean_one(simulate, text):
    assert simulate(text) == simulate("time,throttle\n0,0\n0.5,1")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("steer\n1", "no time column"),
        ("0,1\n1,1", "no time column"),
        ("time (ms),steer\n500,1", '"time (ms)" is not a known column'),
        ("time,thottle\n1,1", 'did you mean "throttle"?'),
        ("time,steering\n1,1", 'did you mean "steer"?'),
        ("time,brake,Brake\n1,1,0", "two brake columns"),
        ("time,throttle\n0,0\n1,80", 'line 3: throttle must be from 0 to 1, not "80"'),
        ("time,steer\n0,\n1,1", "line 2: steer must be a number, not empty"),
        ("time,gear\n1,1.5", "gear must be a whole number"),
        ("time,gear\n1,11", "gear must be from -1 to"),
        ("time\n2\n1", "line 3: time must be at least the 2"),
        ("time\n0", "must be after 0"),
        ("time\n1e9", "time must be from 0 to 7200"),
    ],
)
def test_bad_inputs_are_named_and_leave_earlier_telemetry(attempt, tmp_path, text, complaint):
    earlier = written(tmp_path / "out.csv", "earlier")
    outcome = attempt(text)
    assert outcome.status == 1
    assert outcome.err.startswith(str(tmp_path / "in.csv"))
    assert complaint in outcome.err
    assert earlier.read_text() == "earlier"


def test_the_inputs_file_is_never_the_output(attempt, tmp_path):
    assert attempt("time\n1", out="in.csv").status == 1
    assert (tmp_path / "in.csv").read_text() == "time\n1"


def test_an_unknown_assist_is_wrong_usage(attempt):
    assert attempt("time\n1", "--assist", "lots").status == 2
