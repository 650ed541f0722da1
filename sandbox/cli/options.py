"""Arguments and output that several commands share."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from sandbox.core.errors import SandboxError
from sandbox.core.text import plain_lines
from sandbox.formats.files import file_stamp
from sandbox.formats.folders import DEFAULT_CAR, DEFAULT_TRACK
from sandbox.formats.outputs import Provenance, note_output, provenances_of

if TYPE_CHECKING:
    from sandbox.track.spec import TrackSpec
    from sandbox.vehicle.setup import CarSetup

CAR_HELP = "A car file, or the name of a bundled or saved car."
TRACK_HELP = "A track file or card, or the name of a bundled or saved track."

Command = TypeVar("Command", bound=Callable[..., None])

car_option = click.option("--car", default=DEFAULT_CAR, metavar="CAR", help=CAR_HELP)
track_option = click.option("--track", default=DEFAULT_TRACK, metavar="TRACK", help=TRACK_HELP)
layout_option = click.option("--layout", metavar="NAME", help="One of the track's layouts.")
reverse_flag = click.option("--reverse", is_flag=True, help="Drive it the other way.")
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
force_flag = click.option(
    "--force", is_flag=True, help="Replace a file that is not this command's untouched output."
)


def file_option(
    flag: str, kind: str, meaning: str, *, required: bool = False
) -> Callable[[Command], Command]:
    """A file that cannot be used is bad input, not wrong usage, so it is not checked here."""
    return click.option(flag, type=Path, metavar=kind, help=meaning, required=required)


def one_of(*choices: str) -> "click.Choice[str]":
    return click.Choice(choices, case_sensitive=False)


def print_json(result: object) -> None:
    click.echo(json.dumps(result, indent=2, allow_nan=False))


def tell(message: str) -> None:
    """Messages go to standard error, which leaves standard output to the result."""
    click.echo(plain_lines(message), err=True)


def check_output(
    out: Path | None,
    kind: str,
    *,
    force: bool,
    inputs: Iterable[str | Path | None] = (),
    tracks: Iterable[str | None] = (),
    cars: Iterable[str | None] = (),
    new: "TrackSpec | CarSetup | None" = None,
    provenance: Provenance | None = None,
) -> None:
    """The rule of every command: without --force, it replaces only its own untouched output.

    Call it before writing `out`, which is noted as this command's `kind` of output when the command
    ends. `tracks` and `cars` are inputs as typed, which may be names from the library.
    An import gives the `new` track or setup, and its `provenance` unless it arrived whole.
    """
    if out is None:
        return
    context = click.get_current_context()
    writer, stamp = f"{context.command.name} {kind}", file_stamp(out)
    sources = (*filter(None, inputs), *_library_files(tracks, cars))
    if not force and (reason := _reason_to_keep(out, writer, sources, new, provenance)):
        raise SandboxError(f"{out}: {reason}; choose another name, or add --force")

    @context.call_on_close
    def note() -> None:
        # A file that already said the same is not written again.
        is_taken_over = force and sys.exception() is None
        if (is_taken_over or file_stamp(out) != stamp) and os.path.isfile(out):  # noqa: PTH113
            try:
                note_output(out, writer, provenance or Provenance())
            except SandboxError as error:
                tell(f"Replacing {out} will take --force. {error}")


def _reason_to_keep(
    out: Path,
    writer: str,
    sources: Iterable[str | Path],
    new: "TrackSpec | CarSetup | None",
    provenance: Provenance | None,
) -> str | None:
    if any(_is_same_file(source, out) for source in sources):
        return "this is one of the inputs"
    if not os.path.isfile(out) or not out.stat().st_size:  # noqa: PTH113 (Path's fails on a long name)
        return None  # a new or empty file, a pipe or a device has nothing to lose
    if new and _holds(out, new):
        return None
    if not (earlier := provenances_of(out, writer)):
        return "the file already exists, and this command did not write it or it was changed since"
    if new is None or (provenance and any(map(provenance.is_same_place, earlier))):
        return None
    return f"the file already exists, from another {'place' if provenance else 'source'}"


def _holds(out: Path, value: "TrackSpec | CarSetup") -> bool:
    from sandbox.formats.specs import load_any

    with suppress(SandboxError):
        return out.suffix.lower() == ".toml" and load_any(out) == value
    return False


def _library_files(tracks: Iterable[str | None], cars: Iterable[str | None]) -> Iterator[Path]:
    from sandbox.formats.library import CARS, TRACKS

    for library, names in ((TRACKS, tracks), (CARS, cars)):
        for name in filter(None, names):
            with suppress(SandboxError):  # a share code, or a mistake that loading will report
                yield library.find(name)


def _is_same_file(source: str | Path, out: Path) -> bool:
    """Also through a link, or in another letter case where the disk ignores case."""
    with suppress(OSError, ValueError):
        return out.samefile(source)
    return os.path.realpath(source) == os.path.realpath(out)
