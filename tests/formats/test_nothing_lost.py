"""Failures are real where they can be: a killed process, the system's own size limit."""

import errno
import multiprocessing
import os
import signal
import sys
import time
from pathlib import Path

import pytest

from sandbox import SandboxError, load_track, save_track
from sandbox.core.schema import Spec
from sandbox.formats.documents import KeptFile, take_notices
from sandbox.formats.library import TRACKS
from sandbox.game.run import Run
from sandbox.replay.replay_files import save_replay
from tests.formats.samples import loop, written
from tests.game.driving import drive, rookie, straight

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits or modes")


class Tally(Spec):
    count: int = 0


def start_python(code):
    """Forked where that is possible, since starting Python afresh costs a second."""
    preamble = "from tests.formats.samples import loop\nimport os, sandbox\n"
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    child = context.Process(target=exec, args=(preamble + code, {}))
    child.start()
    return child


def exit_code(child):
    child.join(60)
    child.kill()
    return child.exitcode


@pytest.fixture
def saved():
    """The path of a track, which must be whole and alone in its folder after the test."""
    path = TRACKS.folder / "mine.toml"
    save_track(loop("Earlier"), path)
    yield path
    assert load_track(path) == loop("Earlier")
    assert [entry.path for entry in TRACKS.entries() if not entry.bundled] == [path]


@posix_only
def test_a_kill_in_the_middle_of_a_save_leaves_the_earlier_file(saved):
    child = start_python(
        "os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
        f"sandbox.save_track(loop('Later'), {str(saved)!r})"
    )
    assert exit_code(child) == -signal.SIGKILL


@posix_only
def test_a_disk_that_fills_during_a_save_gives_a_message_and_no_litter(saved):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, before[1]))
    try:
        with pytest.raises(SandboxError, match=r"mine\.toml: cannot save it"):
            save_track(loop("Later"), saved)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert list(saved.parent.iterdir()) == [saved]


def test_a_disk_that_reports_being_full_only_at_the_end_does_too(saved, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SandboxError, match="no space left"):
        save_track(loop("Later"), saved)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="modes do not bind this user")
@pytest.mark.parametrize("read_only", ["file", "folder"])
def test_what_is_read_only_stays_as_it_is(saved, read_only):
    (saved if read_only == "file" else saved.parent).chmod(0o555)
    with pytest.raises(SandboxError, match=r"read-only|permission denied"):
        save_track(loop("Later"), saved)
    saved.parent.chmod(0o755)


def test_the_game_runs_where_no_data_folder_can_be_made(home):
    written(home, "a file in the folder's place")
    assert load_track("harbor-loop").name == "Harbor Loop"
    assert KeptFile("tally.toml", Tally).load() == Tally()
    with pytest.raises(SandboxError, match="cannot save"):
        TRACKS.add(loop())
    with pytest.raises(SandboxError, match="cannot save"):
        KeptFile("tally.toml", Tally).update(lambda tally: tally)


@posix_only
def test_a_save_keeps_a_link_and_a_mode(tmp_path):
    real, link = written(tmp_path / "real.toml", ""), tmp_path / "link.toml"
    real.chmod(0o640)
    link.symlink_to(real)
    save_track(loop(), link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert load_track(real) == loop()


def test_two_copies_at_once_lose_no_record_and_no_track(home):
    code = (
        "from sandbox.core.schema import Spec\n"
        "from sandbox.formats.documents import KeptFile\n"
        "from sandbox.formats.library import TRACKS\n"
        "class Tally(Spec): count: int = 0\n"
        "for turn in range(15):\n"
        "    KeptFile('tally.toml', Tally).update(lambda old: Tally(count=old.count + 1))\n"
        "    TRACKS.add(loop(author=f'{os.getpid()} {turn}'))\n"
    )
    children = [start_python(code), start_python(code)]
    assert [exit_code(child) for child in children] == [0, 0]
    assert KeptFile("tally.toml", Tally).load().count == 30
    assert len({entry.value.author for entry in TRACKS.entries() if not entry.bundled}) == 30


@pytest.mark.parametrize("damage", [b"\0\xff", b"count = ", b'count = "many"', b"format = 2"])
def test_a_damaged_kept_file_is_set_aside_and_never_overwritten(home, damage):
    earlier = written(home / "tally-damaged.toml", "an earlier wreck")
    written(home / "tally.toml", damage)
    kept = KeptFile("tally.toml", Tally)
    assert kept.load() == Tally()
    assert "set aside as tally-damaged-2.toml" in take_notices()[-1]
    kept.update(lambda _: Tally(count=1))
    assert (home / "tally-damaged-2.toml").read_bytes() == damage
    assert earlier.read_text() == "an earlier wreck"
    assert kept.load() == Tally(count=1)


def test_a_kept_file_damaged_while_the_game_runs_is_set_aside_too(home):
    kept = KeptFile("tally.toml", Tally)
    kept.load()
    written(home / "tally.toml", "count = = 3")
    kept.update(lambda _: Tally(count=1))
    assert (home / "tally-damaged.toml").read_text() == "count = = 3"


@posix_only
@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("out.csv", ["replay", "short.replay", "--telemetry"]),
        ("out.gif", ["replay", "short.replay", "--gif"]),
        ("out.png", ["share", "figure-eight", "--out"]),
        ("out.html", ["standings", ".", "--out"]),
    ],
)
def test_a_kill_during_an_export_leaves_the_earlier_file(tmp_path, name, command):
    save_replay(drive(Run.solo(rookie(), straight()), 0.1).replay(), tmp_path / "short.replay")
    earlier = written(tmp_path / name, "earlier")
    child = start_python(
        f"from tests.cli.running import run\nos.chdir({str(tmp_path)!r})\n"
        f"os.fsync = lambda _: os.kill(os.getpid(), 9)\nrun(*{command}, {name!r}, '--force')"
    )
    assert (exit_code(child), earlier.read_text()) == (-signal.SIGKILL, "earlier")


def held_open(monkeypatch, tries):
    """As on Windows, where nothing can be renamed over a file that a program has open."""
    refusals, replace = iter(range(tries)), Path.replace

    def refusing(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(time, "sleep", lambda _: None)


def test_a_save_waits_for_a_file_that_is_held_open(tmp_path, monkeypatch):
    held_open(monkeypatch, tries=4)
    save_track(loop(), tmp_path / "a.toml")
    assert load_track(tmp_path / "a.toml") == loop()


def test_a_file_that_stays_held_open_is_kept_and_the_cause_named(saved, monkeypatch):
    held_open(monkeypatch, tries=1000)
    with pytest.raises(SandboxError, match="has the file open"):
        save_track(loop("Later"), saved)


def test_a_name_that_windows_takes_for_a_device_is_refused(tmp_path):
    if os.name == "posix":
        (tmp_path / "NUL.toml").symlink_to(os.devnull)
    with pytest.raises(SandboxError, match="for a device"):
        save_track(loop(), tmp_path / "NUL.toml")
