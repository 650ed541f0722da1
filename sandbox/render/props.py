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

_PROP_RINGS: dict[PropKind, tuple[tuple[float, Color], ...]] = {
    "cone": ((1.25, palette.CONE), (0.75, palette.ROAD_LINE), (0.4, palette.CONE)),
    "barrel": ((1.0, palette.ROAD_LINE), (0.8, palette.BARREL)),
    "tires": ((1.0, palette.WALL), (0.62, palette.FAINT), (0.42, palette.BACKDROP)),
}
"""Discs from the bottom up, as shares of the prop's radius."""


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
        for share, color in _PROP_RINGS[prop.kind]:
            paint.circle(place.real, place.imag, radius * share, color)
