"""Functions for a worker process to run."""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor

from sandbox.core.errors import SandboxError


def refuse():
    raise SandboxError("The road is too short.")


def search_for_ever(progress):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        progress((os.getpid(), pool.submit(os.getpid).result()))
        pool.submit(time.sleep, 600).result()
