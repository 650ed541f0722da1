"""The lab's results as tables and sentences in the terminal."""

from collections.abc import Sequence

from rich.text import Text

from sandbox.cli.terminal import Footnotes, print_line, print_table
from sandbox.lab.comparison import Comparison
from sandbox.lab.fields import Difference, differences
from sandbox.lab.measurement import METRIC_GROUPS
from sandbox.lab.metric import Cell, baseline_noise
from sandbox.lab.sweep import Sweep
from sandbox.lab.tuning import Tuning

MOST_DIFFERENCES = 12
"""Unrelated cars differ in nearly everything, which would bury the results."""
PLOT_WIDTH = 24
_VERDICT_STYLES = {1: "green", 0: "dim", -1: "red"}


def print_comparison(comparison: Comparison) -> None:
    notes = Footnotes()
    is_roomy = len(comparison.cars) <= 3  # more columns leave no room for changes and noise

    def styled(cell: Cell) -> Text:
        if not cell.measured:
            return Text(f"none {notes.mark(cell.text)}", "dim")
        text = Text(cell.text)
        if cell.change == "tie" or (cell.change and is_roomy):
            text.append(f" ({cell.change})", _VERDICT_STYLES[cell.verdict])
        return text.append(f" {notes.mark(cell.note)}".rstrip(), "dim")

    rows = []
    for group, metrics in METRIC_GROUPS.items():
        rows.append([Text(group.upper(), "bold")])
        for metric in metrics:
            cells = comparison.cells(metric)
            noise = [Text(baseline_noise(cells), "dim")] if is_roomy else []
            rows.append([Text(metric.label), *map(styled, cells), *noise])
    print_what_differs(comparison.names, differences(comparison.cars))
    print_table([comparison.track.name, *comparison.names, *["Noise"] * is_roomy], rows)
    notes.print()
    for sentence in comparison.sentences:
        print_line(sentence)


def print_sweep(sweep: Sweep) -> None:
    field, first, notes = sweep.field, sweep.metrics[0], Footnotes()

    def text_of(cell: Cell) -> str:
        tie, number = "(tie)" * (cell.change == "tie"), cell.text if cell.measured else "none"
        return " ".join(filter(None, (notes.mark(cell.remark), tie, number)))

    names = [field.show(value) + " (now)" * (value == sweep.own_value) for value in sweep.values]
    columns = [(field.label, names)]
    for metric in sweep.metrics:
        cells = sweep.cells(metric)
        heading = f"{metric.label}\n{baseline_noise(cells)}".strip()
        columns.append((heading, [text_of(cell) for cell in cells]))
    if len(sweep.metrics) == 1 and not sweep.is_flat(first):
        columns.append(("Least to most", _dot_plot(sweep.results(first))))
    headings, texts = zip(*columns, strict=True)
    print_table(headings, zip(*texts, strict=True))
    notes.print()
    for metric in filter(sweep.is_flat, sweep.metrics):
        print_line(f"{metric.label} does not change by more than its noise.")


def print_tuning(tuning: Tuning) -> None:
    label, before = tuning.metric.label, tuning.metric.describe(tuning.before)
    if not tuning.changes:
        print_line(f"{label}: {before}. No better setup was found, so nothing was changed.")
        return
    _print_fields(["Changed", "From", "To"], tuning.changes)
    print_line(f"{label}: {before} -> {tuning.metric.describe(tuning.after)}")
    if tuning.is_tie:
        print_line("That is a tie: the gain is inside the noise.")


def print_what_differs(names: Sequence[str], rows: Sequence[Difference]) -> None:
    if len(rows) > MOST_DIFFERENCES:
        print_line(f"The setups differ in {len(rows)} fields; a report (--out) lists them.")
    elif rows:
        _print_fields(["What differs", *names], rows)


def _print_fields(headings: Sequence[str], rows: Sequence[Difference]) -> None:
    print_table(headings, ([row.field.label, *row.texts] for row in rows))


def _dot_plot(results: Sequence[float | None]) -> list[str]:
    known = [result for result in results if result is not None] or [0.0]
    least, span = min(known), max(known) - min(known) or 1.0

    def line(result: float) -> str:
        return ("." * round(PLOT_WIDTH * (result - least) / span) + "o").ljust(PLOT_WIDTH + 1, ".")

    return ["" if result is None else line(result) for result in results]
