"""Recognizes the files that we write, so that a command replaces only its own earlier output."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from sandbox.core.errors import SandboxError
from sandbox.formats.files import explained
from sandbox.formats.toml_files import read_toml

FileKind = Literal["track", "car", "replay", "telemetry", "card", "clip", "page"]

SIGNATURE = "Drift Sandbox"
"""In the comment of a clip and the header of a page, to tell them from other people's."""

_HEAD_BYTES = 64_000
_BEGINNINGS: dict[FileKind, bytes] = {
    "replay": rb"drift-sandbox replay \d",
    "telemetry": rb"time,x,y,[^\n]*,fl_slip_angle,",
    "card": rb"\x89PNG.*?Xtdrift-sandbox\0",
    "clip": rb"GIF8.*?" + SIGNATURE.encode(),
    "page": rb"<!doctype html>.*?<header>\s*<p>" + SIGNATURE.encode(),
}


def kind_at(path: Path) -> FileKind | None:
    """Goes by the contents, whatever the file is called. None for any file that is not ours."""
    with explained(path, "read it"), path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    for kind, beginning in _BEGINNINGS.items():
        if re.match(beginning, head, re.DOTALL):
            return kind
    from sandbox.formats.library import kind_of  # the models are slow to import

    with suppress(SandboxError):
        table = read_toml(path)
        is_bare_car = table.keys() - {"format", "description"} == {"name"}
        return "car" if is_bare_car else kind_of(table)
    return None
