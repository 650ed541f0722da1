"""Drives the released cars on the released tracks, and prints a digest of each drive's motion.

It uses only the public interface, so that it runs under the release and under this tree alike.
"""

import hashlib
import json
import random
import sys
from array import array
from operator import attrgetter
from pathlib import Path

import numpy as np

import sandbox

# The accelerations are left out: the release's were wrong during an impact.
CHASSIS = attrgetter(
    "x", "y", "heading", "speed", "yaw_rate", "steer_angle", "throttle", "gear", "rpm"
)
WHEEL = attrgetter("slip_angle", "slip_ratio", "load", "force_long", "force_lat")
SECONDS = 16


def key_presses(seed):
    """Mostly on the throttle, so that the car slides, leaves the road and hits things."""
    luck = random.Random(seed)
    for _ in range(2 * SECONDS):
        controls = sandbox.Controls(
            steer=luck.choice((-1.0, 0.0, 0.0, 0.3, 1.0)),
            throttle=float(luck.random() < 0.8),
            brake=float(luck.random() < 0.1),
            handbrake=float(luck.random() < 0.1),
            clutch=float(luck.random() < 0.05),
        )
        yield from [controls] * (sandbox.TICK_RATE // 2)


def drive(car, track, assist, seed):
    session = sandbox.Session(car, track, speed=12.0, assist=assist)
    values, hits = array("d"), 0
    for controls in key_presses(seed):
        frame = session.step(controls)
        values.extend(CHASSIS(frame))
        for wheel in frame.wheels:
            values.extend(WHEEL(wheel))
        hits += len(frame.hits)
    without_negative_zeros = np.asarray(values) + 0.0
    return {"motion": hashlib.sha256(without_negative_zeros).hexdigest(), "hits": hits}


def every_drive(bundled):
    cars = sorted((bundled / "cars").glob("*.toml"))
    tracks = [None, *sorted((bundled / "tracks").glob("*.toml"))]
    drives = {}
    for row, assist in enumerate(("off", "light", "full")):
        for column, track in enumerate(tracks):
            car = cars[(2 * row + column) % len(cars)]
            name = f"{car.stem} on {track.stem if track else 'asphalt'}, {assist}"
            spec = track and sandbox.load_track(track)
            drives[name] = drive(sandbox.load_car(car), spec, assist, seed=name)
    return drives


if __name__ == "__main__":
    print(json.dumps({"package": sandbox.__file__, "drives": every_drive(Path(sys.argv[1]))}))
