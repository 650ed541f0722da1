import gzip
import io
import json
import math
import random
import re
import zipfile

import numpy as np
import pytest
import shapely

from sandbox.core.errors import SandboxError
from sandbox.importers.source import MAX_SOURCE_BYTES, MAX_SOURCE_POINTS
from sandbox.track.compiled import Track
from tests.importers.sources import (
    CASES,
    as_geojson,
    as_gpx,
    bundled_line,
    degrees,
    gpx,
    gpx_points,
    import_track,
    kml,
    kml_points,
    ring,
    svg,
    winding_road,
)
from tests.track.shapes import gaps

ROAD = winding_road(400, 60)
ROWS = "".join(f"{x:.3f},{y:.3f},4.5,7.25\n" for x, y in ROAD)
CLEAN = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n" + ROWS


@pytest.fixture(scope="module")
def clean_track(tmp_path_factory):
    (path := tmp_path_factory.mktemp("clean") / "road.csv").write_text(CLEAN)
    return import_track(path)


def test_csv_keeps_left_and_right_apart(clean_track):
    assert Track(clean_track).widths_at(100) == (7.25, 4.5)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "My circuit,,,\n\n" + CLEAN.upper().replace("\n", "\n,,,\n"),
        "X (m),Y (m),Right width (m),Left width (m)\n" + ROWS,
        "left,note,y,x,right\n" + re.sub(r"(.*),(.*),(.*),(.*)", r"\4,a,\2,\1,\3", ROWS),
        ROWS,
        CLEAN.replace("4.5,7.25", ",", 9),
    ],
    ids=["semicolons", "tabs", "bom", "title", "units", "order", "no header", "empty widths"],
)
def test_csv_as_spreadsheets_save_it_gives_the_same_track(result_of, text, clean_track):
    assert result_of(text, ".CSV").track == clean_track


def test_csv_with_one_width_or_none(imported):
    assert imported("x,y,width\n0,0,8\n90,0,8\n", ".csv").widths_at(40) == (4, 4)
    assert imported("0,0\n90,0\n", ".csv").widths_at(40) == (6, 6)


def test_csv_of_latitude_and_longitude_even_over_the_date_line(imported):
    rows = "".join(f"{lat},{lon}\n" for lon, lat in degrees(ROAD, 179.999, -41))
    assert gaps(ROAD, imported("Latitude,Longitude\n" + rows, ".csv").line.xy).max() < 0.5


def test_geojson_lines_are_joined_in_any_order_and_strays_left_out(imported):
    line = degrees(ROAD)
    stray = degrees(ROAD[:9], 13.8, 45.4)
    parts = [line[:15], line[45:][::-1], stray, line[14:46]]
    track = imported(json.dumps({"type": "MultiLineString", "coordinates": parts}), ".geojson")
    assert track.spec == imported(as_geojson(ROAD), ".geojson").spec


def test_a_geojson_polygon_with_heights_is_a_loop(imported):
    ring = [[*p, 12.0] for p in degrees(np.array([(0, 0), (200, 0), (200, 90), (0, 90), (0, 0)]))]
    track = imported(json.dumps({"type": "Polygon", "coordinates": [ring]}), ".json")
    assert (track.closed, track.length) == (True, pytest.approx(580, abs=3))


def test_gpx_routes_segments_and_lost_fixes(imported):
    line = degrees(ROAD)
    halves = [[(0, 0), *line[:30]], [(0, 0), (0, 0), *line[30:]]]
    segments = "".join(f"<trkseg>{gpx_points(half)}</trkseg>" for half in halves)
    expected = imported(as_gpx(ROAD), ".gpx").spec
    assert imported(gpx(f"<trk>{segments}</trk>"), ".gpx").spec == expected
    assert imported(gpx(f"<rte>{gpx_points(line, 'rtept')}</rte>"), ".gpx").spec == expected


def test_svg_transforms_apply_and_the_frame_is_not_the_road(imported):
    frame = '<rect width="900" height="900" stroke="black"/>'
    ring = '<g transform="translate(200 100) scale(2)"><circle r="60" stroke="red"/></g>'
    track = imported(svg(frame + ring), ".svg")
    assert np.hypot(*(track.line.xy - (200, -100)).T) == pytest.approx(120, abs=0.3)


