import numpy as np
import pytest
from PIL import Image

from sandbox.core import palette
from sandbox.game.run import CarEntry, Run
from sandbox.replay.replay_files import save_replay
from tests.cli.running import run
from tests.game.driving import drive, rookie, straight


@pytest.fixture
def file(tmp_path):
    track = straight()
    painted = rookie().model_dump() | {"appearance": {"color": "#ff00ff"}}
    entries = [
        CarEntry(type(rookie())(**painted), start=track.pose_at(10.0), speed=12.0),
        CarEntry(rookie(), start=track.pose_at(20.0, 4.0)),
    ]
    save_replay(drive(Run(entries, track), 1).replay(), tmp_path / "pair.replay")
    return tmp_path / "pair.replay"


def painted_car_in(clip, number):
    """Pixels to the right of the picture's middle, and below it."""
    clip.seek(number)
    misses = abs(np.asarray(clip.convert("RGB"), int) - (255, 0, 255)).sum(axis=2)
    rows, columns = np.nonzero(misses < 40)
    return columns.mean() - clip.width / 2, rows.mean() - clip.height / 2


def test_a_clip_follows_one_car_and_shows_the_others_passing(file, tmp_path):
    gif = tmp_path / "clip.gif"
    assert run("replay", file, "--gif", gif, "--start", 0.5).status == 0
    with Image.open(gif) as clip:
        assert (clip.n_frames, clip.info["duration"]) == (11, 50)
        assert painted_car_in(clip, 10) == pytest.approx((0, 0), abs=4)
        assert clip.convert("RGB").getpixel((2, clip.height - 2)) == pytest.approx(
            palette.BACKDROP[:3], abs=12
        )
    assert run("replay", file, "--gif", gif, "--car-index", 1).status == 0
    with Image.open(gif) as clip:
        assert painted_car_in(clip, 0) == pytest.approx((-80, 32), abs=4)
        assert painted_car_in(clip, 20)[0] > 0


@pytest.mark.parametrize("span", [["--start", 5], ["--start", 0.6, "--end", 0.5], ["--end", "nan"]])
def test_a_clip_outside_the_run_is_refused(file, tmp_path, span):
    status, _, err = run("replay", file, "--gif", tmp_path / "clip.gif", *span)
    assert (status, err.startswith(f"{file}: A clip must start before it ends")) == (1, True)
    assert not (tmp_path / "clip.gif").exists()
