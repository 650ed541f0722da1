"""The line that was driven, for the editor to show afterward."""

from collections import deque

from sandbox.core.frame import Frame

INTERVAL = 0.1
LONGEST = 120.0
"""Seconds."""


class Trail:
    def __init__(self) -> None:
        self.frames: deque[Frame] = deque(maxlen=round(LONGEST / INTERVAL))

    def follow(self, frame: Frame) -> None:
        """An earlier frame undoes what came after it."""
        frames = self.frames
        while frames and frames[-1].time > frame.time:
            frames.pop()
        if not frames or (frame.time - frames[-1].time >= INTERVAL and frame.speed > 0.1):
            frames.append(frame)
