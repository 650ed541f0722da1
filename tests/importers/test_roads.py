"""What happens to a line, whichever format it comes in."""

import pickle

import numpy as np
import pytest

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import as_xy
from sandbox.track.compiled import Track
from sandbox.track.problems import find_problems
from tests.importers.sources import (
    WRITERS,
    as_csv,
    as_gpx,
    bundled_line,
    degrees,
    ring,
    winding_road,
)
from tests.track.shapes import gaps


@pytest.mark.parametrize(
    ("suffix", "name", "closed"),
    [(suffix, "grand-prix", True) for suffix in WRITERS]
    + [(suffix, "mountain-pass", False) for suffix in (".gpx", ".svg")],
)
def test_a_clean_line_is_followed_and_an_open_road_stays_open(imported, suffix, name, closed):
    xy = bundled_line(name, 2)
    xy = (xy - xy[0]) * 2.5  # roomy enough that a drawing is not enlarged
    track = imported(WRITERS[suffix](xy), suffix)
    assert track.closed == closed
    assert gaps(xy, track.line.xy).max() < 0.5
    assert track.locate(*xy[20])[0] == pytest.approx(100, abs=1)


@pytest.mark.parametrize(
    ("name", "every", "noise"),
    [
        ("figure-eight", 5, 0),
        ("figure-eight", 1, 1),
        ("grand-prix", 3, 0.3),
        ("grand-prix", 12, 1.5),
    ],
)
def test_a_log_of_several_laps_gives_one_smooth_lap(imported, name, every, noise):
    lap = bundled_line(name, 1)
    from_paddock = lap[0] + np.linspace((-60, -150), (0, 0), 160, endpoint=False)
    log = np.vstack((from_paddock, lap, lap, lap, lap[:300]))[::every]
    log = log + np.random.default_rng(every).normal(0, noise, log.shape)
    track = imported(as_csv(log), ".csv")
    assert track.closed
    assert track.length == pytest.approx(len(lap), rel=0.015)
    assert gaps(lap, track.line.xy).max() < 0.5 + 2.5 * noise
    assert np.abs(track.line.curvature).max() < 1 / 9
    assert find_problems(track.spec) == []


def test_standing_still_and_a_wild_fix_leave_no_mark(imported):
    road = winding_road(1500, 500)
    log = np.insert(road, 200, np.tile(road[200], (80, 1)), axis=0)
    log += np.random.default_rng(0).normal(0, 0.8, log.shape)
    log[400] += (90, 60)
    track = imported(as_gpx(log), ".gpx")
    assert track.length == pytest.approx(1500, rel=0.01)
    assert np.abs(track.line.curvature).max() < 1 / 12


def test_a_road_that_loops_over_itself_once_is_not_a_lap(imported):
    turn = np.linspace(-6, 6, 400)
    track = imported(
        as_csv(np.column_stack((40 * turn - 120 * np.tanh(turn), 90 / np.cosh(turn)))), ".csv"
    )
    assert not track.closed
    assert track.line.xy[-1, 0] == pytest.approx(120, abs=0.1)


def test_ends_that_lie_side_by_side_do_not_close_a_road(imported):
    hairpin = [(0, 0), (200, 0), (215, 12), (200, 24), (0, 24)]
    assert not imported(as_csv(hairpin), ".csv").closed


def test_sparse_straights_stay_straight(imported):
    corners = [(0, 0), (400, 0), (420, 8), (428, 28), (428, 300), (-300, 300), (-300, 0), (0, 0)]
    x, y = imported(as_csv(corners), ".csv").line.xy.T
    assert np.abs(y[(x > -280) & (x < 380) & (y < 100)]).max() < 0.15


def test_a_long_mountain_road_stays_editable(imported):
    xy = winding_road(10_000, 2000)
    track = imported(as_csv(xy), ".csv")
    assert len(track.spec.points) <= 500
    assert max(abs(track.locate(x, y)[1]) for x, y in xy[::7]) < 0.5


def test_options_overrule_the_source(imported):
    text = as_csv(bundled_line("harbor-loop"))
    track = imported(text, ".csv", width=9, length=2000, closed=False)
    assert (track.closed, track.widths_at(50)) == (False, (4.5, 4.5))
    assert track.length == pytest.approx(2000, abs=0.1)
    assert imported(as_csv([(0, 0), (100, 0), (100, 80)]), ".csv", closed=True).closed


