"""Turns a parsed table into a model, or into a message that names the field and what it allows."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Spec
from sandbox.core.text import plain_line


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
    return _choices_in(field.annotation)


def _choices_in(annotation: Any) -> tuple[Any, ...]:
    literals = (part for part in _parts(annotation) if get_origin(part) is Literal)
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


Model = TypeVar("Model", bound=Spec)

MAX_REPORTED = 8


def validate(table: dict[str, Any], model: type[Model], source: object) -> Model:
    """Each line of the error begins with `source` and tells of one mistake."""
    with suppress(ValidationError):  # most tables need no change of case, which takes far longer
        return model.model_validate(table)
    try:
        return model.model_validate(in_lowercase(table, model))
    except ValidationError as error:
        mistakes = list(_first_causes(error.errors(include_url=False)))
        lines = [_describe(mistake, model) for mistake in mistakes[:MAX_REPORTED]]
        if len(mistakes) > MAX_REPORTED:
            lines.append(f"and {len(mistakes) - MAX_REPORTED:,} more mistakes")
        raise SandboxError("\n".join(f"{source}: {line}" for line in lines)) from None


def suggestion(word: str, known: Iterable[str]) -> str:
    """'did you mean ...?' with the nearest known word, or else all of them."""
    words = list(known)
    typed = word.lower()[:80]
    begun = [each for each in words if typed and each.startswith(typed)]
    nearest = get_close_matches(typed, words, n=1) or begun
    return f'did you mean "{nearest[0]}"?' if nearest else f"choose from {', '.join(words)}"


def shown(value: object) -> str:
    """A value from a file, cut short and safe to print."""
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else f"a list of {len(value):,}"
    if isinstance(value, int) and value.bit_length() > 64:  # Python will not spell out a huge one
        return "a huge number"
    text = plain_line(json.dumps(value, ensure_ascii=False, default=str))
    return text if len(text) <= 50 else f"{text[:47]}..."


def in_lowercase(table: dict[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    """Keys and choices as the model spells them: `Layout = "RWD"` can mean only one thing."""
    fields = model.model_fields
    folded = {}
    for key, value in table.items():
        name = key.lower() if key.lower() in fields and key.lower() not in table else key
        folded[name] = _value_in_lowercase(value, fields[name]) if name in fields else value
    return folded


def _value_in_lowercase(value: Any, field: FieldInfo) -> Any:
    if isinstance(value, list):
        return [row if isinstance(row, list) else _value_in_lowercase(row, field) for row in value]
    if not isinstance(value, dict):
        return _as_choice(value, choices(field))
    if model := model_in(field):
        return in_lowercase(value, model)
    if get_origin(field.annotation) is dict:
        keys, items = map(_choices_in, get_args(field.annotation))
        return {_as_choice(key, keys): _as_choice(item, items) for key, item in value.items()}
    return value


def _as_choice(value: Any, known: tuple[Any, ...]) -> Any:
    return value.lower() if isinstance(value, str) and value.lower() in known else value


def _first_causes(mistakes: list[ErrorDetails]) -> Iterator[ErrorDetails]:
    """Pydantic drops a bad item and then also finds its list too short."""
    for mistake in mistakes:
        if mistake["type"] != "too_short" or len(mistake["input"]) < mistake["ctx"]["min_length"]:
            yield mistake


def _describe(mistake: ErrorDetails, root: type[BaseModel]) -> str:
    location, kind = mistake["loc"], mistake["type"]
    place = spelled(location)
    owner, field = _field_at(location, root)
    if kind == "extra_forbidden":
        return f"{place} is not a known key; {_key_hint(str(location[-1]), owner, root)}"
    rule = allowed(field, item=isinstance(location[-1], int)) if field else None
    if kind == "missing":
        return f"{place} is missing" + (f"; it must be {rule}" if rule else "")
    if rule is None or kind == "value_error":
        return f"{place}: {mistake['msg'].removeprefix('Value error, ')}".removeprefix(": ")
    return f"{place} must be {rule}, not {shown(mistake['input'])}"


def spelled(location: tuple[int | str, ...]) -> str:
    """'points[3].x', with items counted from one as people count lines."""
    steps = (f"[{s + 1}]" if isinstance(s, int) else f".{shown(s)[1:-1]}" for s in location)
    return "".join(steps).removeprefix(".")


def _field_at(
    location: tuple[int | str, ...], root: type[BaseModel]
) -> tuple[type[BaseModel], FieldInfo | None]:
    owner, field = root, None
    for step in location:
        if isinstance(step, str):
            owner = (model_in(field) if field else None) or owner
            field = owner.model_fields.get(step)
    return owner, field


def _key_hint(key: str, owner: type[BaseModel], root: type[BaseModel]) -> str:
    """A right key under the wrong heading is as common as a misspelled one."""
    homes = list(_homes_of(key, root, ""))
    if homes and not get_close_matches(key, owner.model_fields, cutoff=0.8):
        return "it belongs " + " or ".join(homes)
    return suggestion(key, owner.model_fields)


def _homes_of(key: str, model: type[BaseModel], path: str) -> Iterator[str]:
    if key in model.model_fields:
        yield f"in {path}" if path else "at the top of the file, above any [heading]"
    for name, field in model.model_fields.items():
        if inner := model_in(field):
            yield from _homes_of(key, inner, f"{path}.{name}".removeprefix("."))
