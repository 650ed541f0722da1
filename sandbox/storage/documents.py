"""Any model as a TOML file with a format number."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from sandbox.core.errors import SandboxError
from sandbox.storage.files import write_atomically
from sandbox.storage.layout import toml_text
from sandbox.storage.toml_files import check_size, read_toml
from sandbox.storage.validation import Model, shown, validate

FORMAT = 1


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
