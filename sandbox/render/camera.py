"""What the player sees of the world. North is always up."""

from cmath import rect as polar
from collections.abc import Iterable
from dataclasses import dataclass
from math import exp

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.track.arrays import Flags, Vectors
from sandbox.track.spec import Place


@dataclass(frozen=True, slots=True)
class Region:
    """An upright box of ground, for leaving out what cannot be seen."""

    center: complex
    half_width: float
    half_height: float

    @classmethod
    def shown_by(cls, view: View) -> "Region":
        half = 0.5 / view.zoom
        return cls(complex(view.x, view.y), view.rect.width * half, view.rect.height * half)

    def grown(self, margin: float) -> "Region":
        return Region(self.center, self.half_width + margin, self.half_height + margin)

    def __contains__(self, place: complex) -> bool:
        apart = place - self.center
        return abs(apart.real) < self.half_width and abs(apart.imag) < self.half_height

    def meets(self, outline: Iterable[Place]) -> bool:
        """Whether the box around an outline reaches into this one."""
        xs, ys = zip(*((place.x, place.y) for place in outline), strict=True)
        x, y = self.center.real, self.center.imag
        return complex(clamp(x, min(xs), max(xs)), clamp(y, min(ys), max(ys))) in self

    def covers(self, other: "Region") -> bool:
        apart = other.center - self.center
        return (
            abs(apart.real) + other.half_width <= self.half_width
            and abs(apart.imag) + other.half_height <= self.half_height
        )

    def holds(self, places: Vectors, reach: ArrayLike = 0.0) -> Flags:
        """Which places are inside, or within their own reach of it."""
        apart, reach = places - self.center, np.abs(reach)
        across = np.abs(apart.real) < self.half_width + reach
        return across & (np.abs(apart.imag) < self.half_height + reach)


class ChaseCamera:
    """Looks ahead of a car, and from higher up the faster it goes."""

    SPAN_AT_REST, SPAN_FLAT_OUT = 54.0, 130.0
    """Meters from the bottom of the view to the top."""
    FLAT_OUT = 55.0
    LOOK_AHEAD = 0.9
    """Seconds."""
    MAX_LEAD = 0.2
    """As a share of the span, so that the car stays clear of the instruments."""
    ZOOM_RANGE = (0.25, 4.0)
    ZOOM_STEP = 1.2

    def __init__(self) -> None:
        self._zoom = self._shown_zoom = 1.0
        self._span = self.SPAN_AT_REST
        self._place = self._lead = 0j

    def zoom(self, steps: float) -> None:
        """Positive steps go closer."""
        self._zoom = clamp(self._zoom * self.ZOOM_STEP**steps, *self.ZOOM_RANGE)

    def follow(self, frame: Frame, seconds: float) -> None:
        """Ease toward the car for so long; `math.inf` cuts straight to it.

        Only the lead and the height are eased, so the car never shakes against the view.
        """
        span = lerp(self.SPAN_AT_REST, self.SPAN_FLAT_OUT, ramp(frame.speed, 5.0, self.FLAT_OUT))
        reach = min(frame.speed * self.LOOK_AHEAD / span, self.MAX_LEAD)
        lead = polar(reach, frame.heading + frame.drift_angle)
        self._place = complex(frame.x, frame.y)
        self._lead = lead + (self._lead - lead) * exp(-seconds / 0.6)
        self._span = lerp(span, self._span, exp(-seconds / 1.5))
        self._shown_zoom = lerp(self._zoom, self._shown_zoom, exp(-seconds / 0.1))

    def view(self, rect: Rect) -> View:
        span = self._span / self._shown_zoom
        focus = self._place + self._lead * span
        return View(rect, focus.real, focus.imag, rect.height / span)
