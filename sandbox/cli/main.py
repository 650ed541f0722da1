"""Gathers the commands, and turns errors into a message and an exit status."""

import io
import os
import sys

import click

from sandbox.cli.check import check
from sandbox.cli.compare import compare
from sandbox.cli.contests import battle, race
from sandbox.cli.fit import fit
from sandbox.cli.generate import generate
from sandbox.cli.importing import import_source
from sandbox.cli.lap import lap
from sandbox.cli.listing import list_all
from sandbox.cli.options import tell
from sandbox.cli.play import edit, play
from sandbox.cli.replay import replay
from sandbox.cli.share import share
from sandbox.cli.simulate import simulate
from sandbox.cli.standings import standings
from sandbox.cli.sweep import sweep
from sandbox.cli.tune import tune
from sandbox.core.errors import SandboxError

COMMANDS = (
    play, edit, list_all, check, simulate, import_source, generate,
    share, lap, battle, race,
    replay, standings, compare, sweep, tune, fit,
)  # fmt: skip


@click.group(
    commands=COMMANDS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="drift-sandbox")
@click.pass_context
def cli(context: click.Context) -> None:
    """Build tracks, drift on them, and compare car setups. With no command, opens the game."""
    if context.invoked_subcommand is None:
        context.invoke(play)


def main() -> None:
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
        sys.exit(1)
