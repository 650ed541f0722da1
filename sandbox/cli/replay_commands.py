"""`replay` and `standings`: watch, verify, export and rank recorded runs."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sandbox.cli.options import check_output, file_option, force_flag, json_flag, print_json, tell
from sandbox.core.errors import SandboxError
from sandbox.core.text import plain_line, score_text
from sandbox.formats.files import about

if TYPE_CHECKING:
    from sandbox.game.standings import Standings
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


@click.command()
@click.argument("folder", type=Path)
@file_option("--out", "HTML", "Write the tables as a page.")
@json_flag
@force_flag
def standings(folder: Path, out: Path | None, as_json: bool, force: bool) -> None:
    """Verify a folder's replays, and rank them by track and mode."""
    from sandbox.cli.terminal import progress_bar
    from sandbox.game.standings import rank, replays_in

    paths = replays_in(folder)
    check_output(out, "page", force=force, inputs=paths)
    with progress_bar("Verifying") as progress:
        result = rank(paths, folder, progress)
    if as_json:
        tables = [table.summary() for table in result.tables]
        print_json({"tables": tables, "refused": [each._asdict() for each in result.refused]})
    else:
        _print_standings(result)
    if not paths:
        tell(f"{folder}: there are no .replay files in it")
    if out:
        from sandbox.lab.report.html_pages import write_page

        write_page(out, "standings.html", standings=result)
        tell(f"Wrote {out}")


def _print_standings(result: "Standings") -> None:
    from sandbox.cli.terminal import print_line, print_table

    for table in result.tables:
        print_line(table.title)
        print_table(table.headings, table.rows())
    for file, reason in result.refused:
        print_line(f"Refused {file}: {reason}")
