"""What stands around a map's course is on the ground in the real place too."""

import json

import numpy as np
import pytest
import shapely

from sandbox.scenery.placement import scenery_of
from sandbox.track.compiled import Track
from tests.importers.sources import MAPS, Map, buildings_on_course, degrees, import_track

SQUARE = [(0, 0), (200, 0), (400, 0), (400, 300), (200, 300), (0, 300), (0, 0)]


def shape(outline):
    return shapely.Polygon([(point.x, point.y) for point in outline.points])


def ring_street(**tags):
    place = Map()
    place.way(SQUARE, highway="secondary", name="Ring", **tags)
    return place


def wet(spec, *places):
    """Places are measured from the southwest corner of the course."""
    track = Track(spec)
    xy = np.array(places) + track.line.xy.min(axis=0)
    return shapely.contains_xy(scenery_of(track).water, *xy.T).tolist()


def test_a_tunnel_leaves_the_surface_alone():
    town = import_track(MAPS / "tunnel-under-town.osm")
    assert town.side_roads == ()
    assert [shape(each).area for each in town.buildings] == [pytest.approx(6400, rel=0.01)]


def test_a_flyover_does_not_meet_the_course():
    assert import_track(MAPS / "flyover.osm").side_roads == ()


def test_a_bridge_over_a_river_and_a_passage_through_a_house_stay(result_of):
    place = ring_street()
    place.way([(0, 0), (-80, 0)], highway="residential", name="Bridge", bridge="yes", layer="1")
    place.way([(-40, -99), (-40, 99)], waterway="river")
    place.way([(200, 0), (200, -80)], highway="service", name="Arch", tunnel="building_passage")
    place.box(180, -60, 40, building="yes")
    town = result_of(place.xml(), ".osm").track
    assert [road.name for road in town.side_roads] == ["Bridge", "Arch"]
    assert len(town.buildings) == 2


def test_a_street_stops_short_of_a_course_that_bridges_it(result_of):
    place = Map()
    place.way([(100, 0), (0, 0), (0, 300), (400, 300), (400, 0), (160, 0)], highway="secondary")
    place.way([(100, 0), (160, 0)], highway="secondary", bridge="yes", layer="1")
    place.way([(130, -100), (130, 100)], highway="residential")
    track = Track(result_of(place.xml(), ".osm").track)
    assert len(track.side_roads) == 2
    course = shapely.LineString(track.line.xy)
    assert all(6 < course.distance(shapely.Polygon(r.edges[0])) < 16 for r in track.side_roads)


@pytest.mark.parametrize("name", ["roofs", "josm-deleted"])
def test_roofs_cellars_and_deleted_buildings_are_not_solid(name):
    assert import_track(MAPS / f"{name}.osm").buildings == ()


def test_deleted_ways_as_josm_writes_them(result_of):
    text = (MAPS / "josm-deleted.osm").read_text()
    text = text.replace('action="delete"', "action='delete' visible='true' version='2'")
    town = result_of(text, ".osm").track
    assert (town.buildings, town.side_roads) == ((), ())


@pytest.mark.parametrize(
    ("tags", "solid"),
    [
        ({"building": "carport"}, False),
        ({"building": "yes", "min_height": "5 m"}, False),
        ({"building": "yes", "building:levels": "0"}, False),
        ({"building": "yes", "building:min_level": "0"}, True),
        ({"building": "yes", "layer": "1"}, True),
        ({"building": "apartments", "parking": "underground", "building:levels": "5"}, True),
    ],
)
def test_a_building_is_solid_if_it_has_walls_on_the_ground(result_of, tags, solid):
    place = ring_street()
    place.box(100, 100, 30, **tags)
    assert len(result_of(place.xml(), ".osm").track.buildings) == solid


def test_a_course_in_a_courtyard_is_not_walled_in(imported):
    place = ring_street()
    rings = [(place.box(-100, -100, 600), "outer"), (place.box(-50, -50, 500), "inner")]
    place.relations.append((rings, {"type": "multipolygon", "building": "stadium"}))
    track = imported(place.xml(), ".osm")
    assert buildings_on_course(track) == 0
    area = sum(shape(each).area for each in track.spec.buildings)
    assert area == pytest.approx(600**2 - 500**2, rel=0.01)


def test_an_island_is_dry_and_its_lake_has_no_seams():
    town = import_track(MAPS / "island-town.osm")
    assert wet(town, (200, 150), (-30, 150), (-100, 150), (200, 500)) == [False, False, True, True]
    assert len(scenery_of(Track(town)).water.interiors) == 1


def test_an_island_may_be_tagged_as_one_or_be_a_hole_in_geojson(result_of):
    place = ring_street()
    place.box(-300, -300, 1000, natural="water")
    collection = json.loads(place.geojson())
    hole = degrees(np.array([(0, 0), (-50, -50), (450, -50), (450, 450), (-50, 450), (-50, -50)]))
    collection["features"][1]["geometry"]["coordinates"].append(hole[1:])
    place.box(-50, -50, 500, place="islet")
    for text, suffix in ((place.xml(), ".osm"), (json.dumps(collection), ".geojson")):
        assert wet(result_of(text, suffix).track, (200, 150), (-99, 150)) == [False, True]


def test_the_sea_is_on_the_right_of_a_coastline():
    town = import_track(MAPS / "coast.osm")
    places = (-38, 150), (200, 150), (900, 150), (-42, 150), (-900, 150), (-60, 900)
    assert wet(town, *places) == [False] * 3 + [True] * 3


def test_a_coast_in_pieces_with_an_island_off_it(result_of):
    place = ring_street()
    place.way([(-60, 100), (-60, -60), (700, -60)], natural="coastline")
    place.way([(-90, 600), (-60, 100)], natural="coastline")
    place.box(-400, 0, 100, natural="coastline")
    places = (200, 150), (-350, 50), (900, 400), (-200, 50), (200, -200)
    assert wet(result_of(place.xml(), ".osm").track, *places) == [False] * 3 + [True] * 2
