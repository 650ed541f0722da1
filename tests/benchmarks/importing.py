"""What importing, opening and compiling tracks cost: `python -m tests.benchmarks.importing`.

Times are CPU seconds, the best of three. Memory is the peak that Python and NumPy allocate.
With DRIFT_SANDBOX_CIRCUITS set, Spa is measured too. Exits with 1 if a target is missed.
"""

import os
import sys
import tempfile
import time
import timeit
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.formats.specs import load_track, save_track
from sandbox.importers.roadbuilding import build_track
from sandbox.importers.source import MAX_SOURCE_POINTS, ImportOptions, Report, Source
from sandbox.track.arrays import as_vectors
from sandbox.track.compiled import Track
from sandbox.track.problems import find_problems
from sandbox.track.trace import Trace
from tests.importers.sources import WRITERS, bundled_line, import_track, winding_road


def seconds(work, number=1, repeat=3):
    return min(timeit.repeat(work, number=number, repeat=repeat, timer=time.process_time)) / number


def megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def report(line, held):
    print(line + ("" if held else "  MISSED"))
    return held


def open_track(path):
    """All that playing or editing asks of a track before the first frame."""
    track = Track(load_track(path))
    return track.walls, track.locate(0, 0), track.ground_at(0, 0), find_problems(track.spec)


def import_and_open(source):
    save_track(import_track(str(source)), source.with_suffix(".toml"))
    open_track(source.with_suffix(".toml"))


def refuse(source):
    try:
        import_track(str(source))
    except SandboxError:
        return
    raise AssertionError(f"{source} was not refused")


def fit_and_open(trace, path):
    source = Source(trace, Report("a line"), fields={"name": "Road"})
    save_track(build_track(source, ImportOptions()).track, path)
    open_track(path)


def scaling(name, unit, cost):
    """The two lengths take turns, so that a busy spell of the machine slows both."""
    roads = [winding_road(length, length // 5) for length in (3000, 30_000)]
    short, long = np.min([[cost(road) for road in roads] for _ in range(3)], axis=0)
    line = f"{name:12} 3 km: {short:.2f} {unit}; 30 km: {long / short:.1f} times that (target 12)"
    return report(line, long <= 12 * short)


def import_time(path, xy):
    path.write_text(WRITERS[path.suffix](xy))
    path.with_suffix(".toml").unlink(missing_ok=True)
    return seconds(partial(import_and_open, path), repeat=1)


def import_memory(path, xy):
    """Without the reader, which reserves room for its limit and so would hide the rest."""
    return megabytes(partial(fit_and_open, Trace(as_vectors(xy)), path))


def long_log(path, write):
    lap = bundled_line("grand-prix", 1)
    log = np.resize(lap, (MAX_SOURCE_POINTS + 1, 2))
    log += np.random.default_rng(0).normal(0, 0.5, log.shape)
    path.write_text(write(log[:200_000]))
    started = time.process_time()
    length = Track(import_track(str(path))).length
    taken = time.process_time() - started
    path.write_text(write(log))
    refusal, memory = seconds(partial(refuse, path)), megabytes(partial(refuse, path))
    return report(
        f"{path.suffix:12} 200,000 points: {taken:.1f} s, a {len(lap)} m lap gave {length:.0f} m; "
        f"past the limit: refused in {refusal:.2f} s and {memory:.0f} MB (target 2 s, 500 MB)",
        refusal <= 2 and memory <= 500,
    )


def geometry(name, spec, path):
    save_track(spec, path)
    track, opening = Track(spec), seconds(partial(open_track, path))
    x, y, _ = track.pose_at(100, 2)
    return report(
        f"{name:12} open {opening:.2f} s (target 1), "
        f"compile {seconds(partial(Track, spec), 10) * 1e3:.1f} ms, "
        f"locate {seconds(partial(track.locate, x, y, 99.8), 10_000) * 1e6:.1f} us, "
        f"ground {seconds(partial(track.ground_at, x, y), 10_000) * 1e6:.1f} us",
        opening < 1,
    )


def main(folder):
    specs = {"harbor-loop": load_track("harbor-loop")}
    if circuits := os.environ.get("DRIFT_SANDBOX_CIRCUITS"):
        specs["Spa"] = import_track(str(Path(circuits) / "Spa.csv"))
    held = [geometry(name, spec, folder / "open.toml") for name, spec in specs.items()]
    if circuits:
        town = partial(import_track, str(Path(circuits) / "austin.osm.gz"))
        taken = seconds(town, repeat=1)
        held.append(report(f"{'Austin':12} import {taken:.1f} s (target 5)", taken < 5))
        road, tile = Path(circuits) / "envalira.osm", Path(circuits) / "N42E001.hgt.zip"
        taken = seconds(partial(import_track, road, heights=str(tile)), repeat=1)
        held.append(report(f"{'Envalira':12} with heights {taken:.1f} s (target 10)", taken < 10))
    held += [scaling(s, "s", partial(import_time, folder / f"road{s}")) for s in WRITERS]
    held += [scaling("memory", "MB", partial(import_memory, folder / "road.toml"))]
    held += [long_log(folder / f"log{s}", write) for s, write in WRITERS.items() if s != ".svg"]
    return all(held)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch)) else 1)
