"""`simulate` and `lap`: one car, driven by recorded inputs or by the robot."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from sandbox.cli.options import (
    CAR_HELP,
    TRACK_HELP,
    car_option,
    check_output,
    file_option,
    force_flag,
    json_flag,
    layout_option,
    one_of,
    print_json,
    reverse_flag,
    tell,
)
from sandbox.core.controls import AssistLevel
from sandbox.core.text import score_text
from sandbox.formats.folders import DEFAULT_CAR

if TYPE_CHECKING:
    from sandbox.drivers.robot.robot import Style
    from sandbox.game.robot_lap import RobotLap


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


@click.command(epilog=f"TRACK: {TRACK_HELP}")
@click.argument("track")
@click.option("--car", metavar="CAR", help=f"{CAR_HELP} Without it, an event's or {DEFAULT_CAR}.")
@layout_option
@reverse_flag
@click.option(
    "--style",
    type=one_of("grip", "drift"),
    help="For lap time, or for score. Without it, grip or what an event asks.",
)
@file_option("--out", "REPLAY", "Where to save the lap as a replay.")
@file_option("--telemetry", "CSV", "Where to write the telemetry.")
@force_flag
@json_flag
def lap(
    track: str,
    car: str | None,
    layout: str | None,
    reverse: bool,
    style: "Style | None",
    out: Path | None,
    telemetry: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Have the robot drive one timed lap. An event gives the car, the mode and the layout."""
    from sandbox.formats.specs import load_car, load_road, load_track
    from sandbox.formats.telemetry import telemetry_writer
    from sandbox.game.robot_lap import robot_lap
    from sandbox.modes.catalog import MODES
    from sandbox.replay.replay_files import save_replay

    check_output(out, "replay", force=force, tracks=[track], cars=[car])
    check_output(telemetry, "telemetry", force=force, inputs=[out], tracks=[track], cars=[car])
    event = load_track(track).event
    if event and layout is None and not reverse:
        layout, reverse = event.layout, event.reverse
    setup = event.car if event and car is None else load_car(DEFAULT_CAR if car is None else car)
    road, mode = load_road(track, layout, reverse), MODES[event.mode] if event else None
    style = style or (mode.robot_style if mode else "grip")
    with telemetry_writer(telemetry) if telemetry else nullcontext() as write:
        result = robot_lap(setup, road, style, mode=mode, record=bool(out), on_frame=write)
    if telemetry:
        tell(f"Wrote the telemetry to {telemetry}")
    if out and result.replay:
        save_replay(result.replay, out)
        tell(f"Wrote the replay to {out}")
    if as_json:
        print_json(result.summary())
    else:
        click.echo(f"{setup.name} on {road.spec.name}, {style} style\n{_lap_report(result)}")
    if not result.finished:
        tell(f"The robot did not finish. `drift-sandbox check {track}` lists the track's problems.")
        raise SystemExit(1)


def _lap_report(result: "RobotLap") -> str:
    rows = {
        "Time": "did not finish" if result.time is None else f"{result.time:.3f} s",
        "Score": f"{result.score:,.0f}",
        "Judges": None if result.judged is None else score_text(result.judged, judged=True),
        "Drifting": f"{result.drift_share:.0%} of the time",
        "Off the road": f"{result.off_track_time:.2f} s",
        "Spins": str(result.spins),
    }
    return "\n".join(f"  {name:<14}{value}" for name, value in rows.items() if value)
