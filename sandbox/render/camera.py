"""What the player sees of the world from above."""

from cmath import rect as polar
from dataclasses import dataclass
from math import cos, exp, pi, sin, sqrt

from numpy.typing import ArrayLike

from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp, wrap_angle
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.scenery.brush import Bounds, within
from sandbox.track.arrays import Flags, Vectors


@dataclass(frozen=True, slots=True)
class Region:
    """An upright box of ground, for leaving out what cannot be seen."""

    center: complex
    half_width: float
    half_height: float

    @classmethod
    def shown_by(cls, view: View) -> "Region":
        width, height = (side / 2 / view.zoom for side in (view.rect.width, view.rect.height))
        c, s = abs(cos(view.angle)), abs(sin(view.angle))
        return cls(complex(view.x, view.y), c * width + s * height, s * width + c * height)

    @classmethod
    def around(cls, places: Vectors) -> "Region":
        if not len(places):
            return cls(0j, 0.0, 0.0)
        x, y = places.real, places.imag
        low, high = complex(x.min(), y.min()), complex(x.max(), y.max())
        return cls((low + high) / 2, (high - low).real / 2, (high - low).imag / 2)

    @property
    def bounds(self) -> Bounds:
        x, y = self.center.real, self.center.imag
        return x - self.half_width, y - self.half_height, x + self.half_width, y + self.half_height

    def grown(self, margin: float) -> "Region":
        return Region(self.center, self.half_width + margin, self.half_height + margin)

    def __contains__(self, place: complex) -> bool:
        apart = place - self.center
        return abs(apart.real) < self.half_width and abs(apart.imag) < self.half_height

    def meets(self, other: "Region") -> bool:
        apart = other.center - self.center
        return (
            abs(apart.real) - other.half_width < self.half_width
            and abs(apart.imag) - other.half_height < self.half_height
        )

    def covers(self, other: "Region") -> bool:
        apart = other.center - self.center
        return (
            abs(apart.real) + other.half_width <= self.half_width
            and abs(apart.imag) + other.half_height <= self.half_height
        )

    def holds(self, places: Vectors, reach: ArrayLike = 0.0) -> Flags:
        """Which places are inside, or within their own reach of it."""
        return within(self.bounds, places, reach)


class OverheadCamera:
    """Looks ahead of a car, and from higher up the faster it goes."""

    SPAN_AT_REST, SPAN_FLAT_OUT = 54.0, 130.0
    """Meters from the bottom of a 16:9 view to the top."""
    FLAT_OUT = 55.0
    LOOK_AHEAD = 0.9
    """Seconds."""
    MAX_LEAD = 0.2
    """As a share of the span, so that the car stays clear of the instruments."""
    ZOOM_RANGE = (0.25, 4.0)
    ZOOM_STEP = 1.2
    COMPANY = 70.0, 35.0
    """Meters at which another car begins to count, and at which it is kept fully in view."""

    def __init__(self) -> None:
        self.turning = False
        """Whether the way the car is going is up, instead of north."""
        self.base_zoom = self.look_ahead = 1.0
        self._course = pi / 2
        self._zoom = self._shown_zoom = 1.0
        self._span = self.SPAN_AT_REST
        self._place = self._lead = 0j

    def zoom(self, steps: float) -> None:
        """Positive steps go closer."""
        self._zoom = clamp(self._zoom * self.ZOOM_STEP**steps, *self.ZOOM_RANGE)

    @property
    def closeness(self) -> float:
        """What the player's zoom multiplies sizes by."""
        return self._shown_zoom * self.base_zoom

    def follow(self, frame: Frame, seconds: float, other: Frame | None = None) -> None:
        """Ease toward the car for so long; `math.inf` cuts straight to it.

        The car's own place is not eased, so it never shakes against the view.
        """
        span = lerp(self.SPAN_AT_REST, self.SPAN_FLAT_OUT, ramp(frame.speed, 5.0, self.FLAT_OUT))
        reach = min(frame.speed * self.LOOK_AHEAD / span, self.MAX_LEAD) * self.look_ahead
        lead = polar(reach, frame.heading + frame.drift_angle)
        self._place = complex(frame.x, frame.y)
        if other:
            apart = complex(other.x, other.y) - self._place
            company = ramp(abs(apart), *self.COMPANY)
            span = max(span, 2 * abs(apart) * company)
            lead += (apart / span - lead) * company * 0.35
        # At a crawl or in reverse the car's velocity says little, so its nose leads.
        going = ramp(frame.speed, 2.0, 8.0) * (abs(frame.drift_angle) < 2.5)
        turn = wrap_angle(frame.heading + frame.drift_angle * going - self._course)
        self._course += turn * (1 - exp(-seconds / 0.45))
        self._lead = lead + (self._lead - lead) * exp(-seconds / 0.6)
        self._span = lerp(span, self._span, exp(-seconds / 1.5))
        self._shown_zoom = lerp(self._zoom, self._shown_zoom, exp(-seconds / 0.1))

    def view(self, rect: Rect) -> View:
        """A view of any shape shows the same area of ground."""
        size = sqrt(rect.width * rect.height * 9 / 16)
        zoom = size * self.closeness / self._span
        focus = self._place + self._lead * min(rect.width, rect.height) / zoom
        return View(rect, focus.real, focus.imag, zoom, (self._course - pi / 2) * self.turning)
