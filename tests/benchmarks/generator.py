"""200 seeds of each kind: problems, likeness and time, and robot laps of every twentieth."""

import time

import numpy as np

from sandbox import load_car
from sandbox.game.robot_lap import robot_lap
from sandbox.track.compiled import Track
from sandbox.track.generator import generate_track
from sandbox.track.problems import find_problems

SEEDS = range(200)


def shape(track):
    """The plan at 128 even steps, about its middle."""
    places = track.line.places[np.linspace(0, len(track.line.xy) - 1, 128).astype(int)]
    return places - places.mean()


def nearest_pair(shapes):
    """The least RMS distance between two plans, each turned or mirrored to fit the other best."""
    shapes = np.array(shapes)
    power = (np.abs(shapes) ** 2).sum(axis=1)
    fit = np.maximum(np.abs(shapes @ shapes.conj().T), np.abs(shapes @ shapes.T))
    squared = (power[:, None] + power - 2 * fit) / shapes.shape[1]
    return np.sqrt(squared[np.triu_indices(len(shapes), 1)].min())


def timed(*arguments):
    began = time.process_time()
    return generate_track(*arguments), time.process_time() - began


for kind in ("circuit", "pass"):
    specs, seconds = zip(*(timed(kind, seed) for seed in SEEDS), strict=True)
    tracks = [Track(spec) for spec in specs]
    print(
        f"{kind}: {sum(bool(find_problems(spec)) for spec in specs)} of {len(specs)} have problems"
    )
    print(f"  the two most alike are {nearest_pair(list(map(shape, tracks))):.1f} m apart (RMS)")
    print(f"  slowest {max(seconds):.2f} CPU s; at 100 km {timed(kind, 0, 100_000)[1]:.2f} CPU s")
    for style in ("grip", "drift"):
        laps = [robot_lap(load_car("rookie"), track, style) for track in tracks[::20]]
        clean = sum(lap.finished and not lap.spins and not lap.off_track_time for lap in laps)
        print(
            f"  {style}: {sum(lap.finished for lap in laps)} of {len(laps)} finished, {clean} clean"
        )
