"""The lab's commands. Each imports the lab when it runs, so that the others start without it."""

import signal
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import click
from click.core import ParameterSource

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
from sandbox.core.errors import SandboxError
from sandbox.core.text import plain_line

MAX_REPLAYS = 500
GOALS = "lap-time", "drift-score", "forgiving"
METRIC_HELP = "What to measure, such as skidpad_g; repeat it or use commas."
FIELD_HELP = (
    "A field to change, such as final_drive or tires.rear; repeat it or use commas. "
    "Without it: what a mechanic could change, such as gearing, alignment and pressures."
)


@click.command(epilog=f"CAR: {CAR_HELP}")
@click.argument("cars", nargs=-1, required=True, metavar="CAR... | REPLAY...")
@track_option
@file_option("--out", "HTML", "Also write a report with plots.")
@force_flag
@json_flag
def compare(
    cars: tuple[str, ...], track: str, out: Path | None, force: bool, as_json: bool
) -> None:
    """Take up to six setups through the same tests, or compare the laps of replays.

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
    """Goes by the contents too, whatever the file is called."""
    if argument.lower().endswith(".replay"):
        return True
    with suppress(OSError, ValueError), Path(argument).open("rb") as file:  # or else it is a name
        return file.readline(100).startswith(b"drift-sandbox replay ")
    return False


def _compare_setups(cars: Sequence[str], track: str, out: Path | None, as_json: bool) -> None:
    from sandbox.core.processes import Pool

    with Pool() as pool:
        pool.preload("sandbox.lab.measurement")
        from sandbox.cli.lab_tables import print_comparison
        from sandbox.cli.terminal import progress_bar
        from sandbox.formats.specs import load_car, load_road
        from sandbox.lab.comparison import compare_in

        setups, road = [load_car(car) for car in cars], load_road(track)
        with progress_bar("Testing") as show:
            comparison = compare_in(pool, setups, road, show)
    if as_json:
        print_json(comparison.summary())
    else:
        print_comparison(comparison)
    if out:
        from sandbox.lab.report.html_pages import write_report

        write_report(comparison, out)


def _compare_replays(paths: Sequence[Path], out: Path | None, as_json: bool) -> None:
    from sandbox.cli.run_tables import print_runs
    from sandbox.cli.terminal import progress_bar
    from sandbox.lab.comparison import MAX_CARS
    from sandbox.lab.recorded_runs import RecordedRun, check_same_road
    from sandbox.lab.run_comparison import compare_runs, to_show
    from sandbox.lab.setup_corners import CornerStudy, sketch_laps
    from sandbox.lab.setup_study import study_of
    from sandbox.replay.replay_files import load_replay

    if len(paths) > MAX_REPLAYS:
        raise SandboxError(f"at most {MAX_REPLAYS} replays can be compared, not {len(paths)}")
    times: dict[RecordedRun, int] = {}
    names = [plain_line(path.name) for path in paths]
    for number, (path, name) in enumerate(zip(paths, names, strict=True), 1):
        # By number, since the page gets sent and a folder's name may be a person's.
        replay, source = load_replay(path), f"{name} ({number})" if names.count(name) > 1 else name
        for index in range(len(replay.cars)):
            times[RecordedRun.best_of(source, replay, index)] = path.stat().st_mtime_ns
    check_same_road(list(times))
    shown = to_show(list(times), MAX_CARS)
    if len(shown) < len(times):
        sources = "; ".join(run.source for run in shown)
        tell(f"The laps of all {len(times)} runs are weighed. There is room to show: {sources}")
    study = study_of(sorted(times, key=times.__getitem__), like=list(times))
    with progress_bar("Driving again") as show:
        comparison = compare_runs(shown, show, study)
    with progress_bar("Driving every lap") as show:
        corners = CornerStudy(study, sketch_laps(study.laps, show))
    if as_json:
        print_json(comparison.summary() | corners.summary())
    else:
        print_runs(comparison, corners)
    if out:
        from sandbox.lab.report.html_pages import write_runs

        write_runs(comparison, out, corners)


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
    from sandbox.cli.lab_tables import print_sweep
    from sandbox.cli.terminal import progress_bar
    from sandbox.formats.specs import load_car, load_road
    from sandbox.lab.sweep import sweep

    check_output(out, "page", force=force, tracks=[track], cars=[car])
    setup, spec = load_car(car), load_road(track).spec
    with progress_bar("Sweeping") as show:
        swept = sweep(setup, spec, _split_at_commas(metrics), field, low, high, progress=show)
    if as_json:
        print_json(swept.summary())
    else:
        print_sweep(swept)
    if out:
        from sandbox.lab.report.html_pages import write_sweep

        write_sweep(swept, out)
        tell(f"Wrote {out}")


@click.command(epilog=f"CAR: {CAR_HELP}")
@click.argument("car")
@click.option("--for", "goal", type=one_of(*GOALS), required=True, help="What to improve.")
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
    from sandbox.cli.lab_tables import print_tuning
    from sandbox.cli.terminal import progress_bar
    from sandbox.formats.specs import load_car, load_road, save_car
    from sandbox.lab.tuning import Tuning, tune

    check_output(out, "car", force=force, tracks=[track], cars=[car])
    setup, spec = load_car(car), load_road(track).spec
    paths = _split_at_commas(fields)
    told = None

    def keep(best: Tuning) -> None:
        nonlocal told
        show(best.done)
        save_car(best.car, out)  # as it goes, so that nothing is lost however it ends
        if (result := best.metric.describe(best.after)) != told:
            tell(f"{best.done:4.0%}  {best.metric.label}: {result}")
            told = result

    signal.signal(signal.SIGINT, _interrupt_once)
    with progress_bar("Tuning") as show:
        tuning = tune(setup, spec, goal, paths, seed, tries=tries, progress=keep)
    save_car(tuning.car, out)
    if as_json:
        print_json(tuning.summary())
    else:
        print_tuning(tuning)
    tell(f"Stopped early; wrote the best so far to {out}" if tuning.stopped else f"Wrote {out}")


def _interrupt_once(*_: object) -> None:
    """A second Ctrl+C must not cut short the saving that the first one began."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def _split_at_commas(options: Iterable[str]) -> list[str]:
    return [item for option in options for item in option.split(",")]
