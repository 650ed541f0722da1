"""An MP4 file with H.264 pictures and AAC sound, which phones, browsers and chats all play."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from numpy.typing import NDArray
from PIL import Image

from sandbox.formats.files import open_atomically

_X264 = {"preset": "veryfast", "crf": "19"}
_BT709 = 1
"""FFmpeg's number for the colors of HD video. Players guess differently if a file does not say."""
_SOUND_BITS_A_SECOND = 192_000


class VideoFile:
    def __init__(
        self, container: OutputContainer, size: tuple[int, int], frame_rate: int, sample_rate: int
    ) -> None:
        self._container = container
        self._video = container.add_stream("libx264", frame_rate, _X264)
        self._video.width, self._video.height = size
        self._video.pix_fmt = "yuv420p"
        codec = self._video.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        self._audio = container.add_stream("aac", sample_rate, layout="stereo")
        self._audio.bit_rate = _SOUND_BITS_A_SECOND
        self._samples = 0
        self._converter = VideoReformatter()  # PyAV's shared one would keep its threads for good

    def add(self, picture: Image.Image, samples: NDArray[np.float32]) -> None:
        """The next picture, and rows of left and right for as long as it shows."""
        frame = av.VideoFrame.from_ndarray(np.asarray(picture), "rgb24")
        frame = self._converter.reformat(
            frame,
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
        )
        self._container.mux(self._video.encode(frame))
        sound = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "flt", "stereo")
        sound.sample_rate, sound.time_base = self._audio.rate, Fraction(1, self._audio.rate)
        sound.pts, self._samples = self._samples, self._samples + len(samples)
        self._container.mux(self._audio.encode(sound))

    def finish(self) -> None:
        self._container.mux(self._video.encode())
        self._container.mux(self._audio.encode())


@contextmanager
def open_video(
    path: Path, size: tuple[int, int], frame_rate: int, sample_rate: int
) -> Iterator[VideoFile]:
    """If the block is left early, whatever was at `path` stays as it was."""
    with open_atomically(path) as draft:
        if not draft.seekable():
            raise OSError("a video needs a file, not a pipe")
        # FFmpeg opens it by name, to move the index to the front, where a browser looks first.
        with av.open(f"file:{draft.name}", "w", "mp4", {"movflags": "faststart"}) as container:
            video = VideoFile(container, size, frame_rate, sample_rate)
            yield video
            video.finish()
