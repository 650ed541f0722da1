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
    from sandbox.lab.metric import Metric
    from sandbox.lab.sweep import Sweep

PLOT_WIDTH = 24
METRIC_HELP = "What to measure, such as skidpad_g; repeat it or use commas."


@click.command(epilog=f"CAR: {CAR_HELP}")
@click.argument("car")
@click.option("--metric", "metrics", required=True, multiple=True, metavar="KEY", help=METRIC_HELP)
@click.option("--field", required=True, metavar="FIELD", help="What to vary, such as roll_balance.")
@click.option("--from", "low", type=float, metavar="X", help="The first value. Optional.")
@click.option("--to", "high", type=float, metavar="X", help="The last value. Optional.")
@track_option
@file_option("--out", "HTML", "Also write the plot.")
@force_flag
@json_flag
def sweep(
    car: str,
    metrics: tuple[str, ...],
    field: str,
    low: float | None,
    high: float | None,
    track: str,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Measure the lab's metrics over a range of one field."""
    from sandbox.cli.terminal import progress_bar
    from sandbox.formats.specs import load_car, load_road
    from sandbox.lab.sweep import sweep

    check_output(out, "page", force=force, tracks=[track], cars=[car])
    setup, spec = load_car(car), load_road(track).spec
    keys = [key for listed in metrics for key in listed.split(",")]
    with progress_bar("Sweeping") as show:
        swept = sweep(setup, spec, keys, field, low, high, progress=show)
    if as_json:
        print_json(swept.summary())
    else:
        _print(swept)
    if out:
        from sandbox.lab.report.page import write_sweep

        write_sweep(swept, out)
        tell(f"Wrote {out}")


def _print(swept: "Sweep") -> None:
    from sandbox.cli.terminal import print_line, print_table

    field, first = swept.field, swept.metrics[0]
    notes: dict[str, str] = {}
    names = [field.show(value) + " (now)" * (value == swept.own_value) for value in swept.values]
    columns = {field.label: names}
    for metric in swept.metrics:
        cells = swept.cells(metric)
        noise = next((cell.noise for cell in cells if cell.measured and not cell.change), "")
        texts = columns[f"{metric.label}\n{noise}".strip()] = []
        for cell in cells:
            note = cell.note if cell.measured else cell.text
            mark = notes.setdefault(note, f"[{len(notes) + 1}]") if note else ""
            words = mark, "(tie)" * (cell.change == "tie"), cell.text if cell.measured else "none"
            texts.append(" ".join(filter(None, words)))
    if len(swept.metrics) == 1 and not swept.is_flat(first):
        columns["Least to most"] = _dot_plot(swept, first)
    print_table(list(columns), zip(*columns.values(), strict=True))
    for note, mark in notes.items():
        print_line(f"{mark} {note}")
    for metric in filter(swept.is_flat, swept.metrics):
        print_line(f"{metric.label} does not change by more than its noise.")


def _dot_plot(swept: "Sweep", metric: "Metric") -> list[str]:
    results = [reading.value for reading in swept.readings[metric.key]]
    known = [result for result in results if result is not None] or [0.0]
    least, span = min(known), max(known) - min(known) or 1.0
    return [
        ""
        if result is None
        else ("." * round(PLOT_WIDTH * (result - least) / span) + "o").ljust(PLOT_WIDTH + 1, ".")
        for result in results
    ]
