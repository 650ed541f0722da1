"""Lays out TOML to be read and diffed: one point a line, however much the point says.

tomli-w spells every key and value. Left to itself, it would give each point a heading and several
lines as soon as one of them grew past 100 columns.
"""

from collections.abc import Iterator
from typing import Any

import tomli_w


def toml_text(table: dict[str, Any]) -> str:
    return "".join(_lines(table, ""))


def _lines(table: dict[str, Any], path: str) -> Iterator[str]:
    sections = {key: value for key, value in table.items() if _needs_heading(value)}
    for key, value in table.items():
        if key not in sections:
            yield f"{_key(key)} = {_value(value)}\n"
    for key, value in sections.items():
        name = path + _key(key)
        for section in [value] if isinstance(value, dict) else value:
            yield f"\n[{name}]\n" if isinstance(value, dict) else f"\n[[{name}]]\n"
            yield from _lines(section, f"{name}.")


def _needs_heading(value: Any) -> bool:
    if isinstance(value, list):
        rows = [row for row in value if isinstance(row, dict)]
        return any(isinstance(cell, dict | list) for row in rows for cell in row.values())
    return isinstance(value, dict)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + tomli_w.dumps(value).removesuffix("\n").replace("\n", ", ") + " }"
    if not isinstance(value, list):
        return tomli_w.dumps({"_": value}).removeprefix("_ = ").removesuffix("\n")
    if any(isinstance(row, dict) for row in value):
        return "[\n" + "".join(f"    {_value(row)},\n" for row in value) + "]"
    return "[" + ", ".join(map(_value, value)) + "]"


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
