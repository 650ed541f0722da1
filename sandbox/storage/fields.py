"""Reads from a model what its fields allow, for messages and for the reference tables."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo


def _parts(annotation: Any) -> Iterator[Any]:
    """An annotation and all that it is made of, through unions and tuples but not mappings."""
    yield annotation
    if get_origin(annotation) not in (Literal, dict):
        for argument in get_args(annotation):
            yield from _parts(argument)


@cache
def model_in(field: FieldInfo) -> type[BaseModel] | None:
    """The model that a field holds one or many of."""
    classes = (part for part in _parts(field.annotation) if isinstance(part, type))
    return next((part for part in classes if issubclass(part, BaseModel)), None)


@cache
def choices(field: FieldInfo) -> tuple[Any, ...]:
    literals = (part for part in _parts(field.annotation) if get_origin(part) is Literal)
    return tuple(choice for literal in literals for choice in get_args(literal))


def is_list(field: FieldInfo) -> bool:
    return get_origin(field.annotation) is tuple


def allowed(field: FieldInfo, *, item: bool = False) -> str | None:
    """What a field, or one item of it, may be, in words that follow 'must be'."""
    if is_list(field) and not item:
        low, high = limit(field, "min_length"), limit(field, "max_length")
        amount = "" if high is None else f" of {low or 0} to {high:,}"
        return f"a list{amount} {'tables' if model_in(field) else 'values'}" if amount else "a list"
    if model_in(field):
        return "a table"
    if choices(field):
        return "one of " + ", ".join(f'"{choice}"' for choice in choices(field))
    kinds = list(_parts(field.annotation))
    if bool in kinds:
        return "true or false"
    if str in kinds:
        low, high = limit(field, "min_length"), limit(field, "max_length")
        return "text" if high is None else f"text of {low or 0} to {high:,} characters"
    if float in kinds or int in kinds:
        return _number(field, "a number" if float in kinds else "a whole number")
    return None


def _number(field: FieldInfo, noun: str) -> str | None:
    low, high = limit(field, "ge"), limit(field, "le")
    if low is None or high is None:
        return None
    extra = field.json_schema_extra
    unit = extra.get("unit", "") if isinstance(extra, dict) else ""
    return f"{noun} from {low:,.10g} to {high:,.10g} {unit}".rstrip()


def limit(field: FieldInfo, name: str) -> Any:
    """A constraint of the field, or else of its items."""
    annotated = (part for part in _parts(field.annotation) if get_origin(part) is Annotated)
    notes = [note for part in annotated for note in get_args(part)[1:]]
    rules = [*field.metadata, *(rule for note in notes for rule in getattr(note, "metadata", ()))]
    return next((getattr(rule, name) for rule in rules if hasattr(rule, name)), None)
