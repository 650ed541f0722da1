"""The shelf of replays: the recent runs, the bests, and those that the player has saved.

Newer runs replace recent ones and bests. So one that is given a name or a star moves among the
pinned ones, or for a best, which records are rebuilt from, a copy of it does.
"""

import os
import re
import time
from collections.abc import Iterator, Mapping
from math import inf
from pathlib import Path
from typing import ClassVar

from sandbox.core.text import clock_text, plain_line
from sandbox.formats.files import explained, locked, read_bytes, unused_path, write_new
from sandbox.formats.listing import name_order
from sandbox.formats.shelf import Order, Shelf, ShelfItem
from sandbox.formats.summaries import Summary
from sandbox.game import records
from sandbox.game.shelves import outline_of
from sandbox.replay import replay_files
from sandbox.replay.encoding import MAX_BYTES
from sandbox.replay.model import UNNAMED, Replay
from sandbox.replay.replay_files import SUFFIX, load_replay, pinned_folder, replay_folder
from sandbox.scenery.course import ground_color
from sandbox.track.compiled import Track

RECENT, BEST, SAVED = "Recent", "Best", "Saved"

_GROUPS = {"recent": RECENT, "bests": BEST}
_DATED = re.compile(r"\d{4}-\d\d-\d\d-\d{4}|^[0-9a-f]{16}-")
"""In a file name that the game made up."""


class ReplayShelf(Shelf):
    noun, groups = "replay", (RECENT, BEST, SAVED)
    orders: ClassVar[Mapping[str, Order]] = {
        "Newest": lambda item: -item.changed_at,
        "Oldest": lambda item: item.changed_at,
        "Name": lambda item: 0,
        "Track, best first": lambda item: (
            name_order(item.about.words.partition("\n")[0]),
            item.about.figures[1] or inf,
        ),
        "Longest": lambda item: -item.about.figures[0],
    }

    @property
    def folder(self) -> Path:
        return replay_folder()

    def files(self) -> Iterator[tuple[Path, str]]:
        top = self.folder
        for folder, _, names in os.walk(top):
            place = Path(folder)
            group = _GROUPS.get(place.name, SAVED) if place.parent == top else SAVED
            for name in names:
                if name.lower().endswith(SUFFIX) and not name.startswith("."):
                    yield place / name, group

    def summarize(self, path: Path) -> Summary:
        replay = load_replay(path)
        lap, mode, driver = replay.best_lap, replay.mode, replay.cars[0].name
        result = mode.result_of(lap) if lap and not mode.is_contest else 0.0
        facts = [mode.title, result_text(replay), "" if driver in UNNAMED else driver]
        return Summary(
            f"{replay.track.name} · {replay.car.name}", " · ".join(filter(None, facts)),
            f"{replay.track.name} {mode.title}\n{replay.car.name}",
            (replay.duration, result if mode.is_timed else -result), "",
            outline_of(Track(replay.track)), ground_color(replay.track),
        )  # fmt: skip

    def remark(self, item: ShelfItem) -> str:
        when = time.localtime(item.changed_at)
        is_this_year = when.tm_year == time.localtime().tm_year
        return (
            f"{item.group} · {time.strftime('%d %b %H:%M' if is_this_year else '%d %b %Y', when)}"
        )

    def scan(self) -> None:
        super().scan()
        names = {self.key_of(path): name for path, name in replay_files.given_names().items()}
        for key, item in self.items.items():
            stem = os.path.splitext(item.path.name)[0]  # noqa: PTH122 (far quicker)
            is_chosen = item.group not in (RECENT, BEST) and not _DATED.search(stem)
            item.given_name = plain_line(names.get(key) or (stem if is_chosen else ""))

    def _watched(self) -> list[Path]:
        groups = (self.folder / name for name in _GROUPS)
        return [self.folder, pinned_folder(), *groups, replay_files.names_file().path]

    # Changing

    def set_favorite(self, item: ShelfItem, is_favorite: bool) -> str:
        key = item.key
        if is_favorite and item.group != SAVED:
            with locked(self.folder):
                self._check(item)
                key = self.key_of(self._kept(item))
        self._star(key, is_favorite)
        return key

    def delete(self, item: ShelfItem) -> None:
        """A best's result goes with its replay. If the game stops between, it is rebuilt."""
        if item.group == BEST:
            records.forget_best(item.path)
        try:
            super().delete(item)
        finally:
            if item.group == BEST:
                records.rebuild_bests(records.records_file())

    def _put_back(self, item: ShelfItem, place: Path) -> Path:
        """A recent run comes back as a saved one, or it would be the next to be dropped."""
        if place.parent == self.folder / "bests" and records.would_be_best(item.path):
            if place.exists():
                self._move(place, unused_path(pinned_folder(), place.stem, SUFFIX))
            records.forget_best(place)
            self._move(item.path, place)
            records.rebuild_bests(records.records_file())
            return place
        is_passing = place.parent in (self.folder / name for name in _GROUPS)
        return super()._put_back(item, pinned_folder() / place.name if is_passing else place)

    def _rename(self, item: ShelfItem, name: str) -> Path:
        replay_files.give_name(path := self._kept(item), name)
        return path

    def _copy(self, item: ShelfItem, name: str) -> Path:
        replay_files.give_name(path := self._pinned_copy(item), name)
        return path

    def _move(self, path: Path, place: Path) -> None:
        if name := replay_files.given_names().get(path):
            replay_files.give_name(place, name)
        super()._move(path, place)
        if name:
            replay_files.give_name(path, None)

    def _kept(self, item: ShelfItem) -> Path:
        """Where newer runs leave it alone."""
        if item.group == RECENT:
            self._move(item.path, path := unused_path(pinned_folder(), item.path.stem, SUFFIX))
            return path
        if item.group == BEST:
            saved = (each for each in self.items.values() if each.group == SAVED)
            alike = (each for each in saved if each.stamp[:2] == item.stamp[:2])
            copy = next((each for each in alike if not each.given_name), None)
            return copy.path if copy else self._pinned_copy(item)
        return item.path

    def _pinned_copy(self, item: ShelfItem) -> Path:
        """It keeps the time of the run."""
        when = time.strftime("%Y-%m-%d %H%M", time.localtime(item.changed_at))
        data = read_bytes(item.path, MAX_BYTES)
        path = write_new(pinned_folder(), f"{item.about.name[:30]} {when}", SUFFIX, data)
        with explained(path, "date it"):
            os.utime(path, ns=(item.stamp[0], item.stamp[0]))
        return path


def result_text(replay: Replay) -> str:
    """The best lap, or else how long the run was."""
    if replay.mode.is_contest:
        return f"{len(replay.cars)} cars"
    if lap := replay.best_lap:
        return replay.mode.text(replay.mode.result_of(lap))
    return f"No lap in {clock_text(replay.duration)[:-3]}"
