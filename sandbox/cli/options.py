"""Arguments and output that several commands share."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from sandbox.core.errors import SandboxError
from sandbox.core.text import plain_lines
from sandbox.formats.folders import DEFAULT_CAR, DEFAULT_TRACK
from sandbox.formats.kinds import FileKind, kind_at
from sandbox.formats.toml_files import has_stamp

if TYPE_CHECKING:
    from sandbox.track.spec import TrackSpec
    from sandbox.vehicle.setup import CarSetup

CAR_HELP = "A car file, or the name of a bundled or saved car."
TRACK_HELP = "A track file or card, or the name of a bundled or saved track."

Command = TypeVar("Command", bound=Callable[..., None])

car_option = click.option("--car", default=DEFAULT_CAR, metavar="CAR", help=CAR_HELP)
track_option = click.option("--track", default=DEFAULT_TRACK, metavar="TRACK", help=TRACK_HELP)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
force_flag = click.option(
    "--force", is_flag=True, help="Replace a file that is not this command's earlier output."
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
    kind: FileKind,
    *,
    force: bool,
    inputs: Iterable[str | Path | None] = (),
    tracks: Iterable[str | None] = (),
    cars: Iterable[str | None] = (),
    new: "TrackSpec | CarSetup | None" = None,
    command: str = "",
) -> None:
    """The rule of every command: without --force, it replaces only its own earlier output.

    That is a file of the kind that it writes, and never an input. `tracks` and `cars` are inputs
    as typed, which may be names from the library. Where the `new` track or setup is given, the
    file may be someone's work: it must also equal that, or bear the stamp of this `command`.
    """
    if out is None or force:
        return
    sources = (*filter(None, inputs), *_library_files(tracks, cars))
    if any(_is_same_file(source, out) for source in sources):
        reason = "this is one of the inputs"
    elif not os.path.isfile(out) or not out.stat().st_size:  # noqa: PTH113 (Path's fails on a long name)
        return  # a new or empty file, a pipe or a device has nothing to lose
    elif kind_at(out) != kind:
        reason = f"the file already exists and is not a {kind} file of Drift Sandbox"
    elif new and not _is_own_output(out, new, command):
        reason = f"the file already exists and holds another {kind}, or one that was edited"
    else:
        return
    raise SandboxError(f"{out}: {reason}; choose another name, or add --force")


def _is_own_output(out: Path, new: "TrackSpec | CarSetup", command: str) -> bool:
    from sandbox.formats.specs import load_any

    with suppress(SandboxError):  # a file with a mistake in it has been edited
        return has_stamp(out, command) or load_any(out) == new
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
