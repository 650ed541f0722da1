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

    def cells(self, column: int) -> list[str]:
        return [_cell(row, column) for row in self.rows]

    def numbers(self, column: int) -> list[float]:
        """A column that must have a number in every row."""
        cells = self.cells(column)
        if all(map(_PLAIN_NUMBER.fullmatch, cells)):  # the usual case, and much quicker
            return list(map(float, cells))
        return [self._number(row, column) for row in self.rows]

    def optional_numbers(self, column: int) -> list[float | None]:
        """A column with None for each empty cell."""
        if all(self.cells(column)):
            return list(self.numbers(column))
        return [self._number(row, column) if _cell(row, column) else None for row in self.rows]

    def has_values(self, column: int) -> bool:
        return any(_cell(row, column) for row in self.rows)

    def error(self, row: Row, column: int, complaint: str) -> SandboxError:
        """For example 'a.csv: line 3: brake must be from 0 to 1, not "50"'."""
        name = self.names[column] if column < len(self.names) else f"column {column + 1}"
        found = shown(_cell(row, column)) if _cell(row, column) else "empty"
        return SandboxError(f"{self.path}: line {row.line}: {name} {complaint}, not {found}")

    def _number(self, row: Row, column: int) -> float:
        cell = _cell(row, column)
        if "," in cell and self._has_decimal_points:
            raise self.error(row, column, "must have a decimal point like the rest, and no comma")
        if _NUMBER.fullmatch(cell):
            number = float(cell.replace(",", ".").replace("−", "-"))
            if abs(number) > MAX_NUMBER:
                raise self.error(row, column, f"must be a number within ±{MAX_NUMBER:g}")
            return number
        hint = " with no thousands separator" if re.search(r"\d\W\d{3}", cell) else ""
        raise self.error(row, column, f"must be a number{hint}")

    @cached_property
    def _has_decimal_points(self) -> bool:
        return any("." in c and _NUMBER.fullmatch(c) for row in self.rows for c in row.cells)


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def read_table(path: Path, is_header: HeaderTest) -> CsvTable:
    return table_in(read_any_text(path), path, is_header)


def table_in(text: str, path: Path, is_header: HeaderTest) -> CsvTable:
    """Skips titles above the header, and blank and '#' rows below it.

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
    rows = list(_rows(path, text, delimiter, skipped))
    if not rows:
        raise SandboxError(f"{path}: there are no rows below the header")
    for row in rows:
        if names and any(row.cells[len(names) :]):
            raise SandboxError(
                f"{path}: line {row.line} has more values than the header has names; "
                "decimal commas need semicolons or tabs between the values"
            )
    return CsvTable(path, names, rows)


class _Layout(NamedTuple):
    delimiter: str
    names: list[str]
    lines_before_rows: int


def _find_header(top: list[str], is_header: HeaderTest) -> _Layout | None:
    """A title may pass for a header too, so the widest wins, and then the lowest."""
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
            return max(layouts, key=lambda layout: sum(map(bool, layout.names)))
    return None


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
    return [cell.lstrip("# ").lower() for cell in _split(line.lstrip("# "), delimiter)]


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""
