"""Gathers the commands, and turns errors into a message and an exit status."""

import io
import sys

import typer

from sandbox.cli import (
    check,
    compare,
    importing,
    lap,
    listing,
    play,
    replay,
    share,
    simulate,
    sweep,
    tune,
)
from sandbox.core.errors import SandboxError

cli = typer.Typer(
    name="drift-sandbox",
    help="Build tracks, drift on them, and compare car setups. With no command, opens the game.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
cli.command()(play.play)
cli.command()(play.edit)
cli.command("list")(listing.list_all)
cli.command()(check.check)
cli.command()(simulate.simulate)
cli.command("import")(importing.import_source)
cli.command()(share.share)
cli.command()(lap.lap)
cli.command()(replay.replay)
cli.command()(compare.compare)
cli.command()(sweep.sweep)
cli.command()(tune.tune)


@cli.callback(invoke_without_command=True)
def play_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        play.play()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A track's name may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="drift-sandbox")
    except SandboxError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
