"""Worker processes, for the window's slow jobs and for the lab's pool."""

import gc
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import starmap
from queue import LifoQueue
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, TypeVar

from sandbox.core.errors import SandboxError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Report = tuple[Literal["progress", "done", "refused", "crashed"], Any]
Result = TypeVar("Result")


class JobRequest(NamedTuple):
    function: Callable[..., object]
    arguments: tuple[object, ...]
    reports_progress: bool = False


class Worker:
    """A process that runs one function after another, for as long as its lifeline is open."""

    def __init__(self) -> None:
        from multiprocessing import get_context  # not needed to start driving

        context = get_context("spawn")  # a fork would inherit the OpenGL context
        self._line, far_line = context.Pipe()
        far_lifeline, self._lifeline = context.Pipe(duplex=False)
        self._far_ends = far_line, far_lifeline
        self._process = context.Process(target=_serve, args=self._far_ends, daemon=True)
        self._cut_off = False

    @property
    def is_alive(self) -> bool:
        return not self._cut_off and self._process.is_alive()

    def run(self, task: JobRequest) -> Iterator[Report]:
        """Call it on a thread of its own. The last report is any but progress."""
        try:
            if self._process.pid is None:
                _hold_interrupts()
                self._process.start()
                for end in self._far_ends:
                    end.close()
            self._line.send(task)
            while (report := self._line.recv())[0] == "progress":
                yield report
            yield report
        except (EOFError, OSError):
            self._cut_off = True
            yield "refused", "The background work was stopped from outside."
        except Exception:
            yield "crashed", traceback.format_exc()

    def stop(self) -> None:
        self._lifeline.close()

    def wait(self, seconds: float) -> None:
        if self._process.pid is not None:
            self._process.join(seconds)


class Pool:
    """Calls functions on every core: in this process, and in a worker for each other core.

    Results come back in order, so the number of cores changes no answer. Leaving the `with` block
    ends the workers at once, even in the middle of a call.
    """

    def __init__(self, cores: int | None = None) -> None:
        cores = cores or os.cpu_count() or 1
        self._workers = [Worker() for _ in range(cores - 1)]
        self._idle: LifoQueue[Worker] = LifoQueue()  # the one used last has done its imports
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(max(len(self._workers), 1))

    def __enter__(self) -> Self:
        # While this process computes, a worker waits this long several times for its next call.
        self._switch_interval = sys.getswitchinterval()
        sys.setswitchinterval(0.0005)
        return self

    def __exit__(self, *_exception: object) -> None:
        sys.setswitchinterval(self._switch_interval)
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.stop()

    def preload(self, module: str) -> None:
        """Import a module here and in the workers at the same time, rather than in turn."""
        for _ in self._workers:
            self._threads.submit(self._call, JobRequest(_import, (module,)))
        _import(module)

    def map(
        self, function: Callable[..., Result], calls: Iterable[tuple[object, ...]]
    ) -> Iterator[Result]:
        """Call a module-level function with each tuple of arguments."""
        if not self._workers:
            yield from starmap(function, calls)
            return
        requests = [JobRequest(function, arguments) for arguments in calls]
        futures = [self._threads.submit(self._call, request) for request in requests]
        # Each worker gets one call. Rather than wait, this process takes back any of the rest.
        spare = deque(range(len(self._workers), len(futures)))
        done_here: dict[int, Any] = {}
        for index, future in enumerate(futures):
            while spare and not future.done():
                if futures[taken := spare.popleft()].cancel():
                    done_here[taken] = function(*requests[taken].arguments)
            yield done_here.pop(index) if index in done_here else future.result()

    def _call(self, task: JobRequest) -> Any:
        worker = self._idle.get()
        *_, (kind, value) = worker.run(task)
        self._idle.put(worker)
        if kind != "done":
            raise (SandboxError if kind == "refused" else RuntimeError)(value)
        return value


@contextmanager
def collector_paused() -> Iterator[None]:
    """For a process's start. What imports make lives for good, and need not be searched again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _import(module: str) -> None:
    with collector_paused():
        import_module(module)


def _hold_interrupts() -> None:
    """A process started by this thread inherits it, so Ctrl+C cannot hit one that is not ready."""
    from multiprocessing import resource_tracker

    if sys.platform != "win32":
        resource_tracker.ensure_running()  # its first start would let them through again
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(line: "Connection", lifeline: "Connection") -> None:
    from multiprocessing import current_process

    current_process().daemon = False  # a daemon may not start a pool
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    if hasattr(os, "nice"):
        os.nice(5)
    Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            line.send(_perform(line.recv(), line))


def _perform(task: JobRequest, line: "Connection") -> Report:
    def progress(value: object) -> None:
        line.send(("progress", value))

    try:
        extra = {"progress": progress} if task.reports_progress else {}
        return "done", task.function(*task.arguments, **extra)
    except SandboxError as error:
        return "refused", str(error)
    except Exception:
        return "crashed", traceback.format_exc()


def _end_with(lifeline: "Connection") -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)  # which closes the lifelines of its own workers
