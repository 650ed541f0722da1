import os

import pytest

from sandbox.core.errors import SandboxError
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.listing import Listing
from sandbox.formats.specs import load_car
from sandbox.game import records
from sandbox.game.replay_shelf import ReplayShelf
from sandbox.game.shelves import SetupShelf, TrackShelf
from sandbox.modes.solo import TIME_ATTACK
from sandbox.replay.encoding import encode
from sandbox.replay.replay_files import RECENT_RUNS, keep_recent
from tests.game.driving import lapped, ring

TEXT = """# Surveyed in May
name = "Côte 9"  # as on the sign
points = [{ x = 0, y = 0 }, { x = 60, y = 0 }, { x = 30, y = 50 }]  # corners
"""


@pytest.fixture
def path():
    TRACKS.folder.mkdir(parents=True)
    (TRACKS.folder / "hill.toml").write_text(TEXT, encoding="utf-8")
    return TRACKS.folder / "hill.toml"


@pytest.fixture(scope="module")
def runs():
    """A slow one and a quick one."""
    return lapped(speed=9.0), lapped(speed=11.0)


def opened(kind):
    shelf = kind()
    shelf.scan()
    return shelf


def find(shelf, name="", group=None):
    shelf.scan()
    items = shelf.items.values()
    return next(each for each in items if each.name == name or each.group == group)


def names(shelf, query="", group="All"):
    shelf.scan()
    listing = Listing(shelf)
    listing.sort()
    listing.show(query, group)
    return [item.name for item in listing.rows]


def test_renaming_and_duplicating_keep_comments_and_records(path):
    shelf = opened(TrackShelf)
    shape = find(shelf, "Côte 9").about.fingerprint
    shelf.rename(find(shelf, "Côte 9"), '  Côte  "10" ')
    for _ in range(2):
        shelf.duplicate(find(shelf, 'Côte "10"'))
    assert names(shelf, "cote") == ['Côte "10"', 'Côte "10" copy', 'Côte "10" copy 2']
    for item in (find(shelf, name) for name in names(shelf, "cote")):
        text = item.path.read_text(encoding="utf-8")
        assert all(f"# {words}" in text for words in ("Surveyed", "as on", "corners"))
        assert item.about.fingerprint == shape


def test_a_bundled_file_is_hidden_or_copied_but_never_changed():
    shelf, before = opened(SetupShelf), CARS.find("pro").read_bytes()
    shelf.rename(find(shelf, "Pro"), "Mine")
    shelf.delete(find(shelf, "Pro"))
    assert (names(shelf, "652"), names(shelf, group="Deleted")) == (["Mine"], ["Pro"])
    assert CARS.find("pro").read_bytes() == before
    shelf.restore(shelf.last_deleted)
    assert names(shelf, "652") == ["Mine", "Pro"]


def test_a_restored_file_keeps_its_star_and_overwrites_nothing(path):
    shelf = opened(TrackShelf)
    shelf.set_favorite(find(shelf, "Côte 9"), True)
    shelf.delete(find(shelf, "Côte 9"))
    TRACKS.save(ring().spec, path)
    shelf = opened(TrackShelf)
    shelf.restore(shelf.last_deleted)
    assert names(shelf, group="Favorites") == ["Côte 9"]
    assert find(shelf, "Côte 9").path.read_text(encoding="utf-8") == TEXT
    assert TRACKS.read(path) == ring().spec


def test_a_file_that_will_not_open_is_listed_and_deleted_whole(path):
    path.write_bytes(b"\xff = ")
    shelf = opened(TrackShelf)
    with pytest.raises(SandboxError, match="not UTF-8"):
        shelf.rename(find(shelf, "hill.toml"), "Hill")
    shelf.delete(find(shelf, "hill.toml"))
    assert names(shelf, "hill.toml") == []
    shelf.restore(shelf.last_deleted)
    assert path.read_bytes() == b"\xff = "


def test_two_copies_of_the_game_lose_nothing(path):
    one, other = opened(TrackShelf), opened(TrackShelf)
    stale = find(other, "Côte 9")
    one.set_favorite(find(one, "Ice Lake"), True)
    one.delete(find(one, "Côte 9"))
    other.set_favorite(other.items["the-wall.toml"], True)
    with pytest.raises(SandboxError, match="no longer there"):
        other.rename(stale, "Gone")
    other.restore(other.last_deleted)
    assert (names(one, group="Favorites"), path.exists()) == (["Ice Lake", "The Wall"], True)


def test_a_summary_follows_its_file_and_a_damaged_cache_costs_nothing(path, home):
    opened(TrackShelf)
    path.write_text(TEXT.replace("Côte 9", "Summit"), encoding="utf-8")
    assert names(opened(TrackShelf), group="Yours") == ["Summit"]
    next((home / "cache").iterdir()).write_text('{"tracks/hill.toml": [1')
    assert names(opened(TrackShelf), group="Yours") == ["Summit"]


@pytest.mark.parametrize(
    "keep", [lambda s, i: s.rename(i, "Mine!"), lambda s, i: s.set_favorite(i, True)]
)
def test_a_recent_run_with_a_name_or_a_star_is_never_dropped(runs, keep):
    data, shelf = encode(runs[0].replay()), ReplayShelf()
    os.utime(keep_recent(data, "first"), (1e9, 1e9))
    key = keep(shelf, find(shelf, group="Recent"))
    for _ in range(RECENT_RUNS + 1):
        keep_recent(b"newer", "run")
    shelf.scan()
    assert shelf.items[key].path.read_bytes() == data


def best_of(run):
    track, car = run.track.spec, load_car("rookie")
    replay = records.best_replay(track, car, TIME_ATTACK)
    return records.bests(track, car).get(TIME_ATTACK.best_key), replay and replay.best_lap.time


@pytest.mark.parametrize("deleted", [0, 1])
def test_a_deleted_best_comes_back_and_the_better_one_holds_the_record(runs, deleted):
    shelf, quick = ReplayShelf(), runs[1].seat.laps[0].time
    assert records.submit(runs[deleted], runs[deleted].seat.laps[0])
    shelf.delete(find(shelf, group="Best"))
    assert best_of(runs[0]) == (None, None)
    assert records.submit(runs[1 - deleted], runs[1 - deleted].seat.laps[0])
    shelf.restore(find(shelf, group="Deleted"))
    assert best_of(runs[0]) == (quick, quick)
    assert len(names(shelf, group="Saved")) == 1


def test_a_named_best_outlives_a_better_one(runs):
    shelf = ReplayShelf()
    records.submit(runs[0], runs[0].seat.laps[0])
    shelf.rename(find(shelf, group="Best"), "First try")
    assert best_of(runs[0])[1] == runs[0].seat.laps[0].time
    records.submit(runs[1], runs[1].seat.laps[0])
    assert TIME_ATTACK.text(runs[0].seat.laps[0].time) in find(shelf, "First try").about.facts


def test_a_cached_outline_that_cannot_be_drawn_is_made_again(path, home):
    outline = find(TrackShelf(), group="Yours").about.outline
    cache = next((home / "cache").iterdir())
    cache.write_text(cache.read_text().replace(outline, f"-{outline}"))
    assert find(TrackShelf(), group="Yours").about.outline == outline
