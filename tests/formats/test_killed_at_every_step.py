"""Changes that take several steps on the disk, with the game killed before each one in turn."""

import gc
import multiprocessing
import os
import shutil
import signal
import sys
from functools import cache
from itertools import count

import numpy as np
import pytest
from PIL import Image

from sandbox import load_track, save_track
from sandbox.editor.saving import OpenTrack, opened
from sandbox.formats.documents import take_notices
from sandbox.formats.library import TRACKS
from sandbox.game import records
from sandbox.game.event_folder import EventFolder
from sandbox.game.replay_shelf import BEST, RECENT, ReplayShelf
from sandbox.game.sending import with_event
from sandbox.game.shelves import TrackShelf
from sandbox.modes.solo import TIME_ATTACK
from sandbox.replay.encoding import encode
from sandbox.replay.replay_files import keep_recent, load_replay
from sandbox.replay.video_file import open_video
from sandbox.track.event import ClubEvent
from tests.formats.samples import loop, written
from tests.formats.test_nothing_lost import exit_code
from tests.game.driving import lapped, rookie, straight

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a cheap fork, and signals")

STRIP = straight(14.0)
EVENT = with_event(STRIP.spec, ClubEvent(mode="time", car=rookie()))


@cache
def run_at(speed):
    return lapped(STRIP, speed=speed)


def kills_of(change, home):
    """Yields after each kill, with the data folder as that left it. The last try ends well."""

    def until(steps_left):
        def counted(call):
            def step(*arguments, **options):
                nonlocal steps_left
                if (steps_left := steps_left - 1) < 0:
                    os.kill(os.getpid(), signal.SIGKILL)
                return call(*arguments, **options)

            return step

        gc.disable()  # the parent's garbage may wait for threads, which a fork does not copy
        for name in ("fsync", "replace", "rename", "rmdir", "utime"):
            setattr(os, name, counted(getattr(os, name)))
        change()

    before = shutil.copytree(home, home.with_name("before"))
    for steps in count():
        child = multiprocessing.get_context("fork").Process(target=until, args=(steps,))
        child.start()
        status = exit_code(child)
        assert status in (0, -signal.SIGKILL)
        yield
        assert take_notices() == []
        if status == 0:
            assert steps > 0
            return
        shutil.rmtree(home)
        shutil.copytree(before, home)


def own_items(shelf):
    shelf.scan()
    items = [item for item in shelf.items.values() if item.group != "Bundled"]
    assert [item.about.problem for item in items] == [""] * len(items)
    return items


def only(shelf, group):
    (item,) = (item for item in own_items(shelf) if item.group == group)
    return item


def delete_and_restore(shelf, item):
    shelf.delete(item)
    shelf.restore(only(shelf, "Deleted"))


SHELF_CHANGES = {
    "rename": lambda shelf, item: shelf.rename(item, "Other"),
    "duplicate": lambda shelf, item: shelf.duplicate(item),
    "star": lambda shelf, item: shelf.set_favorite(item, True),
    "delete and restore": delete_and_restore,
}


@pytest.mark.parametrize("change", SHELF_CHANGES)
def test_a_track_stays_on_its_shelf(home, change):
    TRACKS.add(loop())
    item = only(shelf := TrackShelf(), "Yours")
    for _ in kills_of(lambda: SHELF_CHANGES[change](shelf, item), home):
        assert {load_track(each.path).points for each in own_items(shelf)} == {loop().points}


@pytest.mark.parametrize("group", [RECENT, BEST])
@pytest.mark.parametrize("change", SHELF_CHANGES)
def test_a_replay_stays_on_its_shelf_and_a_best_goes_only_with_it(home, change, group):
    run = run_at(11)
    records.submit(run, run.seat.laps[0])
    keep_recent(encode(run_at(3).replay()), "slow")
    item, best = only(shelf := ReplayShelf(), group), records.bests(STRIP.spec, rookie())
    contents = {each.path.read_bytes() for each in own_items(shelf)}
    for _ in kills_of(lambda: SHELF_CHANGES[change](shelf, item), home):
        records.rebuild_bests(records.records_file())  # as each launch does
        assert {each.path.read_bytes() for each in own_items(shelf)} == contents
        has_replay = records.best_replay(STRIP.spec, rookie(), TIME_ATTACK) is not None
        assert records.bests(STRIP.spec, rookie()) == (best if has_replay else {})


def test_a_named_and_starred_replay_keeps_both_wherever_it_is(home):
    keep_recent(encode(run_at(3).replay()), "slow")
    shelf = ReplayShelf()
    shelf.rename(only(shelf, RECENT), "My lap")
    shelf.set_favorite(item := own_items(shelf)[0], True)
    for _ in kills_of(lambda: delete_and_restore(shelf, item), home):
        assert [(each.name, each.is_favorite) for each in own_items(shelf)] == [("My lap", True)]


@pytest.mark.parametrize("choice", [OpenTrack.keep_mine, OpenTrack.take_theirs])
def test_settling_a_conflict_never_loses_the_edit_made_outside(home, choice):
    document = opened(loop(), path := TRACKS.add(loop()))
    document.apply("Rename", spec=loop("Mine"))
    save_track(loop("Theirs"), path)
    for _ in kills_of(lambda: choice(OpenTrack(document)), home):
        names = {item.name for item in own_items(TrackShelf())}
        assert "Theirs" in names
    assert names == {"Mine", "Theirs"}


def test_an_event_keeps_the_players_best_run(home):
    folder, slow, quick = EventFolder(EVENT), run_at(3).replay(), run_at(11).replay()
    assert folder.offer_own(slow)

    def improve_and_send():
        assert folder.offer_own(quick)
        folder.add(folder.send_own("Ada"))

    for _ in kills_of(improve_and_send, home):
        assert folder.own_best().best_lap in (slow.best_lap, quick.best_lap)
        assert all(map(load_replay, home.rglob("*.replay")))


def test_a_video_replaces_the_earlier_one_only_when_it_is_whole(home):
    path = written(home / "clips" / "lap.mp4", "earlier")

    def film():
        with open_video(path, (64, 36), 60, 48000) as video:
            video.add(Image.new("RGB", (64, 36)), np.zeros((800, 2), np.float32))

    *killed, whole = [path.read_bytes() for _ in kills_of(film, home)]
    assert (set(killed), whole[4:8]) == ({b"earlier"}, b"ftyp")
