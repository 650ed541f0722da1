"""Format numbers, and how an older file is brought up to date. Each kind of file counts its own."""

from collections.abc import Mapping
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Migration, Spec, Table
from sandbox.formats.validation import shown


class Format(NamedTuple):
    newest: int
    migrations: Mapping[int, Migration]
    """The step that turns the version before into this one, for versions that need a step."""

    def check(self, version: object, source: object) -> int:
        if type(version) is not int or version < 1:
            known = "1" if self.newest == 1 else f"a number from 1 to {self.newest}"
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


def format_of(model: type[Spec]) -> Format:
    return Format(model.FORMAT, model.MIGRATIONS)
