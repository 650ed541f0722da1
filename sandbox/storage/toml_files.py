"""TOML as plain tables, within limits that keep a hostile file from taking long."""

import re
import tomllib
from pathlib import Path
from typing import Any

from sandbox.core.errors import SandboxError
from sandbox.storage.files import MEGABYTE, read_text

MAX_BYTES = 3 * MEGABYTE
MAX_TABLES = 20_000
MAX_ITEMS = 120_000

# tomllib's memory grows with the square of a dotted key's length. No description is this long.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){300}""")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_BYTES)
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
