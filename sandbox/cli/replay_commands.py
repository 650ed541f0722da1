"""`replay`: watch, verify and export a recorded run."""

from contextlib import closing
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from sandbox.cli.options import check_output, file_option, force_flag, tell
from sandbox.core.errors import SandboxError
from sandbox.core.text import plain_line, score_text
from sandbox.formats.files import about

if TYPE_CHECKING:
    from sandbox.replay.model import Replay

SECONDS = click.FloatRange(min=0)
CAMERAS: dict[str, Literal["chase", "north", "tv"]] = {"chase": "chase", "top": "north", "tv": "tv"}
_TOP_ZOOM = 1.8
"""Closer than a driver has it, who must see the road ahead."""


@click.command()
@click.argument("file", type=Path)
@click.option("--verify", is_flag=True, help="Drive it again and check all that it claims.")
@file_option("--telemetry", "CSV", "Drive it again and write a row a tick.")
@file_option("--gif", "GIF", "Save a clip of it.")
@file_option("--video", "MP4", "Save a video of it, in 1080p with sound.")
@file_option("--photo", "PNG", "Save the picture at --start, in 1080p.")
@click.option("--camera", type=click.Choice(CAMERAS), default="tv", help="For a video or a photo.")
@click.option(
    "--quality",
    type=click.Choice(["auto", "fast", "smooth", "best"]),
    default="auto",
    help="Of a video. With no graphics card, auto is fast.",
)
@click.option("--car-index", default=0, metavar="N", help="The car to export or follow, from 0.")
@click.option(
    "--start", type=SECONDS, default=0.0, metavar="S", help="Where a clip or a video begins."
)
@click.option("--end", type=SECONDS, metavar="S", help="Where it ends.")
@force_flag
def replay(
    file: Path,
    verify: bool,
    telemetry: Path | None,
    gif: Path | None,
    video: Path | None,
    photo: Path | None,
    camera: str,
    quality: str,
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
    for out, kind, ending in ((video, "video", ".mp4"), (photo, "photo", ".png")):
        if out and out.suffix.lower() not in (ending, ""):
            raise SandboxError(f"{out}: the name of a {kind} must end in {ending}")
    check_output(video, "video", force=force, inputs=[file, telemetry, gif])
    check_output(photo, "photo", force=force, inputs=[file, telemetry, gif, video])
    recording = load_replay(file)
    if not (verify or telemetry or gif or video or photo):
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
        if video or photo:
            span = start, inf if end is None else end
            _film(recording, video, photo, span, camera, quality, car_index)


def _film(
    recording: "Replay", video: Path | None, photo: Path | None, span: tuple[float, float],
    camera: str, quality: str, car_index: int,
) -> None:  # fmt: skip
    from sandbox.app.offscreen import offscreen_painter
    from sandbox.cli.terminal import progress_bar
    from sandbox.formats.privacy import real_place_notice

    with offscreen_painter() as paint:
        from sandbox.app.review import filming
        from sandbox.app.settings import Settings

        zoom = _TOP_ZOOM if camera == "top" else 1.0
        settings = Settings().changed({"quality": quality, "zoom": zoom})
        take = filming.Take(*span, CAMERAS[camera], car_index, settings=settings)
        if photo:
            filming.save_photo(filming.photo(paint, recording, take), photo)
            tell(f"Wrote the moment at {take.start:g} s to {photo}")
        if video:
            seconds = len(take.times(recording)) / take.frame_rate
            steps = filming.write_video(paint, recording, take, video)
            with closing(steps), progress_bar("Making the video (Ctrl+C cancels)") as progress:
                for share in steps:
                    progress(share)
            tell(f"Wrote {seconds:.1f} s of the run's {recording.duration:.1f} s to {video}")
    if notice := real_place_notice(recording.track):
        tell(notice)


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
