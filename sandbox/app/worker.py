"""A process that runs one function after another, and the window's handle on it."""

import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing import util
from multiprocessing.connection import Connection
from threading import Thread, Timer
from typing import Any, Literal, NamedTuple

from sandbox.core.errors import SandboxError

Report = tuple[Literal["progress", "done", "refused", "crashed"], Any]


class JobRequest(NamedTuple):
    function: Callable[..., object]
    arguments: tuple[object, ...]
    reports_progress: bool


class Worker:
    """The process lives while its lifeline is open, so it cannot outlast the game."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the OpenGL context
        self._line, far_line = context.Pipe()
        far_lifeline, self._lifeline = context.Pipe(duplex=False)
        self._far_ends = far_line, far_lifeline
        self._process = context.Process(target=_serve, args=self._far_ends, daemon=True)
        self._cut_off = False

    @property
    def is_alive(self) -> bool:
        return not self._cut_off and self._process.is_alive()

    def run(self, task: JobRequest) -> Iterator[Report]:
        """Blocks between reports. The last is any but progress."""
        try:
            if self._process.pid is None:
                self._process.start()
                for end in self._far_ends:
                    end.close()
            self._line.send(task)
            while (report := self._line.recv())[0] == "progress":
                yield report
            yield report
        except (EOFError, OSError):
            self._cut_off = True
            yield "refused", "The background work was stopped from outside the game."
        except Exception:
            yield "crashed", traceback.format_exc()

    def stop(self) -> None:
        self._lifeline.close()

    def wait(self, seconds: float) -> None:
        if self._process.pid is not None:
            self._process.join(seconds)


def _serve(line: Connection, lifeline: Connection) -> None:
    multiprocessing.current_process().daemon = False  # a daemon may not start a pool
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the game's to handle
    if hasattr(os, "nice"):
        os.nice(5)
    Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            line.send(_perform(line.recv(), line))


def _perform(task: JobRequest, line: Connection) -> Report:
    def progress(value: object) -> None:
        line.send(("progress", value))

    try:
        extra = {"progress": progress} if task.reports_progress else {}
        return "done", task.function(*task.arguments, **extra)
    except SandboxError as error:
        return "refused", str(error)
    except Exception:
        return "crashed", traceback.format_exc()


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    Timer(1.0, os._exit, (0,)).start()  # in case the tidying hangs
    for child in multiprocessing.active_children():
        child.kill()
    # Frees a pool's semaphores, as a normal exit would; Python warns of them otherwise.
    util._run_finalizers(0)  # type: ignore[attr-defined]
    os._exit(0)
