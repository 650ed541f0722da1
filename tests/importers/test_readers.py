import json
import math
import random
import re

import numpy as np
import pytest

from sandbox.core.errors import SandboxError
from sandbox.importers.limits import MAX_SOURCE_POINTS
from tests.importers.sources import (
    WRITERS,
    as_csv,
    as_geojson,
    as_gpx,
    degrees,
    gpx,
    gpx_points,
    svg,
    winding_road,
)
from tests.track.shapes import gaps

ROAD = winding_road(400, 60)
ROWS = "".join(f"{x:.3f},{y:.3f},4.5,7.25\n" for x, y in ROAD)
CLEAN = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n" + ROWS


def test_csv_keeps_left_and_right_apart(imported):
    assert imported(CLEAN, ".csv").widths_at(100) == (7.25, 4.5)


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
def test_csv_as_spreadsheets_save_it_gives_the_same_track(imported, text):
    assert imported(text, ".CSV").spec == imported(CLEAN, ".csv").spec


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
    assert (track.closed, track.length) == (True, pytest.approx(563, abs=3))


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


REFUSALS = {
    "csv names": (".csv", "a,b\n0,0\n9,9\n", "columns named x and y.*found a, b"),
    "csv of three": (".csv", "0,0,5\n90,9,5\n", "3 columns and no header"),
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
    "other kind": (".kml", "<kml/>", "nor a file ending in .csv"),
}


@pytest.mark.parametrize(("suffix", "text", "message"), REFUSALS.values(), ids=REFUSALS)
def test_a_bad_file_is_named_once_with_the_cause(imported, suffix, text, message):
    with pytest.raises(SandboxError, match=message) as refusal:
        imported(text, suffix)
    assert str(refusal.value).count(f"road{suffix}: ") == 1


SAMPLES = {suffix: write(ROAD[::4]) for suffix, write in WRITERS.items()} | {
    ".tsv": as_csv(ROAD[::4]).replace("\n", ",4,5\n").replace("y,4,5", "y,left,right"),
    ".SVG": svg('<g transform="scale(2)"><path d="m0 0 c50 0 60 9 70 40a30 20 0 0 1-60 9z"/></g>'),
}
MUTANTS = 60
INTRUDERS = ["", "0", "-", "nan", "1e999", "1e300", "1e-300", "999", "null", '"', "[]", "<g>", "\0"]


def mutated(text, dice):
    tokens = re.findall(r"[\d.]+|\w+|.", text, re.DOTALL)
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(tokens))
        tokens[at] = dice.choice([dice.choice(INTRUDERS), dice.choice(tokens), tokens[at] * 2])
    return "".join(tokens)


@pytest.mark.parametrize("suffix", SAMPLES)
@pytest.mark.filterwarnings("error")
def test_a_mutated_file_gives_a_road_or_a_message(imported, suffix):
    dice, roads, messages = random.Random(suffix), [], []
    for _ in range(MUTANTS):
        try:
            roads.append(imported(mutated(SAMPLES[suffix], dice), suffix, length=400))
        except SandboxError as error:
            messages.append(str(error))
    assert roads
    assert all(np.isfinite(road.line.xy).all() for road in roads)
    assert messages
    assert all(f"road{suffix}" in message for message in messages)
