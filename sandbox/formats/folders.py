"""Where cars and tracks are kept, and which there are. It loads no model, so it is quick."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from platformdirs import user_data_path

from sandbox.formats.files import explained

DEFAULT_CAR = "rookie"
DEFAULT_TRACK = "harbor-loop"

_PACKAGE = Path(__file__).resolve().parents[1]


def home() -> Path:
    chosen = os.environ.get("DRIFT_SANDBOX_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return user_data_path("drift-sandbox", appauthor=False)


def bundled(subfolder: str) -> Path:
    """The bundled `cars` or `tracks`."""
    if subfolder == "cars":
        return _PACKAGE / "vehicle" / "cars"
    in_wheel = _PACKAGE / subfolder
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / subfolder


Kind = Literal["car", "track"]


class Listed(NamedTuple):
    name: str
    path: Path
    bundled: bool


def user_folder(kind: Kind) -> Path:
    return home() / f"{kind}s"


def catalog(kind: Kind) -> list[Listed]:
    """The bundled files, then the user's. One whose name is taken becomes `saved/NAME`."""
    found: dict[str, Listed] = {}
    for folder, is_bundled in ((bundled(f"{kind}s"), True), (user_folder(kind), False)):
        for path in _files_in(folder):
            name = path.stem
            while name.lower() in found:
                name = f"saved/{name}"
            found[name.lower()] = Listed(name, path, is_bundled)
    return list(found.values())


def _files_in(folder: Path) -> list[Path]:
    """Hidden files are left out: macOS leaves a `._` twin beside each file that it copies."""
    with explained(folder, "look in it"):
        paths = (path for path in folder.glob("[!.]*.[tT][oO][mM][lL]") if path.is_file())
        return sorted(paths, key=lambda path: (path.stem.lower(), path.name))