@pytest.mark.parametrize("scale", [0.01, 1000])
def test_a_length_makes_the_units_irrelevant(imported, scale):
    xy = bundled_line("grand-prix")
    track = imported(as_csv((xy - xy[0]) * scale), ".csv", length=1403)
    assert track.closed
    assert gaps(xy - xy[0], track.line.xy).max() < 1


def test_grid_coordinates_are_brought_to_the_origin(imported):
    xy = winding_road(500, 100)
    track = imported(as_csv(xy + np.array([431_000, 5_411_000])), ".csv")
    assert gaps(xy, track.line.xy).max() < 0.5


@pytest.mark.parametrize(
    ("xy", "options", "message"),
    [
        ([(5, 5), (5, 5)], {}, "at least 2 points"),
        ([(13.70, 45.30), (13.71, 45.31)], {}, "latitude and longitude"),
        ([(0, 0), (150_000, 0)], {}, "the limit is 100 km"),
        ([(0, 0), (1e19, 0)], {}, "not a number below"),
        ([(0, 0), (1e200, 0)], {}, "x must be a number within"),
        ([(0, 0), (90, 0)], {"width": 1}, "width must be from 3 to 100 m"),
        ([(0, 0), (90, 0)], {"length": float("nan")}, "length must be from 30 to 100,000 m"),
    ],
)
def test_what_cannot_be_a_road_gets_the_reason(imported, xy, options, message):
    with pytest.raises(SandboxError, match=message):
        imported(as_csv(xy), ".csv", **options)


def test_gps_noise_in_the_heights_makes_no_bumps(imported):
    xy, dice = winding_road(4000, 400), np.random.default_rng(0)
    hill = 500 + 40 * np.sin(np.linspace(0, np.pi, 400))
    heights = (hill + dice.normal(0, 3, 400)).round()
    heights[200] = 0
    rows = "".join(f"{x},{y},{z}\n" for (x, y), z in zip(degrees(xy), heights, strict=True))
    track = imported("lon,lat,ele\n" + rows, ".csv")
    assert track.height == pytest.approx(40, abs=4)
    assert np.abs(track.line.vertical_curvature).max() < 1 / 800


def test_a_gps_route_keeps_its_length_through_sharp_corners_and_a_dead_end(imported):
    steps = [(70, 0), (0, 70)] * 4 + [(70, 0), (0, 60), (1, -60), (70, 0)]
    xy = np.cumsum([(0, 0), *steps], axis=0)
    track = imported(as_gpx(xy), ".gpx")
    assert track.length == pytest.approx(820, rel=0.01)
    assert gaps(xy, track.line.xy).max() < 6
    assert np.abs(track.line.curvature).max() < 1 / 5


def test_a_lap_through_the_pits_is_not_the_one_taken(imported):
    lap = ring(200, 400)
    through_pits = lap * (1 + 0.1 * np.exp(-(((np.arange(400) - 60) / 15) ** 2)))[:, None]
    track = imported(as_csv(np.vstack((through_pits, lap, lap, lap))), ".csv")
    assert np.hypot(*track.line.xy.T) == pytest.approx(200, abs=0.5)


def test_a_change_of_length_is_a_warning(result_of):
    angle = np.linspace(0, 2 * np.pi, 2000)
    model = (40 + 5 * np.sin(14 * angle)) * np.exp(1j * angle)
    text, drawn = as_csv(as_xy(model)), np.abs(np.diff(model)).sum()
    report = result_of(text, ".csv").report
    assert (
        f"from {drawn:.0f} m to {report.length:.0f} m; if it is a scale model" in report.warnings[0]
    )
    assert result_of(text, ".csv", length=4000).report.warnings == []


def test_the_result_survives_pickling_with_its_source_under_the_track(result_of):
    text = as_csv(winding_road(500, 100) + np.array([431_000, 5_411_000]))
    result = pickle.loads(pickle.dumps(result_of(text, ".csv", length=1000)))
    assert result.scale == pytest.approx(2, rel=0.01)
    assert gaps(as_xy(result.source_lines[0]), Track(result.track).line.xy).max() < 0.6
