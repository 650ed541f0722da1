"""With no options, a map gives the course that it was exported for."""

import numpy as np
import pytest

from sandbox.importers.any_source import import_road
from sandbox.importers.source import ImportOptions
from sandbox.track import spec
from tests.importers.sources import MAPS, Map, grid_town, ring, winding_road


@pytest.mark.parametrize(
    ("name", "via", "closed", "length"),
    [
        ("pass-with-layby", (), False, 3410),
        ("pass-with-layby", ("Cedar",), False, 3410),
        ("divided-road", (), False, 1620),
        ("divided-road", ("Long Road",), False, 1620),
        ("traffic-island", (), False, 740),
        ("too-many-roads", (), True, 1380),
        ("josm-deleted", (), True, 1380),
    ],
)
def test_the_course_is_the_one_that_was_meant(name, via, closed, length):
    result = import_road(str(MAPS / f"{name}.osm"), ImportOptions(via=via))
    assert (result.track.closed, result.report.warnings) == (closed, [])
    assert result.report.length == pytest.approx(length, rel=0.01)


def with_a_winding_road(place, length, **tags):
    """It leaves x = 0, y = 0 toward the southwest."""
    road = -winding_road(length, length // 15)
    place.way(road, highway="secondary", name="High Pass", **tags)
    return road


def test_a_pass_wins_over_its_village_its_tunnel_and_a_longer_track(result_of):
    place = grid_town(3)
    road = with_a_winding_road(place, 8000)
    place.way([road[30], road[-30]], highway="trunk", tunnel="yes", name="Base Tunnel")
    place.way(road[250] + winding_road(6000, 300)[:, ::-1], highway="track")
    result = result_of(place.xml(), ".osm")
    assert result.report.took.startswith("a course along High Pass, from end to end")
    assert result.report.length == pytest.approx(8000, rel=0.01)
    assert result_of(place.xml(), ".osm", closed=True).track.closed


@pytest.mark.parametrize("tags", [{"highway": "trunk", "tunnel": "yes"}, {"highway": "track"}])
def test_a_pass_is_not_made_into_a_loop_by_its_tunnel_or_a_farm_track(imported, tags):
    place = Map()
    road = with_a_winding_road(place, 6000)
    place.way([road[5], road[200] + (0, 900), road[-5]], **tags)
    track = imported(place.xml(), ".osm")
    assert (track.closed, track.length) == (False, pytest.approx(6000, rel=0.01))


def test_a_town_wins_over_a_winding_road_out_of_it(result_of):
    place = grid_town(6)
    with_a_winding_road(place, 3000)
    assert result_of(place.xml(), ".osm").track.closed


def test_a_road_that_only_begins_in_the_exported_area_does_not_win(result_of):
    place = grid_town(3)
    road = -winding_road(8000, 530)
    for first in range(0, 529, 23):
        place.way(road[first : first + 24], highway="secondary")
    bounds = '<bounds minlon="13.699" minlat="45.299" maxlon="13.706" maxlat="45.304"/>'
    assert not result_of(place.xml(), ".osm").track.closed
    assert result_of(place.xml().replace("<node", bounds + "<node", 1), ".osm").track.closed


@pytest.mark.parametrize("median", [12, 50])
@pytest.mark.parametrize("crossovers", [(), (10, 19)])
def test_a_road_that_stays_divided_is_driven_once_and_on_its_proper_side(
    imported, median, crossovers
):
    place, along = Map(), np.arange(1, 21) * 100
    east, west = ([(0, 0), *((x, y) for x in along)] for y in (-median / 2, median / 2))
    place.way([(-500, 0), (0, 0)], highway="primary", name="Broad Way")
    for side in (east, west[::-1]):
        place.way(side, highway="primary", name="Broad Way", oneway="yes")
    for at in crossovers:
        place.way([east[at], west[at]], highway="primary_link")
    track = imported(place.xml(), ".osm")
    assert (track.closed, track.length) == (False, pytest.approx(2500, rel=0.02))


def test_a_loop_through_a_yard_does_not_win_over_a_straight_road(imported):
    place = Map()
    place.way([(0, 0), (900, 0), (1100, 0), (3000, 0)], highway="tertiary")
    place.way([(900, 0), (900, 200), (1100, 200), (1100, 0)], highway="service")
    assert imported(place.xml(), ".osm").length == pytest.approx(3000, rel=0.01)


def test_a_small_circuit_wins_over_its_access_road_but_not_over_a_pass(imported):
    for road, length in ((1500, 565), (9000, 9000)):
        place = Map()
        place.raceway(ring(90, 40)[[*range(40), 0]] + 200)
        with_a_winding_road(place, road)
        assert imported(place.xml(), ".osm").length == pytest.approx(length, rel=0.02)


def test_a_city_keeps_what_is_near_the_course(result_of):
    city, steps = Map(), range(0, 14_000, 350)
    for at in steps:
        city.way([(at, y) for y in steps], highway="residential")
        city.way([(x, at) for x in steps], highway="residential")
    result = result_of(city.xml(), ".osm")
    assert result.track.closed
    assert "more than 1,500 m from the course" in result.report.left_out[0]
    ends = [(p.x, p.y) for road in result.track.side_roads for p in road.points]
    assert 3000 < np.ptp(ends, axis=0).max() < 4500


def test_too_many_buildings_are_thinned_from_the_outside_in(result_of, monkeypatch):
    monkeypatch.setattr(spec, "MAX_BUILDINGS", 30)
    town = grid_town()
    for x in range(40):
        town.box(3000 + 30 * x, 0, 20, building="yes")
    assert len(result_of(town.xml(), ".osm").track.buildings) == 16


def test_roads_far_from_the_middle_are_left_out(result_of):
    town = grid_town(2)
    town.way([(0, 0), (-900, 0), (-80_000, 0)], highway="primary")
    result = result_of(town.xml(), ".osm")
    assert result.track.closed
    assert "roads more than 50 km from the map's middle" in result.report.left_out
