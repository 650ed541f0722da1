"""The `compare` command."""

import os
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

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
from sandbox.core.errors import SandboxError
from sandbox.core.plain_text import plain_line
from sandbox.formats.kinds import kind_at

if TYPE_CHECKING:
    from sandbox.lab.comparison import Comparison
    from sandbox.lab.fields import Difference
    from sandbox.lab.recorded_runs import RunComparison

MOST_DIFFERENCES = 12
"""Unrelated cars differ in nearly everything, which would bury the results."""


@click.command(epilog=f"CAR: {CAR_HELP}")
@click.argument("cars", nargs=-1, required=True, metavar="CAR... | REPLAY...")
@track_option
@file_option("--out", "HTML", "Also write a report with plots.")
@force_flag
@json_flag
def compare(
    cars: tuple[str, ...], track: str, out: Path | None, force: bool, as_json: bool
) -> None:
    """Take up to six setups through the same tests, or compare the best laps of replays.

    The first is the baseline.
    """
    replays = [car for car in cars if _is_replay(car)]
    if not replays:
        check_output(out, "page", force=force, tracks=[track], cars=cars)
        _compare_setups(cars, track, out, as_json)
    elif setup := next((car for car in cars if car not in replays), None):
        raise SandboxError(
            f"{replays[0]} is a replay and {setup} is not; give only replays or only setups. To "
            "set a setup against a run, record the robot in it: lap TRACK --car CAR --out REPLAY"
        )
    elif click.get_current_context().get_parameter_source("track") is not ParameterSource.DEFAULT:
        raise SandboxError("a replay holds its own track; leave out --track")
    else:
        check_output(out, "page", force=force, inputs=replays)
        _compare_replays([Path(replay) for replay in replays], out, as_json)
    if out:
        tell(f"Wrote {out}")


def _is_replay(argument: str) -> bool:
    # Path's tests fail on a name as long as a share code.
    is_file = os.path.isfile(argument)  # noqa: PTH113
    return argument.lower().endswith(".replay") or (is_file and kind_at(Path(argument)) == "replay")


def _compare_setups(cars: Sequence[str], track: str, out: Path | None, as_json: bool) -> None:
    from sandbox.cli.terminal import progress_bar
    from sandbox.formats.specs import load_car, load_road
    from sandbox.lab.comparison import compare

    setups, spec = [load_car(car) for car in cars], load_road(track).spec
    with progress_bar("Testing") as show:
        comparison = compare(setups, spec, progress=show)
    if as_json:
        print_json(comparison.summary())
    else:
        _print_setups(comparison)
    if out:
        from sandbox.lab.report.page import write_report

        write_report(comparison, out)


def _compare_replays(paths: Sequence[Path], out: Path | None, as_json: bool) -> None:
    from sandbox.cli.terminal import progress_bar
    from sandbox.lab.comparison import MAX_CARS
    from sandbox.lab.recorded_runs import RecordedRun, compare_runs
    from sandbox.replay.replay_files import load_replay

    if len(paths) > MAX_CARS:
        raise SandboxError(f"at most {MAX_CARS} replays can be compared, not {len(paths)}")
    runs = []
    for path in paths:
        is_twin = sum(other.name == path.name for other in paths) > 1
        replay, source = load_replay(path), plain_line(str(path) if is_twin else path.name)
        runs += [RecordedRun.best_of(source, replay, index) for index in range(len(replay.cars))]
    if left_out := sorted(runs, key=lambda run: run.car_index)[MAX_CARS:]:
        tell(
            f"There is room for {MAX_CARS} runs. Left out: {'; '.join(r.source for r in left_out)}"
        )
    with progress_bar("Driving again") as show:
        comparison = compare_runs([run for run in runs if run not in left_out], show)
    if as_json:
        print_json(comparison.summary())
    else:
        _print_runs(comparison)
    if out:
        from sandbox.lab.report.page import write_runs

        write_runs(comparison, out)


def _print_runs(comparison: "RunComparison") -> None:
    from rich.text import Text

    from sandbox.cli.terminal import print_line, print_table
    from sandbox.lab.splits import result_texts, splits_of, totals

    letters = ascii_uppercase[: len(comparison.runs)]
    runs = zip(letters, comparison.names, comparison.runs, strict=True)
    print_table(
        [comparison.track.spec.name, "Time", "Score", "Setup", "From"],
        (
            [f"{x}  {name}", r.time_text, r.score_text, r.setup.name, r.source]
            for x, name, r in runs
        ),
    )
    _print_differences(letters, comparison.differences)
    measure = comparison.measures[0]
    splits = splits_of(comparison.overlay, measure)
    rows: list[list[str | Text]] = []
    for stretch, results, winner, why in splits:
        reason = Text("" if winner is None else f"{letters[winner]}: {why}", justify="left")
        rows.append([stretch.label, *result_texts(results, measure), reason])
    rows.append(["Total", *result_texts(totals(splits), measure), ""])
    print_table(["Seconds" if measure == "time" else "Points", *letters, "Who won, and why"], rows)
    for sentence in comparison.sentences:
        print_line(sentence)


def _print_differences(names: Sequence[str], changes: Sequence["Difference"]) -> None:
    from sandbox.cli.terminal import print_differences, print_line

    if len(changes) > MOST_DIFFERENCES:
        print_line(f"The setups differ in {len(changes)} fields; a report (--out) lists them.")
    elif changes:
        print_differences(["What differs", *names], changes)


def _print_setups(comparison: "Comparison") -> None:
    from rich.text import Text

    from sandbox.cli.terminal import print_line, print_table
    from sandbox.lab.comparison import plain
    from sandbox.lab.fields import differences
    from sandbox.lab.metric import Cell
    from sandbox.lab.metrics import METRICS

    notes: dict[str, str] = {}
    is_roomy = len(comparison.cars) <= 3  # more columns leave no room for changes and noise

    def footnote(text: str) -> str:
        return notes.setdefault(text, f"[{len(notes) + 1}]")

    def styled(cell: Cell) -> Text:
        if not cell.measured:
            return Text(f"none {footnote(cell.text)}", "dim")
        text = Text(cell.text)
        if cell.change == "tie" or (cell.change and is_roomy):
            text.append(f" ({cell.change})", {1: "green", 0: "dim", -1: "red"}[cell.verdict])
        return text.append(f" {footnote(cell.note)}" if cell.note else "", "dim")

    rows = []
    for group, metrics in groupby(METRICS.values(), attrgetter("group")):
        rows.append([Text(group.upper(), "bold")])
        for metric in metrics:
            cells = comparison.cells(metric)
            noise = next((cell.noise for cell in cells if cell.noise), "")
            rows.append([Text(metric.label), *map(styled, cells), *[Text(noise, "dim")] * is_roomy])
    _print_differences(comparison.names, differences(comparison.cars))
    print_table([plain(comparison.track.name), *comparison.names, *["Noise"] * is_roomy], rows)
    for line in *(f"{mark} {reason}" for reason, mark in notes.items()), *comparison.sentences:
        print_line(line)
