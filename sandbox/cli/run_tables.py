"""Recorded runs and their setups as tables and sentences in the terminal."""

from string import ascii_uppercase

from rich.text import Text

from sandbox.cli.lab_tables import print_what_differs
from sandbox.cli.terminal import print_line, print_table
from sandbox.lab.run_comparison import RunComparison
from sandbox.lab.setup_corners import CornerStudy
from sandbox.lab.splits import result_texts, splits_of, totals


def print_runs(comparison: RunComparison, corners: CornerStudy) -> None:
    letters = ascii_uppercase[: len(comparison.runs)]
    runs = zip(letters, comparison.names, comparison.runs, strict=True)
    print_table(
        [comparison.track.spec.name, "Time", "Score", "Setup", "From"],
        (
            [f"{x}  {name}", r.time_text, r.score_text, r.setup.name, r.source]
            for x, name, r in runs
        ),
    )
    print_what_differs(letters, comparison.differences)
    measure = comparison.measures[0]
    splits = splits_of(comparison.overlay, measure)
    rows: list[list[str | Text]] = []
    for section, results, winner, why in splits:
        reason = Text("" if winner is None else f"{letters[winner]}: {why}", justify="left")
        rows.append([section.label, *result_texts(results, measure), reason])
    rows.append(["Total", *result_texts(totals(splits), measure), ""])
    print_table(
        ["Seconds" if measure == "time" else "Points", *letters, "Where these laps differ"], rows
    )
    _print_setups(corners)
    for sentence in *comparison.sentences, *corners.sentences:
        print_line(sentence)


def _print_setups(corners: CornerStudy) -> None:
    """A table for each setup, since several side by side would not fit."""
    study = corners.study
    for index, (name, group) in enumerate(zip(study.names, study.groups, strict=True)):
        if len(group.laps) > 1:  # else the table of the laps shown has said it all
            rows = ([row.label, *corners.texts(row, index)] for row in corners.rows)
            print_table([f"{name}: {group.count_text}", *corners.headings], rows)
