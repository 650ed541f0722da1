"""Files in the shape of real ones that are easy to misread, each with its right answer."""

from types import SimpleNamespace

import numpy as np
import pytest
import shapely

from sandbox import SandboxError
from sandbox.formats.inputs import read_inputs
from sandbox.importers.any_source import import_road
from sandbox.importers.projection import on_globe, on_local_map
from sandbox.importers.source import ImportOptions
from sandbox.track.compiled import Track
from sandbox.track.problems import find_problems
from tests.importers.games import GAMES, forza, table
from tests.importers.sources import CASES, degrees, gpx, ring, svg, winding_road

LAP = ring(100, 157)


def case(name, **options):
    return import_road(str(CASES / name), ImportOptions(**options))


def start_of(result):
    return complex(*Track(result.track).line.xy[0])


@pytest.mark.parametrize(
    ("name", "options", "length", "direction"),
    [
        ("lng-column.vbo", {}, 1033, "counterclockwise"),
        ("degrees.vbo", {}, 5166, "counterclockwise"),
        ("header-twice.csv", {"closed": False}, 3303, "one end"),
        ("y-is-up.csv", {}, 1033, "^clockwise"),
        ("y-is-up.csv", {"mirror": True}, 1033, "counterclockwise"),
        ("run-together-names.csv", {}, 1033, "counterclockwise"),
        ("close-legs.gpx", {}, 442, "one end"),
        ("wide-road.svg", {"width": 12}, 1370, "clockwise"),
    ],
)
def test_the_length_and_the_way_round(name, options, length, direction):
    report = case(name, **options).report
    assert report.length == pytest.approx(length, rel=0.01)
    assert direction in f"^{report.direction}"


def test_a_comma_that_may_group_thousands_is_refused():
    with pytest.raises(SandboxError, match=r'line 4: x .*thousands separator.*"1,200"'):
        case("thousands.csv", closed=True)


def test_y_as_up_gives_the_heights_and_is_reported():
    result = case("y-is-up.csv")
    assert np.ptp(Track(result.track).line.z) == pytest.approx(16, abs=0.3)
    assert "--mirror" in " ".join(result.report.changed)


@pytest.mark.parametrize("game", GAMES)
def test_a_left_hand_lap_of_any_game_runs_counterclockwise(result_of, game):
    x, y = np.vstack((LAP, LAP[:60])).T
    zeros = dict.fromkeys(("accel_lat", "drift_angle", "yaw_rate", "steer_angle", "heading"), 0)
    motion = SimpleNamespace(
        time=np.arange(len(x)) / 5, x=x, y=y, z=x / 20, speed=20, lock=1, **zeros
    )
    result = result_of(game(motion), ".csv", rate=5)
    assert result.report.length == pytest.approx(628, rel=0.01)
    assert (result.report.direction, result.report.warnings) == ("counterclockwise", [])
    assert np.ptp(Track(result.track).line.z) == pytest.approx(10, abs=1.5)
    if game is forza:
        lowered = game(motion).replace("IsRaceOn", "is_race_on").replace("Position", "position_")
        assert result_of(lowered, ".csv").track == result.track


def test_a_vbo_starts_on_its_start_line():
    assert start_of(case("start-line.vbo")) == pytest.approx(-200 - 120j, abs=2)


def test_a_vbo_from_a_simulator_near_0_0_is_still_in_minutes(result_of):
    minutes = 60 * np.array(degrees(LAP, 0.001, 0.001))
    rows = "".join(f"{lat:+.6f} {-lon:+.6f}\n" for lon, lat in minutes)
    report = result_of(f"[column names]\nlat long\n[data]\n{rows}", ".vbo").report
    assert (report.length, report.direction) == (pytest.approx(628, rel=0.01), "counterclockwise")


def trackaddict(xy, **lines):
    longitude, latitude = np.array(degrees(xy)).T
    titles = "".join(
        f"# {name} Point: {latitude[at]:.6f}, {longitude[at]:.6f}  @ -1.00 deg\n"
        for name, at in lines.items()
    )
    return table({"Time": np.arange(len(xy)), "Latitude": latitude, "Longitude": longitude}, titles)


