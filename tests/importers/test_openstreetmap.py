import gzip
import zlib

import numpy as np
import osmium
import pytest

from sandbox.core.errors import SandboxError
from sandbox.importers.openstreetmap import MAX_PBF_BYTES
from sandbox.track.arrays import as_xy
from sandbox.track.compiled import Track
from sandbox.track.layouts import course_of
from sandbox.track.problems import find_problems
from sandbox.track.spec import Layout, Place
from tests.importers.sources import (
    Map,
    buildings_on_course,
    degrees,
    grid_town,
    import_track,
    ring,
    winding_road,
)

LAP = ring(200, 60)[[*range(60), 0]]
LENGTH = 1256


def circuit(**pit_tags):
    """A counterclockwise ring, half of it drawn backward, with a longer pit lane outside it."""
    place = Map()
    place.raceway(LAP[:31], name="Pit Straight")
    place.raceway(LAP[30:][::-1], oneway="-1")
    place.raceway([LAP[2], *LAP[4:13] * 1.1, LAP[14]], **pit_tags or {"name": "Pit Lane"})
    return place


@pytest.mark.parametrize(
    "tags", [{"name": "Boxengasse"}, {"raceway": "pitlane"}, {"service": "pit_lane"}]
)
def test_the_pit_lane_is_a_side_road_and_never_the_lap(result_of, tags):
    result = result_of(circuit(**tags).overpass(), ".json")
    assert result.report.length == pytest.approx(LENGTH, rel=0.003)
    assert result.report.direction == "counterclockwise"
    assert [road.kind for road in result.track.side_roads] == ["pit"]
    assert "OpenStreetMap contributors" in result.track.credit


def test_other_layouts_are_listed_and_can_be_chosen(result_of):
    place = circuit()
    place.raceway([LAP[20], (-130, 100), (-130, -100), LAP[40]], name="Club Link")
    place.raceway(ring(250)[[*range(120), 0]] + 900, name="Karts", sport="karting")
    text = place.overpass()
    main = result_of(text, ".json")
    assert [name for name, _ in main.layouts] == ["Pit Straight", "Via Club Link", "Karts"]
    assert main.report.length == pytest.approx(LENGTH, rel=0.003)
    for options in ({"layout": "club"}, {"via": ("Club Link",)}):
        short = result_of(text, ".json", **options)
        assert short.report.length == pytest.approx(main.layouts[1].length, rel=0.01)
        assert short.layouts[0].name == "Via Club Link"
    with pytest.raises(SandboxError, match=r"no layout is named 'oval'.*Via Club Link, Karts"):
        result_of(text, ".json", layout="oval")


def test_a_circuit_keeps_the_layouts_that_share_its_road(result_of):
    place = circuit()
    place.raceway([LAP[20], (-130, 100), (-130, -100), LAP[40]], name="Club Link")
    place.raceway(ring(250)[[*range(120), 0]] + 900, name="Karts", sport="karting")
    result = result_of(place.overpass(), ".json")
    assert result.track.layout_names == ["Pit Straight", "Via Club Link"]
    assert "other layouts: Karts (1,571 m)" in result.report.left_out
    club = Track(course_of(result.track, "Via Club Link"))
    assert club.length == pytest.approx(result.layouts[1].length, rel=0.01)
    assert club.start == pytest.approx(Track(result.track).start, abs=1)
    assert Track(result.track).barriers
    assert find_problems(result.track) == []


def test_a_town_can_be_routed_again_once_it_is_a_track(result_of):
    result = result_of(grid_town().xml(), ".osm")
    corner = min(np.concatenate(result.source_lines), key=lambda at: at.real + at.imag)
    clicks = corner + np.array([60, 480 + 60j, 420 + 480j, 420j])
    rim = Layout(name="Rim", via=[Place(x=at.real, y=at.imag) for at in clicks])
    course = course_of(result.track.model_copy(update={"layouts": (rim,)}), "Rim")
    assert Track(course).length == pytest.approx(4 * 480, rel=0.02)
    assert result.track.real_place


def test_a_relation_names_the_lap_even_over_streets_and_a_node_the_start(result_of):
    place = Map()
    ways = place.raceway(LAP[:31]), place.way(LAP[30:][::-1], highway="primary", oneway="yes")
    place.raceway([LAP[30], *LAP[33:58] * 1.2, LAP[0]])
    place.relations.append(([(way, "") for way in ways], {"type": "circuit", "name": "Grand Prix"}))
    place.node_tags[place.node(LAP[15])] = {"raceway": "start-finish"}
    for text, suffix in ((place.overpass(), ".json"), (place.xml(), ".osm")):
        result = result_of(text, suffix)
        assert result.layouts[0] == ("Grand Prix", pytest.approx(LENGTH, rel=0.003))
        line = Track(result.track).line.xy
        assert line[0, 1] == pytest.approx(line[:, 1].max(), abs=0.1)


