"""`new-car`: make a whole setup from an owner's figures."""

from pathlib import Path

import click

from sandbox.cli.options import check_output, file_option, force_flag, one_of, tell


@click.command(
    "new-car",
    epilog='Q is a number with its unit, such as "2700 lb" or "153 kW". SIZE is as in 215/45R17. '
    "What you leave out is estimated, and listed under `estimated` in the file.",
)
@click.option("--name", required=True, metavar="NAME", help="Shown in menus and reports.")
@click.option("--mass", required=True, metavar="Q", help="The curb weight, in kg or lb.")
@click.option(
    "--power", required=True, metavar="Q", help='At the crank, in hp, PS or kW: "205 hp @ 7000".'
)
@click.option("--tires", required=True, metavar="SIZE", help="All four, or the front pair.")
@file_option("--out", "CAR", "Where to write the setup.", required=True)
@click.option("--torque", metavar="Q", help='At the crank, in Nm or lb-ft: "156 lb-ft @ 6400".')
@click.option("--rear-tires", metavar="SIZE", help="If they differ from the front ones.")
@click.option(
    "--compound",
    type=one_of("all-season", "summer", "200tw", "semi-slick", "slick"),
    help="Left out: summer if the tires have a low profile, or else all-season.",
)
@click.option("--front-weight", metavar="PERCENT", help="The front axle's share of the weight.")
@click.option("--wheelbase", metavar="Q", help="In m, mm or inches.")
@click.option("--gears", metavar="3.3,1.9,...", help="The forward ratios, first gear first.")
@click.option("--final-drive", metavar="N", help="The ratio of the differential.")
@click.option("--redline", metavar="RPM", help="Where the rev limiter cuts in.")
@click.option("--layout", type=one_of("rwd", "fwd", "awd"), help="Left out: rwd.")
@click.option("--turbo", is_flag=True, help="The engine has a turbo.")
@click.option(
    "--springs", metavar="Q", help='The front spring\'s own rate, not at the wheel: "8 kg/mm".'
)
@click.option("--rear-springs", metavar="Q", help="The rear spring's own rate.")
@click.option(
    "--motion-ratio",
    metavar="N",
    help="Spring travel over wheel travel. Left out: 0.9. Give 1 for rates at the wheel.",
)
@force_flag
def new_car(out: Path, turbo: bool, force: bool, **texts: str | None) -> None:
    """Make a whole setup from a few figures of a real car."""
    from sandbox.cli.terminal import print_table
    from sandbox.formats.specs import save_car
    from sandbox.lab.own_car.estimate import estimate_car
    from sandbox.lab.own_car.figures import Figures, read_figures
    from sandbox.lab.own_car.summary import summary_rows

    figures = Figures(**read_figures(texts, lambda key: f"--{key.replace('_', '-')}"), turbo=turbo)
    car = estimate_car(figures)
    check_output(out, "car", force=force)
    save_car(car, out)
    print_table(["Figure", "Value", "From"], summary_rows(car, figures))
    tell(f"Wrote {out}")