def test_a_small_drawing_is_enlarged_until_its_corners_can_be_driven(imported):
    track = imported(svg('<circle r="2"/>'), ".svg")
    assert track.length == pytest.approx(100 * math.tau, rel=0.02)


def test_an_open_svg_line_drawn_twice_is_one_road(imported):
    path = '<path d="M0 0 C100 0 100 100 200 100"/>'
    assert imported(svg(path * 2), ".svg").spec == imported(svg(path), ".svg").spec


def zipped(text, name="doc.kml"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, text)
    return file.getvalue()


ENTITY = '<!DOCTYPE a [<!ENTITY a "b">]>'
REFUSALS = {
    "csv names": (".csv", "a,b\n0,0\n9,9\n", "columns named x and y.*found a, b"),
    "csv of three": (".csv", "0,0,5\n90,9,5\n", "3 columns and no header"),
    "csv g-forces": (".csv", "time,x,y\n0,0.1,0.9\n1,-1,0.2\n", "look like g-forces"),
    "csv degrees": (".csv", "45.30,13.70\n45.31,13.71\n", "look like degrees"),
    "csv word": (".csv", "x,y\n0,0\n9,far\n", "line 3: y must be a number"),
    "csv width": (".csv", "x,y,width\n0,0,8\n90,0,-8\n", "line 3: width must be from 3 to 100"),
    "csv one side": (".csv", "x,y,left,right\n0,0,8,\n90,0,8,\n", "both left and right"),
    "csv latitude": (".csv", "lat,lon\n45,13\n130,45\n", "point 2: the latitude must be"),
    "csv limit": (".csv", "1,2\n" * (MAX_SOURCE_POINTS + 9), "limit of 250,000"),
    "json cut": (".geojson", '{"type": ', "not well-formed JSON.*line 1"),
    "json point": (".geojson", '{"type": "Point", "coordinates": [1, 2]}', "no LineString"),
    "json flat": (".geojson", '{"type": "LineString", "coordinates": [1, 2]}', "must be a list"),
    "json deep": (".geojson", "[" * 100_000, "nested too deeply"),
    "json limit": (".geojson", "[1,2]," * (MAX_SOURCE_POINTS + 9), "limit of 250,000"),
    "gpx waypoint": (".gpx", gpx('<wpt lat="1" lon="2"/>'), "no track or route"),
    "gpx number": (".gpx", gpx('<trk><trkpt lat="4,5" lon="2"/></trk>'), 'point 1.*"4,5"'),
    "gpx cut": (".gpx", as_gpx(ROAD)[:900], "not well-formed XML.*line"),
    "gpx entity": (".gpx", '<!DOCTYPE gpx [<!ENTITY a "b">]><gpx>&a;</gpx>', "entity"),
    "gpx limit": (".gpx", '<trkpt lat="1"/>' * (MAX_SOURCE_POINTS + 9), "limit of 250,000"),
    "svg text": (".svg", svg("<text>Hi</text>"), "no line"),
    "svg other": (".svg", "<html/>", "not an SVG"),
    "svg data": (".svg", svg('<path d="M0 0 L90 0 C1"/>'), "not valid SVG"),
    "svg limit": (".svg", svg("<g/>" * 6000), "limit of 5,000 elements"),
    "cones": (".csv", "tag,x,y\ncone,0,0\ncone,90,0\n", "list of cones"),
    "vbo empty": (".vbo", "[header]\ntime\n", r"needs a \[data\] section"),
    "kml point": (".kml", kml("<Point><coordinates>1,2</coordinates></Point>"), "no path"),
    "kml entity": (".kml", ENTITY + "<kml>&a;</kml>", "entity"),
    "kmz other": (".kmz", zipped("", "a.txt"), "no .kml file inside"),
    "kmz cut": (".kmz", zipped(kml(""))[:40], "damaged"),
    "osm entity": (".osm", ENTITY + '<osm version="0.6">&a;</osm>', "entities"),
    "osm limit": (".osm", "<node/>" * (MAX_SOURCE_POINTS + 9), "limit of 250,000 nodes"),
    "osm empty": (".osm", '<osm version="0.6"/>', "no ways"),
    "pbf other": (".pbf", "Not a map", "not readable as OpenStreetMap"),
    "overpass other": (".json", '{"elements": [7]}', "not the nodes, ways and relations"),
    "tcx": (".tcx", "", "export the trip as GPX"),
    "fit": (".FIT", "", "export the trip as GPX"),
    "nmea": (".txt", "$GPGGA,123519,4807.038,N,01131.000,E\n", "export the trip as GPX"),
    "other kind": (".doc", "", "nor a file ending in .csv"),
}


