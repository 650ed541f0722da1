"""Fetching heights, from a server of the tests' own. The real service is never called."""

import re

import numpy as np
import pytest

from sandbox.core.errors import SandboxError
from sandbox.formats.folders import home
from sandbox.importers import terrain_tiles
from sandbox.importers.any_source import import_road
from sandbox.importers.source import ImportOptions
from sandbox.track.compiled import Track
from tests.cli.running import run
from tests.importers.sources import as_kml, winding_road
from tests.importers.terrains import hillside, serving_tiles


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with serving_tiles(monkeypatch) as server:
        yield server


@pytest.fixture
def road(tmp_path):
    (tmp_path / "road.kml").write_text(as_kml(winding_road(1500, 100)))
    return tmp_path / "road.kml"


def fetch(road, progress=lambda _: None):
    return import_road(str(road), ImportOptions(heights="online"), progress).track


def test_tiles_give_heights_with_progress_and_credit(server, road):
    shares = []
    track = Track(fetch(road, shares.append))
    assert track.line.z == pytest.approx(hillside(*track.line.xy.T), abs=0.3)
    assert track.terrain.heights(-5000, 4000) == pytest.approx(hillside(-5000, 4000), abs=2)
    assert (shares[0], shares[-1], np.diff(shares).min() > 0) == (0, 1, True)
    assert "USGS" in track.spec.credit
    assert all(re.fullmatch(r"/\d+/\d+/\d+\.png", path) for path in server.asked)
    assert len(set(server.asked)) == len(server.asked) < 20


def test_only_a_tile_that_the_cache_lacks_is_fetched_again(server, road):
    first = fetch(road)
    server.asked.clear()
    next(home().glob("terrain/*/*.png")).write_bytes(b"damaged")
    assert (fetch(road), len(server.asked)) == (first, 1)


def test_the_cache_stays_within_its_limit(road, monkeypatch):
    monkeypatch.setattr(terrain_tiles, "MAX_CACHED_TILES", 2)
    fetch(road)
    assert len(list(home().glob("terrain/*/*"))) == 2


def test_nothing_is_fetched_unasked(server, road):
    assert run("import", road, "--out", road.with_suffix(".toml")).status == 0
    assert server.asked == []


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"status": 503}, "HTTP status 503"),
        ({"status": 302}, "HTTP status 302"),
        ({"body": b"<html>Sign in to this network</html>"}, "not a terrain tile"),
        ({"body": bytes(1_100_000)}, "too large"),
        ({"missing_bytes": 10}, "broke off"),
        ({"pause": 0.5}, "more than 0.3 s"),
        ({"pause": 0.05, "body": bytes(100_000)}, "more than 0.3 s"),
    ],
    ids=["busy", "moved", "portal", "huge", "cut", "silent", "trickling"],
)
def test_a_failure_says_why_and_loses_nothing(server, road, monkeypatch, fault, reason):
    out = road.with_suffix(".toml")
    run("import", road, "--out", out)
    before = out.read_bytes()
    vars(server).update(fault)
    if server.pause:
        monkeypatch.setattr(terrain_tiles, "PATIENCE", 0.3)
    result = run("import", road, "--out", out, "--heights", "online")
    assert "This asks 127.0.0.1 for" in result.err
    assert (result.status, reason in result.err, out.read_bytes()) == (1, True, before)
    assert (len(server.asked), list(home().glob("terrain/*/*"))) == (1, [])


def test_a_server_that_is_down(server, road):
    server.shutdown()
    server.server_close()
    with pytest.raises(SandboxError, match=r"127\.0\.0\.1: it could not be reached"):
        fetch(road)


def test_fetching_can_be_turned_off(road, monkeypatch):
    monkeypatch.setenv(terrain_tiles.ADDRESS_VARIABLE, "")
    with pytest.raises(SandboxError, match="turned off"):
        fetch(road)


def test_too_many_tiles_are_refused_before_any_is_fetched(server, road, monkeypatch):
    monkeypatch.setattr(terrain_tiles, "MAX_TILES", 1)
    with pytest.raises(SandboxError, match="the limit is 1"):
        fetch(road)
    assert server.asked == []
