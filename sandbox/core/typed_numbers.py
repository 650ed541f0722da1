"""Reads a number as the game prints it, or as people of any country type it."""

import re
import unicodedata

_GROUPED = r"[+-]?[1-9]\d{{0,2}}(?:{separator}\d{{3}})+(?:{point}\d*)?"
_NOTATIONS = (
    (_GROUPED.format(separator=",", point=r"\."), ","),  # 1,190.5
    (r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?", ""),  # 1190.5 and 1190,5
    (_GROUPED.format(separator="[ '’]", point="[.,]"), " '’"),  # 1 190,5
    (r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+,\d+", "."),  # 1.190,5
)
"""Each pattern, and what it puts between thousands."""


def readings(text: str, unit: str = "") -> list[float]:
    """What the text may mean, with or without its unit. `1,190` is 1190, or else 1.19."""
    number = _plain(text)
    for spelling in (unit, unit.replace("1/", "per ")):
        number = number.removesuffix(_plain(spelling)).rstrip()
    return [
        float("".join(c for c in number if c not in separators).replace(",", "."))
        for pattern, separators in _NOTATIONS
        if re.fullmatch(pattern, number)
    ]


def _plain(text: str) -> str:
    """Wide digits and thin spaces become the usual ones."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").lower().split())