@pytest.mark.parametrize(("suffix", "text", "message"), REFUSALS.values(), ids=REFUSALS)
def test_a_bad_file_is_named_once_with_the_cause(imported, suffix, text, message):
    with pytest.raises(SandboxError, match=message) as refusal:
        imported(text, suffix)
    assert str(refusal.value).count(f"road{suffix}: ") == 1


def test_an_archive_that_unpacks_past_the_limit_is_refused(imported):
    huge = bytes(MAX_SOURCE_BYTES + 1)
    for suffix, packed in ((".kmz", zipped(huge)), (".osm.gz", gzip.compress(huge, 1))):
        with pytest.raises(SandboxError, match=f"road{suffix}: it unpacks to more than the limit"):
            imported(packed, suffix)


AWKWARD = """cones.csv excel-ansi.csv excel-unicode.csv filled-road-cut.svg filled-road.svg
g-forces.csv hidden-guide.svg pit-lane.overpass.json session.vbo units-row.csv"""


@pytest.mark.parametrize("name", AWKWARD.split())
def test_each_awkward_file_gives_its_loop(result_of, name):
    case = CASES / name
    result = result_of(case.read_bytes(), case.suffix)
    length, width = (372, 5) if case.stem == "cones" else (1240, 12)
    assert result.report.length == pytest.approx(length, rel=0.01)
    assert (result.report.direction, result.report.warnings) == ("counterclockwise", [])
    assert sum(Track(result.track).widths_at(100)) == pytest.approx(width, abs=0.3)


HILL = 100 + 10 * np.sin(np.linspace(0, np.pi, 120))
UPHILL = [
    [*at, z] for at, z in zip(degrees(winding_road(1200, 120)), HILL.round(2).tolist(), strict=True)
]
KML_HILL = kml(f"<LineString><coordinates>{kml_points(UPHILL)}</coordinates></LineString>")
WITH_HEIGHTS = [
    (
        ".gpx",
        gpx(
            "<trk>"
            + "".join(f'<trkpt lon="{x}" lat="{y}"><ele>{z}</ele></trkpt>' for x, y, z in UPHILL)
            + "</trk>"
        ),
    ),
    (".kml", KML_HILL),
    (
        ".kml",
        kml(
            "<gx:Track>"
            + "".join(f"<gx:coord>{x} {y} {z}</gx:coord>" for x, y, z in UPHILL)
            + "</gx:Track>"
        ),
    ),
    (".kmz", zipped(KML_HILL)),
    (".geojson", json.dumps({"type": "LineString", "coordinates": UPHILL})),
    (".csv", "lon,lat,Altitude (ft)\n" + "".join(f"{x},{y},{z / 0.3048}\n" for x, y, z in UPHILL)),
]


@pytest.mark.parametrize(("suffix", "text"), WITH_HEIGHTS, ids=[each[0] for each in WITH_HEIGHTS])
def test_heights_are_read(imported, suffix, text):
    track = imported(text, suffix)
    assert (track.line.z.min(), track.line.z.max()) == pytest.approx((100, 110), abs=0.2)


def test_flat_drops_the_heights(imported):
    assert imported(KML_HILL, ".kml", flat=True).flat


def test_kml_heights_above_the_ground_are_not_hills(imported):
    mode = "<altitudeMode>relativeToGround</altitudeMode><coordinates>"
    assert imported(KML_HILL.replace("<coordinates>", mode), ".kml").flat


