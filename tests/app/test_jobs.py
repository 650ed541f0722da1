import math
import os
import sys
from pathlib import Path

import pytest

from tests.app import slow_work


@pytest.fixture(autouse=True)
def real_workers(game):
    game.use_processes()


def test_jobs_of_one_name_share_a_worker_and_only_the_newest_waits(game):
    results = []
    game.app.jobs.start(os.getpid, on_done=results.append, replaces="lap")
    game.app.jobs.start(abs, -1, on_done=results.append, replaces="lap")
    game.app.jobs.start(os.getpid, on_done=results.append, replaces="lap")
    game.until(lambda: not game.app.jobs.busy)
    first, last = results
    assert first == last != os.getpid()


def test_failures_become_messages_and_the_next_job_runs(game, home):
    for work, message in [
        ((slow_work.refuse,), "The road is too short."),
        ((math.sqrt, -1), "unexpected error"),
        ((os._exit, 1), "stopped"),
    ]:
        game.app.jobs.start(*work, on_done=pytest.fail)
        game.until(lambda: not game.app.jobs.busy)
        assert game.sees(message)
    (log,) = home.glob("logs/*.log")
    assert "ValueError" in log.read_text()
    game.app.jobs.start(str.upper, "alive", on_done=game.app.toast)
    game.until(lambda: game.sees("ALIVE"))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_cancelling_ends_the_worker_and_its_pool(game):
    def is_running(process):
        try:
            return "zombie" not in Path(f"/proc/{process}/status").read_text()
        except OSError:
            return False

    processes = []
    job = game.app.jobs.start(
        slow_work.search_for_ever, on_done=pytest.fail, on_progress=processes.extend
    )
    game.until(lambda: processes)
    assert list(map(is_running, processes)) == [True, True]
    job.cancel()
    game.until(lambda: not any(map(is_running, processes)))
    assert game.app.toasts.shown == []
