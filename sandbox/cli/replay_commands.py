"""`replay`: watch, verify and export a recorded run."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sandbox.cli.options import check_output, file_option, force_flag, tell
from sandbox.core.errors import SandboxError
from sandbox.core.text import plain_line, score_text
from sandbox.formats.files import about

if TYPE_CHECKING:
    from sandbox.replay.model import Replay

SECONDS = click.FloatRange(min=0)


@click.command()
@click.argument("file", type=Path)
@click.option("--verify", is_flag=True, help="Drive it again and check all that it claims.")
@file_option("--telemetry", "CSV", "Drive it again and write a row a tick.")
@file_option("--gif", "GIF", "Save a clip of it.")
@click.option("--car-index", default=0, metavar="N", help="The car to export or follow, from 0.")
@click.option("--start", type=SECONDS, default=0.0, metavar="S", help="Where the clip begins.")
@click.option("--end", type=SECONDS, metavar="S", help="Where the clip ends.")
@force_flag
def replay(
    file: Path,
    verify: bool,
    telemetry: Path | None,
    gif: Path | None,
    car_index: int,
    start: float,
    end: float | None,
    force: bool,
) -> None:
    """Show a replay; with a flag, check or export it without a window."""
    from sandbox.replay import playback
    from sandbox.replay.replay_files import export_telemetry, load_replay

    check_output(telemetry, "telemetry", force=force, inputs=[file])
    check_output(gif, "clip", force=force, inputs=[file, telemetry])
    recording = load_replay(file)
    if not (verify or telemetry or gif):
        from sandbox.app import launch

        launch.watch(recording)
        return
    if not 0 <= car_index < len(recording.cars):
        cars = ", ".join(f"{i} ({car.setup.name})" for i, car in enumerate(recording.cars))
        raise SandboxError(f"{file}: --car-index must be one of {cars}, not {car_index}")
    with about(file):
        mismatch = export_telemetry(recording, telemetry, car_index) if telemetry else None
        if verify and mismatch:
            raise mismatch
        if verify and not telemetry:
            playback.verify(recording)
        if mismatch:
            tell(f"{file}: {mismatch}\n{telemetry} has the recorded path; forces are approximate.")
        elif verify or telemetry:
            _print_verified(file, recording)
        if gif:
            from sandbox.replay.clip import save_clip

            seconds = save_clip(recording, gif, start, end, car_index)
            tell(f"Wrote {seconds:.1f} s of the run's {recording.duration:.1f} s to {gif}")


def _print_verified(file: Path, recording: "Replay") -> None:
    click.echo(plain_line(f"{file}: verified, {recording.duration:.2f} s of driving"))
    for index, car in enumerate(recording.cars):
        if len(recording.cars) > 1:
            click.echo(f"Car {index}: {car.label}")
        for number, lap in enumerate(car.laps, 1):
            judged = "" if lap.judged is None else f", judged {lap.judged:.1f}"
            void = f" (void: {lap.void})" if lap.void else ""
            score = score_text(lap.score, judged=False)
            click.echo(f"Lap {number}: {lap.time:.3f} s, {score}{judged}{void}")
    if recording.unranked:
        click.echo(f"It sets no record: {recording.unranked}.")
