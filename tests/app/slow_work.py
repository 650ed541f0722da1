"""Functions for a worker process to run."""

import os
import time

from sandbox.core.errors import SandboxError
from sandbox.core.processes import Pool


def refuse():
    raise SandboxError("The road is too short.")


def search_for_ever(progress):
    with Pool(2) as pool:
        progress((os.getpid(), *pool.map(os.getpid, [()])))
        list(pool.map(time.sleep, [(600,), (600,)]))
