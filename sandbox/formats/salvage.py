"""Reads what is still good in a damaged TOML file, so that one mistake costs one value."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from sandbox.core.schema import Table
from sandbox.formats.validation import Model, in_lowercase, shown, spelled

_LONG_LIST = r".*=[ \t]*\[[ \t]*\n(?:(?!\[\w).*\n){0,100}?[ \t]*\].*\n"
_BEGINNING = r"""[ \t]*(?:\[|[\w"'][^=\n{]*=)"""
_STATEMENT = re.compile(rf"(?:{_LONG_LIST}|.*\n)(?:(?!{_BEGINNING}).*\n)*")
"""A heading or a key with its value, and the lines up to the next."""
_MOST_LINES_TRIED = 100


def readable_table(text: str, lost: list[str]) -> Table:
    """Adds the lines that it passes over to `lost`."""
    if (whole := _parsed(text)) is not None:
        return whole
    root: Table = {}
    section, follows_blank_line = root, False
    for statement in _STATEMENT.findall(re.sub("\r\n?", "\n", text) + "\n"):
        lines = statement.split("\n")
        is_heading = re.match(r"""[ \t]*\[+[ \t]*[\w"']""", statement)
        table = _readable_part(lines, lost)
        if is_heading and table:
            section = _section(root, table)
        elif is_heading and follows_blank_line:  # its values must not join the section above
            section = _section(root, _parsed(lines[0].strip() + "]") or {lines[0].strip(): {}})
        else:
            lost += [shown(lines[0].strip()) for key in table if key in section]
            section.update(table | section)
        follows_blank_line = not "".join(lines[-2:]).strip()
    return root


def valid_part(table: Table, model: type[Model], lost: list[str]) -> Model:
    """Adds the keys that it leaves at their defaults to `lost`."""
    table = in_lowercase(table, model)
    while True:
        try:
            return model.model_validate(table)
        except ValidationError as error:
            # From the end, so that the positions in a list still hold.
            locations = [mistake["loc"] for mistake in reversed(error.errors())]
        for location in _causes(locations):
            lost.append(spelled(_remove(table, location or (_key_at_odds(table, model),))))


def _parsed(text: str) -> Table | None:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text + "\n")
    return None


def _readable_part(lines: list[str], lost: list[str]) -> Table:
    """Of one value or heading and the lines after it: all, all but one, or the first few."""
    everything = range(len(lines))
    tried = everything[:_MOST_LINES_TRIED][::-1]
    for left_out in [(), *((n,) for n in tried), *(everything[n:] for n in tried)]:
        table = _parsed("\n".join(lines[n] for n in everything if n not in left_out))
        if table is not None:
            lost += [shown(lines[n].strip()) for n in left_out if lines[n].strip()]
            return table
    return {}


def _section(node: Table, heading: Any) -> Table:
    """The table that a heading opens. `[a.b]` is parsed as {"a": {"b": {}}}."""
    while isinstance(heading, dict) and heading:
        key, heading = next(iter(heading.items()))
        if not isinstance(node.get(key), dict | list):
            node[key] = type(heading)()
        if isinstance(heading, list) and isinstance(node[key], list):
            node[key].append({})
        inner = node[key][-1] if isinstance(node[key], list) and node[key] else node[key]
        node = inner if isinstance(inner, dict) else {}
    return node


Location = tuple[int | str, ...]


def _causes(locations: list[Location]) -> Iterator[Location]:
    """One for each top-level key or entry under it, since a removal may cure its other mistakes."""
    yield from {location[:2]: location for location in locations}.values()


def _remove(table: Table, location: Location) -> Location:
    """Removes as little as exists of a location, and gives that. An emptied list goes too."""
    holders: list[tuple[Any, int | str]] = []
    node: Any = table
    for step in location:
        is_in_list = isinstance(node, list) and step in range(len(node))
        if not (is_in_list or (isinstance(node, dict) and step in node)):
            break
        holders.append((node, step))
        node = node[step]
    while holders:
        holder, step = holders.pop()
        del holder[step]
        if holder != []:
            break
    return location[: len(holders) + 1]


def _key_at_odds(table: Table, model: type[Model]) -> str:
    """For a mistake between values: a key without which the rest agree."""
    for key in table:
        with suppress(ValidationError):
            model.model_validate({other: table[other] for other in table if other != key})
            return key
    return next(iter(table))
