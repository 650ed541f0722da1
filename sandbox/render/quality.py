"""How much work goes into the view in perspective."""

from typing import Literal, NamedTuple

from arcade import gl

QualityName = Literal["auto", "fast", "smooth", "best"]


class Quality(NamedTuple):
    samples: int
    """For each pixel, to smooth the edges."""
    light_map: int
    """Texels across the map of the scenery's shadows on the ground."""
    shadow_map: int
    """Texels across the map that lets everything near shade everything else, or 0."""
    near: float
    """Meters of land with all of its scenery."""
    far: float
    """Meters of land in all."""
    detail: float
    """Meters within which grass and small parts show."""
    headlights: int
    """So many cars light the night."""
    smoke: float
    """How many times smoke may cover the view."""


QUALITIES: dict[QualityName, Quality] = {
    "fast": Quality(0, 1536, 0, 210.0, 900.0, 45.0, 2, 0.5),
    "smooth": Quality(4, 2048, 0, 300.0, 1300.0, 90.0, 4, 4.0),
    "best": Quality(4, 2048, 2048, 340.0, 1500.0, 130.0, 8, 8.0),
}
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


def quality_for(name: QualityName, context: gl.Context) -> Quality:
    return QUALITIES[automatic_quality(context.info.RENDERER) if name == "auto" else name]


def automatic_quality(renderer: str) -> QualityName:
    return "fast" if any(word in renderer.lower() for word in _SOFTWARE) else "best"
