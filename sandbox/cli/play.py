"""`play` and `edit`: open the window."""

import click

from sandbox.cli.options import CAR_HELP, TRACK_HELP


@click.command(epilog=f"TRACK: {TRACK_HELP}")
@click.argument("track", required=False)
@click.option("--car", metavar="CAR", help=CAR_HELP)
def play(track: str | None, car: str | None) -> None:
    """Open the game. The track and the car default to those picked last."""
    from sandbox.app import launch

    launch.play(track, car)


@click.command(epilog=f"TRACK: {TRACK_HELP}")
@click.argument("track", required=False)
def edit(track: str | None) -> None:
    """Open the editor, by default on a new track."""
    from sandbox.app import launch

    launch.edit(track)
