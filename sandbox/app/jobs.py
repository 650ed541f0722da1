"""Slow work, done in another process so that it never stalls a frame."""

from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Thread
from typing import Any

from sandbox.app.crash import write_log
from sandbox.core.processes import JobRequest, Report, Worker

Listener = Callable[[Any], object]


@dataclass(eq=False)
class Job:
    task: JobRequest
    on_done: Listener
    on_progress: Listener | None
    on_error: Callable[[str], object]
    name: str | None
    running: bool = True
    """True while it waits its turn, too."""
    worker: Worker | None = None
    reports: SimpleQueue[Report] = field(default_factory=SimpleQueue)

    def cancel(self) -> None:
        """End its process, and any pool that it started. No listener is called after this."""
        if self.running and self.worker:
            self.worker.stop()
        self.running = False


class Jobs:
    """Listeners are called from `poll`, on the window's thread."""

    def __init__(self, on_error: Callable[[str], object]) -> None:
        self._on_error = on_error
        self._jobs: list[Job] = []
        self._idle: Worker | None = None
        """Kept for the next job, which is then spared the imports."""

    @property
    def busy(self) -> bool:
        return any(job.running for job in self._jobs)

    def start(
        self, function: Callable[..., object], *arguments: object, on_done: Listener,
        on_progress: Listener | None = None, on_error: Callable[[str], object] | None = None,
        replaces: str | None = None,
    ) -> Job:  # fmt: skip
        """Call a module-level function, with `progress=` if there is a listener for it.

        Jobs that give the same name in `replaces` take turns, and only the newest one waits.
        """
        for job in self._jobs:
            if job.name == replaces and job.worker is None:
                job.cancel()
        task = JobRequest(function, arguments, on_progress is not None)
        job = Job(task, on_done, on_progress, on_error or self._on_error, replaces)
        self._jobs.append(job)
        self._launch_if_free(job)
        return job

    def poll(self) -> None:
        self._jobs = [job for job in self._jobs if job.running]
        for job in tuple(self._jobs):
            self._launch_if_free(job)
            while job.running and not job.reports.empty():
                self._deliver(job, job.reports.get())

    def close(self) -> None:
        workers = [self._idle, *(job.worker for job in self._jobs if job.running)]
        for job in self._jobs:
            job.cancel()
        for worker in filter(None, workers):
            worker.stop()
            worker.wait(1.0)
        self._idle = None

    def _launch_if_free(self, job: Job) -> None:
        busy = {other.name for other in self._jobs if other.running and other.worker}
        if job.worker or not job.running or (job.name and job.name in busy):
            return
        worker = job.worker = self._idle if self._idle and self._idle.is_alive else Worker()
        self._idle = None

        def relay() -> None:
            for report in worker.run(job.task):
                job.reports.put(report)

        Thread(target=relay, daemon=True).start()

    def _deliver(self, job: Job, report: Report) -> None:
        kind, value = report
        if kind == "progress":
            if job.on_progress:
                job.on_progress(value)
            return
        job.running = False
        if self._idle:
            self._idle.stop()
        self._idle = job.worker
        if kind == "done":
            job.on_done(value)
        elif kind == "refused":
            job.on_error(value)
        else:
            job.on_error(f"The background work hit an unexpected error. {write_log(value)}")
