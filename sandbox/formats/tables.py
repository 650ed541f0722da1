"""Reads a table of numbers from CSV, however a spreadsheet or a person saved it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.formats.files import read_any_text
from sandbox.formats.validation import shown

MAX_LINES = 500_000
MAX_CELLS = 5_000_000
MAX_TITLE_LINES = 2000
MAX_NUMBER = 1e20
"""Room for a time in nanoseconds, and too little for any later arithmetic to overflow."""

_DELIMITERS = "\t;|, "  # a comma comes late, since it may be a decimal mark
_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d{1,3})?")
_PLAIN_NUMBER = re.compile(r"-?\d{1,20}\.?\d{0,20}")
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_WHOLE = re.compile(r"[-+−]?[1-9]\d{1,2}")
_DATA = re.compile(r'[ "]*[-+]?\d[\d.:TZ-]*"?[\t;|, ]')
_REMARK = re.compile(r"#(?![A-Z/0]+[!?]?$)")  # but not a failed formula, such as #DIV/0!

HeaderTest = Callable[[list[str]], bool]


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class CsvTable:
    path: Path
    names: list[str]
    """The header in lowercase, without a leading '#'. Empty if the file has none."""
    rows: list[Row]
    delimiter: str = " "
    titles: tuple[str, ...] = ()
    """The lines above the header."""

    def cells(self, column: int) -> list[str]:
        return [_cell(row, column) for row in self.rows]

    def numbers(self, column: int) -> list[float]:
        """A column that must have a number in every row."""
        cells = self.cells(column)
        self._refuse_thousands(column, cells)
        if all(map(_PLAIN_NUMBER.fullmatch, cells)):  # the usual case, and much quicker
            return list(map(float, cells))
        return [self._number(row, column) for row in self.rows]

    def optional_numbers(self, column: int) -> list[float | None]:
        """A column with None for each empty cell."""
        if all(cells := self.cells(column)):
            return list(self.numbers(column))
        self._refuse_thousands(column, cells)
        return [self._number(row, column) if _cell(row, column) else None for row in self.rows]

    def has_values(self, column: int) -> bool:
        return any(_cell(row, column) for row in self.rows)

    def error(self, row: Row, column: int, complaint: str) -> SandboxError:
        """For example 'a.csv: line 3: brake must be from 0 to 1, not "50"'."""
        name = self.names[column] if column < len(self.names) else f"column {column + 1}"
        found = shown(_cell(row, column)) if _cell(row, column) else "empty"
        return SandboxError(f"{self.path}: line {row.line}: {name} {complaint}, not {found}")

    def _refuse_thousands(self, column: int, cells: list[str]) -> None:
        """1,200 may be 1.2 or 1200, and so may 1.200, unless the rest of the table shows which."""
        first = next((at for at, cell in enumerate(cells) if _GROUPED.fullmatch(cell)), None)
        if first is None or self._decimal_marks:
            return
        mark = cells[first][-4]
        among_whole = any(map(_WHOLE.fullmatch, cells))
        if mark == ",":
            doubtful = among_whole or self.delimiter != ";"
        else:
            doubtful = among_whole and self.delimiter in ";\t"
        if doubtful:
            complaint = f'must have no thousands separator, which its "{mark}" may be'
            raise self.error(self.rows[first], column, complaint)

    def _number(self, row: Row, column: int) -> float:
        cell = _cell(row, column)
        if "," in cell and self._has_points:
            raise self.error(row, column, "must have a decimal point like the rest, and no comma")
        if _NUMBER.fullmatch(cell):
            number = float(cell.replace(",", ".").replace("−", "-"))
            if abs(number) > MAX_NUMBER:
                raise self.error(row, column, f"must be a number within ±{MAX_NUMBER:g}")
            return number
        hint = " with no thousands separator" if re.search(r"\d\W\d{3}", cell) else ""
        raise self.error(row, column, f"must be a number{hint}")

    @cached_property
    def _decimal_marks(self) -> bool:
        """Whether some number has a point or comma that cannot be a thousands separator."""
        marked = (c for row in self.rows for c in row.cells if "." in c or "," in c)
        return any(_NUMBER.fullmatch(cell) and not _GROUPED.fullmatch(cell) for cell in marked)

    @cached_property
    def _has_points(self) -> bool:
        return any("." in c and _NUMBER.fullmatch(c) for row in self.rows for c in row.cells)


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def read_table(path: Path, is_header: HeaderTest) -> CsvTable:
    return table_in(read_any_text(path), path, is_header)


def table_in(text: str, path: Path, is_header: HeaderTest) -> CsvTable:
    """Skips titles above the header, and blank rows, '#' rows and more headers below it.

    `is_header` is given a row's names. If it accepts none, the table starts at the first row of
    numbers, and its names are those just above, if there are as many.
    """
    if text.count("\n") > MAX_LINES:
        raise SandboxError(f"{path}: more than the limit of {MAX_LINES:,} lines")
    top = [line[:10_000] for line in text.split("\n", MAX_TITLE_LINES)[:MAX_TITLE_LINES]]
    layout = _find_header(top, is_header) or _find_numbers(top)
    if layout is None:
        raise SandboxError(f"{path}: found no table of numbers in it")
    delimiter, names, skipped = layout
    if text.count(delimiter) > MAX_CELLS:
        raise SandboxError(f"{path}: more than the limit of {MAX_CELLS:,} cells")
    titles = tuple(top[: max(skipped - 1, 0)])
    title_words = {cells[0] for title in titles if (cells := _split(title, delimiter))}
    names, rows = _in_one_table(path, names, _rows(path, text, delimiter, skipped), title_words)
    if not rows:
        raise SandboxError(f"{path}: there are no rows below the header")
    return CsvTable(path, names, rows, delimiter, titles)


def _in_one_table(
    path: Path, names: list[str], rows: Iterator[Row], title_words: set[str]
) -> tuple[list[str], list[Row]]:
    """A logger that restarts writes its titles and header again, perhaps with other columns."""
    names, known = list(names), set(filter(None, names))
    kept: list[Row] = []
    header, order = list(names), None
    too_long = None
    for row in rows:
        if _name(row.cells[0]) in known and _alike(again := [*map(_name, row.cells)], names):
            while kept and kept[-1].cells[0] in title_words and not is_number(kept[-1].cells[0]):
                kept.pop()
            if too_long and (not kept or too_long > kept[-1].line):
                too_long = None
            header = again
            names += [name for name in dict.fromkeys(header) if name not in names]
            if len(names) * len(kept) > MAX_CELLS or len(names) > 10_000:
                raise SandboxError(f"{path}: more than the limit of {MAX_CELLS:,} cells")
            columns = {name: at for at, name in reversed(list(enumerate(header)))}
            moved = header != names[: len(header)]
            order = [columns.get(name, len(header)) for name in names] if moved else None
            continue
        if header and any(row.cells[len(header) :]):
            too_long = too_long or row.line
        kept.append(Row(row.line, tuple(_cell(row, at) for at in order)) if order else row)
    if too_long:
        raise SandboxError(
            f"{path}: line {too_long} has more values than the header has names; "
            "decimal commas need semicolons or tabs between the values"
        )
    return names, kept


def _alike(header: list[str], other: list[str]) -> bool:
    """Whether most of a header's names, and at least two, are in the other."""
    names = set(filter(None, header))
    return len(names.intersection(other)) > max(len(names) / 2, 1)


