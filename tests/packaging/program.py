"""The game as its user has it: a command, run in an empty folder with a bare environment."""

import csv
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import numpy as np

PATIENCE = 300
_SCREEN = "DISPLAY", "XAUTHORITY", "LP_NUM_THREADS", "GALLIUM_DRIVER"
_WINE = "WINEPREFIX", "WINEDEBUG", "WINEDLLOVERRIDES", "LANG"
_WINDOWS = "SYSTEMROOT", "WINDIR", "TEMP", "TMP"


def xdotool(words):
    subprocess.run(["xdotool", *words.split()], check=True, timeout=PATIENCE, capture_output=True)


def ask_to_close(window):
    """What a window manager sends for the close button. Xvfb has none."""
    from pyglet.libs.x11 import xlib

    display, event = xlib.XOpenDisplay(None), xlib.XEvent()
    message = event.xclient
    message.type, message.window, message.format = xlib.ClientMessage, window, 32
    message.message_type = xlib.XInternAtom(display, b"WM_PROTOCOLS", False)
    message.data.l[0] = xlib.XInternAtom(display, b"WM_DELETE_WINDOW", False)
    xlib.XSendEvent(display, window, False, 0, event)
    xlib.XCloseDisplay(display)


class Program:
    """With no PATH, it can find no Python. What it plays is written to a file."""

    def __init__(self, command, folder, window_command=None):
        self.command, self.window_command = command, window_command or command
        self.folder, self.home = folder, folder / "home"
        self.home.mkdir(parents=True)
        kept = (*_SCREEN, *_WINE, *_WINDOWS)
        self.environment = {name: os.environ[name] for name in kept if name in os.environ} | {
            "PATH": "",
            "HOME": str(folder),
            "USERPROFILE": str(folder),
            "DRIFT_SANDBOX_HOME": str(self.home),
            "DRIFT_SANDBOX_TERRAIN_URL": "",
            "SDL_AUDIODRIVER": "disk",
            "SDL_DISKAUDIOFILE": str(folder / "sound.raw"),
        }

    def run(self, *words, status=0):
        """Returns all that it printed."""
        done = subprocess.run(
            [*self.command, *map(str, words)], cwd=self.folder, env=self.environment, input="",
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=PATIENCE, errors="replace",
        )  # fmt: skip
        assert done.returncode == status, done.stdout
        assert "Traceback" not in done.stdout, done.stdout
        return done.stdout

    @contextmanager
    def window(self, *words, **environment):
        """Where X11 can close it, the game must then end with no complaint."""
        Path(self.environment["SDL_DISKAUDIOFILE"]).unlink(missing_ok=True)
        self._game = subprocess.Popen(
            [*self.window_command, *map(str, words)], cwd=self.folder, errors="replace",
            env=self.environment | environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )  # fmt: skip
        self._printed = []
        Thread(target=self._printed.extend, args=(self._game.stdout,), daemon=True).start()
        try:
            if sys.platform == "linux":
                window = self.wait_for(self._find_window, "showed no window")
                xdotool(f"windowfocus {window}")
            yield
            if sys.platform == "linux":
                ask_to_close(window)
                assert self._game.wait(PATIENCE) == 0, "".join(self._printed)
        finally:
            self._game.terminate()
            self._game.wait()
        assert "Traceback" not in "".join(self._printed), "".join(self._printed)
        assert not list(self.home.glob("logs/*"))

    def _find_window(self):
        search = ["xdotool", "search", "--onlyvisible", "--name", "^Drift Sandbox$"]
        return next(map(int, subprocess.run(search, capture_output=True).stdout.split()), None)

    def wait_for(self, find, or_else, keys="", patience=PATIENCE):
        """Keys that come before the first frame are lost, so they are sent again and again."""
        deadline = time.monotonic() + patience
        while not (found := find()):
            assert self._game.poll() is None, f"The game stopped: {''.join(self._printed)}"
            assert time.monotonic() < deadline, f"The game {or_else}: {''.join(self._printed)}"
            if keys:
                xdotool(keys)
            time.sleep(0.5)
        return found

    def has_made_sound(self):
        path = Path(self.environment["SDL_DISKAUDIOFILE"])
        if sys.platform == "win32":  # where nobody can read it while SDL writes
            return path.exists() and path.stat().st_size > 1_000_000
        return path.exists() and np.any(np.abs(np.fromfile(path, np.float32)) > 0.01)

    def saved(self, pattern):
        return list(self.home.glob(pattern))

    def top_speed(self, replay):
        self.run("replay", replay, "--verify", "--telemetry", "run.csv", "--force")
        with (self.folder / "run.csv").open(encoding="utf-8") as file:
            return max(float(row["speed"]) for row in csv.DictReader(file))
