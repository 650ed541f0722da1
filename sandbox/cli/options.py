"""Arguments and output that several commands share."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from sandbox.core.errors import SandboxError

CAR_HELP = "A car file, or the name of a bundled or saved car."
TRACK_HELP = "A track file or card, or the name of a bundled or saved track."

CarArgument = Annotated[str, typer.Argument(metavar="CAR", help=CAR_HELP)]
CarOption = Annotated[str, typer.Option("--car", metavar="CAR", help=CAR_HELP)]
TrackArgument = Annotated[str, typer.Argument(metavar="TRACK", help=TRACK_HELP)]
TrackOption = Annotated[str, typer.Option("--track", metavar="TRACK", help=TRACK_HELP)]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def print_json(result: object) -> None:
    typer.echo(json.dumps(result, indent=2, allow_nan=False))


def tell(message: str) -> None:
    """Messages go to standard error, which leaves standard output to the result."""
    typer.echo(message, err=True)


def refuse_to_overwrite(out: Path, *sources: str | Path | None) -> None:
    """A slip of the hand must not replace a command's input with its output."""
    if any(source and os.path.realpath(source) == os.path.realpath(out) for source in sources):
        raise SandboxError(f"{out}: this is one of the inputs; choose another name for the output")
