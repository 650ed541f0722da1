from math import nan

import av
import numpy as np
import pytest

from sandbox.app.review import filming
from sandbox.app.review.filming import Take
from sandbox.core.errors import SandboxError
from sandbox.replay.playback import frames_of
from tests.app.review.crashing import crash

SMALL = 320, 180


@pytest.fixture(scope="module")
def replay():
    return crash().replay()


def test_the_video_shows_the_pictures_and_a_crash_sounds_as_it_is_seen(window, replay, tmp_path):
    hit_at = next(frame.time for frame in frames_of(replay) if frame.hits)
    take = Take(hit_at - 0.2, hit_at + 0.1, size=SMALL)
    shares = list(filming.write_video(window.paint, replay, take, tmp_path / "a.mp4"))
    assert shares == sorted(shares)
    assert shares[-1] == 1

    with av.open(tmp_path / "a.mp4") as file:
        shown = [(frame.time, frame.to_ndarray(format="rgb24")) for frame in file.decode(video=0)]
    assert [time for time, _ in shown] == pytest.approx(np.arange(18) / 60)
    drawn = [np.asarray(each, float) for each in filming.pictures(window.paint, replay, take)]
    errors = [np.abs(shown[6][1] - picture).mean() for picture in drawn]
    assert np.argmin(errors) == 6
    assert errors[6] < 3.5

    with av.open(tmp_path / "a.mp4") as file:
        sound = np.hstack([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
    loudness = sound[:14400].reshape(-1, 240).std(axis=1)
    onset = np.argmax(loudness > 1.6 * loudness[:36].max()) * 0.005
    assert 0.195 <= onset <= 0.2 + 1.5 / 60


@pytest.mark.parametrize("start", [-1, 99, nan])
def test_a_time_outside_the_run_is_refused(window, replay, start, tmp_path):
    with pytest.raises(SandboxError, match="within the run"):
        filming.photo(window.paint, replay, Take(start))
    with pytest.raises(SandboxError, match="within the run"):
        list(filming.write_video(window.paint, replay, Take(start), tmp_path / "a.mp4"))
    assert list(tmp_path.glob("*.mp4")) == []


def test_a_real_place_shows_its_credit_and_no_street_names(window, replay):
    def picture(street, credit):
        track = replay.track.model_dump() | {
            "real_place": True,
            "credit": credit,
            "side_roads": [{"name": street, "kind": "street", "points": line(40, 60)}],
            "zones": [{"name": street, "points": line(0, 3)}],
        }
        placed = replay.model_copy(update={"track": type(replay.track).model_validate(track)})
        take = Take(0.0, 0.01, "north", size=SMALL)
        return next(filming.pictures(window.paint, placed, take)).tobytes()

    def line(y, to):
        return [{"x": 5.0, "y": y}, {"x": 15.0, "y": to}]

    credited = picture("Elm Street", "A map")
    assert credited == picture("Orchard Lane", "A map")
    assert credited != picture("Elm Street", "")
