"""Slopes, crests, banking and bridges, against the mechanics of a mass on a surface."""

import cmath
import math
import random

import pytest

from sandbox import Controls, Session, Simulation, TrackSpec, load_car, load_track
from sandbox.core.maths import Pose
from sandbox.track.compiled import Track
from tests.vehicle.rig import NO_LOSSES, G, both_axles, car, plain, run

LIGHT_WHEELS = car(NO_LOSSES, tires={"inertia": 0.2}, drivetrain={"differential": "open"})
COAST = Controls(gear=0)


def profile(height, step=10, **more):
    points = [{"x": x, "y": 0, "z": height(x)} for x in range(-100, 301, step)]
    return Track(plain(points=points, width=40, **more))


def load(frame):
    return sum(wheel.load for wheel in frame.wheels)


def start(track, speed=0.0, heading=0.0, setup=LIGHT_WHEELS):
    return Session(setup, track, speed, start=Pose(0, 0, heading))


@pytest.mark.parametrize("grade", [0.05, 0.2, -0.3])
def test_a_car_coasts_down_a_grade_at_g_sin_slope(grade):
    frames = run(start(profile(lambda x: -grade * x)), 4, COAST)
    slope, wheels = math.atan(grade), 1 + 4 * 0.2 / 0.31**2 / 1200
    assert frames[-1].speed == pytest.approx(4 * G * abs(math.sin(slope)) / wheels, rel=0.005)
    assert frames[-1].accel_long == pytest.approx(G * math.sin(slope) / wheels, rel=0.005)
    assert load(frames[-1]) == pytest.approx(1200 * G * math.cos(slope), rel=0.005)
    assert frames[-1].z == pytest.approx(-grade * frames[-1].x, abs=0.01)


@pytest.mark.parametrize("radius", [150, 400, -400])
def test_a_dip_or_a_crest_changes_the_load_by_speed_squared_over_radius(radius):
    frames = run(start(profile(lambda x: (x - 50) ** 2 / (2 * radius)), 25), 3, COAST)
    apex = min(frames, key=lambda frame: abs(frame.x - 50))
    assert load(apex) == pytest.approx(1200 * (G + apex.speed**2 / radius), rel=0.02)
    assert apex.speed**2 == pytest.approx(25**2 + 2 * G * 50**2 / (2 * radius), rel=0.02)


def test_past_a_crests_limit_the_car_flies_a_parabola_and_lands():
    track = profile(lambda x: 3 * math.exp(-(((x - 60) / 20) ** 2)), step=5)  # radius 67 m on top
    assert not any(frame.airborne for frame in run(start(track, 23), 5, COAST))
    frames = run(start(track, 36), 5, COAST)
    flight = [frame for frame in frames if frame.airborne]
    assert len(flight) > 60
    assert all(wheel.force_long == wheel.force_lat == 0 for f in flight for wheel in f.wheels)
    first, middle, last = (frame.z for frame in flight[15:56:20])
    assert (first - 2 * middle + last) / 0.2**2 == pytest.approx(-G, rel=0.02)
    assert max(map(load, frames)) > 2 * 1200 * G
    assert load(frames[-1]) == pytest.approx(1200 * G, rel=0.01)
    assert 33 < frames[-1].speed < 36


@pytest.mark.parametrize("bank_deg", [10, 25])
def test_a_banked_turn_needs_no_side_force_at_its_design_speed(bank_deg):
    radius, bank = 100, math.radians(bank_deg)
    ring = [cmath.rect(radius, math.tau * n / 48) for n in range(48)]
    points = [{"x": p.real, "y": p.imag, "bank_deg": bank_deg} for p in ring]
    track = Track(TrackSpec(name="Bowl", points=points, width=20))

    def steer(frame):
        aim = cmath.phase(1j * complex(frame.x, frame.y) / cmath.rect(1, frame.heading))
        return Controls(
            2.5 / radius + 0.5 * (aim - frame.drift_angle) - 0.02 * frame.offset, gear=0
        )

    def settled(share):
        speed = share * math.sqrt(G * radius * math.tan(bank))
        frames = run(Session(LIGHT_WHEELS, track, speed), 5, steer)[-100:]
        side = sum(wheel.force_lat for frame in frames for wheel in frame.wheels)
        return side, sum(map(load, frames)) / 100

    assert settled(0.98)[0] < 0 < settled(1.02)[0]
    assert settled(1)[1] == pytest.approx(1200 * G / math.cos(bank), rel=0.02)


