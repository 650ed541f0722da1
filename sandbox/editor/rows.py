"""The rows of the properties panel, as data: what each shows, and the edit that it makes."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple


class Heading(NamedTuple):
    label: str


class Note(NamedTuple):
    label: str
    is_warning: bool = False


class Number(NamedTuple):
    label: str
    value: float | None
    """None when it is not set, or differs across the selection."""
    unit: str
    limits: tuple[float, float]
    set: Callable[[float], None]
    clear: Callable[[], None] | None = None
    """What emptying the field does, where that is allowed."""
    placeholder: str = ""


class Text(NamedTuple):
    label: str
    value: str
    longest: int
    set: Callable[[str], None]


class Choice(NamedTuple):
    label: str
    value: Any
    options: Mapping[Any, str]
    """Each value and its name."""
    set: Callable[[Any], None]


class Toggle(NamedTuple):
    label: str
    value: bool
    set: Callable[[bool], None]


class Button(NamedTuple):
    label: str
    run: Callable[[], None]
    key: str = ""


Row = Heading | Note | Number | Text | Choice | Toggle | Button


def named(values: Iterable[str]) -> dict[Any, str]:
    """Options whose values read well enough as their names."""
    return {value: value.capitalize() for value in values}
