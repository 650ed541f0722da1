"""Fits the first half of a real log and predicts the second, then recovers a bundled car's tires.

Run as `python -m tests.benchmarks.fitting LOG CAR`, with a log in telemetry's names.
"""

import sys
import tempfile
import time
from pathlib import Path

from sandbox import load_car
from sandbox.core.processes import Pool
from sandbox.importers.logs import read_log
from sandbox.lab.log_fit import errors_of, fit_setup
from sandbox.lab.log_replay import replay_stretches
from sandbox.lab.log_stretches import stretches_of
from tests.lab.test_log_fit import NOISE, PEDALS, on_other_tires, slalom


def real_car(log, car, folder):
    header, *rows = log.read_text().splitlines()
    half = len(rows) // 2
    (seen := folder / "seen.csv").write_text("\n".join([header, *rows[:half]]))
    (unseen := folder / "unseen.csv").write_text("\n".join([header, *rows[half:]]))
    started = time.perf_counter()
    fitted = fit_setup(car, read_log(seen)).car
    print(f"The fit took {time.perf_counter() - started:.0f} s.")
    stretches, _ = stretches_of(read_log(unseen), car)
    for name, setup in (("Unfitted", car), ("Fitted", fitted)):
        (responses,) = replay_stretches([setup], stretches, Pool(1))
        print(name, errors_of(stretches, responses))


def bundled_car(name, channels, folder):
    car = load_car(name)
    log = read_log(slalom(car, folder / "slalom.csv", 11, channels, seconds=20))
    print(f"{name}, {'with' if 'gear' in channels else 'without'} pedals:")
    for field, _, fitted, _ in fit_setup(on_other_tires(car), log).estimates:
        true = field.number(car)
        print(f"  {field.label}: {fitted / true - 1:+.1%}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        real_car(Path(sys.argv[1]), load_car(sys.argv[2]), Path(scratch))
        for channels in (NOISE | PEDALS, NOISE):
            bundled_car("pro", channels, Path(scratch))
