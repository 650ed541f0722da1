"""The program: opens the window or runs a command, and turns errors into an exit status."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path

import click

from sandbox.cli.club_commands import event, standings
from sandbox.cli.contest_commands import battle, race
from sandbox.cli.driving_commands import lap, simulate
from sandbox.cli.fit_command import fit
from sandbox.cli.import_command import import_source
from sandbox.cli.lab_commands import compare, sweep, tune
from sandbox.cli.library_commands import check, list_all
from sandbox.cli.new_car_command import new_car
from sandbox.cli.options import CAR_HELP, TRACK_HELP, layout_option, reverse_flag, tell
from sandbox.cli.replay_commands import replay
from sandbox.cli.track_commands import generate, share
from sandbox.core.errors import SandboxError


@click.command(epilog=f"TRACK: {TRACK_HELP}")
@click.argument("track", required=False)
@click.option("--car", metavar="CAR", help=CAR_HELP)
@layout_option
@reverse_flag
def play(track: str | None, car: str | None, layout: str | None, reverse: bool) -> None:
    """Open the game. The track and the car default to those picked last."""
    from sandbox.app import launch

    launch.play(track, car, layout, reverse)


@click.command(epilog=f"TRACK: {TRACK_HELP}")
@click.argument("track", required=False)
def edit(track: str | None) -> None:
    """Open the editor, by default on a new track."""
    from sandbox.app import launch

    launch.edit(track)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def open_file(file: Path) -> None:
    """Play a card or a track, watch a replay, or take in any other file that the game knows."""
    from sandbox.app import launch

    launch.open_file(file)


class CommandsOrFile(click.Group):
    """A file manager gives a file's path where a command would be."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if Path(args[0]).suffix or Path(args[0]).is_absolute():
            return "", open_file, args
        return super().resolve_command(ctx, args)


COMMANDS = (
    play, edit, list_all, check, simulate, import_source, generate,
    share, event, lap, battle, race,
    replay, standings, compare, sweep, tune, fit, new_car,
)  # fmt: skip


@click.group(
    cls=CommandsOrFile,
    commands=COMMANDS,
    subcommand_metavar="[COMMAND [ARGS]... | FILE]",
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="drift-sandbox")
@click.pass_context
def cli(context: click.Context) -> None:
    """Build tracks, drift on them, and compare car setups.

    With no command, opens the game. Given a card, a track or a replay, plays it.
    """
    if context.invoked_subcommand is None:
        context.invoke(play)


def main(alert: Callable[[str], None] | None = None) -> None:
    """`alert` shows an error to someone who has no terminal."""
    # Both would slow every start: pydantic searches all installed packages for plugins, and
    # OpenBLAS starts threads that arrays this small never use.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A track's name may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="drift-sandbox")
    except SandboxError as error:
        tell(str(error))
        if alert:
            alert(str(error))
        sys.exit(1)
