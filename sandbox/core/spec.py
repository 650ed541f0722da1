"""The base of every stored model: each field states its unit, range and help once."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Spec(BaseModel):
    """A frozen, validated description. `model_copy` skips validation; `model_validate` does not."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def quantity(default: Any, low: float, high: float, unit: str, meaning: str) -> Any:
    """A numeric field. Pass `...` as the default to require it."""
    return Field(
        default, ge=low, le=high, strict=True, description=meaning, json_schema_extra={"unit": unit}
    )
