from math import radians, sqrt

import numpy as np
import pytest

from sandbox.core.clock import TICK_RATE
from sandbox.core.maths import GRAVITY, Pose
from sandbox.core.surfaces import SURFACES
from sandbox.drivers.robot.path import circle
from sandbox.drivers.robot.racing_line import racing_line
from sandbox.drivers.robot.robot import PathDrifter
from sandbox.drivers.robot.speed_plan import road_speeds
from sandbox.sim.session import Session
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from tests.drivers.robot.garage import car_named, track_named


def rounded_square(half, radius, **fields):
    corners = [(half, -half), (half, half), (-half, half), (-half, -half)]
    points = [{"x": 0.0, "y": -half}] + [{"x": x, "y": y, "radius": radius} for x, y in corners]
    return Track(TrackSpec.model_validate({"name": "Square", "points": points} | fields))


def test_the_racing_line_opens_corners_and_keeps_the_car_on_the_road():
    track = rounded_square(100.0, 20.0)
    line = racing_line(track, 1.8)
    offsets = [track.locate(place.real, place.imag)[1] for place in line.places]
    assert 4.0 < max(offsets) < 6.0 - 0.9
    assert -6.0 + 0.9 < min(offsets) < -4.0
    assert np.abs(line.curvature).max() < 1 / 30


@pytest.mark.parametrize("surface", ["asphalt", "ice"])
def test_corner_speed_follows_radius_and_surface(surface):
    car, track = car_named("textbook"), rounded_square(150.0, 30.0, surface=surface)
    speed, driftable = road_speeds(car, track)
    theory = sqrt(car.tires.front.max_grip * SURFACES[surface].grip * GRAVITY * 30.0)
    assert 0.93 * theory < speed.min() <= theory
    assert speed[0] > 1.5 * theory
    assert driftable[track.line.curvature > 0.03].all()
    assert not driftable[track.line.curvature == 0].all()


def tilted(track, **fields):
    points = [point.model_copy(update=fields) for point in track.spec.points]
    return Track(track.spec.model_copy(update={"points": tuple(points)}))


@pytest.mark.parametrize("bank", [-8.0, 15.0])
def test_corner_speed_follows_the_banking(bank):
    car, flat = car_named("textbook"), rounded_square(150.0, 30.0)
    grip, slope = car.tires.front.max_grip, np.tan(radians(bank))
    theory = sqrt(GRAVITY * 30.0 * (grip + slope) / (1 - grip * slope))
    assert road_speeds(car, tilted(flat, bank_deg=bank)).speed.min() == pytest.approx(
        theory, rel=0.07
    )


def hill(*heights):
    points = [{"x": 100.0 * i, "y": 0.0, "z": z} for i, z in enumerate(heights)]
    return Track(TrackSpec.model_validate({"name": "Hill", "closed": False, "points": points}))


def test_the_plan_keeps_the_wheels_down_over_a_crest():
    track = hill(0.0, 0.0, 0.0, 0.0, 0.0, 14.0, 0.0, 0.0)
    lift = road_speeds(car_named("gripper"), track).speed ** 2 * -track.line.vertical_curvature
    assert 0.5 * GRAVITY < lift.max() < GRAVITY


def test_the_car_gathers_speed_downhill_as_energy_says():
    level, down = (road_speeds(car_named("textbook"), hill(z, 0.0)).speed[20] for z in (0.0, 10.0))
    assert down**2 - level**2 == pytest.approx(2 * GRAVITY * 2.0, rel=0.25)


def test_a_front_drive_car_has_no_corners_to_drift():
    assert not road_speeds(car_named("front drive"), track_named("harbor-loop")).driftable.any()


@pytest.mark.parametrize(
    ("car", "radius", "angle"), [("rookie", 25.0, 45), ("pro", -25.0, 45), ("textbook", 15.0, 20)]
)
def test_the_drifter_holds_an_angle_on_a_circle(car, radius, angle):
    car = car_named(car)
    drifter = PathDrifter(car, circle(Pose(0.0, 0.0, 0.0), radius), radians(angle))
    session = Session(car, speed=drifter.entry_speed)
    frames = [session.step(drifter.drive(session.frame)) for _ in range(12 * TICK_RATE)]
    for frame in frames[8 * TICK_RATE :]:
        assert -frame.drift_angle * np.sign(radius) == pytest.approx(radians(angle), abs=radians(3))
        assert abs(complex(frame.x, frame.y - radius)) == pytest.approx(abs(radius), abs=2.0)
