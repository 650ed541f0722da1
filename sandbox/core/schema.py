"""The base of every stored model: each field states its unit, range and help once."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from sandbox.core.text import plain_line, plain_lines

Table = dict[str, Any]
"""A model as a file holds it, before validation."""
Migration = Callable[[Table], Table]

UNTITLED = "Untitled"


class Spec(BaseModel):
    """A frozen, validated description. `model_copy` skips validation; `model_validate` does not."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    FORMAT: ClassVar[int] = 1
    """The format in which a file of this model is written."""
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {}
    """The step from the format before, for each format that did more than add fields."""

    @field_validator("name", "author", "credit", "description", "made_by", check_fields=False)
    @classmethod
    def _as_plain_text(cls, text: str, info: ValidationInfo) -> str:
        """Cleaned rather than refused, since format 1 allowed any text and must still open."""
        if info.field_name == "description":
            return plain_lines(text)
        text = plain_line(text)
        is_missing = not text.strip() and cls.model_fields[str(info.field_name)].is_required()
        return UNTITLED if is_missing else text


def quantity(default: Any, low: float, high: float, unit: str, meaning: str) -> Any:
    """A numeric field. Pass `...` as the default to require it."""
    return Field(
        default, ge=low, le=high, strict=True, description=meaning, json_schema_extra={"unit": unit}
    )