@pytest.mark.parametrize(("name", "value"), [("bank_deg", 9), ("banking_rad", -0.1571)])
def test_banking_comes_out_positive_into_a_left_turn(result_of, name, value):
    def table(value):
        return f"x,y,{name}\n" + "".join(f"{x},{y},{value}\n" for x, y in ring(150))

    result = result_of(table(value), ".csv")
    assert ({p.bank_deg for p in result.track.points}, result.report.warnings) == ({9}, [])
    assert "sign may be reversed" in result_of(table(-value), ".csv").report.warnings[0]


@pytest.mark.parametrize("outer_count", [120, 77])
def test_two_edges_give_the_road_between_them(imported, outer_count):
    inner = [f"{x},{y},0" for x, y in ring(95)]
    outer = [f"{x},{y},1" for x, y in ring(105, outer_count)] + [",,"] * (120 - outer_count)
    rows = "\n".join(map(",".join, zip(inner, outer, strict=True)))
    track = imported(
        "x_left,y_left,z_left,right_bound_x,right_bound_y,right_bound_z\n" + rows, ".csv"
    )
    assert np.hypot(*track.line.xy.T) == pytest.approx(100, abs=0.4)
    assert track.widths_at(200) == pytest.approx((5, 5), abs=0.1)
    assert track.line.bank == pytest.approx(0.1, abs=0.005)


def test_cones_in_any_order_give_a_road_with_blue_on_its_left(result_of):
    header, *rows = (CASES / "cones.csv").read_text().splitlines()
    random.Random(0).shuffle(rows)
    text = "\n".join([header, *rows, "big_orange,58,0"])
    report = result_of(text, ".csv").report
    assert (report.length, report.direction) == (pytest.approx(372, rel=0.01), "counterclockwise")
    assert report.left_out == ["1 cone on neither side"]


def outline(shape):
    rings = shapely.get_rings(shape)
    return " ".join("M" + " ".join(f"{x:.2f},{-y:.2f}" for x, y in r.coords) + "Z" for r in rings)


ANGLE = np.linspace(0, math.tau, 200)
EIGHT = np.column_stack((300 * np.sin(ANGLE), 150 * np.sin(2 * ANGLE)))


@pytest.mark.parametrize("xy", [EIGHT, winding_road(900, 200)], ids=["eight", "open"])
def test_a_filled_outline_among_clutter_gives_its_middle(result_of, xy):
    line = shapely.LineString(xy)
    clutter = (
        '<path d="M-999 -999H1999V999H-999Z" fill="white"/><text>Turn 1</text>'
        '<path d="M0 600h200" stroke="black"/><circle cy="500" r="9"/>'
    )
    result = result_of(svg(f'{clutter}<path d="{outline(line.buffer(7))}"/>'), ".svg")
    track = Track(result.track)
    assert (track.closed, track.length) == (xy is EIGHT, pytest.approx(line.length, rel=0.02))
    assert gaps(xy, track.line.xy).max() < 2
    assert sum(track.widths_at(100)) == pytest.approx(14, abs=0.5)
    assert result.report.left_out == ["1 label", "1 frame", "2 other shapes"]


@pytest.mark.parametrize(
    ("name", "width"), [("harbor-loop", 36), ("grand-prix", 48), ("harbor-loop", 48)]
)
def test_a_very_wide_filled_road_keeps_its_length(result_of, name, width):
    line = shapely.LinearRing(bundled_line(name, 2))
    report = result_of(svg(f'<path d="{outline(line.buffer(width / 2))}"/>'), ".svg").report
    assert report.length == pytest.approx(line.length, rel=0.01)


def test_an_infield_painted_over_a_blob_leaves_the_road(imported):
    track = imported(svg('<circle r="205"/><circle r="195" fill="white"/>'), ".svg")
    assert np.hypot(*track.line.xy.T) == pytest.approx(200, abs=0.5)


@pytest.mark.parametrize(
    "style", ["display:none", "visibility:hidden", "opacity:0", "fill:none;stroke:none !important"]
)
def test_a_shape_that_a_later_style_sheet_hides_is_skipped(imported, style):
    shapes = '<g stroke="red"><circle class="a b" r="900"/><circle class="a" r="200"/></g>'
    track = imported(svg(shapes + f"<style>.a{{fill:none}}.b{{{style}}}</style>"), ".svg")
    assert track.length == pytest.approx(200 * math.tau, rel=0.005)


