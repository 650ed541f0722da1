"""How much work goes into the view in perspective."""

from math import inf, sqrt
from typing import Literal, NamedTuple

QualityName = Literal["auto", "fast", "smooth", "best"]

_THICK_WOOD = 2200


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
    far_scenery: int
    """The most triangles of scenery on one square of it."""
    headlights: int
    """So many cars light the night."""
    smoke: float
    """How many times smoke may cover the view."""
    most_pixels: float = inf
    """A larger view is drawn with this many, and then enlarged."""
    when_strained: float = 1.0
    """The share of the pixels, each way, that is left while frames keep running late."""

    def resolution_for(self, pixels: float, is_strained: bool) -> float:
        return min(sqrt(self.most_pixels / pixels), 1.0) * (
            self.when_strained if is_strained else 1
        )

    def stand_ins_at(self, distance: float) -> float:
        """The most triangles of them on one square. Only a thick wood loses any."""
        return inf if distance < self.dense else _THICK_WOOD * (self.dense / distance) ** 2


QUALITIES: dict[QualityName, Quality] = {
    "fast": Quality(0, 1536, 0, 22, 34, 58, 84, 160, 950, 900, 2, 0.5, 1280 * 720, 0.7),
    "smooth": Quality(4, 2048, 0, 70, 110, 200, 170, 280, 1300, 8000, 4, 3.0),
    "best": Quality(4, 2048, 2048, 120, 200, 340, 220, 340, 1500, 20000, 8, 6.0),
}
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


def quality_for(name: QualityName, renderer: str) -> Quality:
    """`renderer` is what OpenGL calls itself."""
    if name == "auto":
        name = "fast" if any(word in renderer.lower() for word in _SOFTWARE) else "best"
    return QUALITIES[name]
