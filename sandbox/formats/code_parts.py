"""A long share code as numbered parts, each short enough for one message in a chat.

    DRIFT3/2of5/9f3a1c:...Base64....c04e

The six hex digits tell the parts of one code from those of another. The four after the full stop
check this part, so that the names and times between messages are never taken for more of it.
"""

import re
import zlib
from collections import defaultdict
from math import ceil

from sandbox.core.errors import SandboxError

LONGEST_MESSAGE = 1_990
"""Discord allows 2,000 characters, and a code is often sent between backticks."""
_ROOM = LONGEST_MESSAGE - len("DRIFT99/9999of9999/123456:.1234")
_MOST_NAMED = 8

_HEADER = re.compile(r"(DRIFT\d{1,6})/(\d{1,4})of(\d{1,4})/([0-9a-f]{6}):")
_PART = re.compile(_HEADER.pattern + r"([A-Za-z0-9+/]*+)\.([0-9a-f]{4})")
# Chat and mail wrap lines, quote them with ">" and add invisible places to break.
_WRAPPING = re.compile(r"[^A-Za-z0-9+/:.]+")


class MissingPartsError(SandboxError):
    """Nothing is wrong with what has come so far."""


def in_parts(code: str) -> list[str]:
    """A code that fits one message stays as it is."""
    if len(code) <= LONGEST_MESSAGE:
        return [code]
    name, _, digits = code.partition(":")
    count, tag = ceil(len(digits) / _ROOM), _checksum(digits)[:6]
    size = ceil(len(digits) / count)
    pieces = (digits[index * size : (index + 1) * size] for index in range(count))
    return [
        f"{name}/{number}of{count}/{tag}:{piece}.{_checksum(piece)[:4]}"
        for number, piece in enumerate(pieces, 1)
    ]


def has_parts(text: str) -> bool:
    return _HEADER.search(_WRAPPING.sub("", text)) is not None


def _checksum(digits: str) -> str:
    return f"{zlib.crc32(digits.encode()):08x}"


class PartCollector:
    """Remembers the parts of codes that are not yet whole."""

    def __init__(self) -> None:
        self._codes: dict[tuple[str, int, str], dict[int, str]] = defaultdict(dict)

    def whole_code(self, text: str, source: object) -> str:
        """The first code that the parts in this text complete."""
        met = {}
        for name, number, count, tag, digits, check in _PART.findall(_WRAPPING.sub("", text)):
            if 1 <= int(number) <= int(count) and _checksum(digits).startswith(check):
                key = name, int(count), tag
                parts = met[key] = self._codes[key]
                parts[int(number)] = digits
        if not met:
            raise SandboxError(
                f"{source}: this part of a code is cut short or damaged; copy all of it"
            )
        for (name, count, _), parts in met.items():
            if len(parts) == count:
                return f"{name}:" + "".join(parts[number] for number in sorted(parts))
        (_, count, _), parts = met.popitem()
        missing = [str(number) for number in range(1, count + 1) if number not in parts]
        named = ", ".join(missing[:_MOST_NAMED]) + ("…" if missing[_MOST_NAMED:] else "")
        raise MissingPartsError(
            f"{source}: that is {len(parts)} of a code's {count} parts; still missing: {named}"
        )
