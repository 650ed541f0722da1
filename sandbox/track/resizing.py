"""Changes the size of a whole track."""

from typing import Any

from pydantic import ValidationError

from sandbox.core.errors import SandboxError
from sandbox.track.compiled import center_line
from sandbox.track.spec import TrackSpec

_LENGTHS = {"x", "y", "z", "radius", "run_up", "run_out", "spacing", "z_scale", "coast"}
"""Heights scale too, so that grades stay as they are."""


def with_width(spec: TrackSpec, width: float) -> TrackSpec:
    """The same width all the way, whatever the points said."""
    table = spec.model_dump(exclude={"points": {"__all__": {"width", "left", "right"}}})
    return TrackSpec.model_validate(table | {"width": width})


def with_length(spec: TrackSpec, length: float) -> TrackSpec:
    """Scaled about the origin with everything around it. The road keeps its width."""
    for _ in range(2):  # the rounding between two straights does not scale, so close in
        table = _scaled(spec.model_dump(), length / center_line(spec).length)
        try:
            spec = TrackSpec.model_validate(table)
        except ValidationError:
            raise SandboxError(f"At {length:g} m, a place or a radius is out of range.") from None
    return spec


def _scaled(value: Any, factor: float) -> Any:
    if isinstance(value, tuple):
        return [_scaled(item, factor) for item in value]
    if isinstance(value, dict):
        return {
            key: item * factor if item and key in _LENGTHS else _scaled(item, factor)
            for key, item in value.items()
        }
    return value
