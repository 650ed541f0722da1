"""`play` and `edit`: open the window."""

from typing import Annotated

import typer

from sandbox.cli.options import CAR_HELP, TRACK_HELP

OptionalTrack = Annotated[str | None, typer.Argument(metavar="TRACK", help=TRACK_HELP)]


def play(
    track: OptionalTrack = None,
    car: Annotated[str | None, typer.Option("--car", metavar="CAR", help=CAR_HELP)] = None,
) -> None:
    """Open the game, by default with the track and car picked last."""
    from sandbox.app import launch

    launch.play(track, car)


def edit(track: OptionalTrack = None) -> None:
    """Open the editor, by default on a new track."""
    from sandbox.app import launch

    launch.edit(track)
