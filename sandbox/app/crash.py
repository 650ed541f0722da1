"""What is left to do after an unexpected error: save the work, keep a log, and say where."""

import platform
import traceback
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path

from sandbox.core.errors import SandboxError
from sandbox.formats import folders
from sandbox.formats.files import write_new


def write_log(details: str) -> str:
    """Returns a sentence on where the details are, or the details if they cannot be saved."""
    from importlib.metadata import version  # slow to import, and seldom needed

    about = f"Drift Sandbox {version('drift-sandbox')}, Python {platform.python_version()}"
    details = details.replace(str(Path.home()), "~")  # a log is made to be sent
    text = f"{about}, {platform.platform()}\n\n{details}".encode(errors="backslashreplace")
    try:
        name = f"error-{datetime.now():%Y-%m-%d-%H%M%S}"
        return f"The details are in {write_new(folders.home() / 'logs', name, '.log', text)}"
    except SandboxError as error:
        return f"The log could not be saved ({error}), so here it is:\n{details}"


def report_crash(error: Exception, rescuers: Iterable[Callable[[], Path | None]]) -> str:
    """Call every rescuer, even if one fails, and compose the last message."""
    details = "".join(traceback.format_exception(error))
    lines = [f"Drift Sandbox stopped on an unexpected error ({type(error).__name__})."]
    for rescue in rescuers:
        try:
            if path := rescue():
                lines.append(f"Your unsaved work is in {path}")
        except Exception as failure:
            lines.append(f"Your unsaved work could not be saved: {failure}")
    return "\n".join((*lines, write_log(details)))
