"""What a few heights or bankings do to a whole road, and the heights of side roads."""

import numpy as np
import pytest

from sandbox import TICK_RATE, Controls, Session, load_car, load_track
from sandbox.core.maths import Pose
from sandbox.formats.specs import save_track
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.problems import find_problems
from tests.track.shapes import spec_through

RING = [(0, 0), (100, 0), (200, 0), (250, 60), (200, 120), (100, 120), (0, 120), (-50, 60)]
FORMAT_2_FINGERPRINTS = {"bank_deg = 10": "f39a2fa2f75f730c", "z = 6": "5616a0683a1841b5"}
"""As the release that wrote format 2 gave them."""


def written(folder, heading, value):
    rows = [f"{{ x = {x}, y = {y}{f', {value}' * (x == 250)} }}" for x, y in RING]
    path = folder / "ring.toml"
    path.write_text(f'{heading}\nname = "Ring"\npoints = [{", ".join(rows)}]\n')
    return load_track(path)


def at_points(spec, values):
    track = Track(spec)
    return np.interp(track.point_distances, track.line.distance, values(track.line))


@pytest.mark.parametrize("heading", ["format = 3", ""])
def test_one_banking_banks_its_own_corner(tmp_path, heading):
    banks = at_points(
        written(tmp_path, heading, "bank_deg = 10"), lambda line: np.degrees(line.bank)
    )
    assert banks == pytest.approx([0, 0, 0, 10, 0, 0, 0, 0], abs=0.02)


def test_one_height_makes_a_gentle_hill(tmp_path):
    spec = written(tmp_path, "format = 3", "z = 6")
    heights = at_points(spec, lambda line: line.z)
    assert heights[[0, 1, 3, 5, 6, 7]] == pytest.approx([0, 0, 6, 0, 0, 0], abs=0.02)
    assert np.abs(Track(spec).line.grade).max() < 0.1


@pytest.mark.parametrize(("value", "fingerprint"), FORMAT_2_FINGERPRINTS.items())
def test_a_stored_track_keeps_its_shape_and_its_records(tmp_path, value, fingerprint):
    save_track(written(tmp_path, "format = 2", value), tmp_path / "again.toml")
    spec = load_track(tmp_path / "again.toml")
    line = Track(spec).line
    assert line.z + np.degrees(line.bank) == pytest.approx(float(value.split()[-1]))
    assert shape_fingerprint(spec) == fingerprint
    assert shape_fingerprint(written(tmp_path, "format = 3", value)) != fingerprint


def linked(*side_points, far_side=3.3):
    points = [(x, y, {"z": far_side * (y == 120)}) if y != 60 else (x, y) for x, y in RING]
    side = [{"x": x, "y": y} | dict(*own) for x, y, *own in side_points]
    return spec_through(points, side_roads=[{"points": side}])


def surface_along(track, places):
    position, heights = None, []
    for x, y in places:
        position = track.position(x, y, position)
        heights.append(track.slope_at(x, y, position).z)
    return np.array(heights)


def test_a_link_climbs_evenly_from_one_road_to_the_other():
    track = Track(linked((100, 0), (100, 120)))
    heights = surface_along(track, [(100, y) for y in range(121)])
    assert heights[[0, 60, 120]] == pytest.approx([0, 1.65, 3.3], abs=0.03)
    assert np.abs(np.diff(heights)).max() < 0.05


def test_a_side_roads_own_height_holds_and_it_still_meets_the_main_road():
    track = Track(linked((100, 0, {"z": 9}), (100, 60, {"z": 5}), (100, 120)))
    heights = surface_along(track, [(100, y) for y in range(121)])
    assert heights[[0, 5, 60, 120]] == pytest.approx([0, 0, 5, 3.3], abs=0.05)
    assert np.abs(np.diff(heights)).max() < 0.2


def flyover(z):
    way = (100, 120), (100, 0, {"z": z, "straight": True}), (100, -50, {"z": z}), (170, -100)
    return linked(*way, (260, -60), (250, 60), far_side=0)


def test_a_side_road_bridges_the_main_road():
    spec = flyover(5.0)
    assert find_problems(spec) == []
    for start, z in ((Pose(100, 50, -np.pi / 2), 5), (Pose(50, 0, 0), 0)):
        session = Session(load_car("rookie"), spec, speed=20, start=start)
        frames = [session.step(Controls()) for _ in range(4 * TICK_RATE)]
        crossing = min(frames, key=lambda frame: abs(complex(frame.x - 100, frame.y)))
        assert crossing.z == pytest.approx(z, abs=0.1)
        assert frames[-1].speed > 12  # the other level's railings did not stop it


def test_a_side_road_that_crosses_too_low_is_reported():
    (problem,) = find_problems(flyover(2.0))[:1]
    assert "crossing is too low" in problem.message
    assert problem[2:] == pytest.approx((100, 0), abs=8)
