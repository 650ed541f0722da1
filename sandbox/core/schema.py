"""The base of every stored model: each field states its unit, range and help once."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from sandbox.core.text import plain_line, plain_lines

Table = dict[str, Any]
"""A model as a file holds it, before validation."""
Migration = Callable[[Table], Table]

UNTITLED = "Untitled"


class Spec(BaseModel):
    """A frozen, validated description. `model_copy` skips validation; `model_validate` does not."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @field_validator("name", "author", "credit", "description", "made_by", check_fields=False)
    @classmethod
    def _as_plain_text(cls, text: str, info: ValidationInfo) -> str:
        """Cleaned rather than refused, since format 1 allowed any text and must still open."""
        if info.field_name == "description":
            return plain_lines(text)
        text = plain_line(text)
        is_missing = not text.strip() and cls.model_fields[str(info.field_name)].is_required()
        return UNTITLED if is_missing else text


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
