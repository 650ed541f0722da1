"""The `sweep` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sandbox.cli.options import (
    CarArgument,
    JsonFlag,
    TrackOption,
    print_json,
    refuse_to_overwrite,
    tell,
)
from sandbox.storage.defaults import DEFAULT_TRACK

if TYPE_CHECKING:
    from sandbox.lab.sweep import Sweep

PLOT_WIDTH = 24


def sweep(
    car: CarArgument,
    metric: Annotated[
        str, typer.Option("--metric", metavar="KEY", help="What to measure, such as skidpad_g.")
    ],
    field: Annotated[
        str, typer.Option("--field", metavar="FIELD", help="What to vary, such as roll_balance.")
    ],
    low: Annotated[
        float | None, typer.Option("--from", metavar="X", help="The first value.")
    ] = None,
    high: Annotated[float | None, typer.Option("--to", metavar="X", help="The last value.")] = None,
    track: TrackOption = DEFAULT_TRACK,
    out: Annotated[Path | None, typer.Option(metavar="HTML", help="Also write the plot.")] = None,
    json: JsonFlag = False,
) -> None:
    """Plot one of the lab's metrics against one field of a setup."""
    from sandbox.cli.terminal import progress_bar
    from sandbox.lab.sweep import sweep
    from sandbox.storage.specs import load_car, load_track

    if out:
        refuse_to_overwrite(out, car, track)
    setup, spec = load_car(car), load_track(track)
    with progress_bar("Sweeping") as show:
        swept = sweep(setup, spec, metric, field, low, high, progress=show)
    if json:
        print_json(swept.summary())
    else:
        _print(swept)
    if out:
        from sandbox.lab.report.page import write_sweep

        write_sweep(swept, out)
        tell(f"Wrote {out}")


def _print(swept: "Sweep") -> None:
    from sandbox.cli.terminal import print_table

    field, metric = swept.field, swept.metric
    results = [round(r.value, metric.decimals) for r in swept.readings if r.value is not None]
    least, most = min(results, default=0.0), max(results, default=0.0)
    rows = []
    for value, reading in zip(swept.values, swept.readings, strict=True):
        plot = ""
        if reading.value is not None and most > least:
            place = round(
                PLOT_WIDTH * (round(reading.value, metric.decimals) - least) / (most - least)
            )
            plot = "." * place + "o" + "." * (PLOT_WIDTH - place)
        now = " (now)" if value == field.value(swept.car) else ""
        rows.append([field.show(value) + now, metric.tell(reading), plot])
    print_table([field.label, metric.label, ""], rows)
