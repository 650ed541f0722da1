import csv
import os
import signal
import subprocess
import sys
import time

import av
import pytest
from PIL import Image

from sandbox.game.run import CarEntry, Run
from sandbox.replay.replay_files import save_replay
from tests.cli.running import run
from tests.game.driving import drive, heavier, lapped, ring, rookie, with_car


@pytest.fixture(scope="module")
def driven():
    return lapped(ring(14.0))


@pytest.fixture
def file(driven, tmp_path):
    save_replay(driven.replay(), tmp_path / "lap.replay")
    return tmp_path / "lap.replay"


def test_verify_reports_the_laps(driven, file):
    status, out, _ = run("replay", file, "--verify")
    assert status == 0
    assert "verified" in out
    assert f"Lap 1: {driven.seat.laps[0].time:.3f} s" in out


def test_telemetry_has_a_row_for_the_start_and_each_tick(driven, file, tmp_path):
    assert run("replay", file, "--telemetry", tmp_path / "lap.csv").status == 0
    rows = rows_of(tmp_path / "lap.csv")
    assert len(rows) == driven.ticks + 1
    assert float(rows[-1]["x"]) == pytest.approx(driven.seat.frame.x, abs=1e-3)


def test_an_altered_replay_fails_and_writes_no_telemetry(driven, file, tmp_path):
    save_replay(with_car(driven.replay(), setup=heavier(driven.seat.setup)), file)
    for flags in (["--verify"], ["--telemetry", tmp_path / "lap.csv"]):
        status, out, err = run("replay", file, *flags)
        assert (status, out) == (1, "")
        assert err.startswith(f"{file}: The replay does not verify")
    assert not (tmp_path / "lap.csv").exists()


def test_a_file_that_is_no_replay_is_refused_before_any_window_opens(tmp_path):
    (tmp_path / "track.toml").write_text('name = "A track"')
    assert "not a Drift Sandbox replay" in run("replay", tmp_path / "track.toml").err
    assert run("replay", tmp_path / "missing.replay").status == 1


def test_telemetry_never_replaces_the_replay(file):
    assert run("replay", file, "--telemetry", file).status == 1
    assert run("replay", file, "--verify").status == 0


def test_an_intact_old_replay_that_does_not_repeat_still_gives_its_telemetry(
    driven, file, tmp_path
):
    old = with_car(driven.replay(), setup=heavier(driven.seat.setup))
    save_replay(old.model_copy(update={"physics": 1, "keyframes": b""}), file)
    checked = run("replay", file, "--verify")
    exported = run("replay", file, "--telemetry", tmp_path / "lap.csv")
    assert (checked.status, exported.status) == (1, 0)
    for message in (checked.err, exported.err):
        assert message.startswith(f"{file}: The replay is intact, but cannot be re-run here")
        assert "altered" not in message
    last = rows_of(tmp_path / "lap.csv")[-1]
    assert (float(last["x"]), float(last["z"])) == pytest.approx((driven.seat.frame.x, 0), abs=0.05)


def test_telemetry_is_of_the_car_that_is_asked_for(file, tmp_path):
    track = ring()
    entries = [CarEntry(rookie(), start=track.pose_at(distance)) for distance in (0.0, 30.0)]
    pair = drive(Run(entries, track), 0.2)
    save_replay(pair.replay(), file)
    export = ["replay", file, "--telemetry", tmp_path / "car.csv", "--car-index"]
    assert run(*export, 1).status == 0
    assert float(rows_of(tmp_path / "car.csv")[-1]["x"]) == pair.frames[1].x
    assert "must be one of 0 (Rookie), 1 (Rookie), not 2" in run(*export, 2).err


def with_no_display(*arguments, **environment):
    """In a process of its own, since the tests' window has already chosen a display."""
    variables = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = sys.executable, "-m", "sandbox", "replay", *map(str, arguments)
    return subprocess.Popen(command, env=variables | environment, stderr=subprocess.PIPE, text=True)


def test_a_video_and_a_photo_need_no_display(file, tmp_path):
    video, photo = tmp_path / "a.mp4", tmp_path / "a.png"
    flags = "--video", video, "--photo", photo, "--start", 2, "--end", 2.05, "--camera", "top"
    assert "Wrote 0.1 s" in with_no_display(file, *flags).communicate()[1]
    with av.open(video) as movie, Image.open(photo) as picture:
        stream = movie.streams.video[0]
        assert (stream.width, stream.height) == picture.size == (1920, 1080)
        assert (stream.average_rate, stream.frames) == (60, 3)
        assert movie.streams.audio[0].channels == 2
    assert tmp_path.name.encode() not in video.read_bytes() + photo.read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="needs signals and EGL")
def test_a_video_that_is_interrupted_or_has_no_opengl_leaves_the_old_file(file, tmp_path):
    video = tmp_path / "out" / "old.mp4"
    video.parent.mkdir()
    video.write_text("mine")
    assert "add --force" in run("replay", file, "--video", video).err

    failing = with_no_display(
        file, "--video", video, "--force", __EGL_VENDOR_LIBRARY_DIRS=str(tmp_path)
    )
    assert "needs OpenGL 3.3" in failing.communicate()[1]
    making = with_no_display(file, "--video", video, "--force")
    while making.poll() is None and len(list(video.parent.iterdir())) == 1:
        time.sleep(0.05)
    making.send_signal(signal.SIGINT)
    assert making.communicate()[1].strip() == "Aborted!"
    assert (failing.returncode, making.returncode) == (1, 1)
    assert [(each, each.read_text()) for each in video.parent.iterdir()] == [(video, "mine")]


def test_a_name_for_another_kind_of_file_is_refused(file, tmp_path):
    assert "must end in .png" in run("replay", file, "--photo", tmp_path / "a.jpg").err


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))
