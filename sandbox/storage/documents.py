"""Any model as a TOML file with a format number."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from sandbox.core.errors import SandboxError
from sandbox.storage.files import MEGABYTE, read_text, write_atomically
from sandbox.storage.layout import toml_text
from sandbox.storage.validation import Model, shown, validate

FORMAT = 1
MAX_BYTES = 3 * MEGABYTE
MAX_TABLES = 20_000
MAX_ITEMS = 120_000

# tomllib's memory grows with the square of a dotted key's length. No description is this long.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){300}""")


def load_document(path: Path, model: type[Model]) -> Model:
    return from_table(read_toml(path), model, path)


def save_document(value: BaseModel, path: Path, *, defaults: bool = True) -> None:
    """A file that already says the same is left alone, with its comments and its layout."""
    data = document_bytes(value, path, defaults=defaults)
    with suppress(SandboxError, OSError):
        if path.is_file() and load_document(path, type(value)) == value:
            return
    write_atomically(path, data)


def document_bytes(value: BaseModel, source: object, *, defaults: bool = True) -> bytes:
    text = toml_text(to_table(value, source, defaults=defaults))
    check_size(text, source)
    return text.encode()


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


def to_table(value: BaseModel, source: object, *, defaults: bool = True) -> dict[str, Any]:
    """Validates first, since `model_copy` does not: what is saved must open again."""
    checked = validate(value.model_dump(warnings=False), type(value), source)
    table = checked.model_dump(mode="json", exclude_none=True, exclude_defaults=not defaults)
    return {"format": FORMAT, **table}


def from_table(table: dict[str, Any], model: type[Model], source: object) -> Model:
    for number in (value for key, value in table.items() if key.lower() == "format"):
        check_format(number, source)
    return validate({k: v for k, v in table.items() if k.lower() != "format"}, model, source)


def check_format(number: object, source: object) -> None:
    if type(number) is not int or number < 1:
        raise SandboxError(f"{source}: format must be {FORMAT}, not {shown(number)}")
    if number > FORMAT:
        raise SandboxError(
            f"{source}: this is format {shown(number)}, newer than the format {FORMAT} that this "
            "version reads; upgrade Drift Sandbox to open it"
        )
