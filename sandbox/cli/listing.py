"""The `list` command."""

from typing import TYPE_CHECKING

import click

from sandbox.cli.options import json_flag, print_json, tell
from sandbox.core.errors import SandboxError
from sandbox.core.plain_text import plain_line

if TYPE_CHECKING:
    from sandbox.formats.folders import Kind


@click.command("list")
@json_flag
def list_all(as_json: bool) -> None:
    """Name the bundled and saved tracks and cars."""
    from sandbox.formats.folders import user_folder

    libraries = {"tracks": _descriptions("track"), "cars": _descriptions("car")}
    if as_json:
        print_json({heading: list(names) for heading, names in libraries.items()})
        return
    width = max((len(name) for names in libraries.values() for name in names), default=0)
    for heading, names in libraries.items():
        click.secho(heading.capitalize(), bold=True)
        for name, description in names.items():
            click.echo(plain_line(f"  {name:<{width}}  {' '.join(description.split())}"))
    tell(f"Your own are kept in {user_folder('track')} and {user_folder('car')}")


def _descriptions(kind: "Kind") -> dict[str, str]:
    """The files are read but not validated, since loading the models would double the wait."""
    from sandbox.formats.folders import catalog
    from sandbox.formats.toml_files import read_toml

    described = {}
    for file in catalog(kind):
        try:
            table = {key.lower(): value for key, value in read_toml(file.path).items()}
        except SandboxError as error:
            tell(f"Skipped {error}")
        else:
            described[file.name] = str(table.get("description") or table.get("name", ""))
    return described