def test_a_circuit_cut_by_the_export_is_not_swapped_for_its_skid_pad(result_of):
    place = Map()
    place.raceway(LAP[:50])
    place.raceway(ring(40)[[*range(120), 0]])
    result = result_of(place.overpass(), ".json")
    assert (result.track.closed, round(result.report.length, -1)) == (False, 1030)
    assert "export a larger area" in result.report.warnings[0]


def test_a_small_gap_between_ways_is_bridged(result_of):
    place = Map()
    place.raceway(LAP[:31])
    place.raceway(LAP[31:])
    result = result_of(place.overpass(), ".json")
    assert (result.track.closed, result.report.changed[0]) == (True, "bridged 1 gap between ways")


def test_every_form_of_a_map_gives_the_same_place(result_of, tmp_path):
    town = grid_town(2)
    with osmium.SimpleWriter(tmp_path / "town.osm.pbf") as writer:
        for item in osmium.FileProcessor(osmium.io.FileBuffer(town.xml().encode(), "osm")):
            writer.add(item)
    forms = {
        ".osm": town.xml(),
        ".osm.gz": gzip.compress(town.xml().encode()),
        ".osm.pbf": (tmp_path / "town.osm.pbf").read_bytes(),
        ".json": town.overpass(),
        ".geojson": town.geojson(),
    }
    lengths = []
    for suffix, text in forms.items():
        result = result_of(text, suffix)
        assert (result.track.name, len(result.track.buildings)) == ("Road", 4)
        lengths.append(result.report.length)
    assert lengths == pytest.approx([lengths[0]] * 5, abs=1)
    assert lengths[0] == pytest.approx(8 * 120, rel=0.04)


def test_a_pbf_that_unpacks_huge_is_refused(result_of):
    block = b"\n\x07OSMData\x18\x01\x10\x01\x1a\x01" + zlib.compress(bytes(MAX_PBF_BYTES + 1), 1)
    with pytest.raises(SandboxError, match="unpacks to more than the limit"):
        result_of(block * 4, ".osm.pbf")


def test_a_pbf_with_too_many_nodes_is_refused(result_of, tmp_path):
    nodes = "".join(f"n{number} x2 y1\n" for number in range(1, 250_002)).encode()
    with osmium.SimpleWriter(tmp_path / "city.pbf") as writer:
        osmium.apply(osmium.io.Reader(osmium.io.FileBuffer(nodes, "opl")), writer)
    with pytest.raises(SandboxError, match="limit of 250,000 nodes"):
        result_of((tmp_path / "city.pbf").read_bytes(), ".pbf")


def test_a_town_becomes_a_place_whose_every_street_is_road(result_of):
    town = grid_town()
    town.way([(0, 0), (-80, 0)], highway="service", width="13 ft", surface="gravel", name="Lane")
    town.way([(0, 120), (-80, 120)], highway="footway")
    town.box(300, 300, 40, natural="water")
    town.box(180, 180, 40, leisure="park")
    town.relations.append(
        ([(town.box(60, 60, 40), "outer")], {"type": "multipolygon", "landuse": "forest"})
    )
    for x in range(0, 481, 120):
        town.box(x + 2, 70, 20, building="yes")  # over the curb of every avenue
    result = result_of(town.xml(), ".osm")
    track = Track(result.track)
    assert (track.closed, 1000 < track.length < 2500) == (True, True)
    assert (len(track.spec.buildings), buildings_on_course(track)) == (21, 0)
    assert sorted(area.kind for area in track.spec.areas) == ["park", "water", "woods"]
    assert [problem for problem in find_problems(track.spec) if problem.severity == "error"] == []
    lane = next(road for road in track.spec.side_roads if road.name == "Lane")
    assert (lane.width, lane.surface) == (4, "gravel")
    middles = np.concatenate([(line[1:] + line[:-1]) / 2 for line in result.source_lines])
    assert len(middles) == 41
    assert all(track.ground_at(x, y).on_road for x, y in as_xy(middles))


def test_the_course_takes_the_width_and_surface_of_each_street(imported):
    town = Map()
    town.way([(0, 0), (300, 0), (300, 200)], highway="primary", lanes="4")
    town.way([(300, 200), (0, 200), (0, 0)], highway="residential", surface="dirt", width="6,5 m")
    track = imported(town.xml(), ".osm")
    x, y = (track.line.xy - track.line.xy.mean(axis=0)).T
    for side, width, surface in ((1, 6.5, "gravel"), (-1, 15.2, "asphalt")):
        sample = np.argmax(side * y - abs(x))
        assert sum(track.widths_at(track.line.distance[sample])) == pytest.approx(width, abs=0.3)
        assert track.ground_at(*track.line.xy[sample]).surface.name == surface


