"""The `simulate` command."""

from pathlib import Path
from typing import get_args

import click

from sandbox.cli.options import (
    TRACK_HELP,
    car_option,
    check_output,
    file_option,
    force_flag,
    one_of,
    tell,
)
from sandbox.core.controls import AssistLevel


@click.command()
@car_option
@file_option("--inputs", "CSV", "Time, and any of the driver's controls.", required=True)
@file_option("--out", "CSV", "Where to write the telemetry.", required=True)
@click.option(
    "--speed", default=0.0, metavar="V", help="The starting speed in m/s; negative is backward."
)
@click.option("--track", metavar="TRACK", help=f"{TRACK_HELP} Without one, open asphalt.")
@click.option(
    "--assist", type=one_of(*get_args(AssistLevel)), default="off", help="The driving assist."
)
@force_flag
def simulate(
    car: str,
    inputs: Path,
    out: Path,
    speed: float,
    track: str | None,
    assist: AssistLevel,
    force: bool,
) -> None:
    """Drive recorded inputs and write telemetry, a row a tick."""
    from sandbox.formats.inputs import read_inputs
    from sandbox.formats.specs import load_car, load_road
    from sandbox.formats.telemetry import write_telemetry
    from sandbox.sim.session import Session

    setup = load_car(car)
    recorded = read_inputs(inputs, top_gear=len(setup.drivetrain.gears))
    if recorded.ignored:
        tell(f"{inputs}: ignoring the columns {', '.join(recorded.ignored)}")
    session = Session(setup, None if track is None else load_road(track), speed, assist)
    check_output(out, "telemetry", force=force, inputs=[inputs], tracks=[track], cars=[car])
    frames = (session.step(recorded.drive(session.frame)) for _ in range(recorded.ticks))
    write_telemetry(frames, out)
    tell(f"Wrote {session.frame.time:g} s of telemetry to {out}")
