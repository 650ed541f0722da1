"""What lies flat around and on the road: the runoff, patches, and grain to show motion by."""

from sandbox.core.palette import Color
from sandbox.scenery.course import paint_patches
from sandbox.scenery.themes import style_of
from sandbox.track.spec import TrackSpec


def ground_color(spec: TrackSpec) -> Color:
    """Clear the screen to this: a bare track's runoff is not drawn."""
    style = style_of(spec)
    night = style.night or (255, 255, 255, 255)
    red, green, blue, alpha = (a * b // 255 for a, b in zip(style.ground[0], night, strict=True))
    return red, green, blue, alpha


draw_patches = paint_patches