@pytest.mark.parametrize(
    "size",
    ['width="500mm" height="500mm"', 'width="50cm"', 'height="500mm"', 'width="500" height="500"'],
)
def test_a_millimeter_on_paper_is_a_meter(imported, size):
    drawing = f'<svg {size} viewBox="0 0 1000 1000"><circle r="400"/></svg>'
    assert imported(drawing, ".svg").length == pytest.approx(200 * math.tau, rel=0.005)


def test_a_start_line_an_access_road_and_a_hidden_path_are_not_the_circuit(result_of):
    lap = degrees(ring(100, 40))

    def placemark(tag, positions, extra=""):
        line = f"<{tag}><coordinates>{kml_points(positions)}</coordinates></{tag}>"
        return f"<Placemark>{extra}{line}</Placemark>"

    access = degrees(np.array([(0, 0), (100, 0), (150, 30)]))
    large = placemark("LineString", degrees(ring(300, 40)), "<visibility>0</visibility>")
    for body in (
        placemark("LinearRing", [*lap, lap[0]]) + placemark("LineString", lap[:2]),
        placemark("LineString", lap) + placemark("LineString", access) + large,
    ):
        report = result_of(f"<kml><Folder>{body}</Folder></kml>", ".kml").report
        assert (report.length, report.warnings) == (pytest.approx(628, abs=2), [])
    two = placemark("LineString", lap) + placemark("LineString", degrees(ring(90), 13.71))
    assert "2 long paths" in result_of(f"<kml>{two}</kml>", ".kml").report.warnings[0]


ROUND_ROAD = '<circle id="road" r="200" fill="none" stroke="red" stroke-width="12"/>'
LARGER = '<circle r="300" fill="none" stroke="red" stroke-width="12" opacity="1"/>'


@pytest.mark.parametrize(
    "body",
    [
        f'<defs>{ROUND_ROAD}</defs><use href="#road" x="9"/><use id="me" href="#me"/>',
        f'<style>/* a */ #a > circle{{display:none}}</style><g id="a">{LARGER}</g>{ROUND_ROAD}',
        f'<g style="opacity:0">{LARGER}</g>{ROUND_ROAD}',
        LARGER.replace('"12"', '"0"') + ROUND_ROAD,
        LARGER.replace('"12"', '"1"').replace('r="300"', 'r="450" cx="99"') + ROUND_ROAD,
    ],
    ids=["copy", "nested selector", "clear group", "no stroke width", "hairline"],
)
def test_the_road_is_the_line_that_the_eye_sees(imported, body):
    assert imported(svg(body), ".svg").length == pytest.approx(200 * math.tau, rel=0.005)


def test_a_filled_road_that_is_cut_into_sectors_is_one_loop(imported):
    cuts = shapely.MultiPoint(ring(200, 3)).buffer(15)
    sectors = shapely.LinearRing(ring(200)).buffer(6).difference(cuts).geoms
    track = imported(svg("".join(f'<path d="{outline(s)}"/>' for s in sectors)), ".svg")
    assert (track.closed, track.length) == (True, pytest.approx(200 * math.tau, rel=0.01))


@pytest.mark.parametrize("finger", ["outward", "inward"])
def test_a_hairpin_whose_sides_run_together_keeps_both(result_of, finger):
    land = shapely.box(0, 0, 600, 400)
    if finger == "outward":
        land |= shapely.box(0, 192, 900, 208) | shapely.Point(900, 200).buffer(40)
    else:
        land -= shapely.box(300, 192, 900, 208) | shapely.Point(300, 200).buffer(40)
    line = (
        land.buffer(20).buffer(-20).exterior
        if finger == "outward"
        else land.buffer(-20).buffer(20).exterior
    )
    result = result_of(svg(f'<path d="{outline(line.buffer(10))}"/>'), ".svg")
    assert result.report.length == pytest.approx(line.length, rel=0.02)
    assert "run into each other" in result.report.warnings[0]
