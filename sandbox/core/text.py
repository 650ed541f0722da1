"""Text for people to read: results as they are shown, and names without terminal commands."""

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


def clock_text(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def score_text(score: float, *, judged: bool) -> str:
    return f"{score:.1f} of 100" if judged else f"{score:,.0f} points"


def counted(count: int, noun: str) -> str:
    """For example "1 lap" or "1,200 points"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def axis_title(label: str, unit: str) -> str:
    return f"{label} ({unit})" if unit else label
