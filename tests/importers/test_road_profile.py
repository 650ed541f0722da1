"""A profile is fitted to a known one, as a survey with errors would read it."""

import numpy as np
import pytest

from sandbox.importers.road_profile import road_profile
from sandbox.track.trace import Trace
from tests.importers.sources import ring, winding_road

ROAD = Trace(winding_road(8000, 800) @ (1, 1j)).evenly(10)
ALONG = ROAD.distances
PASS = 1000 + np.minimum(0.08 * ALONG, 400 - 0.06 * (ALONG - 5000))


def errors(size, resolution, seed=0):
    pixels = np.arange(0, 9000, resolution)
    return np.interp(ALONG, pixels, np.random.default_rng(seed).normal(0, size, len(pixels)))


def climb(heights):
    return np.diff(heights).clip(min=0).sum()


@pytest.mark.parametrize("seed", range(5))
def test_a_pass_keeps_its_climb_and_has_one_summit(seed):
    ground = PASS + errors(8, 90, seed)
    assert np.abs(np.diff(ground)).max() / 10 > 0.25
    heights = road_profile(ROAD, ground, False, 90)
    summit = heights.argmax()
    assert climb(heights) == pytest.approx(400, rel=0.03)
    assert climb(heights[summit:]) + climb(heights[:summit][::-1]) < 0.05
    assert np.abs(np.diff(heights)).max() / 10 < 0.13


@pytest.mark.parametrize(("size", "resolution"), [(0.3, 90), (2, 30), (0.1, 2)])
def test_true_hills_are_kept(size, resolution):
    hills = 100 + 15 * np.sin(ALONG / 160)
    surveys = [hills + errors(size, resolution, seed) for seed in range(6)]
    misses = [
        climb(road_profile(ROAD, each, False, resolution)) / climb(hills) - 1 for each in surveys
    ]
    assert np.mean(np.abs(misses)) < 0.03


def test_roofs_and_trees_make_no_hills_on_a_plain():
    ground = 100 + errors(2, 30)
    assert climb(road_profile(ROAD, ground, False, 30)) < 0.02 * climb(ground)


def test_a_street_that_is_truly_steep_stays_so():
    street = 0.2 * (ALONG.clip(3000, 3400) - 3000)
    heights = road_profile(ROAD, street + errors(0.2, 10), False, 10)
    assert np.diff(heights)[310:330] / 10 == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize("depth", [150, -60], ids=["tunnel", "bridge"])
def test_a_tunnel_or_a_bridge_runs_straight(depth):
    span = np.abs(ALONG - 2500) < 400
    ground = PASS + depth * span * np.cos((ALONG - 2500) / 800 * np.pi) + errors(1, 30)
    line = Trace(ROAD.places, {"off_ground": span * 1.0})
    assert road_profile(line, ground, False, 30)[span] == pytest.approx(PASS[span], abs=2.5)


def test_a_loop_ends_as_it_began():
    lap = Trace(ring(300) @ (1, 1j)).looped().evenly(10)
    heights = road_profile(lap, 0.05 * lap.places.imag, True, 30)
    assert heights == pytest.approx(0.05 * lap.places.imag, abs=0.2)
