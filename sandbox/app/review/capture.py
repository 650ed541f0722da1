"""Saving a photo or a video from the viewer. Each gets a new name in the data folder."""

from functools import partial
from pathlib import Path
from time import perf_counter

from sandbox.app.application import App
from sandbox.app.review import filming
from sandbox.app.review.filming import Take
from sandbox.app.review.replay_show import ReplayShow
from sandbox.app.sharing import mention_real_place
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.core.text import clock_text
from sandbox.formats.files import unused_path
from sandbox.formats.folders import home
from sandbox.gui import dialogs, theme, widgets
from sandbox.gui.context import Ui
from sandbox.replay.model import Replay
from sandbox.replay.replay_files import name_for

CLIP_SECONDS = 8.0
"""A clip ends at the playhead, since a moment is known to be good once it has been seen."""
_WORK_SECONDS = 0.1
"""Spent on a video between two looks at the keys."""


def clip_span(show: ReplayShow) -> tuple[float, float]:
    end = min(max(show.playback.time, CLIP_SECONDS), show.replay.duration)
    return max(end - CLIP_SECONDS, 0.0), end


def take_photo(app: App, show: ReplayShow) -> None:
    scene, path = show.playback.scene, _new_path(show.replay, show.playback.time, ".png")
    quality, scene.quality = scene.quality, filming.PHOTO_QUALITY
    picture = filming.credited_photograph(app.window.paint, show, filming.SIZE)
    scene.quality = quality
    filming.save_photo(picture, path)
    app.toast(f"Saved the photo {path}", "good")
    mention_real_place(app, show.replay.track)


def ask_for_video(app: App, show: ReplayShow) -> None:
    replay, playback = show.replay, show.playback

    def record(start: float, end: float) -> None:
        take = Take(start, end, show.camera, show.followed, playback.speed, settings=app.settings)
        app.push(VideoProgress(app, replay, take))

    answers = {f"The last {CLIP_SECONDS:g} s": partial(record, *clip_span(show))}
    if 0 < playback.time < replay.duration:
        answers["From here on"] = partial(record, playback.time, replay.duration)
    answers["The whole run"] = partial(record, 0.0, replay.duration)
    text = (
        f"With this camera, at {playback.speed:g}× speed, with sound and no instruments. "
        "It is an MP4 in 1080p at 60 frames a second."
    )
    dialogs.confirm(app, "Save a video", text, answers)


class VideoProgress(dialogs.Dialog):
    """It does the work too, since that needs the window's OpenGL."""

    def __init__(self, app: App, replay: Replay, take: Take) -> None:
        super().__init__(app)
        self._app, self._replay = app, replay
        self._path = _new_path(replay, take.end, ".mp4")
        self._steps = filming.write_video(app.window.paint, replay, take, self._path)
        self._share = self._seconds = 0.0

    def update(self, seconds: float) -> None:
        self._seconds += seconds * (self._share > 0)
        deadline = perf_counter() + _WORK_SECONDS
        try:
            for share in self._steps:
                self._share = share
                if perf_counter() > deadline:
                    return
        except SandboxError:
            self.close()
            raise
        self.close()
        self._app.toast(f"Saved the video {self._path}", "good")
        mention_real_place(self._app, self._replay.track)

    def draw(self, ui: Ui) -> None:
        body = self.frame("Making the video", 420, 44, {"Cancel": self.close})
        words, bar = body.cut_top(20, theme.GAP)
        ui.paint.label(f"{self._share:.0%}", words, theme.STRONG)
        if self._seconds > 2:
            left = clock_text(self._seconds * (1 / self._share - 1)).partition(".")[0]
            ui.paint.label(f"About {left} left", words, theme.BODY, palette.MUTED, "right")
        widgets.progress_bar(ui, bar.place(bar.width, 8), self._share)

    def on_close(self) -> None:
        self._steps.close()


def _new_path(replay: Replay, time: float, suffix: str) -> Path:
    return unused_path(
        home() / "clips", f"{name_for(replay.track, replay.car)} {time:.0f}s", suffix
    )
