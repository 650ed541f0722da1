"""Saves over a TOML file by editing only what changed, so that its comments and layout stay."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Any

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Table

LONGEST_EDITED = 60_000
"""Characters, or about 1,700 points, which take tomlkit two seconds."""

# Strings come first, since a # inside one starts no comment.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#[^\r\n]*)''',
    re.DOTALL,
)


def comments_in(text: str) -> list[str]:
    return [comment for comment in _STRING_OR_COMMENT.findall(text) if comment]


def with_comments_of(old_text: str, text: str) -> str:
    """Add the comments that the new text lacks: an opening block on top, and others at the end."""
    opening = "".join(takewhile(lambda line: line.startswith("#"), old_text.splitlines(True)))
    if not text.startswith(opening):
        text = opening + text
    missing = Counter(comments_in(old_text)) - Counter(comments_in(text))
    return text + "\n" + "".join(f"{line}\n" for line in missing.elements()) if missing else text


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
    matcher = SequenceMatcher(None, list(map(repr, before)), list(map(repr, after)), autojunk=False)
    for verb, start, stop, new_start, new_stop in reversed(matcher.get_opcodes()):
        if verb == "equal":
            continue
        pairs = min(stop - start, new_stop - new_start)
        for old, new in zip(range(start, stop), range(new_start, new_stop), strict=False):
            _edit_table(node[old], before[old], after[new], fresh[new])
        for old in reversed(range(start + pairs, stop)):
            del node[old]
        for new in reversed(range(new_start + pairs, new_stop)):
            node.insert(stop, fresh[new])


def _are_rows(values: list[Any]) -> bool:
    return bool(values) and isinstance(values[0], dict)
