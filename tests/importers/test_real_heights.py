"""Roads laid on terrain from files."""

import gzip
import io
import zipfile

import numpy as np
import pytest
from PIL import Image

from sandbox.core.errors import SandboxError
from sandbox.importers import geotiff as geotiff_reader
from sandbox.track.compiled import Track
from sandbox.track.problems import find_problems
from tests.importers.sources import (
    Map,
    as_csv,
    as_gpx,
    as_kml,
    degrees,
    gpx,
    gpx_points,
    grid_town,
    winding_road,
)
from tests.importers.terrains import geotiff, hillside, srtm

ROAD = winding_road(1500, 100)
TILE = "N45E013.hgt"


@pytest.fixture
def laid(result_of, tmp_path):
    """Imports a road, by default as KML with no heights, on a file of heights."""

    def run(name, data, text=None, suffix=".kml", **options):
        (tmp_path / name).write_bytes(data)
        return result_of(text or as_kml(ROAD), suffix, heights=str(tmp_path / name), **options)

    return run


def worst_miss(result, land=hillside):
    line = Track(result.track).line
    return np.abs(line.z - land(*line.xy.T)).max()


def zipped(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "packed"),
    [
        (TILE, bytes),
        ("n45e013 (1).HGT.GZ", lambda data: gzip.compress(data, 1)),
        ("N45E013.SRTMGL3.hgt.zip", lambda data: zipped(TILE, data)),
    ],
)
def test_a_road_with_no_heights_takes_those_of_an_srtm_tile(laid, name, packed):
    assert worst_miss(laid(name, packed(srtm(hillside)))) < 2


def test_a_recordings_own_heights_give_way(laid):
    assert worst_miss(laid(TILE, srtm(hillside), as_gpx(ROAD), ".gpx")) < 2


def test_a_road_south_and_west_of_zero_runs_on_into_the_next_tile(laid, tmp_path):
    origin = -71.005, -45.3
    text = gpx(f"<trk><trkseg>{gpx_points(degrees(ROAD, *origin))}</trkseg></trk>")
    first = "S46W072.hgt", srtm(hillside, -72, -46, origin), text, ".gpx"
    with pytest.raises(SandboxError, match="runs into the SRTM tile S46W071; put that in the same"):
        laid(*first)
    (tmp_path / "S46W071.hgt").write_bytes(srtm(hillside, -71, -46, origin))
    assert worst_miss(laid(*first)) < 2


def with_a_void(x, y):
    return np.where(np.hypot(x - 400, y - 150) < 200, np.nan, hillside(x, y))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"pixel_is_point": True},
        {"code": 32633, "compression": "tiff_lzw"},
        {"code": 3857, "compression": "tiff_adobe_deflate"},
    ],
    ids=str,
)
def test_a_geotiff_is_placed_to_a_fraction_of_a_pixel(laid, options):
    assert worst_miss(laid("land.tif", geotiff(hillside, **options))) < 0.3


@pytest.mark.parametrize(
    ("land", "options"),
    [
        (lambda x, y: hillside(x, y) / 0.3048, {"keys": {4099: 9002}}),
        (
            lambda x, y: (hillside(x, y) * 10).round().astype("uint16"),
            {"tags": {42112: '<Item name="SCALE" sample="0" role="scale">0.1</Item>'}},
        ),
        (lambda x, y: np.nan_to_num(with_a_void(x, y), nan=0), {"tags": {42113: "0"}}),
        (lambda x, y: np.nan_to_num(with_a_void(x, y), nan=-3.4e38), {}),
    ],
    ids=["feet", "decimeters", "stated void", "unstated void"],
)
def test_a_geotiffs_units_and_voids_are_read(laid, land, options):
    assert worst_miss(laid("land.TIFF", geotiff(land, **options))) < 1.5


@pytest.mark.parametrize("mark", [-32768, -9999])
def test_voids_are_filled_and_reported(laid, mark):
    result = laid(TILE, srtm(lambda x, y: np.nan_to_num(with_a_void(x, y), nan=mark)))
    assert worst_miss(result) < 2
    assert Track(result.track).terrain.heights(400, 250) == pytest.approx(hillside(400, 250), abs=3)
    assert "lies in voids" in result.report.warnings[0]


def big_endian_marked_as_deflated():
    data = geotiff(lambda x, y: hillside(x, y).astype(">u2"))
    compression = bytes.fromhex("0103 0003 00000001")
    return data.replace(compression + b"\0\1", compression + b"\0\10")


def plain_tiff():
    Image.new("F", (4, 4)).save(file := io.BytesIO(), "TIFF")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        (TILE, lambda: bytes(1000), "may have been cut short"),
        ("alps.hgt", lambda: srtm(hillside), "the name that it came with"),
        ("N10E010.hgt", lambda: srtm(hillside), "lies in the SRTM tile N45E013, not in N10E010"),
        (TILE, lambda: srtm(lambda x, y: x * y * np.nan), "no heights in N45E013.hgt"),
        ("N45E013.zip", lambda: b"PK", "not a zip archive"),
        ("a.tif", lambda: b"II*\0", "damaged"),
        ("a.tif", lambda: geotiff(hillside)[:9000], "damaged"),
        ("a.tif", big_endian_marked_as_deflated, "export it uncompressed"),
        ("a.tif", plain_tiff, "does not say where"),
        ("a.tif", lambda: geotiff(lambda x, y: np.abs(x).astype("uint8")), "a picture"),
        ("a.tif", lambda: geotiff(hillside, pixel=5), r"covers only \d\d % of the road"),
        ("a.tif", lambda: geotiff(hillside, pixel=5000), "too few for a road"),
        ("a.tif", lambda: geotiff(hillside, 32633, keys={3072: 32767}), "no known EPSG code"),
        ("a.png", bytes, "heights come from an SRTM tile"),
    ],
)
def test_heights_that_cannot_be_used_say_why(laid, name, make, message):
    with pytest.raises(SandboxError, match=message):
        laid(name, make())


