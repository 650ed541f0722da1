"""The one gate that every edited value passes. Validation rounds it to the millimeter."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pymunk import Vec2d

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.core.spec import Spec
from sandbox.storage.fields import limit
from sandbox.track.spec import Place, TrackSpec

S = TypeVar("S", bound=Spec)


def made(model: type[S], **fields: Any) -> S:
    """A new spec. Numbers stop at their field's limits, as a dragged handle should."""
    try:
        return model.model_validate(
            {name: _limited(model, name, value) for name, value in fields.items()}
        )
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "too_long":
            reason = f"at most {first['ctx']['max_length']} are allowed"
        else:
            reason = first["msg"].lower()
        raise SandboxError(f"{str(first['loc'][0]).capitalize()}: {reason}.") from None


def revised(spec: S, **changes: Any) -> S:
    return made(type(spec), **(dict(spec) | changes))


def with_added(spec: TrackSpec, layer: str, *things: Spec) -> TrackSpec:
    return revised(spec, **{layer: (*getattr(spec, layer), *things)})


def with_fields(spec: TrackSpec, layer: str, indices: Iterable[int], **fields: Any) -> TrackSpec:
    """Change the same fields in some items of a layer."""
    items = list(getattr(spec, layer))
    for index in indices:
        items[index] = revised(items[index], **fields)
    return revised(spec, **{layer: items})


@cache
def limits(model: type[Spec], name: str) -> tuple[float, float]:
    """The lowest and highest value of a numeric field."""
    field = model.model_fields[name]
    return limit(field, "ge"), limit(field, "le")


def position(place: Place) -> Vec2d:
    return Vec2d(place.x, place.y)


def place_at(at: Vec2d) -> Place:
    return made(Place, x=at.x, y=at.y)


def _limited(model: type[Spec], name: str, value: Any) -> Any:
    return float(clamp(value, *limits(model, name))) if isinstance(value, float) else value
