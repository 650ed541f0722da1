"""`import`, `generate` and `share`: make a track, and pass one on."""

import re
from pathlib import Path
from random import randrange
from typing import TYPE_CHECKING, Any

import click

from sandbox.cli.options import (
    CAR_HELP,
    TRACK_HELP,
    check_output,
    file_option,
    force_flag,
    one_of,
    tell,
)
from sandbox.core.errors import SandboxError
from sandbox.formats.files import about

if TYPE_CHECKING:
    from sandbox.track.generator import TrackKind


@click.command("import")
@click.argument("source")
@file_option("--out", "TRACK", "The TOML file to write.", required=True)
@click.option("--width", type=float, metavar="M", help="One width for the whole road.")
@click.option("--length", type=float, metavar="M", help="Scale the road to this length.")
@click.option(
    "--closed/--open", default=None, help="Make a loop or an open road, instead of guessing."
)
@click.option("--flat", is_flag=True, help="Leave out heights and banking.")
@click.option("--via", metavar="NAMES", help="Streets to follow in order, with commas between.")
@click.option("--layout", metavar="NAME", help="Which of a circuit's layouts to take.")
@force_flag
def import_source(source: str, out: Path, via: str | None, force: bool, **options: Any) -> None:
    """Make a track from a map, a data logger's file or a drawing.

    SOURCE is an OpenStreetMap, GPX, KML, KMZ, GeoJSON, CSV, VBO, SVG or track file, a track card,
    or the share code of a track or a setup.
    """
    from sandbox.formats.codes import find_code, from_code
    from sandbox.formats.specs import save_car, save_stamped_track
    from sandbox.importers.any_source import import_road, name_from_file, needs_converting
    from sandbox.importers.source import ImportOptions
    from sandbox.track.problems import find_problems
    from sandbox.vehicle.setup import CarSetup

    if (code := find_code(source)) and isinstance(car := from_code(*code), CarSetup):
        check_output(out, "car", force=force, inputs=[source], new=car)
        save_car(car, out)
        tell(f"Wrote {out}: the setup {car.name}.")
        return

    names = tuple(filter(None, map(str.strip, re.split("[,;]", via or ""))))
    asked = ImportOptions(via=names, default_name=name_from_file(out), **options)
    result, path = import_road(source, asked), Path(source)
    track, report = result.track, result.report
    # A track that arrives whole is its author's work, so it gets no stamp of ours.
    command = f"import {path.name}" if needs_converting(path) else ""
    check_output(out, "track", force=force, inputs=[source], new=track, command=command)
    save_stamped_track(track, out, command)

    shape = "a loop" if track.closed else "an open road"
    size = f" of {report.length:,.0f} m" if report.length else ""
    tell(f"Wrote {out}: {shape}{size} through {len(track.points)} points.")
    for line in report.lines():
        tell(line)
    if len(result.layouts) > 1:
        tell(f'For another layout, add for example --layout "{result.layouts[1].name}".')
    for severity, message, x, y in find_problems(track):
        tell(f"{severity}: {message} (at x = {x:.0f}, y = {y:.0f})")


@click.command()
@file_option("--out", "TRACK", "The TOML file to write.", required=True)
@click.option(
    "--kind", type=one_of("circuit", "pass"), default="circuit", help="A loop or a mountain road."
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same track.")
@click.option("--length", type=float, metavar="M", help="From 150 to 100,000 meters.")
@force_flag
def generate(
    out: Path, kind: "TrackKind", seed: int | None, length: float | None, force: bool
) -> None:
    """Make a random track, with hills, scenery and judged zones."""
    from sandbox.formats.specs import save_stamped_track
    from sandbox.track.compiled import Track
    from sandbox.track.generator import generate_track

    seed = randrange(100_000) if seed is None else seed
    spec = generate_track(kind, seed, length)
    check_output(out, "track", force=force, new=spec, command="generate")
    save_stamped_track(spec, out, "generate")
    track = Track(spec)
    tell(
        f"Wrote {out}: a {kind} of {track.length:,.0f} m with {track.height:,.0f} m of height, "
        f"from seed {seed}."
    )


@click.command(epilog=f"TRACK: {TRACK_HELP}\n\nCAR: {CAR_HELP}")
@click.argument("source", metavar="TRACK|CAR")
@file_option("--out", "PNG", "Write a picture with the track inside it.")
@click.option("--code", is_flag=True, help="Print a line of text for chat.")
@force_flag
def share(source: str, out: Path | None, code: bool, force: bool) -> None:
    """Write a track card, or print the share code of a track or a setup."""
    if code == (out is not None):
        raise click.UsageError("Give either --out PNG or --code.")

    from sandbox.formats.codes import share_code, write_card
    from sandbox.formats.specs import label_for, load_any
    from sandbox.vehicle.setup import CarSetup

    value, label = load_any(source), label_for(source)
    if out is None:
        click.echo(share_code(value))
    elif isinstance(value, CarSetup):
        raise SandboxError(f"{label}: only a track has a card; share a setup with --code")
    else:
        from sandbox.cards.face import draw_card

        check_output(out, "card", force=force, tracks=[source])
        with about(label):
            picture = draw_card(value)
        write_card(value, picture, out)
        tell(f"Wrote {out}. Send it as a file: image hosts may strip the track from a picture.")
