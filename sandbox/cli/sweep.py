"""The `sweep` command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sandbox.cli.options import (
    CAR_HELP,
    check_output,
    file_option,
    force_flag,
    json_flag,
    print_json,
    tell,
    track_option,
)

if TYPE_CHECKING:
    from sandbox.lab.sweep import Sweep

PLOT_WIDTH = 24


@click.command(epilog=f"CAR: {CAR_HELP}")
@click.argument("car")
@click.option("--metric", required=True, metavar="KEY", help="What to measure, such as skidpad_g.")
@click.option("--field", required=True, metavar="FIELD", help="What to vary, such as roll_balance.")
@click.option("--from", "low", type=float, metavar="X", help="The first value.")
@click.option("--to", "high", type=float, metavar="X", help="The last value.")
@track_option
@file_option("--out", "HTML", "Also write the plot.")
@force_flag
@json_flag
def sweep(
    car: str,
    metric: str,
    field: str,
    low: float | None,
    high: float | None,
    track: str,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Plot one of the lab's metrics against a field."""
    from sandbox.cli.terminal import progress_bar
    from sandbox.formats.specs import load_car, load_track
    from sandbox.lab.sweep import sweep

    check_output(out, "page", force=force, tracks=[track], cars=[car])
    setup, spec = load_car(car), load_track(track)
    with progress_bar("Sweeping") as show:
        swept = sweep(setup, spec, metric, field, low, high, progress=show)
    if as_json:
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
