"""`replay`: watch a recorded run, verify it, or export its telemetry."""

from pathlib import Path

import click

from sandbox.cli.options import file_option, refuse_to_overwrite
from sandbox.core.errors import SandboxError
from sandbox.core.readable import score_text


@click.command()
@click.argument("file", type=Path)
@click.option("--verify", is_flag=True, help="Drive it again and check all that it claims.")
@file_option("--telemetry", "CSV", "Drive it again and write a row a tick.")
def replay(file: Path, verify: bool, telemetry: Path | None) -> None:
    """Show a replay; with a flag, re-run it without a window."""
    from sandbox.game import playback
    from sandbox.game.replay_files import export_telemetry, load_replay

    recording = load_replay(file)
    if not (verify or telemetry):
        from sandbox.app import launch

        launch.watch(recording)
        return
    try:
        if telemetry:
            refuse_to_overwrite(telemetry, file)
            export_telemetry(recording, telemetry)
        else:
            playback.verify(recording)
    except playback.MismatchError as error:
        raise SandboxError(f"{file}: {error}") from None
    click.echo(f"{file}: verified, {recording.duration:.2f} s of driving")
    for number, lap in enumerate(recording.laps, 1):
        judged = "" if lap.judged is None else f", judged {lap.judged:.1f}"
        void = f" (void: {lap.void})" if lap.void else ""
        score = score_text(lap.score, judged=False)
        click.echo(f"Lap {number}: {lap.time:.3f} s, {score}{judged}{void}")
    if recording.unranked:
        click.echo(f"It sets no record: {recording.unranked}.")
