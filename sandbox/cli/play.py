"""`play` and `edit`: open the window."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sandbox.cli.options import CAR_HELP, TRACK_HELP

if TYPE_CHECKING:
    from sandbox.track.spec import TrackSpec

OptionalTrack = Annotated[str | None, typer.Argument(metavar="TRACK", help=TRACK_HELP)]


def play(
    track: OptionalTrack = None,
    car: Annotated[str | None, typer.Option("--car", metavar="CAR", help=CAR_HELP)] = None,
) -> None:
    """Open the game, on the track and in the car chosen last unless others are named."""
    from sandbox.app import launch
    from sandbox.storage.library import CARS

    car_path = None if car is None else CARS.find(car).absolute()
    launch.play(_opened(track), (CARS.read(car_path), car_path) if car_path else None)


def edit(track: OptionalTrack = None) -> None:
    """Open the editor, on a new track unless one is named."""
    from sandbox.app import launch

    launch.edit(_opened(track))


def _opened(track: str | None) -> "tuple[TrackSpec, Path | None] | None":
    from sandbox.storage.codes import is_share_code
    from sandbox.storage.library import TRACKS
    from sandbox.storage.specs import load_track

    if track is None:
        return None
    return load_track(track), None if is_share_code(track) else TRACKS.find(track).absolute()
