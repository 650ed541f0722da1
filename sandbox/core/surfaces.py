"""What a tire can stand on."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

SurfaceName = Literal["asphalt", "wet", "gravel", "grass", "ice"]


@dataclass(frozen=True, slots=True)
class Surface:
    """How a surface changes a tire's curve on dry asphalt."""

    name: SurfaceName
    grip: float
    """Scales the peak force."""
    stretch: float
    """Scales the slip at which the peak comes: loose ground gives way before it bites."""
    rolling_resistance: float
    """Added to the tire's own."""


SURFACES: dict[SurfaceName, Surface] = {
    surface.name: surface
    for surface in (
        Surface("asphalt", grip=1.0, stretch=1.0, rolling_resistance=0.0),
        Surface("wet", grip=0.7, stretch=0.85, rolling_resistance=0.002),
        Surface("gravel", grip=0.62, stretch=1.5, rolling_resistance=0.02),
        Surface("grass", grip=0.45, stretch=1.3, rolling_resistance=0.05),
        Surface("ice", grip=0.25, stretch=0.8, rolling_resistance=0.0),  # as on studded tires
    )
}


class Ground(NamedTuple):
    """What lies at one place."""

    surface: Surface
    on_road: bool
