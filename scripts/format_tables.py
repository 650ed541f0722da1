"""Rewrites the reference tables in docs/formats.md from the car and track models."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from sandbox.formats.validation import allowed, is_list, model_in
from sandbox.track.spec import Place, TrackSpec
from sandbox.vehicle.setup import CarSetup

PAGE = Path(__file__).resolve().parents[1] / "docs" / "formats.md"
MODELS = {"car": CarSetup, "track": TrackSpec}
MARKED = re.compile(r"(<!-- tables: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def refreshed(page: str) -> str:
    return MARKED.sub(lambda found: found[1] + tables(MODELS[found[2]]) + "\n" + found[3], page)


def tables(root: type[BaseModel]) -> str:
    """One table for each model, headed by all the places where it is used."""
    places: dict[type[BaseModel], list[str]] = {}
    for model, place in nested(root, ""):
        places.setdefault(model, []).append(place)
    sections = [table(root, "Top level")]
    for model in sorted(places, key=lambda model: model is Place):  # the plainest comes last
        sections.append(table(model, ", ".join(places[model])))
    return "".join(sections)


def nested(model: type[BaseModel], path: str) -> Iterator[tuple[type[BaseModel], str]]:
    for name, field in model.model_fields.items():
        if (inner := model_in(field)) and inner is not CarSetup:
            yield inner, f"Each of `{path}{name}`" if is_list(field) else f"`[{path}{name}]`"
            yield from nested(inner, f"{path}{name}.")


def table(model: type[BaseModel], heading: str) -> str:
    heading = heading.replace(", Each of", ",")
    lines = ["", f"### {heading}", "", "| Key | Default | Allowed | Meaning |", "|---|---|---|---|"]
    for name, field in model.model_fields.items():
        if field.description:
            rule = str(allowed(field)).removeprefix("a number from ").removeprefix("one of ")
            if is_list(field) and not model_in(field):
                rule += f", each {allowed(field, item=True)}"
            lines.append(f"| `{name}` | {default(field)} | {rule} | {field.description} |")
    return "\n".join(lines) + "\n"


def default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True, validated_data={})
    if value is None or value == () or isinstance(value, BaseModel):
        return ""
    if model_in(field):
        return "; ".join(", ".join(f"{key} {number:g}" for key, number in row) for row in value)
    return f"`{json.dumps(value)}`"


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text("utf-8")), "utf-8")
