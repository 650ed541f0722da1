"""Photos and videos of a replay, drawn off the screen."""

from collections.abc import Generator, Iterator
from math import inf
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

from sandbox.app import viewpoints
from sandbox.app.review.replay_show import ReplayCamera, ReplayShow
from sandbox.app.settings import Settings
from sandbox.app.sound.mixer import Soundtrack
from sandbox.app.sound.waves import RATE
from sandbox.cards.lettering import fit
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.formats.files import open_atomically
from sandbox.formats.privacy import is_real_place
from sandbox.gui.painter import Painter
from sandbox.render.quality import QualityName
from sandbox.replay.model import Replay

SIZE = 1920, 1080
PHOTO_QUALITY: QualityName = "best"
"""Even a software renderer can afford it for one picture."""
_WINDING_TICKS = 200
"""Worked out between two reports of progress, on the way to the start."""


class Take(NamedTuple):
    """What to film. Times are seconds of the run."""

    start: float = 0.0
    end: float = inf
    camera: ReplayCamera = "tv"
    car_index: int | None = None
    speed: float = 1.0
    size: tuple[int, int] = SIZE
    frame_rate: int = 60
    settings: Settings = Settings()
    """For the quality, and for the cameras that follow."""

    def times(self, replay: Replay) -> list[float]:
        """Of each picture."""
        end, step = min(self.end, replay.duration), self.speed / self.frame_rate
        if not 0 <= self.start < end:
            raise SandboxError(
                f"A video must start before it ends, within the run's {replay.duration:.1f} s."
            )
        return [self.start + n * step for n in range(max(round((end - self.start) / step), 1))]


def pictures(paint: Painter, replay: Replay, take: Take) -> Iterator[Image.Image]:
    show = _show_for(replay, take)
    for time in take.times(replay):
        yield _picture_at(paint, show, take, time)


def photo(paint: Painter, replay: Replay, take: Take) -> Image.Image:
    """At the take's start."""
    if not 0 <= take.start <= replay.duration:
        raise SandboxError(f"A photo must be taken within the run's {replay.duration:.2f} s.")
    show = _show_for(replay, take)
    show.playback.scene.quality = PHOTO_QUALITY
    return _picture_at(paint, show, take, take.start)


def save_photo(picture: Image.Image, path: Path) -> None:
    with open_atomically(path) as file:
        picture.save(file, "PNG")


def write_video(
    paint: Painter, replay: Replay, take: Take, path: Path
) -> Generator[float, None, None]:
    """Works as it is iterated, and gives the share that is done. Closing it cancels the video."""
    from sandbox.replay.video_file import open_video  # FFmpeg is slow to load

    times, show, sound = take.times(replay), _show_for(replay, take), Soundtrack(take.frame_rate)
    with open_video(path, take.size, take.frame_rate, RATE) as video:
        show.playback.seek(take.start)
        while not show.is_ready:
            show.player.simulate(_WINDING_TICKS // len(replay.cars))
            yield 0.0
        for number, time in enumerate(times, 1):
            video.add(_picture_at(paint, show, take, time), sound.next(show.sound()))
            yield number / len(times)


def credited_photograph(paint: Painter, show: ReplayShow, size: tuple[int, int]) -> Image.Image:
    """A map's license asks for its credit on whatever is made from it."""
    picture, spec = show.photograph(paint, size), show.track.spec
    if is_real_place(spec) and spec.credit:
        credit = fit(spec.credit, range(18, 11, -1), size[0] - 32, 1, bold=False)
        draw, text = ImageDraw.Draw(picture), "".join(credit.lines)
        for shift, color in ((1, palette.BACKDROP), (0, palette.TEXT)):
            credit.write(draw, (16 + shift, size[1] - 20 + shift), text, color, "lm")
    return picture


def _show_for(replay: Replay, take: Take) -> ReplayShow:
    show = ReplayShow(replay, take.car_index)
    show.camera, show.playback.speed = take.camera, take.speed
    viewpoints.set_up(show.playback.scene, show.playback.camera, take.settings)
    return show


def _picture_at(paint: Painter, show: ReplayShow, take: Take, time: float) -> Image.Image:
    show.playback.seek(time)
    show.catch_up()
    show.update(inf if time == take.start else 1 / take.frame_rate)
    return credited_photograph(paint, show, take.size)