def test_trackaddicts_end_point_is_a_laps_start(result_of):
    result = result_of(trackaddict(np.vstack([LAP] * 3), End=50), ".csv")
    assert start_of(result) == pytest.approx(complex(*LAP[50] - LAP[0]), abs=1)
    assert result.report.length == pytest.approx(628, rel=0.01)


def test_a_hill_climb_runs_from_its_start_to_its_finish(result_of):
    result = result_of(trackaddict(winding_road(1000, 251), Start=50, End=200), ".csv")
    assert result.report.length == pytest.approx(600, rel=0.01)


def test_a_lap_counter_shows_the_start_line(result_of):
    x, y = np.vstack([LAP] * 3).T
    rows = np.arange(len(x))
    text = table({"time": rows, "x": x, "y": y, "Lap": (rows + 57) // 157})
    assert start_of(result_of(text, ".csv")) == pytest.approx(complex(*LAP[100]), abs=1)


def test_one_wild_height_is_dropped_and_the_hills_stay():
    result = case("wild-height.gpx")
    heights = Track(result.track).line.z
    assert (heights.min(), heights.max()) == pytest.approx((260, 340), abs=2)
    assert result.report.left_out == ["1 height far above or below the road"]


@pytest.mark.parametrize(("count", "wild"), [(60, [0]), (200, [199]), (1500, range(700, 725))])
def test_wild_heights_go_wherever_they_are_and_however_dense_the_fixes(imported, count, wild):
    heights = 300 + 20 * np.sin(np.linspace(0, 2 * np.pi, count))
    heights[list(wild)] += 90
    points = "".join(
        f'<trkpt lat="{lat}" lon="{lon}"><ele>{height}</ele></trkpt>'
        for (lon, lat), height in zip(degrees(winding_road(1500, count)), heights, strict=True)
    )
    z = imported(gpx(f"<trk>{points}</trk>"), ".gpx").line.z
    assert (z.min(), z.max()) == pytest.approx((280, 320), abs=1)


def test_close_legs_of_a_hairpin_are_narrowed_until_they_are_drivable():
    track = case("close-legs.gpx").track
    assert find_problems(track) == []
    widths = Track(track).line.left + Track(track).line.right
    assert (widths.min(), widths[0]) == pytest.approx((8, 12), abs=0.5)


def test_a_wide_figure_of_eight_still_crosses(result_of):
    turn = np.linspace(0, 2 * np.pi, 200)
    line = shapely.LinearRing(np.column_stack((300 * np.sin(turn), 150 * np.sin(2 * turn))))
    edges = shapely.get_rings(line.buffer(35))
    path = " ".join("M" + " ".join(f"{x},{y}" for x, y in edge.coords) + "Z" for edge in edges)
    report = result_of(svg(f'<path fill-rule="evenodd" d="{path}"/>'), ".svg").report
    assert report.length == pytest.approx(line.length, rel=0.01)
    assert "figure of eight" in report.direction


def test_shift_jis_files_give_what_their_utf_8_twins_do(result_of):
    twin = (CASES / "sjis.gpx").read_text("shift_jis").replace("Shift_JIS", "UTF-8")
    result = case("sjis.gpx")
    assert result.track.closed
    assert result.track.points == result_of(twin, ".gpx").track.points
    inputs = read_inputs(CASES / "sjis-inputs.csv", 6)
    assert inputs.values == {"steer": [0, 0.4], "throttle": [0.3, 0.5]}


@pytest.mark.parametrize("origin", [(8.2, 46.5), (179.9, -70.0)])
def test_places_go_back_onto_the_globe(origin):
    places = np.array([0, 30_000, -20_000 + 20_000j])
    assert on_local_map(on_globe(places, origin)) == pytest.approx(places, abs=0.05)


def test_forzas_height_is_never_taken_for_north(result_of):
    text = (CASES / "run-together-names.csv").read_text().replace("PositionZ", "Power")
    with pytest.raises(SandboxError, match="no z column"):
        result_of(text, ".csv")


def test_inputs_may_have_a_row_of_units(tmp_path):
    (path := tmp_path / "inputs.csv").write_text("time,steer\ns,-\n0,0\n1,0.5\n")
    assert read_inputs(path, 6).values == {"steer": [0, 0.5]}