def test_a_geotiff_past_the_limit_is_refused(laid, monkeypatch):
    monkeypatch.setattr(geotiff_reader, "MAX_PIXELS", 50_000)
    with pytest.raises(SandboxError, match="limit of 50,000 heights; crop it"):
        laid("a.tif", geotiff(hillside))


def test_a_road_in_plain_meters_cannot_take_heights(laid):
    with pytest.raises(SandboxError, match="need a source with latitudes"):
        laid(TILE, srtm(hillside), as_csv(ROAD), ".csv")


def valley(x, y):
    return hillside(x, 0) + 500 * np.sin(np.pi * (y - 200) / 6000) ** 2


def test_the_valley_and_its_ridges_stand_around_the_road(laid):
    track = Track(laid(TILE, srtm(valley)).track)
    x, y = np.meshgrid(np.linspace(-4000, 5000, 20), [-5000, -2800, -1000, 1500, 3200, 6000])
    assert track.terrain.heights(x, y) == pytest.approx(valley(x, y), abs=3)
    for edge in track.edges:
        assert track.terrain.heights(*edge.T) == pytest.approx(track.line.z, abs=0.15)
    assert sum(len(row) for grid in track.spec.terrain for row in grid.rows) < 20_000


def test_the_land_is_scaled_with_the_road_or_left_out_with_its_heights(laid, result_of, tmp_path):
    from sandbox.formats.specs import save_track

    result = laid(TILE, srtm(valley), length=750)
    land = Track(result.track).terrain.heights(0, 1600)
    assert land == pytest.approx(valley(0, 3200) / 2, abs=3)
    save_track(result.track, tmp_path / "saved.toml")
    assert Track(result_of((tmp_path / "saved.toml").read_text(), ".toml", flat=True).track).flat


def test_the_sea_bed_does_not_pull_a_coast_road_under(laid):
    def coast(x, y):
        return np.where(y > -60, 5, -300) + 0.0 * x

    track = Track(laid("a.tif", geotiff(coast), as_kml(np.array([(0, 0), (900, 0)]))).track)
    assert track.terrain.heights(400, -900) == pytest.approx(0, abs=0.5)


def test_side_streets_climb_with_the_land_and_meet_the_course_and_each_other(laid):
    def rough(x, y):
        return 2 * hillside(x, y) + 3 * np.sin(x / 9) * np.cos(y / 13)

    track = Track(laid("a.tif", geotiff(rough), grid_town(6, 150).xml(), ".osm").track)
    assert find_problems(track.spec) == []
    assert np.ptp([point.z for road in track.spec.side_roads for point in road.points]) > 120
    met = 0
    for road in track.side_roads:
        line = road.line
        driven = track.terrain.heights(*line.xy.T)
        assert driven == pytest.approx(line.z, abs=0.15)
        assert np.abs(np.diff(driven)).max() / line.spacing < 0.25
        for end in (0, -1):
            distance, offset = track.locate(*line.xy[end])
            if abs(offset) < 6:
                met += 1
                level = np.interp(distance, track.line.distance, track.line.z)
                assert line.z[end] == pytest.approx(level, abs=0.1)
    assert met >= 4


def test_a_bridge_spans_its_gorge_between_parapets(laid):
    def gorge(x, y):
        return 500 - 60 * np.exp(-((x / 50) ** 2)) + 0 * y

    place = Map()
    for start, end, tags in ((-900, -130, {}), (-130, 130, {"bridge": "yes"}), (130, 900, {})):
        place.way([(start, 0), ((start + end) / 2, 9), (end, 0)], highway="primary", **tags)
    track = Track(laid("a.tif", geotiff(gorge, pixel=15), place.xml(), ".osm").track)
    middle = len(track.line.z) // 2
    assert track.line.z == pytest.approx(500, abs=0.5)
    assert (track.line.wall_left[middle], track.line.wall_right[10]) == (True, False)
    assert track.terrain.heights(*track.line.xy[middle] + (0, 80)) < 455


def test_a_circuit_keeps_its_bridge_over_itself(laid):
    place, turn = Map(), np.linspace(0, 2 * np.pi, 61) + 0.05
    eight = np.column_stack((400 * np.cos(turn), 150 * np.sin(2 * turn)))
    place.raceway(eight[:14])
    place.raceway(eight[13:18], bridge="yes", layer="1")
    place.raceway(eight[17:])
    result = laid("a.tif", geotiff(hillside), place.xml(), ".osm")
    assert (Track(result.track).has_bridges, find_problems(result.track)) == (True, [])
