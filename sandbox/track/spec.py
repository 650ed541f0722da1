"""A track, as its TOML file holds it. Any well-formed draft is valid, drivable or not."""

from typing import Literal, NamedTuple

from pydantic import Field, field_validator

from sandbox.core.errors import SandboxError
from sandbox.core.spec import Spec, quantity
from sandbox.core.surfaces import SurfaceName

MAX_COORDINATE = 100_000.0
MIN_LENGTH = 30.0
MAX_LENGTH = 100_000.0
MAX_POINTS = 10_000
MIN_HALF_WIDTH = 0.5
MIN_WIDTH = 3.0
MAX_WIDTH = 100.0

Sides = Literal["none", "left", "right", "both"]
PropKind = Literal["cone", "barrel", "tires"]


def check_length(length: float) -> None:
    if length > MAX_LENGTH:
        raise SandboxError(
            f"The road is {length / 1000:,.1f} km long; the limit is {MAX_LENGTH / 1000:.0f} km."
        )


def _to_millimeters(meters: float | None) -> float | None:
    """So that files stay readable. Adding zero turns -0.0 into 0.0."""
    return None if meters is None else round(meters, 3) + 0.0


class Place(Spec):
    x: float = quantity(..., -MAX_COORDINATE, MAX_COORDINATE, "m", "To the right.")
    y: float = quantity(..., -MAX_COORDINATE, MAX_COORDINATE, "m", "Up.")

    _round_place = field_validator("x", "y")(_to_millimeters)


class Point(Place):
    """A point of the center line, and the stretch of road from it to the next."""

    width: float | None = quantity(
        None, MIN_WIDTH, MAX_WIDTH, "m", "The road's width here, if not the track's."
    )
    left: float | None = quantity(
        None,
        MIN_HALF_WIDTH,
        MAX_WIDTH,
        "m",
        "From the center line to the left edge, if not half the width.",
    )
    right: float | None = quantity(
        None,
        MIN_HALF_WIDTH,
        MAX_WIDTH,
        "m",
        "From the center line to the right edge, if not half the width.",
    )
    radius: float | None = quantity(
        None, 1, 10_000, "m", "Makes this the tip of a corner: two straights joined by this arc."
    )
    straight: bool = Field(False, description="Makes the stretch a true straight.")
    surface: SurfaceName | None = Field(
        None, description="The stretch's surface, if not the track's."
    )
    curbs: Literal["auto", Sides] = Field(
        "auto", description="The stretch's curbs; auto puts them in corners."
    )
    walls: Sides = Field("none", description="Walls that follow the stretch's edges.")

    _round_sizes = field_validator("width", "left", "right", "radius")(_to_millimeters)

    def half_widths(self, track_width: float) -> tuple[float, float]:
        """From the center line to the left edge, and to the right edge."""
        half = (self.width or track_width) / 2
        return self.left or half, self.right or half


class Wall(Spec):
    points: tuple[Place, ...] = Field(
        min_length=2, max_length=MAX_POINTS, description="Joined by straight pieces."
    )


class Patch(Spec):
    """An area painted over the road and the runoff. Later patches cover earlier ones."""

    surface: SurfaceName = Field(description="What the area is made of.")
    road: bool = Field(False, description="Whether the area counts as road, as a paved lot does.")
    points: tuple[Place, ...] = Field(min_length=3, max_length=1000, description="Its outline.")


class Prop(Place):
    kind: PropKind = Field("cone", description="A cone, a barrel or a stack of tires.")


class Zone(Spec):
    """An outer zone of a judged run, which the rear bumper should sweep."""

    points: tuple[Place, ...] = Field(
        min_length=2, max_length=1000, description="The line to follow, usually along a road edge."
    )


class Challenge(Spec):
    """The author's run: the ghost and the result to beat."""

    shape: str = Field(max_length=64, description="The fingerprint of the track it was driven on.")
    car: str = Field(max_length=80, description="The name of the setup it was driven in.")
    time: float | None = quantity(None, 0, 100_000, "s", "The lap time to beat.")
    score: float | None = quantity(None, 0, 1e9, "", "The score to beat.")
    judged: bool = Field(False, description="Whether the score is the judges' mark out of 100.")
    run: str = Field(max_length=2_000_000, description="The replay with its setup, in Base64.")


class TrackSpec(Spec):
    """A road through points, and what stands around it."""

    name: str = Field(min_length=1, max_length=80, description="Shown in menus and on cards.")
    author: str = Field("", max_length=80, description="Who made it.")
    description: str = Field("", max_length=500, description="A line on how it drives.")
    closed: bool = Field(True, description="Whether the last point joins the first.")
    width: float = quantity(12.0, MIN_WIDTH, MAX_WIDTH, "m", "For points that give none.")
    surface: SurfaceName = Field("asphalt", description="The road, where points give none.")
    runoff: SurfaceName = Field("grass", description="The ground beside the road.")
    points: tuple[Point, ...] = Field(
        max_length=MAX_POINTS, description="The center line in driving order, from the start line."
    )
    walls: tuple[Wall, ...] = Field((), max_length=1000, description="Freely drawn walls.")
    patches: tuple[Patch, ...] = Field((), max_length=200, description="Painted surfaces.")
    props: tuple[Prop, ...] = Field((), max_length=1000, description="Things that can be hit.")
    clips: tuple[Place, ...] = Field(
        (), max_length=100, description="Inner clipping points, for the front bumper."
    )
    zones: tuple[Zone, ...] = Field(
        (), max_length=100, description="Outer zones, for the rear bumper."
    )
    challenge: Challenge | None = Field(None, description="The author's run.")

    _round_width = field_validator("width")(_to_millimeters)


WALL_THICKNESS = 0.6
"""A wall's line runs along its middle."""


class PropBody(NamedTuple):
    radius: float
    mass: float


PROPS: dict[PropKind, PropBody] = {
    "cone": PropBody(radius=0.25, mass=3.0),
    "barrel": PropBody(radius=0.4, mass=35.0),
    "tires": PropBody(radius=0.55, mass=120.0),
}
