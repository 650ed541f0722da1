"""The `simulate` command."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.cli.options import TRACK_HELP, CarOption, refuse_to_overwrite, tell
from sandbox.core.controls import AssistLevel
from sandbox.storage.defaults import DEFAULT_CAR


def simulate(
    inputs: Annotated[
        Path, typer.Option(metavar="CSV", help="Time, and any of the driver's controls.")
    ],
    out: Annotated[Path, typer.Option(metavar="CSV", help="Where to write the telemetry.")],
    car: CarOption = DEFAULT_CAR,
    speed: Annotated[
        float, typer.Option(metavar="V", help="The starting speed in m/s; negative is backward.")
    ] = 0.0,
    track: Annotated[
        str | None,
        typer.Option("--track", metavar="TRACK", help=f"{TRACK_HELP} Without one, open asphalt."),
    ] = None,
    assist: Annotated[
        AssistLevel, typer.Option(case_sensitive=False, help="The game's driving assist.")
    ] = "off",
) -> None:
    """Drive recorded inputs and write telemetry, a row a tick."""
    from sandbox.session import Session
    from sandbox.storage.inputs import read_inputs
    from sandbox.storage.specs import load_car, load_track
    from sandbox.storage.telemetry import write_telemetry

    refuse_to_overwrite(out, inputs, car, track)
    setup = load_car(car)
    recorded = read_inputs(inputs, top_gear=len(setup.drivetrain.gears))
    if recorded.ignored:
        tell(f"{inputs}: ignoring the columns {', '.join(recorded.ignored)}")
    session = Session(setup, None if track is None else load_track(track), speed, assist)
    write_telemetry(map(session.step, recorded.each_tick()), out)
    tell(f"Wrote {session.frame.time:g} s of telemetry to {out}")