class _Layout(NamedTuple):
    delimiter: str
    names: list[str]
    lines_before_rows: int


def _find_header(top: list[str], is_header: HeaderTest) -> _Layout | None:
    """A title may pass for a header too, so the widest wins, and then the lowest.

    If that only repeats an earlier header, the table starts at the earlier one.
    """
    worded = [(number, line) for number, line in enumerate(top, 1) if not _DATA.match(line)]
    for delimiters in (_DELIMITERS.strip(" "), " "):
        layouts = [
            _Layout(delimiter, names, number)
            for number, line in reversed(worded)
            for delimiter in delimiters
            if (delimiter in line or delimiter == ",")
            and is_header(names := _names(line, delimiter))
        ]
        if layouts:
            best = max(layouts, key=lambda layout: sum(map(bool, layout.names)))
            repeats = (each for each in reversed(layouts) if _alike(each.names, best.names))
            return next((each for each in repeats if _has_rows(each, top)), best)
    return None


def _has_rows(layout: _Layout, top: list[str]) -> bool:
    """Whether numbers follow, after any rows of units."""
    below = top[layout.lines_before_rows :][:6]
    rows = (_split(line, layout.delimiter) for line in below)
    return any(sum(map(is_number, cells)) > 1 for cells in rows)


def _find_numbers(top: list[str]) -> _Layout | None:
    for index, line in enumerate(top):
        for delimiter in _DELIMITERS:
            cells = list(filter(None, _split(line, delimiter)))
            if len(cells) > 1 and all(map(_NUMBER.fullmatch, cells)):
                above = (_names(title, delimiter) for title in reversed(top[:index]))
                names = next(filter(any, above), [])
                fits = sum(map(bool, names)) == len(cells) and delimiter != " "
                return _Layout(delimiter, names if fits else [], index)
    return None


def _rows(path: Path, text: str, delimiter: str, skipped: int) -> Iterator[Row]:
    """Strict, since a quote left open would swallow the rest of the file without a word."""
    lines = islice(io.StringIO(text), skipped, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = skipped + 1
    try:
        for raw in reader:
            cells = tuple(map(str.strip, raw))
            if any(cells) and not _REMARK.match(cells[0]):
                yield Row(line, cells)
            line = skipped + reader.line_num + 1
    except csv.Error:
        raise SandboxError(f"{path}: line {line} has a stray quote or an endless cell") from None


def _split(line: str, delimiter: str) -> list[str]:
    return [
        cell.strip()
        for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    ]


def _names(line: str, delimiter: str) -> list[str]:
    return [_name(cell) for cell in _split(line.lstrip("# "), delimiter)]


def _name(cell: str) -> str:
    return cell.lstrip("# \ufeff").lower()  # joined files keep their byte order marks


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""
