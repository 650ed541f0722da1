"""The `list` command."""

from typing import TYPE_CHECKING

import typer

from sandbox.cli.options import JsonFlag, print_json, tell
from sandbox.core.errors import SandboxError

if TYPE_CHECKING:
    from sandbox.storage.catalog import Kind, Listed


def list_all(as_json: JsonFlag = False) -> None:
    """Name the bundled and saved tracks and cars."""
    from sandbox.storage.catalog import user_folder

    shelves = {"tracks": _descriptions("track"), "cars": _descriptions("car")}
    if as_json:
        print_json({heading: list(names) for heading, names in shelves.items()})
        return
    width = max((len(name) for names in shelves.values() for name in names), default=0)
    for heading, names in shelves.items():
        typer.secho(heading.capitalize(), bold=True)
        for name, description in names.items():
            typer.echo(f"  {name:<{width}}  {' '.join(description.split())}")
    tell(f"Your own are kept in {user_folder('track')} and {user_folder('car')}")


def _descriptions(kind: "Kind") -> dict[str, str]:
    from sandbox.storage.catalog import catalog

    described = {}
    for file in catalog(kind):
        try:
            described[file.name] = _describe(file, kind)
        except SandboxError as error:
            tell(f"Skipped {error}")
    return described


def _describe(file: "Listed", kind: "Kind") -> str:
    """Only the user's files need validating, and building the models adds a third to the wait."""
    if file.bundled:
        import tomllib

        return str(tomllib.loads(file.path.read_text("utf-8")).get("description", ""))

    from sandbox.storage.library import CARS, TRACKS

    value = CARS.read(file.path) if kind == "car" else TRACKS.read(file.path)
    return value.description or value.name
