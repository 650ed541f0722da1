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
    fine: float
    """Meters within which grass and small parts show. The next five are meters too."""
    close: float
    """Trees and rocks have all their faces."""
    dense: float
    """None of them is left out."""
    shadows: float
    near: float
    """Land with its roads and its scenery."""
    far: float
    """Rough land."""
    far_scenery: float
    """The share of it that is drawn."""
    headlights: int
    """So many cars light the night."""
    smoke: float
    """How many times smoke may cover the view."""


QUALITIES: dict[QualityName, Quality] = {
    "fast": Quality(0, 1280, 0, 22, 36, 62, 95, 165, 800, 0.2, 2, 0.45),
    "smooth": Quality(4, 2048, 0, 70, 110, 200, 170, 280, 1300, 1.0, 4, 3.0),
    "best": Quality(4, 2048, 2048, 120, 200, 340, 220, 340, 1500, 1.0, 8, 6.0),
}
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


def quality_for(name: QualityName, context: gl.Context) -> Quality:
    return QUALITIES[automatic_quality(context.info.RENDERER) if name == "auto" else name]


def automatic_quality(renderer: str) -> QualityName:
    return "fast" if any(word in renderer.lower() for word in _SOFTWARE) else "best"
