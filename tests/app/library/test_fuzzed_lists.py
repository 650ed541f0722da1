"""The lists open and draw, whatever has become of the files that remember things about them."""

from sandbox.app import navigation
from sandbox.formats.library import TRACKS
from sandbox.game.replay_shelf import ReplayShelf
from sandbox.game.shelves import TrackShelf
from sandbox.replay.encoding import encode
from sandbox.replay.replay_files import keep_recent
from tests.formats.fuzzing import damaged
from tests.formats.samples import loop
from tests.game.driving import lapped, straight


def test_damaged_stars_names_and_summaries(game, home):
    TRACKS.add(loop())
    keep_recent(encode(lapped(straight(14.0)).replay()), "run")
    for shelf in (TrackShelf(), ReplayShelf()):
        shelf.scan()
        item = next(item for item in shelf.items.values() if item.group != "Bundled")
        key = shelf.rename(item, "Mine")
        shelf.scan()
        shelf.set_favorite(shelf.items[key], True)
        shelf.sort_by("Longest")
    for path in (home / "library.toml", home / "pins.toml", *sorted(home.glob("cache/*"))):
        sound = path.read_bytes()
        for data in damaged(path, 8):
            path.write_bytes(data)
            game.restart()
            navigation.go_to(game.app, "picker" if "tracks" in path.name else "replays")
            assert game.layout_faults() == []
        path.write_bytes(sound)
