"""`fit`: match a setup to a real car's log."""

from pathlib import Path

import click

from sandbox.cli.options import (
    check_output,
    file_option,
    force_flag,
    json_flag,
    print_json,
    tell,
)


@click.command()
@click.argument("log", type=Path)
@click.option("--car", required=True, metavar="CAR", help="The car's mass, size and engine.")
@file_option("--out", "CAR", "Where to write the fitted setup.", required=True)
@file_option("--report", "HTML", "Where to plot the log against the model.")
@click.option(
    "--steering-ratio",
    type=click.FloatRange(1, 50),
    metavar="N",
    help="Degrees of the steering wheel to one of the road wheels, if the log has the former.",
)
@click.option(
    "--rate",
    type=click.FloatRange(1, 10_000),
    metavar="HZ",
    help="Rows a second, for a log with no time column.",
)
@force_flag
@json_flag
def fit(
    log: Path,
    car: str,
    out: Path,
    report: Path | None,
    steering_ratio: float | None,
    rate: float | None,
    force: bool,
    as_json: bool,
) -> None:
    """Fit a setup's tires and yaw inertia to a data log."""
    from sandbox.cli.terminal import print_table, progress_bar
    from sandbox.formats.specs import load_car, save_car
    from sandbox.importers.logs import read_log
    from sandbox.lab.log_fit import fit_setup

    check_output(out, "car", force=force, inputs=[log], cars=[car])
    check_output(report, "page", force=force, inputs=[log, out], cars=[car])
    setup, channels = load_car(car), read_log(log, rate)

    def advance(share: float) -> None:
        show(share)
        tell(f"{share:4.0%}  Fitting")

    with progress_bar("Fitting") as show:
        result = fit_setup(setup, channels, steering_ratio, progress=advance)
    save_car(result.car, out)
    if as_json:
        print_json(result.summary())
    else:
        print_table(["Value", "Before", "Fitted", "Known to"], result.value_rows())
        print_table(["Error (RMS)", "Before", "Fitted"], result.error_rows())
    for note in result.notes:
        tell(f"Note: {note}.")
    tell(f"Wrote {out}")
    if report:
        from sandbox.lab.report.html_pages import write_fit

        write_fit(result, report)
        tell(f"Wrote {report}")
