"""Sessions as loggers really record them."""

import numpy as np
import pytest

from tests.importers.sources import as_gpx, degrees, ring, winding_road

LAP = ring(100, 157)
LENGTH = pytest.approx(628, rel=0.01)


def drive_to_the_track(length):
    return LAP[0] + np.linspace((length, 0), (0, 0), length // 4, endpoint=False)


def logged(*parts):
    positions = degrees(np.vstack(parts))
    return "time,lon,lat\n" + "".join(f"{t},{x},{y}\n" for t, (x, y) in enumerate(positions))


@pytest.mark.parametrize(("laps", "drive"), [(1, 200), (2, 1000), (4, 5000)])
def test_the_drive_to_the_track_and_back_is_left_out(result_of, laps, drive):
    there = drive_to_the_track(drive)
    report = result_of(logged(there, *[LAP] * laps, there[::-1]), ".csv").report
    assert (report.length, report.direction, report.warnings) == (LENGTH, "counterclockwise", [])


def test_a_lap_on_which_the_satellites_were_lost_is_not_the_one_taken(result_of):
    report = result_of(logged(LAP[:20], LAP[80:], LAP, LAP[:40]), ".csv").report
    assert (report.length, report.warnings) == (LENGTH, [])


def test_a_gap_and_a_missing_lap_are_warnings(result_of):
    gap, no_lap = result_of(logged(LAP[:20], LAP[50:110]), ".csv").report.warnings
    assert "1 gap of up to 116 m" in gap
    assert "no whole lap" in no_lap


@pytest.mark.parametrize("first", [0, 100])
def test_a_burst_of_wild_fixes_is_dropped(result_of, first):
    road = winding_road(1000, 250)
    road[first : first + 4] += (900, 400)
    report = result_of(as_gpx(road), ".gpx").report
    assert report.length == pytest.approx(1000 if first else 984, rel=0.005)
    assert report.left_out == ["4 points far off the line"]
