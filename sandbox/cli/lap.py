"""The `lap` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sandbox.cli.options import (
    CarOption,
    JsonFlag,
    TrackArgument,
    print_json,
    refuse_to_overwrite,
    tell,
)
from sandbox.storage.defaults import DEFAULT_CAR

if TYPE_CHECKING:
    from sandbox.game.robot_lap import RobotLap


def lap(
    track: TrackArgument,
    car: CarOption = DEFAULT_CAR,
    style: Annotated[
        Literal["grip", "drift"],
        typer.Option(case_sensitive=False, help="For lap time, or for drift score."),
    ] = "grip",
    out: Annotated[
        Path | None, typer.Option(metavar="REPLAY", help="Where to save the lap as a replay.")
    ] = None,
    telemetry: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Where to write the telemetry.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Have the robot drive one timed lap from a standing start."""
    from sandbox.game.replay_files import save_replay
    from sandbox.game.robot_lap import robot_lap
    from sandbox.storage.specs import load_car, load_track
    from sandbox.storage.telemetry import write_telemetry
    from sandbox.track.compiled import Track

    if out:
        refuse_to_overwrite(out, track, car, telemetry)
    if telemetry:
        refuse_to_overwrite(telemetry, track, car)
    setup, spec = load_car(car), load_track(track)
    result = robot_lap(setup, Track(spec), style, record=bool(out), keep_frames=bool(telemetry))
    if out and result.replay:
        save_replay(result.replay, out)
        tell(f"Wrote the replay to {out}")
    if telemetry:
        write_telemetry(result.frames, telemetry)
        tell(f"Wrote the telemetry to {telemetry}")
    if as_json:
        print_json(result.summary())
    else:
        typer.echo(f"{setup.name} on {spec.name}, {style} style\n{_report(result)}")
    if not result.finished:
        tell(f"The robot did not finish. `drift-sandbox check {track}` lists the track's problems.")
        raise typer.Exit(1)


def _report(result: "RobotLap") -> str:
    rows = {
        "Time": "did not finish" if result.time is None else f"{result.time:.3f} s",
        "Score": f"{result.score:,.0f}",
        "Judges": None if result.judged is None else f"{result.judged:.1f} of 100",
        "Drifting": f"{result.drift_share:.0%} of the time",
        "Off the road": f"{result.off_track_time:.2f} s",
        "Spins": str(result.spins),
    }
    return "\n".join(f"  {name:<14}{value}" for name, value in rows.items() if value)
