"""Whole laps. tests/benchmarks/robot.py drives every car on every track; these are a sample."""

from functools import cache

import numpy as np
import pytest

from sandbox.drivers.robot.robot import Robot
from sandbox.formats.specs import load_track
from sandbox.game.robot_lap import robot_lap
from sandbox.track.compiled import Track
from sandbox.track.generator import generate_track
from sandbox.vehicle.setup import CarSetup
from tests.drivers.robot import garage
from tests.drivers.robot.garage import car_named, track_named
from tests.drivers.robot.point_mass import point_mass_time
from tests.vehicle.rig import RELEASED_CARS, plain, released

needs_circuits = pytest.mark.skipif(not garage.CIRCUITS, reason="DRIFT_SANDBOX_CIRCUITS is not set")


@cache
def shared_lap(car, track, style):
    """For the laps that several tests look at."""
    return robot_lap(car_named(car), track_named(track), style, keep_frames=True)


@pytest.fixture(scope="module", autouse=True)
def _free_shared_laps():
    yield
    shared_lap.cache_clear()


@pytest.fixture(scope="module")
def short_course():
    """A left, a right and a left, with a straight to brake on."""
    corners = [(70, 0, 20), (70, 55, 22), (125, 55, 16)]
    points = [{"x": 0, "y": 0}, *({"x": x, "y": y, "radius": r} for x, y, r in corners)]
    return Track(plain(points=[*points, {"x": 125, "y": 105}], runoff="grass"))


def assert_clean(lap):
    assert lap.finished
    assert lap.spins == 0
    assert lap.off_track_time < 0.01 * lap.time


def time_over_a_point_mass(lap, car, track):
    assert_clean(lap)
    assert not any(frame.hits for frame in lap.frames)
    return lap.time / point_mass_time(car, track, Robot(car, track, "grip").path)


@pytest.mark.parametrize(("track", "car"), [("the-wall", "pro"), ("ice-lake", "textbook")])
def test_a_grip_lap_on_level_ground_is_within_a_tenth_of_a_point_mass(track, car):
    track = Track(load_track(str(RELEASED_CARS.parent / "tracks" / f"{track}.toml")))
    lap = robot_lap(released(car), track, "grip", keep_frames=True)
    assert 1.0 < time_over_a_point_mass(lap, released(car), track) <= 1.1


@pytest.mark.parametrize(
    ("track", "car"),
    [
        ("harbor-loop", "rookie"),
        ("figure-eight", "gripper"),
        ("mountain-pass", "rally"),
        ("thunder-bowl", "featherweight"),
        ("switchback-descent", "pro"),
        pytest.param("LagunaSeca-heights.csv", "gripper", marks=needs_circuits),
        pytest.param("LasVegas-banking.csv", "pro", marks=needs_circuits),
    ],
)
def test_a_grip_lap_with_hills_and_tire_heat_is_clean_and_nearly_as_good(track, car):
    lap = shared_lap(car, track, "grip")
    assert 1.0 < time_over_a_point_mass(lap, car_named(car), track_named(track)) <= garage.SLOWEST


@pytest.mark.parametrize(
    ("track", "car"), list(zip(garage.DRIFT_TRACKS, garage.REAR_DRIVE, strict=True))
)
def test_a_drift_lap_slides_half_of_the_time(track, car):
    lap = shared_lap(car, track, "drift")
    assert_clean(lap)
    assert lap.drift_share >= 0.5


@pytest.mark.parametrize(
    ("track", "car"), [("harbor-loop", "rookie"), ("figure-eight", "featherweight")]
)
def test_it_does_not_saw_at_the_wheel_in_a_drift(track, car):
    lap = shared_lap(car, track, "drift")
    turns = np.diff(np.degrees([frame.steer_angle for frame in lap.frames[::2]]))
    sharp_reversals = np.sum(turns[1:] * turns[:-1] < -1)
    assert sharp_reversals < lap.time


def test_it_drives_a_gymkhana_without_penalties_even_with_a_welded_differential():
    lap = robot_lap(car_named("pro"), track_named("cone-yard"), "grip", record=True)
    assert_clean(lap)
    assert lap.replay.best_lap.penalty == 0
    assert lap.time < 1.2 * track_named("cone-yard").length / 11


def test_the_judges_like_its_run():
    assert shared_lap("pro", "the-wall", "drift").judged > 75


@pytest.mark.parametrize("style", ["grip", "drift"])
@pytest.mark.parametrize("car", garage.HOMEMADE)
def test_it_copes_with_a_homemade_car(car, style, short_course):
    assert_clean(robot_lap(car_named(car), short_course, style))


@pytest.mark.parametrize(("seed", "style"), [(1, "grip"), (2, "drift")])
def test_it_copes_with_a_generated_track(seed, style):
    assert_clean(
        robot_lap(car_named("rookie"), Track(generate_track(seed=seed, length=800)), style)
    )


def changed(car, change):
    table = car.model_dump()
    change(table)
    return CarSetup.model_validate(table)


@pytest.mark.parametrize(("style", "result"), [("grip", "time"), ("drift", "score")])
def test_a_trifle_of_mass_changes_little(style, result):
    car, track = car_named("rookie"), track_named("harbor-loop")
    heavier = changed(car, lambda table: table["body"].update(mass=car.body.mass * 1.001))
    before, after = shared_lap("rookie", "harbor-loop", style), robot_lap(heavier, track, style)
    assert getattr(after, result) == pytest.approx(getattr(before, result), rel=0.02)


def test_more_grip_and_more_power_are_faster(short_course):
    def add_grip(table):
        for axle in ("front", "rear"):
            table["tires"][axle]["max_grip"] *= 1.03

    def add_power(table):
        for point in table["engine"]["torque_curve"]:
            point["torque"] *= 1.1

    car, track = car_named("featherweight"), short_course
    time = robot_lap(car, track, "grip").time
    for change in (add_grip, add_power):
        assert robot_lap(changed(car, change), track, "grip").time < time
