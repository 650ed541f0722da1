"""Rewrites the reference tables in docs/formats.md from the car and track models."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from sandbox.formats.validation import allowed, choices, is_list, limit, model_in
from sandbox.track.spec import Origin, Place, TrackSpec
from sandbox.vehicle.setup import CarSetup

PAGE = Path(__file__).resolve().parents[1] / "docs" / "formats.md"
MODELS: dict[str, type[BaseModel]] = {"car": CarSetup, "track": TrackSpec}
MARKED = re.compile(r"(<!-- tables: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
HEADER = "| Key | Default | Allowed | Meaning |\n|---|---|---|---|"
IN_PROSE = Place, CarSetup, Origin
"""The page describes these in its own words, since their keys are in other tables too."""
SHORTER = (
    ("a number from ", ""),
    ("a whole number from", "whole,"),
    ("text of 0 to ", "≤"),
    ("text of ", ""),
    (r"^-([\d,.]+) to \1\b", r"±\1"),
    (r"^([^-]+) to ", r"\1–"),
    (" °", "°"),
)
"""Applied in order to an error message's words for a range."""

Model = type[BaseModel]


def refreshed(page: str) -> str:
    return MARKED.sub(lambda found: found[1] + tables(MODELS[found[2]]) + found[3], page)


def tables(root: Model) -> str:
    """One table for each model, headed by all the places where it is used."""
    uses: dict[Model, dict[str, FieldInfo]] = {}
    for model, path, field in nested(root, ""):
        uses.setdefault(model, {})[path] = field
    first_told: dict[str, str] = {}
    blocks = ["### Top level", *describe(root, "the top level", first_told)]
    for model, places in uses.items():
        headings = [f"`[[{path}]]`" if is_list(f) else f"`[{path}]`" for path, f in places.items()]
        field = next(iter(places.values()))
        is_front_and_rear = len(places) > 1 and not is_list(field)
        blocks += [f"### {', '.join(headings)}", "" if is_front_and_rear else summary(field)]
        blocks += describe(model, headings[0], first_told)
    return "".join(f"\n{block}\n" for block in blocks if block) + "\n"


def nested(model: Model, path: str) -> Iterator[tuple[Model, str, FieldInfo]]:
    for name, field in model.model_fields.items():
        if (inner := model_in(field)) and inner not in IN_PROSE:
            yield inner, path + name, field
            yield from nested(inner, f"{path}{name}.")


def summary(field: FieldInfo) -> str:
    sentences = [field.description or "", "Required." * field.is_required()]
    if is_list(field):
        low, high = limit(field, "min_length"), limit(field, "max_length")
        sentences.append(f"{low} to {high:,} of them." if low else f"At most {high:,}.")
        if not field.is_required() and (items := field.get_default(call_default_factory=True)):
            rows = (", ".join(f"{key} {number:g}" for key, number in item) for item in items)
            sentences.append(f"The default is {'; '.join(rows)}.")
    return " ".join(filter(None, sentences))


def describe(model: Model, heading: str, first_told: dict[str, str]) -> list[str]:
    """Its table, and a line that names the keys which an earlier table has word for word."""
    is_place = issubclass(model, Place)
    rows: list[str] = []
    repeated: dict[str, list[str]] = {}
    for name, field in model.model_fields.items():
        has_own_table = model_in(field) not in (None, *IN_PROSE)
        if not field.description or has_own_table or (is_place and name in Place.model_fields):
            continue
        row = f"| `{name}` | {default(field)} | {rule(field)} | {field.description} |"
        if (first := first_told.setdefault(row, heading)) == heading:
            rows.append(row)
        else:
            repeated.setdefault(first, []).append(f"`{name}`")
    shared = ["`x` and `y`"] * is_place
    shared += [f"{', '.join(names)} as in {first}" for first, names in repeated.items()]
    has = f"It {'also has' if rows else 'has'} {', and '.join(shared)}." if shared else ""
    return ["\n".join([HEADER, *rows]) if rows else "", has]


def rule(field: FieldInfo) -> str:
    if choices(field):
        return ", ".join(choices(field))
    words = str(allowed(field, item=True))
    for wordy, short in SHORTER:
        words = re.sub(wordy, short, words)
    if not is_list(field):
        return words
    low, high = limit(field, "min_length"), limit(field, "max_length")
    amount = f"{low}–{high:,}" if low else f"≤{high:,}"
    if model_in(field):
        return f"{amount} places"
    return f"{amount} texts" if "characters" in words else f"{amount} numbers, each {words}"


def default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True, validated_data={})
    if value in (None, (), ""):
        return ""
    return f"`{value:g}`" if isinstance(value, float) else f"`{json.dumps(value)}`"


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text("utf-8")), "utf-8")
