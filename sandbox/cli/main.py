"""Gathers the commands, and turns errors into a message and an exit status."""

import sys

import typer

from sandbox.core.errors import SandboxError

cli = typer.Typer(
    name="drift-sandbox",
    help="Build tracks, drift on them, and compare car setups. With no command, opens the game.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def main() -> None:
    try:
        cli(prog_name="drift-sandbox")
    except SandboxError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
