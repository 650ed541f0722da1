"""The props on and beside the road, which move when they are hit."""

from collections.abc import Iterable

from sandbox.core import palette
from sandbox.core.maths import Pose, clamp
from sandbox.core.palette import Color
from sandbox.gui.painter import Painter
from sandbox.render.camera import Region
from sandbox.scenery.light import SHADOW_FALL
from sandbox.track.compiled import Track
from sandbox.track.spec import PROPS, Prop, PropKind, TrackSpec

_RUBBER = 52, 58, 70, 255
PROP_TIERS: dict[PropKind, tuple[tuple[float, float, float, Color], ...]] = {
    "cone": (
        (1.25, 1.25, 0.05, palette.CONE), (0.9, 0.62, 0.3, palette.CONE),
        (0.62, 0.42, 0.48, palette.ROAD_LINE), (0.42, 0.16, 0.72, palette.CONE),
    ),
    "barrel": (
        (1.0, 1.0, 0.35, palette.BARREL), (1.04, 1.04, 0.65, palette.ROAD_LINE),
        (1.0, 0.85, 1.0, palette.BARREL),
    ),
    "tires": (
        (0.92, 1.0, 0.3, _RUBBER), (0.92, 1.0, 0.6, palette.ROAD_LINE), (0.92, 0.94, 0.9, _RUBBER),
        (0.5, 0.5, 0.91, palette.BACKDROP),
    ),
}  # fmt: skip
"""Drums from the bottom up: the foot and the top as shares of the prop's radius, and the height."""


def draw_props(
    paint: Painter, track: Track | TrackSpec, poses: Iterable[Pose] | None = None
) -> None:
    """Where the poses say, as from `Session.props`, or else where the track puts them."""
    assert paint.view is not None
    region = Region.shown_by(paint.view).grown(2.0)
    places: Iterable[Pose | Prop] = poses or track.props
    smallest = clamp(0.4, 1.5 * paint.px, 3 * paint.px)  # or a cone would be a speck
    for prop, pose in zip(track.props, places, strict=True):
        if (place := complex(pose.x, pose.y)) not in region:
            continue
        radius, shadow = max(PROPS[prop.kind].radius, smallest), place + SHADOW_FALL * 0.4
        paint.circle(shadow.real, shadow.imag, radius * 1.25, palette.SHADOW)
        for foot, top, _, color in PROP_TIERS[prop.kind][1:]:
            paint.circle(place.real, place.imag, 1.1 * radius * max(foot, top), color)
