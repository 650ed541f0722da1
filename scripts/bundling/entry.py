"""Where the app starts, and each of its worker processes too."""

import os
import stat
import sys
import textwrap
from multiprocessing import freeze_support

from sandbox.formats import folders


def nobody_reads_errors():
    """As when a file manager started it: they go to neither a terminal nor another program."""
    errors = sys.stderr
    return not errors or not (errors.isatty() or stat.S_ISFIFO(os.fstat(errors.fileno()).st_mode))


def show_in_a_box(message):
    from sandbox.app.sdl import sdl2

    lines = (textwrap.fill(line, 90, break_long_words=False) for line in message.splitlines())
    text = "\n".join(lines).encode(errors="backslashreplace")
    sdl2.SDL_ShowSimpleMessageBox(sdl2.SDL_MESSAGEBOX_ERROR, b"Drift Sandbox", text, None)


if __name__ == "__main__":
    # PyInstaller gives Matplotlib a new folder each time, so it would index every font again.
    os.environ["MPLCONFIGDIR"] = str(folders.home() / "cache")
    freeze_support()

    from sandbox.cli.main import cli, main

    is_command = len(sys.argv) > 1 and sys.argv[1] in cli.commands
    main(show_in_a_box if not is_command and nobody_reads_errors() else None)
