"""Cars and tracks for the robot's tests and its benchmark."""

import os
from functools import cache
from pathlib import Path

from sandbox.formats.specs import load_car, load_track
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup
from tests.importers.sources import import_track

REAR_DRIVE = ("rookie", "pro", "featherweight", "gripper", "textbook")
CARS = (*REAR_DRIVE, "rally")
DRIFT_TRACKS = ("harbor-loop", "the-wall", "figure-eight", "practice-lot", "ice-lake")
BUNDLED = sorted(path.stem for path in (Path(__file__).parents[3] / "tracks").glob("*.toml"))
SLOWEST = 1.15
"""A lap's time over a point mass's, which has no tire heat, turbo lag or gear changes."""
CIRCUITS = os.environ.get("DRIFT_SANDBOX_CIRCUITS")

HOMEMADE = {
    "front drive": {"drivetrain": {"layout": "fwd"}, "body": {"front_weight": 0.62}},
    "open differential": {"drivetrain": {"differential": "open"}},
    "little lock": {"steering": {"lock_deg": 15.0}},
    "weak brakes": {"brakes": {"torque": 600.0}},
    "oversteering": {
        "body": {"front_weight": 0.42},
        "tires": {"rear": {"max_grip": 0.8, "cornering_stiffness": 10.0}},
        "brakes": {"front_bias": 0.5},
    },
}


def car_named(name):
    if name in HOMEMADE:
        return CarSetup.model_validate({"name": name} | HOMEMADE[name])
    return load_car(name)


@cache
def track_named(name):
    """A bundled track, or by its file name a real circuit. A drawing is scaled to 4 km."""
    if "." not in name:
        return Track(load_track(name))
    length = 4000.0 if name.endswith(".svg") else None
    return Track(import_track(str(Path(CIRCUITS, name)), length=length))
