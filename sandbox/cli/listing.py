"""The `list` command."""

import typer

from sandbox.cli.options import JsonFlag, print_json, tell


def list_all(as_json: JsonFlag = False) -> None:
    """Name the bundled and saved tracks and cars."""
    from sandbox.storage.library import CARS, TRACKS

    descriptions: dict[str, dict[str, str]] = {}
    for heading, shelf in (("tracks", TRACKS), ("cars", CARS)):
        descriptions[heading] = {}
        for entry in shelf.entries():
            if entry.value:
                descriptions[heading][entry.name] = entry.value.description or entry.value.name
            else:
                tell(f"Skipped {entry.problem}")
    if as_json:
        print_json({heading: list(names) for heading, names in descriptions.items()})
        return
    width = max((len(name) for names in descriptions.values() for name in names), default=0)
    for heading, names in descriptions.items():
        typer.secho(heading.capitalize(), bold=True)
        for name, description in names.items():
            typer.echo(f"  {name:<{width}}  {' '.join(description.split())}")
    tell(f"Your own are kept in {TRACKS.folder} and {CARS.folder}")
