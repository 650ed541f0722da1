"""The base of every stored model: each field states its unit, range and help once."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Spec(BaseModel):
    """A frozen, validated description. `model_copy` skips validation; `model_validate` does not."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Since:
    """Marks the file format that added a field, or that added some of its choices.

        z: Annotated[float | None, Since(2)] = quantity(None, ...)
        assist: Annotated[AssistLevel, Since(2, "minimal", "line")] = "off"

    A file that uses nothing new is saved in the older format, which older versions can open.
    So the default of an added field must mean "no effect".
    """

    def __init__(self, version: int, *choices: str) -> None:
        self.version, self.choices = version, choices


def quantity(default: Any, low: float, high: float, unit: str, meaning: str) -> Any:
    """A numeric field. Pass `...` as the default to require it."""
    return Field(
        default, ge=low, le=high, strict=True, description=meaning, json_schema_extra={"unit": unit}
    )
