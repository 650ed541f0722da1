"""`standings`: rank a club's runs."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sandbox.cli.options import check_output, file_option, force_flag, json_flag, print_json, tell

if TYPE_CHECKING:
    from sandbox.game.standings import Standings


@click.command()
@click.argument("folder", type=Path)
@file_option("--out", "HTML", "Write the tables as a page.")
@json_flag
@force_flag
def standings(folder: Path, out: Path | None, as_json: bool, force: bool) -> None:
    """Verify a folder's replays, and rank them by track and mode."""
    from sandbox.cli.terminal import progress_bar
    from sandbox.game.standings import rank, replays_in

    paths = replays_in(folder)
    check_output(out, "page", force=force, inputs=paths)
    with progress_bar("Verifying") as progress:
        result = rank(paths, folder, progress)
    if as_json:
        tables = [table.summary() for table in result.tables]
        print_json({"tables": tables, "refused": [each._asdict() for each in result.refused]})
    else:
        _print_standings(result)
    if not paths:
        tell(f"{folder}: there are no .replay files in it")
    if out:
        from sandbox.lab.report.html_pages import write_page

        write_page(out, "standings.html", standings=result)
        tell(f"Wrote {out}")


def _print_standings(result: "Standings") -> None:
    from sandbox.cli.terminal import print_line, print_table

    for table in result.tables:
        print_line(table.title)
        print_table(table.headings, table.rows())
    for file, reason in result.refused:
        print_line(f"Refused {file}: {reason}")
