"""Tables, footnotes and progress bars. Rich is slow to load: import this late."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=len(headings) > 4)
    table.add_column(headings[0], overflow="fold")
    for heading in headings[1:]:
        table.add_column(heading, justify="right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    _console().print(table)


def print_line(text: str) -> None:
    _console().print(text, soft_wrap=True)


class Footnotes:
    """Numbers the remarks that are too long for a table's cells."""

    def __init__(self) -> None:
        self._marks: dict[str, str] = {}

    def mark(self, remark: str) -> str:
        return self._marks.setdefault(remark, f"[{len(self._marks) + 1}]") if remark else ""

    def print(self) -> None:
        for remark, mark in self._marks.items():
            print_line(f"{mark} {remark}")


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the share done. It draws on a terminal's standard error only."""
    console = _console(stderr=True)
    columns = TextColumn(title), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)


def _console(stderr: bool = False) -> Console:
    """Names are printed as they are, whatever brackets or colons they hold."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
