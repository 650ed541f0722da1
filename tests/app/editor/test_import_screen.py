"""An import is shown, steered and only then kept."""

import json

import pytest

from sandbox.track.compiled import Track
from tests.importers.sources import as_kml, winding_road
from tests.importers.terrains import hillside, serving_tiles, srtm

DEGREE = 111_195.0


def write_map(path, ways):
    """Each way is its tags and its places in meters, near the equator."""
    ids = {place: n for n, place in enumerate({p for _, way in ways for p in way}, 1)}
    nodes = [
        {"type": "node", "id": n, "lon": 10 + x / DEGREE, "lat": y / DEGREE}
        for (x, y), n in ids.items()
    ]
    lines = [
        {"type": "way", "id": n, "nodes": [ids[place] for place in way], "tags": tags}
        for n, (tags, way) in enumerate(ways, 1)
    ]
    path.write_text(json.dumps({"elements": nodes + lines}))
    return path


def write_town(path):
    steps, ways = range(0, 601, 150), []
    for number, at in enumerate(steps, 1):
        ways.append(
            ({"highway": "residential", "name": f"Street {number}"}, [(x, at) for x in steps])
        )
        ways.append(
            ({"highway": "residential", "name": f"Avenue {number}"}, [(at, y) for y in steps])
        )
    return write_map(path, ways)


def opened(game, path):
    game.drop(path)
    game.until(lambda: game.sees("Took:"))
    return game.app.top


def test_a_town_is_routed_by_names_or_by_clicks_and_then_kept(game, studio, tmp_path):
    game.resize(1024, 640)
    screen = opened(game, write_town(tmp_path / "town.json"))
    assert game.layout_faults() == []
    field = "Streets, with commas between"
    studio.fill_in(field, "Street 1, Avenue 5, Street 5, Avenue 1")
    game.until(lambda: not screen.is_working)
    assert screen.result.report.length == pytest.approx(2400, rel=0.02)

    studio.fill_in(field, "Nowhere Lane")
    game.until(lambda: game.sees("Not changed:"))
    assert screen.result.report.length == pytest.approx(2400, rel=0.02)

    game.click("Back to the suggested course")
    clicked = [(-150, -70), (70, -150), (150, 70), (-70, 150)]
    for place in clicked:
        game.click(screen.view.to_screen(*place))
    game.until(lambda: not screen.is_working)
    assert not studio.document.spec.points
    game.click("Keep this track")
    track = Track(studio.document.spec)
    assert [track.locate(*place)[1] for place in clicked] == pytest.approx([0] * 4, abs=3)
    assert track.spec.side_roads


def test_another_layout_is_chosen_and_canceling_keeps_nothing(game, studio, tmp_path):
    def ring(name, x, side):
        corners = [(x, 0), (x + side, 0), (x + side, side), (x, side), (x, 0)]
        return {"highway": "raceway", "oneway": "yes", "name": name}, corners

    path = write_map(tmp_path / "rings.json", [ring("Grand", 0, 500), ring("Club", 700, 300)])
    screen = opened(game, path)
    assert screen.result.report.length == pytest.approx(2000, rel=0.03)
    game.click(game.control("Layout"))
    game.click("Club")
    game.until(lambda: not screen.is_working)
    assert screen.result.report.length == pytest.approx(1200, rel=0.03)
    game.tap("esc")
    assert game.app.top is studio.screen
    assert not studio.document.modified


def test_the_view_follows_a_course_that_grows_out_of_it(game, studio, tmp_path):
    screen = opened(game, write_town(tmp_path / "my-town.json"))
    studio.fill_in("Streets, with commas between", "Avenue 1, Street 1, Avenue 5, Street 5")
    game.until(lambda: not screen.is_working)
    view, road = screen.view, Track(screen.result.track).line.xy.tolist()
    assert all(view.rect.contains(*view.to_screen(x, y)) for x, y in road)


def test_the_next_import_starts_in_the_folder_of_the_last(game, studio, tmp_path):
    opened(game, write_town(tmp_path / "my-town.json"))
    game.tap("esc", "ctrl+i")
    assert game.sees("my-town.json")


def write_road(path):
    path.write_text(as_kml(winding_road(1500, 100)))
    return path


def test_heights_come_from_a_chosen_file_and_a_bad_one_changes_nothing(game, studio, tmp_path):
    (tmp_path / "N45E013.hgt").write_bytes(srtm(hillside))
    (tmp_path / "cut.tif").write_bytes(b"II*\0")
    game.resize(1024, 640)
    screen = opened(game, write_road(tmp_path / "road.kml"))
    game.click("Heights from an SRTM or GeoTIFF file…")
    game.drop(tmp_path / "N45E013.hgt")
    game.until(lambda: game.sees("Height: 800"))
    assert game.layout_faults() == []
    game.drop(tmp_path / "cut.tif")
    game.until(lambda: game.sees("Not changed:"))
    assert not screen.is_working
    game.click("Keep this track")
    assert studio.document.spec.terrain


def test_heights_are_fetched_only_after_saying_what_goes_where(game, studio, tmp_path, monkeypatch):
    with serving_tiles(monkeypatch) as server:
        screen = opened(game, write_road(tmp_path / "road.kml"))
        game.click("Fetch heights from 127.0.0.1…")
        assert game.sees("This asks 127.0.0.1")
        game.tap("esc")
        assert (screen.is_working, server.asked) == (False, [])
        game.click("Fetch heights from 127.0.0.1…")
        game.tap("enter")
        game.until(lambda: game.sees("Height: 800"))
    assert "USGS" in screen.result.track.credit
