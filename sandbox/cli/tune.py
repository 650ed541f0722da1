"""The `tune` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sandbox.cli.options import (
    CarArgument,
    JsonFlag,
    TrackOption,
    print_json,
    refuse_to_overwrite,
    tell,
)
from sandbox.lab.defaults import DEFAULT_TRIES
from sandbox.storage.defaults import DEFAULT_TRACK

if TYPE_CHECKING:
    from sandbox.lab.tuning import Tuning

FIELD_HELP = (
    "A field to change, such as final_drive or tires.rear; repeat it or use commas. "
    "Without it: the differential, final drive, brake bias, roll balance and steering."
)


def tune(
    car: CarArgument,
    goal: Annotated[
        Literal["lap-time", "drift-score", "forgiving"],
        typer.Option("--for", case_sensitive=False, help="What to improve."),
    ],
    out: Annotated[Path, typer.Option(metavar="CAR", help="Where to write the best setup.")],
    track: TrackOption = DEFAULT_TRACK,
    field: Annotated[
        list[str] | None, typer.Option("--field", metavar="FIELD", help=FIELD_HELP)
    ] = None,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="Another seed searches differently.")
    ] = 0,
    tries: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many setups to try.")
    ] = DEFAULT_TRIES,
    json: JsonFlag = False,
) -> None:
    """Search for a better setup. Ctrl-C stops and keeps the best so far."""
    from sandbox.cli.terminal import progress_bar
    from sandbox.lab.tuning import tune
    from sandbox.storage.specs import load_car, load_track, save_car

    refuse_to_overwrite(out, car, track)
    setup, spec = load_car(car), load_track(track)
    paths = [path for listed in field or () for path in listed.split(",")]
    told = None

    def keep(best: "Tuning") -> None:
        nonlocal told
        show(best.done)
        save_car(best.car, out)  # as it goes, so that nothing is lost however it ends
        if (result := best.metric.tell(best.after)) != told:
            tell(f"{best.done:4.0%}  {best.metric.label}: {result}")
            told = result

    with progress_bar("Tuning") as show:
        tuning = tune(setup, spec, goal, paths, seed, tries=tries, progress=keep)
    save_car(tuning.car, out)
    if json:
        print_json(tuning.summary())
    else:
        _print(tuning)
    tell(f"Stopped early; wrote the best so far to {out}" if tuning.stopped else f"Wrote {out}")


def _print(tuning: "Tuning") -> None:
    from sandbox.cli.terminal import print_differences, print_line

    label, before = tuning.metric.label, tuning.metric.tell(tuning.before)
    if tuning.changes:
        print_differences(["Changed", "From", "To"], tuning.changes)
        print_line(f"{label}: {before} -> {tuning.metric.tell(tuning.after)}")
    else:
        print_line(f"{label}: {before}. No better setup was found, so nothing was changed.")
