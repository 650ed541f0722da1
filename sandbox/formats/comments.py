"""Keeps a TOML file's comments through a save.

Where it can, it edits only what changed, and the layout stays too. Otherwise each comment is put
into the new text beside its subject: the key, heading or point that it stood on or above.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import islice, pairwise, takewhile
from typing import Any, NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Table

LONGEST_EDITED = 60_000
"""Characters, or about 1,700 points, which take tomlkit two seconds."""

# Strings come first, since a # inside one starts no comment.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#[^\r\n]*)''',
    re.DOTALL,
)
_HEADING = re.compile(r"\[\[?[ \t]*[a-z][\w. -]*\]\]?")
_KEY = re.compile(r"([\w.-]+)[ \t]*=")


def comments_in(text: str) -> list[str]:
    return [comment for comment in _STRING_OR_COMMENT.findall(text) if comment]


def with_comments_of(old_text: str, text: str) -> str:
    """Add the comments that the new text lacks. One whose subject has gone is put at the end."""
    opening = "".join(takewhile(lambda line: line.startswith("#"), old_text.splitlines(True)))
    if not text.startswith(opening):
        text = opening + text
    missing = Counter(comments_in(old_text)) - Counter(comments_in(text))
    if not missing:
        return text
    old_lines, new_lines, texts = _lines_of(old_text), _lines_of(text), text.split("\n")
    homes = _homes(old_lines, new_lines)
    above: defaultdict[int | None, str] = defaultdict(str)
    for number, line in enumerate(old_lines):
        if missing[line.comment] <= 0:
            continue
        missing[line.comment] -= 1
        subjects = (each.subject for each in islice(old_lines, number, None) if each.subject)
        home = homes(next(subjects, None))
        if home is None:
            above[None] += f"{line.comment}\n"
        elif line.subject and not comments_in(texts[home]) and not texts[home].endswith("\r"):
            texts[home] += f"  {line.comment}"
        else:
            indent = texts[home].removesuffix(texts[home].lstrip())
            above[home] += f"{indent}{line.comment}\n"
    text = "\n".join(above[number] + line for number, line in enumerate(texts))
    return f"{text}\n{above[None]}" if above[None] else text


_Subject = tuple[str, str | complex]
"""A heading and a key under it, or a top-level key and a place in it."""


class _Line(NamedTuple):
    subject: _Subject | None
    comment: str


def _lines_of(text: str) -> list[_Line]:
    def without_strings(found: re.Match[str]) -> str:
        return found[1] or "\n" * found[0].count("\n")

    parts = [
        line.partition("#") for line in _STRING_OR_COMMENT.sub(without_strings, text).split("\n")
    ]
    codes = [code.strip().lower() for code, _, _ in parts]
    starts = [number for number, code in enumerate(codes) if _HEADING.fullmatch(code)]
    subjects: list[_Subject | None] = []
    seen: Counter[str] = Counter()
    for start, stop in pairwise([0, *starts, len(codes)]):
        section = codes[start:stop]
        name = section[0].strip("[ ]") if section and _HEADING.fullmatch(section[0]) else ""
        seen[name] += 1
        subjects += _subjects_in(section, name, f"{name} {seen[name]}")
    comments = [mark + rest.removesuffix("\r") for _, mark, rest in parts]
    return [_Line(*line) for line in zip(subjects, comments, strict=True)]


def _subjects_in(section: list[str], name: str, heading: str) -> Iterator[_Subject | None]:
    text, key = "\n".join(section), ""
    own_place = _place_in(text) if text.startswith("[[") and "{" not in text else None
    for code in section:
        if found := _KEY.match(code):
            key = found[1]
        place = _place_in(code) if code.startswith("{") else own_place
        if code and place is not None:
            yield (name or key).split(".")[0], place
        else:
            yield (heading, key) if found or _HEADING.fullmatch(code) else None


def _place_in(code: str) -> complex | None:
    x, y = (re.search(rf"\b{axis}\s*=\s*([-+]?\d+(?:\.\d+)?)", code) for axis in "xy")
    return complex(round(float(x[1]), 3), round(float(y[1]), 3)) if x and y else None


def _homes(old: list[_Line], new: list[_Line]) -> Callable[[_Subject | None], int | None]:
    """Finds a subject's line in the new text. A place that has gone may have been dragged."""
    numbers = {line.subject: n for n, line in reversed(list(enumerate(new))) if line.subject}
    arrived = numbers.keys() - {line.subject for line in old}

    def home(subject: _Subject | None) -> int | None:
        if subject is None or subject in numbers:
            return numbers[subject] if subject else None
        owner, place = subject
        if isinstance(place, str):  # a value at its default is left out, so take the heading
            return numbers.get((owner, ""))
        distances = {
            numbers[key, at]: abs(at - place)
            for key, at in arrived
            if key == owner and isinstance(at, complex)
        }
        return min(distances, key=distances.__getitem__, default=None)

    return home


def edited(old_text: str, before: Table, after: Table, after_text: str) -> str:
    """Apply to a file's text the differences between the tables of its old and its new value."""
    import tomlkit  # slow to import, and most files have no comments
    from tomlkit.exceptions import TOMLKitError

    try:
        document = tomlkit.parse(old_text)
        _edit_table(document, before, after, tomlkit.parse(after_text))
    except (ValueError, TOMLKitError) as error:  # such as a section put into an inline table
        raise SandboxError(str(error)) from error
    return tomlkit.dumps(document)


def _edit_table(node: Any, before: Table, after: Table, fresh: Any) -> None:
    """`node` is tomlkit's view of the file, and `fresh` its view of `after` as we lay it out."""
    spelled = {key.lower(): key for key in node}
    for name in before.keys() - after.keys():
        node.pop(spelled.get(name, name), None)
    for name, new in after.items():
        old, key = before.get(name), spelled.get(name, name)
        if old == new:
            continue
        if key in node and isinstance(old, dict):
            _edit_table(node[key], old, new, fresh[name])
        elif key in node and isinstance(old, list) and _are_rows(old) and _are_rows(new):
            _edit_rows(node[key], old, new, fresh[name])
        else:
            node[key] = fresh[name]


def _edit_rows(node: Any, before: list[Table], after: list[Table], fresh: Any) -> None:
    """From the end, so that the positions of the rows still to be edited hold."""
    old_keys, new_keys = list(map(_identity, before)), list(map(_identity, after))
    kept = set(old_keys) & set(new_keys)
    old_order, new_order = (
        [key for key in dict.fromkeys(keys) if key in kept] for keys in (old_keys, new_keys)
    )
    if old_order != new_order:
        raise ValueError("the rows have changed places, which tomlkit's comments do not follow")
    matcher = SequenceMatcher(None, old_keys, new_keys, autojunk=False)
    for _, start, stop, new_start, new_stop in reversed(matcher.get_opcodes()):
        pairs = min(stop - start, new_stop - new_start)
        for old, new in zip(range(start, stop), range(new_start, new_stop), strict=False):
            if before[old] != after[new]:
                _edit_table(node[old], before[old], after[new], fresh[new])
        for old in reversed(range(start + pairs, stop)):
            del node[old]
        for new in reversed(range(new_start + pairs, new_stop)):
            node.insert(stop, fresh[new])


def _identity(row: Table) -> str:
    return repr((row["x"], row["y"]) if "x" in row else row)


def _are_rows(values: list[Any]) -> bool:
    return bool(values) and isinstance(values[0], dict)
