"""Real circuits, which are not in this repository: see the `circuits` fixture."""

import json

import numpy as np
import pytest

from sandbox.importers.any_source import import_road
from sandbox.importers.source import ImportOptions
from sandbox.track.arrays import as_xy
from sandbox.track.compiled import Track
from sandbox.track.problems import find_problems
from tests.importers.sources import buildings_on_course, import_track
from tests.track.shapes import gaps

LENGTHS = {"Norisring": 2296, "Zandvoort": 4317, "Monza": 5790, "Spa": 7000, "Suzuka": 5803}


def drivable(path, **options):
    return checked(import_track(str(path), **options))


def checked(spec):
    assert [problem for problem in find_problems(spec) if problem.severity == "error"] == []
    return Track(spec)


@pytest.mark.parametrize(("name", "length"), LENGTHS.items())
def test_csv_keeps_its_length_line_and_widths(circuits, name, length):
    track = drivable(circuits / f"{name}.csv")
    assert track.closed
    assert track.length == pytest.approx(length, rel=0.005)
    assert len(track.spec.points) <= length / 20
    distance = 0.0
    for x, y, right, left in np.loadtxt(circuits / f"{name}.csv", delimiter=",")[::3]:
        distance, offset = track.locate(x, y, distance)
        assert abs(offset) < 0.5
        assert track.widths_at(distance) == pytest.approx((left, right), abs=0.4)


@pytest.mark.parametrize("name", ["it-1922", "jp-1962", "de-1927", "mc-1929"])
def test_geojson_keeps_its_length_points_and_straights(circuits, name):
    path = circuits / f"{name}.geojson"
    result = import_road(str(path), ImportOptions())
    track, source = checked(result.track), result.source_lines[0]
    stated = json.loads(path.read_bytes())["features"][0]["properties"]["length"]
    assert track.closed
    assert track.length == pytest.approx(stated, rel=0.01)
    assert gaps(as_xy(source), track.line.xy).max() < 0.5
    steps = np.diff(source)
    on_straights = (source[:-1] + steps * [[0.25], [0.5], [0.75]])[:, np.abs(steps) > 70]
    assert gaps(as_xy(on_straights.ravel()), track.line.xy).max() < 0.5


@pytest.mark.parametrize(("name", "turns"), [("suzuka", 0), ("ain-diab", 1), ("monza", 1)])
def test_svg_is_one_whole_loop(circuits, name, turns):
    track = drivable(circuits / f"{name}.svg", length=5800)
    assert (track.closed, track.length) == (True, pytest.approx(5800))
    assert abs(track.line.heading[-1] - track.line.heading[0]) == pytest.approx(
        turns * 2 * np.pi, abs=0.01
    )


def test_an_svg_line_drawn_twice_is_one_lap(circuits):
    once, twice = (drivable(circuits / name) for name in ("monza.svg", "monza-outline.svg"))
    assert once.spec.points == twice.spec.points


GPS_LENGTHS = {
    "route.gpx": 6691,
    "around-visnjan-with-car.gpx": 2736,
    "imola-left-edge.kmz": 4864,
    "jarama-left-edge.kml": 3945,
}


@pytest.mark.parametrize(("name", "length"), GPS_LENGTHS.items())
def test_gpx_and_kml_keep_their_length(circuits, name, length):
    assert drivable(circuits / name).length == pytest.approx(length, rel=0.01)


PUBLISHED = {"monza": 5793, "spa": 7004, "suzuka": 5807, "zandvoort": 4259, "road-atlanta": 4088}


@pytest.mark.parametrize(("name", "length"), PUBLISHED.items())
def test_raceways_give_the_published_lap_with_its_pit_lane(circuits, name, length):
    result = import_road(str(circuits / f"{name}.overpass.json"), ImportOptions())
    eight = "a figure of eight whose first corner is to the right"
    assert result.report.direction == (eight if name == "suzuka" else "clockwise")
    assert result.report.length == pytest.approx(length, rel=0.02)
    assert result.track.side_roads[0].kind == "pit"
    assert Track(result.track).has_bridges == (name == "suzuka")
    assert result.track.layouts


@pytest.mark.parametrize(("name", "buildings"), [("austin.osm.gz", 319), ("west-oakland.osm", 23)])
def test_a_town_has_a_loop_that_is_clear_of_its_buildings(circuits, name, buildings):
    """Austin has 318, and an alley runs through the middle of one."""
    track = Track(import_track(str(circuits / name)))
    assert (track.closed, len(track.spec.buildings)) == (True, buildings)
    assert buildings_on_course(track) == 0


def test_surveyed_heights_and_banking_are_kept(circuits):
    hills = drivable(circuits / "LagunaSeca-heights.csv")
    assert (hills.length, hills.height) == pytest.approx((3601, 54.7), rel=0.005)
    assert (hills.line.grade.min(), hills.line.grade.max()) == pytest.approx(
        (-0.17, 0.13), abs=0.01
    )
    bank = np.degrees(drivable(circuits / "LasVegas-banking.csv").line.bank)
    assert (bank.min(), bank.max()) == pytest.approx((6, 20), abs=0.3)


def test_a_walkers_zigzag_becomes_a_road_that_a_car_can_turn_on(circuits):
    assert np.abs(drivable(circuits / "Mojstrovka.gpx").line.curvature).max() < 1 / 4


@pytest.mark.parametrize("via", [(), ("Envalira",)])
def test_a_real_pass_is_its_paved_road_from_end_to_end(circuits, via):
    """The map also has the tunnel that bypasses it, and longer ways over dirt tracks."""
    track = drivable(circuits / "envalira.osm", via=via)
    assert (track.closed, track.length) == (False, pytest.approx(9230, rel=0.01))
    assert set(track.line.surface) == {"asphalt"}


def test_a_real_pass_on_its_srtm_tile(circuits):
    track = drivable(circuits / "envalira.osm", heights=str(circuits / "N42E001.hgt.zip"))
    heights, summit = track.line.z, track.line.z.argmax()
    assert heights[summit] == pytest.approx(2408, abs=25)
    assert np.abs(track.line.grade).max() < 0.16
    assert np.abs(np.diff(heights)).sum() < 1.001 * (2 * heights[summit] - heights[[0, -1]].sum())
    around = track.line.places[summit] + 3000 * np.exp(1j * np.arange(60))
    land = track.terrain.heights(around.real, around.imag)
    assert (land.min() < 2050, land.max() > 2650) == (True, True)
