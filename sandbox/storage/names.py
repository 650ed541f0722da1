"""Makes file names, safe on every system, from names that anyone may have typed."""

import unicodedata
from collections.abc import Collection
from itertools import count
from pathlib import Path

from sandbox.storage.files import explained, locked, write_atomically

MAX_SLUG = 50
"""Letters; at four bytes each they still fit in a file name."""

_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{port}{digit}" for port in ("com", "lpt") for digit in range(10)
}


def slug(name: str) -> str:
    """Lowercase words of any script, joined by hyphens: 'Harbor Loop!' gives 'harbor-loop'."""
    letters = unicodedata.normalize("NFKC", name).lower()
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    words = "-".join(kept.split())[:MAX_SLUG].rstrip("-") or "untitled"
    return f"{words}-1" if words in _WINDOWS_DEVICES else words


def unused_path(folder: Path, name: str, suffix: str, avoid: Collection[str] = ()) -> Path:
    """A path directly in `folder` that no file has in any letter case, nor a stem in `avoid`."""
    with explained(folder, "look in it"):
        taken = {path.name.lower() for path in folder.glob("*")}
    base = slug(name)
    stems = (base if number == 1 else f"{base}-{number}" for number in count(1))
    free = next(stem for stem in stems if stem + suffix not in taken and stem not in avoid)
    return folder / (free + suffix)


def write_new(
    folder: Path, name: str, suffix: str, data: bytes, avoid: Collection[str] = ()
) -> Path:
    """Save under an unused name, even while another copy of the game does the same."""
    with locked(folder):
        path = unused_path(folder, name, suffix, avoid)
        write_atomically(path, data)
    return path
