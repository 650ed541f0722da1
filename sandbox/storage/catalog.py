"""Which car and track files there are, and their names. Quick, as it needs none of the models."""

from pathlib import Path
from typing import Literal, NamedTuple

from sandbox.storage import folders
from sandbox.storage.files import explained

Kind = Literal["car", "track"]


class Listed(NamedTuple):
    name: str
    path: Path
    bundled: bool


def user_folder(kind: Kind) -> Path:
    return folders.home() / f"{kind}s"


def catalog(kind: Kind) -> list[Listed]:
    """The bundled files, then the user's. One whose name is taken becomes `saved/NAME`."""
    found: dict[str, Listed] = {}
    for folder, bundled in ((folders.bundled(f"{kind}s"), True), (user_folder(kind), False)):
        for path in _files_in(folder):
            name = path.stem
            while name.lower() in found:
                name = f"saved/{name}"
            found[name.lower()] = Listed(name, path, bundled)
    return list(found.values())


def _files_in(folder: Path) -> list[Path]:
    """Hidden files are left out: macOS leaves a `._` twin beside each file that it copies."""
    with explained(folder, "look in it"):
        paths = (path for path in folder.glob("[!.]*.[tT][oO][mM][lL]") if path.is_file())
        return sorted(paths, key=lambda path: (path.stem.lower(), path.name))
