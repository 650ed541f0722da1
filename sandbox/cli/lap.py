"""The `lap` command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sandbox.cli.options import (
    TRACK_HELP,
    car_option,
    file_option,
    json_flag,
    one_of,
    print_json,
    refuse_to_overwrite,
    tell,
)
from sandbox.core.readable import score_text

if TYPE_CHECKING:
    from sandbox.drivers.robot.robot import Style
    from sandbox.game.robot_lap import RobotLap


@click.command(epilog=f"TRACK: {TRACK_HELP}")
@click.argument("track")
@car_option
@click.option(
    "--style", type=one_of("grip", "drift"), default="grip", help="For lap time, or for score."
)
@file_option("--out", "REPLAY", "Where to save the lap as a replay.")
@file_option("--telemetry", "CSV", "Where to write the telemetry.")
@json_flag
def lap(
    track: str, car: str, style: "Style", out: Path | None, telemetry: Path | None, as_json: bool
) -> None:
    """Have the robot drive one timed lap."""
    from sandbox.formats.specs import load_car, load_track
    from sandbox.formats.telemetry import write_telemetry
    from sandbox.game.replay_files import save_replay
    from sandbox.game.robot_lap import robot_lap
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
        click.echo(f"{setup.name} on {spec.name}, {style} style\n{_report(result)}")
    if not result.finished:
        tell(f"The robot did not finish. `drift-sandbox check {track}` lists the track's problems.")
        raise SystemExit(1)


def _report(result: "RobotLap") -> str:
    rows = {
        "Time": "did not finish" if result.time is None else f"{result.time:.3f} s",
        "Score": f"{result.score:,.0f}",
        "Judges": None if result.judged is None else score_text(result.judged, judged=True),
        "Drifting": f"{result.drift_share:.0%} of the time",
        "Off the road": f"{result.off_track_time:.2f} s",
        "Spins": str(result.spins),
    }
    return "\n".join(f"  {name:<14}{value}" for name, value in rows.items() if value)
