"""The `tune` command."""

import signal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sandbox.cli.options import (
    CAR_HELP,
    check_output,
    file_option,
    force_flag,
    json_flag,
    one_of,
    print_json,
    tell,
    track_option,
)
from sandbox.lab.defaults import GOAL_METRICS

if TYPE_CHECKING:
    from sandbox.lab.tuning import Tuning

FIELD_HELP = (
    "A field to change, such as final_drive or tires.rear; repeat it or use commas. "
    "Without it: what a mechanic could change, such as gearing, alignment and pressures."
)


@click.command(epilog=f"CAR: {CAR_HELP}")
@click.argument("car")
@click.option("--for", "goal", type=one_of(*GOAL_METRICS), required=True, help="What to improve.")
@file_option("--out", "CAR", "Where to write the best setup.", required=True)
@track_option
@click.option("--field", "fields", multiple=True, metavar="FIELD", help=FIELD_HELP)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Varies the search.")
@click.option(
    "--tries",
    type=click.IntRange(1),
    metavar="N",
    help="Setups to try. Without it, a minute's worth.",
)
@force_flag
@json_flag
def tune(
    car: str,
    goal: str,
    out: Path,
    track: str,
    fields: tuple[str, ...],
    seed: int,
    tries: int | None,
    force: bool,
    as_json: bool,
) -> None:
    """Search for a better setup. Ctrl-C stops and keeps the best so far."""
    from sandbox.cli.terminal import progress_bar
    from sandbox.formats.specs import load_car, load_road, save_car
    from sandbox.lab.tuning import tune

    check_output(out, "car", force=force, tracks=[track], cars=[car])
    setup, spec = load_car(car), load_road(track).spec
    paths = [path for listed in fields for path in listed.split(",")]
    told = None

    def keep(best: "Tuning") -> None:
        nonlocal told
        show(best.done)
        save_car(best.car, out)  # as it goes, so that nothing is lost however it ends
        if (result := best.metric.tell(best.after)) != told:
            tell(f"{best.done:4.0%}  {best.metric.label}: {result}")
            told = result

    signal.signal(signal.SIGINT, _interrupt_once)
    with progress_bar("Tuning") as show:
        tuning = tune(setup, spec, goal, paths, seed, tries=tries, progress=keep)
    save_car(tuning.car, out)
    if as_json:
        print_json(tuning.summary())
    else:
        _print(tuning)
    tell(f"Stopped early; wrote the best so far to {out}" if tuning.stopped else f"Wrote {out}")


def _interrupt_once(*_: object) -> None:
    """A second Ctrl+C must not cut short the saving that the first one began."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def _print(tuning: "Tuning") -> None:
    from sandbox.cli.terminal import print_differences, print_line

    label, before = tuning.metric.label, tuning.metric.tell(tuning.before)
    if tuning.changes:
        print_differences(["Changed", "From", "To"], tuning.changes)
        print_line(f"{label}: {before} -> {tuning.metric.tell(tuning.after)}")
        if tuning.is_tie:
            print_line("That is a tie: the gain is inside the noise.")
    else:
        print_line(f"{label}: {before}. No better setup was found, so nothing was changed.")
