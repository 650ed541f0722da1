"""TOML as plain tables: parsed within limits, and laid out to be read and diffed.

tomli-w spells every key and value. Left to itself, it would give each point a heading and several
lines as soon as one of them grew past 100 columns.
"""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli_w

from sandbox.core.errors import SandboxError
from sandbox.formats.files import MEGABYTE, read_text

# These hold a town's buildings and streets.
MAX_BYTES = 12 * MEGABYTE
MAX_TABLES = 280_000
MAX_ITEMS = 1_200_000

# tomllib's memory grows with the square of a dotted key's length. No description is this long.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){300}""")


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path, MAX_BYTES), path)


def parse_toml(text: str, path: object) -> dict[str, Any]:
    check_size(text, path)
    if _ENDLESS_KEY.search(text):
        raise SandboxError(f"{path}: a key is too deeply nested")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SandboxError(f"{path}: not valid TOML: {error}") from None
    except (RecursionError, ValueError):
        raise SandboxError(f"{path}: a value is too long or too deeply nested") from None


def check_size(text: str, source: object) -> None:
    """Counts punctuation, which is far quicker than finding out by parsing."""
    if len(text.encode()) > MAX_BYTES:
        limit = f"{MAX_BYTES / MEGABYTE:g} MB"
    elif text.count("{") + text.count("[[") > MAX_TABLES:
        limit = f"{MAX_TABLES:,} points and props in all"
    elif text.count("\n") + text.count(",") + text.count("[") > MAX_ITEMS:
        limit = f"{MAX_ITEMS:,} lines and values"
    else:
        return
    raise SandboxError(f"{source}: too large; the limit is {limit}")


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
    if any(isinstance(row, dict) or (isinstance(row, str) and len(row) > 40) for row in value):
        return "[\n" + "".join(f"    {_value(row)},\n" for row in value) + "]"
    return "[" + ", ".join(map(_value, value)) + "]"


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