@pytest.mark.parametrize(
    ("heading", "controls", "seconds"),
    [(0, {"brake": 1}, 60), (2, {"brake": 0.4, "steer": 0.5}, 6), (math.pi, {"handbrake": 1}, 6)],
)
def test_a_braked_car_holds_still_on_a_slope_of_20_percent(heading, controls, seconds):
    session = start(profile(lambda x: 0.2 * x), heading=heading, setup=car())
    frames = run(session, seconds, Controls(**controls))
    assert max(math.hypot(frame.x, frame.y) for frame in frames) < 0.01
    assert math.dist(frames[200][1:3], frames[-1][1:3]) < 1e-5


def test_a_braked_car_slides_down_a_slope_steeper_than_its_grip():
    setup = car(NO_LOSSES, both_axles(model="linear"))
    end = run(start(profile(lambda x: -0.35 * x, surface="ice"), setup=setup), 4, Controls(brake=1))
    slope = math.atan(0.35)
    pull = G * (math.sin(slope) - 0.25 * math.cos(slope))
    assert end[-1].accel_long == pytest.approx(pull, rel=0.02)


def test_parked_facing_uphill_a_car_leans_on_its_rear_wheels():
    end = run(start(profile(lambda x: 0.2 * x), setup=car()), 2, Controls(brake=1))[-1]
    slope = math.atan(0.2)
    rear = 1200 * G * (0.47 * math.cos(slope) + 0.48 / 2.5 * math.sin(slope))
    assert end.wheels[2].load + end.wheels[3].load == pytest.approx(rear, rel=0.005)


def crossing(height):
    """A figure of eight, and two cars 15 m from its crossing: one on each road."""
    turns = [math.tau * n / 16 for n in range(16)]
    points = [
        {"x": 160 * math.cos(t), "y": 80 * math.sin(2 * t), "z": height * (1 + math.sin(t)) / 2}
        for t in turns
    ]
    simulation = Simulation(TrackSpec(name="Eight", points=points))
    for share in (0.25, 0.75):
        distance = share * simulation.track.length - 15
        simulation.add_car(car(), *simulation.track.pose_at(distance), speed=15, distance=distance)
    return simulation


def test_cars_meet_at_a_level_crossing_and_miss_each_other_at_a_bridge():
    level, bridge = crossing(0), crossing(7)
    assert any(level.step([COAST] * 2)[0].hits for _ in range(200))
    frames = [bridge.step([COAST] * 2) for _ in range(200)]
    assert not any(frame.hits for both in frames for frame in both)
    over, under = frames[100]
    assert math.dist(over[1:3], under[1:3]) < 2
    assert (over.level, under.level) == (1, 0)
    assert over.z - under.z == pytest.approx(7, abs=0.1)


def test_a_reset_on_a_bridge_keeps_the_level_and_the_railing_holds_the_car():
    simulation = crossing(7)
    for _ in range(100):
        before = simulation.step([COAST] * 2)
    for index, was in enumerate(before):
        simulation.reset(index)
        now = simulation.frames[index]
        assert (now.level, now.distance, now.z) == pytest.approx(
            (was.level, was.distance, was.z), abs=0.1
        )
    x, y, heading = simulation.track.pose_at(before[0].distance)
    simulation.place(0, Pose(x, y, heading + math.pi / 2), 10, distance=before[0].distance)
    frames = [simulation.step([COAST] * 2)[0] for _ in range(150)]
    assert any(hit.is_wall for frame in frames for hit in frame.hits)
    assert frames[-1].level == 1


def test_a_restored_car_finishes_its_jump_the_same_way():
    session = start(profile(lambda x: 3 * math.exp(-(((x - 60) / 20) ** 2)), step=5), 36)
    assert run(session, 1.9, COAST)[-1].airborne
    snapshot = session.snapshot()
    original = run(session, 2, COAST)
    session.restore(snapshot)
    assert run(session, 2, COAST) == original


@pytest.mark.parametrize("name", ["mountain-pass", "thunder-bowl", "figure-eight"])
def test_rough_driving_on_and_off_a_hilly_road_gains_no_energy_from_the_ground(name):
    track, chance = Track(load_track(name)), random.Random(name)
    session = Session(load_car("rally"), track)
    for _ in range(6):
        distance = chance.uniform(0, track.length)
        x, y, heading = track.pose_at(distance)
        session.place(Pose(x, y, heading + chance.uniform(-1, 1)), 30, distance=distance)
        first = session.frame
        for frame in run(session, 4, Controls(steer=chance.uniform(-0.2, 0.2), gear=0)):
            assert frame.speed**2 / 2 + G * (frame.z - first.z) < 1.03 * first.speed**2 / 2
