"""The `import` command."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sandbox.cli.options import refuse_to_overwrite, tell
from sandbox.core.errors import SandboxError

if TYPE_CHECKING:
    from sandbox.track.spec import TrackSpec


def import_source(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE", help="A CSV, GeoJSON, GPX, SVG or track file, a card or a share code."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="TRACK", help="The TOML file to write.")],
    width: Annotated[
        float | None, typer.Option(metavar="M", help="One width for the whole road.")
    ] = None,
    length: Annotated[
        float | None, typer.Option(metavar="M", help="Scale the road to this length.")
    ] = None,
    closed: Annotated[
        bool | None,
        typer.Option("--closed/--open", help="Make a loop or an open road, instead of guessing."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that is there.")] = False,
) -> None:
    """Make a track from a real road, a drawing, a card or a share code."""
    from sandbox.importers.any_source import import_track
    from sandbox.storage.specs import save_track
    from sandbox.track.compiled import Track
    from sandbox.track.problems import find_problems

    refuse_to_overwrite(out, source)
    track = import_track(source, width=width, length=length, closed=closed)
    if not force and _holds_something_else(out, track):
        raise SandboxError(f"{out}: the file already exists; choose another name, or add --force")
    save_track(track, out)

    shape = "a loop" if track.closed else "an open road"
    with suppress(SandboxError):  # a received draft may have no road yet, and a problem says so
        shape += f" of {Track(track).length:,.0f} m"
    tell(f"Wrote {out}: {shape} through {len(track.points)} points.")
    for severity, message, x, y in find_problems(track):
        tell(f"{severity}: {message} (at x = {x:.0f}, y = {y:.0f})")


def _holds_something_else(out: Path, track: "TrackSpec") -> bool:
    """An empty file has nothing to lose, nor has one that holds this very track."""
    from sandbox.storage.specs import load_track

    if not os.path.isfile(out):  # noqa: PTH113 (Path's fails on a long name)
        return False
    with suppress(SandboxError):
        return out.stat().st_size > 0 and load_track(out) != track
    return True
