"""What a model's fields allow, leaving out all that is marked as newer than format 1."""

from typing import Literal, get_args, get_origin

from pydantic import BaseModel


def parts(annotation):
    yield annotation
    if get_origin(annotation) is not Literal:
        for argument in get_args(annotation):
            yield from parts(argument)


def format_1_fields(model, path=""):
    found = {}
    for name, field in model.model_fields.items():
        marks = [note for note in field.metadata if type(note).__name__ == "Since"]
        if any(not mark.choices for mark in marks):
            continue
        newer = {choice for mark in marks for choice in mark.choices}
        kinds = list(parts(field.annotation))
        choices = {c for kind in kinds if get_origin(kind) is Literal for c in get_args(kind)}
        bounds = ("ge", "le", "max_length")
        limits = [getattr(rule, b) for rule in field.metadata for b in bounds if hasattr(rule, b)]
        found[path + name] = " ".join(map(str, [*sorted(choices - newer), *map(float, limits)]))
        for kind in kinds:
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                found |= format_1_fields(kind, f"{path}{name}.")
    return found