@pytest.mark.parametrize(
    ("via", "direction", "blocks"),
    [
        (("1st street", "D Ave", "3rd St", "b avenue"), "counterclockwise", 8),
        (("B Avenue", "3rd", "D Avenue", "1st"), "clockwise", 8),
        (("2nd Street", "4th Street"), None, None),
        (("C Avenue",), None, 10),
    ],
)
def test_the_course_follows_named_streets_in_order(result_of, via, direction, blocks):
    result = result_of(grid_town().xml(), ".osm", via=via)
    assert result.track.closed
    assert all(name.split()[0].lower() in result.report.took.lower() for name in via)
    assert not any("twice" in warning for warning in result.report.warnings)
    assert direction in (None, result.report.direction)
    assert not blocks or result.report.length == pytest.approx(120 * blocks, rel=0.03)


def test_the_course_passes_clicks_even_when_it_is_scaled(result_of):
    text = grid_town().xml()
    shown = result_of(text, ".osm", length=3000)
    clicks = [
        shown.source_lines[way][at : at + 2].mean() + 3 for way, at in ((1, 0), (8, 2), (7, 1))
    ]
    result = result_of(text, ".osm", via_points=tuple(click / shown.scale for click in clicks))
    track = Track(result.track)
    places = [track.locate(at.real / shown.scale, at.imag / shown.scale) for at in clicks]
    assert max(abs(offset) for _, offset in places) < 3
    assert (np.diff([distance for distance, _ in [*places, places[0]]]) < 0).sum() == 1


def test_an_unknown_street_gets_the_nearest_names(result_of):
    with pytest.raises(SandboxError, match="no street is named '2nd Stret'; try 2nd Street"):
        result_of(grid_town().xml(), ".osm", via=("2nd Stret",))


def test_a_name_that_fits_two_streets_lists_them_unless_they_are_halves_of_one(result_of):
    town = grid_town()
    town.way([(0, 0), (-200, 0)], highway="residential", name="West 1st Street")
    town.way([(0, 120), (-200, 120)], highway="residential", name="2nd Avenue")
    assert "1st Street" in result_of(town.xml(), ".osm", via=("1st",)).report.took
    with pytest.raises(SandboxError, match="choose from: 2nd Avenue, 2nd Street"):
        result_of(town.xml(), ".osm", via=("2nd",))


def test_a_mountain_pass_is_an_open_course(result_of):
    place, road = Map(), winding_road(2000, 200)
    place.way(road, highway="secondary")
    place.way([road[90], road[90] + (0, 60)], highway="track")
    result = result_of(place.xml(), ".osm")
    assert (result.track.closed, round(result.report.length, -1)) == (False, 2000)


@pytest.mark.parametrize(
    ("role", "direction"), [("backward", "clockwise"), ("", "counterclockwise")]
)
def test_a_street_circuit_runs_as_its_roles_say_or_warns(result_of, role, direction):
    place, lap = Map(), ring(150, 40)
    halves = [
        place.way(xy, highway="primary", oneway="yes") for xy in (lap[:21], [*lap[20:], lap[0]])
    ]
    place.relations.append(([(way, role) for way in halves], {"type": "circuit", "name": "City"}))
    report = result_of(place.overpass(), ".json").report
    assert (report.direction, len(report.warnings)) == (direction, int(not role))


def test_overpass_xml_with_the_positions_inside_a_relation(result_of):
    lap = degrees(ring(150, 40))
    nodes = "".join(f'<nd lat="{lat}" lon="{lon}"/>\n' for lon, lat in [*lap, lap[0]])
    member = f'<member type="way" ref="7" role="forward">{nodes}</member>'
    text = (
        f'<osm version="0.6"><relation id="1">{member}<tag k="type" v="circuit"/></relation></osm>'
    )
    assert result_of(text, ".osm").report.length == pytest.approx(942, abs=2)


@pytest.mark.parametrize("file", ["map.osm", "map (2).osm", "export(1).osm"])
def test_a_download_is_not_named_after_a_street(tmp_path, file):
    town = Map()
    town.way([(0, 0), (0, 200)], highway="primary", name="Elm Street")
    town.way([(0, 200), (300, 200), (300, 0), (0, 0)], highway="primary", name="Oak Crescent")
    (tmp_path / file).write_text(town.xml())
    assert import_track(tmp_path / file).name == "My Town"
