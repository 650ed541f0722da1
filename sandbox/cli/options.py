"""Arguments and output that several commands share."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from sandbox.core.errors import SandboxError
from sandbox.formats.folders import DEFAULT_CAR, DEFAULT_TRACK

CAR_HELP = "A car file, or the name of a bundled or saved car."
TRACK_HELP = "A track file or card, or the name of a bundled or saved track."

Command = TypeVar("Command", bound=Callable[..., None])

car_option = click.option("--car", default=DEFAULT_CAR, metavar="CAR", help=CAR_HELP)
track_option = click.option("--track", default=DEFAULT_TRACK, metavar="TRACK", help=TRACK_HELP)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def file_option(
    flag: str, kind: str, meaning: str, *, required: bool = False
) -> Callable[[Command], Command]:
    """A file that cannot be used is bad input, not wrong usage, so it is not checked here."""
    return click.option(flag, type=Path, metavar=kind, help=meaning, required=required)


def one_of(*choices: str) -> "click.Choice[str]":
    return click.Choice(choices, case_sensitive=False)


def print_json(result: object) -> None:
    click.echo(json.dumps(result, indent=2, allow_nan=False))


def tell(message: str) -> None:
    """Messages go to standard error, which leaves standard output to the result."""
    click.echo(message, err=True)


def refuse_to_overwrite(out: Path, *sources: str | Path | None) -> None:
    """A slip of the hand must not replace a command's input with its output."""
    if any(source and os.path.realpath(source) == os.path.realpath(out) for source in sources):
        raise SandboxError(f"{out}: this is one of the inputs; choose another name for the output")
