"""The `compare` command."""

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
    from sandbox.lab.comparison import Comparison

MOST_DIFFERENCES = 12
"""Unrelated cars differ in nearly everything, which would bury the results."""


@click.command(epilog=f"CAR: {CAR_HELP}")
@click.argument("cars", nargs=-1, required=True, metavar="CAR...")
@track_option
@file_option("--out", "HTML", "Also write a report with plots.")
@force_flag
@json_flag
def compare(
    cars: tuple[str, ...], track: str, out: Path | None, force: bool, as_json: bool
) -> None:
    """Take up to six setups through the same tests. The first is the baseline."""
    from sandbox.cli.terminal import progress_bar
    from sandbox.formats.specs import load_car, load_track
    from sandbox.lab.comparison import compare

    check_output(out, "page", force=force, tracks=[track], cars=cars)
    setups, spec = [load_car(car) for car in cars], load_track(track)
    with progress_bar("Testing") as show:
        comparison = compare(setups, spec, progress=show)
    if as_json:
        print_json(comparison.summary())
    else:
        _print(comparison)
    if out:
        from sandbox.lab.report.page import write_report

        write_report(comparison, out)
        tell(f"Wrote {out}")


def _print(comparison: "Comparison") -> None:
    from rich.text import Text

    from sandbox.cli.terminal import print_differences, print_line, print_table
    from sandbox.lab.comparison import Cell, plain
    from sandbox.lab.fields import differences
    from sandbox.lab.metrics import METRICS

    notes: dict[str, str] = {}

    def styled(cell: Cell) -> Text:
        if not cell.measured:
            return Text("none " + notes.setdefault(cell.text, f"[{len(notes) + 1}]"), "dim")
        text = Text(cell.text)
        if cell.change and len(comparison.cars) <= 3:  # more columns leave no room
            text.append(f" ({cell.change})", {1: "green", 0: "dim", -1: "red"}[cell.verdict])
        return text

    changes = differences(comparison.cars)
    if len(changes) > MOST_DIFFERENCES:
        print_line(f"The setups differ in {len(changes)} fields; a report (--out) lists them.")
    elif changes:
        print_differences(["What differs", *comparison.names], changes)
    rows = ([Text(m.label), *map(styled, comparison.cells(m))] for m in METRICS.values())
    print_table([plain(comparison.track.name), *comparison.names], rows)
    for line in *(f"{mark} {reason}" for reason, mark in notes.items()), *comparison.sentences:
        print_line(line)
