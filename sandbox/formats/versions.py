"""Format numbers: which one a value needs, and how an older file is brought up to date.

Every kind of file counts its own versions. A version that only adds fields is declared by the
`Since` marks on them. One that changes what is there adds a step to the model's `MIGRATIONS`.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Migration, Since, Table
from sandbox.formats.validation import model_in, shown


class Format(NamedTuple):
    newest: int
    migrations: Mapping[int, Migration]
    """The step that turns the version before into this one, for versions that need a step."""

    def check(self, version: object, source: object) -> int:
        if type(version) is not int or version < 1:
            known = "1" if self.newest == 1 else f"from 1 to {self.newest}"
            raise SandboxError(f"{source}: format must be {known}, not {shown(version)}")
        if version > self.newest:
            raise SandboxError(
                f"{source}: this is format {shown(version)}, newer than the format {self.newest} "
                "that this version reads; upgrade Drift Sandbox to open it"
            )
        return version

    def migrate(self, table: Table, version: object, source: object) -> Table:
        for step in range(self.check(version, source) + 1, self.newest + 1):
            if step in self.migrations:
                table = self.migrations[step](table)
        return table


@cache
def format_of(model: type[BaseModel]) -> Format:
    migrations = getattr(model, "MIGRATIONS", {})
    versions = [1, *migrations]
    for field in _versioned_fields(model):
        versions += [mark.version for mark in field.marks]
        if field.model:
            versions.append(format_of(field.model).newest)
    return Format(max(versions), migrations)


def trim_to_oldest(value: BaseModel, table: Table) -> int:
    """Take the unused newer fields out of a value's table, and give the format that it needs."""
    version = max(format_of(type(value)).migrations, default=1)
    for name, marks, model in _versioned_fields(type(value)):
        item = getattr(value, name)
        for mark in marks:
            if mark.choices:
                is_used = any(choice in mark.choices for choice in _members(item))
            elif not (is_used := item != _default(type(value), name)):
                table.pop(name, None)
            if is_used:
                version = max(version, mark.version)
        if model and name in table:
            pairs = zip(item, table[name], strict=True) if isinstance(item, tuple) else None
            for part, part_table in pairs or [(item, table[name])]:
                version = max(version, trim_to_oldest(part, part_table))
    return version


class _VersionedField(NamedTuple):
    name: str
    marks: list[Since]
    model: type[BaseModel] | None
    """The model inside it, if that has more than one version."""


@cache
def _versioned_fields(model: type[BaseModel]) -> list[_VersionedField]:
    fields = []
    for name, field in model.model_fields.items():
        marks = [note for note in field.metadata if isinstance(note, Since)]
        inner = model_in(field)
        if inner and format_of(inner).newest == 1:
            inner = None
        if marks or inner:
            fields.append(_VersionedField(name, marks, inner))
    return fields


@cache
def _default(model: type[BaseModel], name: str) -> Any:
    """Only saving asks for it, since making a default model builds that model's validator."""
    return model.model_fields[name].get_default(call_default_factory=True, validated_data={})


def _members(item: object) -> list[object]:
    return list(item) if isinstance(item, tuple | dict) else [item]
