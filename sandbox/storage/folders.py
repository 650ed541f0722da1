"""Where the user's files and the bundled ones are. A folder is made when first saved to."""

import os
from pathlib import Path

from platformdirs import user_data_path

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
