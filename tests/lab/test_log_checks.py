"""A log's channels settle each other's units and signs."""

import os
from functools import cache
from math import radians, sin
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from sandbox import Controls, SandboxError, Session, load_car
from sandbox.importers.logs import read_log
from sandbox.lab.log_stretches import stretches_of
from tests.importers.games import GAMES, table
from tests.importers.sources import CASES

NAMES = "time", "speed", "steer_angle", "yaw_rate", "drift_angle"
CHANGES = [
    ({"drift_angle": -1}, "drift_angle has the opposite sign"),
    ({"yaw_rate": -1}, "yaw_rate has the opposite sign"),
    ({"steer_angle": -1}, "steer_angle has the opposite sign"),
    ({"speed": 3.6}, "speed has no unit, and was read as km/h"),
    ({"yaw_rate": np.degrees(1)}, "yaw_rate has no unit, and was read as deg/s"),
    ({"drift_angle": np.degrees(1)}, "drift_angle has no unit, and was read as deg"),
    ({"steer angle": 1}, "steer angle has no unit, and was read as rad"),
]


@cache
def slalom():
    """At 50 Hz, and gathering speed."""
    car = load_car("rookie")
    session, lock = Session(car, speed=14.0), radians(car.steering.lock_deg)
    steering = (radians(2.5) / lock * sin(tick / 60) for tick in range(1200))
    frames = [session.step(Controls(steer=steer, throttle=0.3)) for steer in steering][::2]
    names = (*NAMES, "x", "y", "z", "heading", "accel_lat")
    return SimpleNamespace(
        lock=lock, **{n: np.array([getattr(f, n) for f in frames]) for n in names}
    )


def read(tmp_path, text, car="rookie", ratio=None):
    """Speed, steering, yaw rate and drift angle, as rows; and the notes."""
    (path := tmp_path / "log.csv").write_text(text, encoding="utf-8")
    stretches, notes = stretches_of(read_log(path, rate=50), load_car(car), ratio)
    return np.hstack([[getattr(each, name) for name in NAMES[1:]] for each in stretches]), notes


def changed(columns, factors):
    """A factor's name is the column's new spelling."""
    spellings = {name.replace(" ", "_"): name for name in factors}
    named = {spellings.get(name, name): values for name, values in columns.items()}
    return table({name: values * factors.get(name, 1) for name, values in named.items()})


def columns(*extra):
    return {name: getattr(slalom(), name) for name in (*NAMES, *extra)}


@pytest.mark.parametrize(("factors", "note"), CHANGES)
def test_another_sign_or_unit_gives_the_clean_logs_motion_and_a_note(tmp_path, factors, note):
    clean, no_notes = read(tmp_path, table(columns("accel_lat")))
    motion, (said,) = read(tmp_path, changed(columns("accel_lat"), factors))
    assert (motion, no_notes) == (pytest.approx(clean, abs=1e-6), [])
    assert said.startswith(note)


def test_positions_tell_miles_from_kilometers(tmp_path):
    _, (note,) = read(tmp_path, changed(columns("x", "y"), {"speed": 1 / 0.44704}))
    assert "read as mph" in note


@pytest.mark.parametrize("game", GAMES)
def test_every_games_export_gives_the_same_motion(tmp_path, game):
    clean, _ = read(tmp_path, table(columns()))
    motion, _ = read(tmp_path, game(slalom()), ratio=15)
    motion[1:] *= np.sign(motion[2, 100] * clean[2, 100])  # a mirrored drive fits the same car
    assert motion[:, 5:1190] == pytest.approx(clean[:, 5:1190], abs=0.01)


@pytest.mark.parametrize("name", ["chassis-names.csv", "si-no-units.csv"])
def test_motecs_names_and_si_without_units(tmp_path, name):
    motion, _ = read(tmp_path, (CASES / name).read_text(), "gripper", 14)
    assert motion[:3, 5] == pytest.approx([20, 0.0559 / 14, 0.0272], rel=0.01)


@pytest.mark.parametrize(
    ("factors", "cause"),
    [
        ({"steer_angle": 15}, "--steering-ratio"),
        ({"x": 1.3, "y": 1.3}, "positions move 1.3 times as fast as speed"),
        ({"accel_lat": 3}, "accel_lat is 3.* times what speed and yaw_rate give"),
        ({"steer_angle": np.sign(np.sin(np.arange(600) / 17))}, "does not go with yaw_rate"),
        ({"drift_angle": 12 * np.sign(np.sin(np.arange(600) / 40))}, "drift_angle; check its unit"),
    ],
)
def test_channels_that_contradict_each_other_are_refused(tmp_path, factors, cause):
    with pytest.raises(SandboxError, match=rf"log\.csv: .*{cause}"):
        read(tmp_path, changed(columns("x", "y", "accel_lat"), factors))


def test_a_speed_that_nothing_settles_is_refused(tmp_path):
    steady = {"Time": np.arange(400) / 50, "Velocity": 60, "Wheel angle": 3, "Yaw rate": 15}
    with pytest.raises(SandboxError, match=r"velocity has no unit.* both km/h and mph"):
        read(tmp_path, table(steady))


@pytest.mark.skipif("DRIFT_SANDBOX_LOGS" not in os.environ, reason="needs the real logs")
def test_a_real_cars_log_gives_the_same_motion_however_it_is_written(tmp_path):
    path = Path(os.environ["DRIFT_SANDBOX_LOGS"]) / "ferrari-250lm.csv"
    car, text = str(path.with_suffix(".toml")), path.read_text()
    clean, _ = read(tmp_path, text, car)
    logged = dict(zip(NAMES, np.loadtxt(path, delimiter=",", skiprows=1).T, strict=True))
    for factors, note in CHANGES:
        motion, (said,) = read(tmp_path, changed(logged, factors), car)
        assert np.abs(motion - clean).max() < 1e-6
        assert said.startswith(note)
    assert (read(tmp_path, text.replace("-", "−"), car)[0] == clean).all()
