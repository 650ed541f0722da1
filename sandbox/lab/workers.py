"""Runs tests on every core. Results come back in order, so the core count changes no answer."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

from sandbox.core.errors import SandboxError
from sandbox.lab.metric import Metric, Reading
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup


class Workers:
    """Reads metrics on one track: on all cores, or with `cores=1` in this process."""

    def __init__(self, track: TrackSpec, cores: int | None = None) -> None:
        self._track = track
        self._pool = None
        if (cores or os.cpu_count()) != 1:
            # Spawned everywhere: a fork of the game would inherit its window and its threads.
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(cores, spawn, _serve_the_parent)

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def read(self, tests: Iterable[tuple[Metric, CarSetup]]) -> Iterator[Reading]:
        if self._pool is None:
            yield from (metric.read(car, self._track) for metric, car in tests)
            return
        try:
            with _interrupts_held():
                jobs = [self._pool.submit(metric.read, car, self._track) for metric, car in tests]
            yield from (job.result() for job in jobs)
        except BrokenExecutor as error:
            raise SandboxError("one of the lab's worker processes stopped unexpectedly") from error


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started meanwhile inherits this, so Ctrl-C cannot hit it before it is ready."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve_the_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=leave_with_the_parent, daemon=True).start()
