"""A picture laid under the track. It is working state: no track file ever names it."""

from pathlib import Path

from PIL import Image, ImageOps
from pymunk import Vec2d

from sandbox.core.errors import SandboxError
from sandbox.core.spec import quantity
from sandbox.editor.edits.values import position, revised
from sandbox.track.spec import MAX_COORDINATE, Place

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif")
_LARGEST = (4096, 4096)
"""What any graphics card holds."""


class Tracing(Place):
    """The position is the picture's center."""

    path: str
    width: float = quantity(..., 1, MAX_COORDINATE, "m", "How much ground the picture spans.")
    opacity: float = quantity(80.0, 10, 100, "%", "How strongly the picture shows.")

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Of a square as wide as the picture."""
        half = self.width / 2
        return self.x - half, self.y - half, self.x + half, self.y + half


def read_picture(path: Path) -> Image.Image:
    try:
        with Image.open(path) as image:
            image.thumbnail(_LARGEST)
            return ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise SandboxError(f"{path}: cannot open it as a picture: {error}") from error


def calibrated(tracing: Tracing, start: Vec2d, end: Vec2d, meters: float) -> Tracing:
    """Scale the picture about `start`, until the spot now at `end` is `meters` away."""
    factor = meters / start.get_distance(end)
    middle = start + (position(tracing) - start) * factor
    return revised(tracing, x=middle.x, y=middle.y, width=tracing.width * factor)
