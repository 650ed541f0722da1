"""Work that can wait, which is done in the frames that have had less to do than most."""

from collections import deque
from collections.abc import Callable
from time import perf_counter

FRAMES = 60
"""How many recent ones say what is usual."""
BUSY_RANK = 0.8
"""A frame counts as busy when it has taken longer than this share of them."""
STEP_SHARE = 0.1
"""Of a busy frame's time. It is left over for a job's last step, which ends past the deadline."""

Job = Callable[[float], object]
"""It is given its deadline, by `perf_counter`."""


class SpareTime:
    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._recent: deque[float] = deque(maxlen=FRAMES)
        self._began: float | None = None

    def begin_frame(self) -> None:
        self._began = perf_counter()
        self._jobs.clear()

    def ask(self, job: Job) -> None:
        """For this frame only, which may have no time for it."""
        self._jobs.append(job)

    def spend(self) -> None:
        """Once all else has been painted."""
        began, self._began = self._began, None
        if began is None:
            return
        self._recent.append(perf_counter() - began)
        if self._jobs:
            busy = sorted(self._recent)[int(BUSY_RANK * len(self._recent))]
            deadline = began + busy * (1 - STEP_SHARE)
            for job in self._jobs:
                if perf_counter() < deadline:
                    job(deadline)
