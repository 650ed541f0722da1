"""Takes out of other people's text whatever would command a terminal instead of being read."""

import re

# ECMA-48 control sequences and strings, such as a color or a window title.
_ESCAPES = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
# Other control characters, invisible spaces, marks that reverse what follows, and half characters.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain_line(text: str) -> str:
    return _CONTROLS.sub("", _BREAKS.sub(" ", _ESCAPES.sub("", text)))


def plain_lines(text: str) -> str:
    """Keeps the line feeds."""
    return "\n".join(map(plain_line, text.replace("\r\n", "\n").split("\n")))
