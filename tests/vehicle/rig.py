"""Cars and drives for the physics tests."""

import math
from pathlib import Path

from sandbox import TICK_RATE, CarSetup, Controls, Session, TrackSpec, load_car

RELEASED_CARS = Path(__file__).parents[1] / "fixtures/released/bundled/cars"
G = 9.81
NO_LOSSES = {"body": {"drag_area": 0}, "tires": {"rolling_resistance": 0}}
EVERYTHING = {
    "body": {"front_downforce": 0.3, "rear_downforce": 0.5},
    "tires": {"heat": {}},
    "engine": {"turbo": {}},
    "suspension": {},
}


def released(name):
    """A bundled car as the first release had it: format 1, with none of the optional parts."""
    return load_car(RELEASED_CARS / f"{name}.toml")


def with_changes(setup, *changes):
    return car(setup.model_dump(exclude_none=True), *changes)


def car(*changes, **sections):
    """The default setup with changes, given as nested dicts."""
    data = {"name": "Test"}
    for change in (*changes, sections):
        data = _merged(data, change)
    return CarSetup.model_validate(data)


def _merged(base, change):
    return base | {
        key: _merged(base.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in change.items()
    }


def both_axles(**tire):
    return {"tires": {"front": tire, "rear": tire}}


def plain(surface="asphalt", **more):
    """A level world of one surface."""
    points = [{"x": -5, "y": 0}, {"x": 1000, "y": 0}]
    spec = {"name": "Plain", "closed": False, "surface": surface, "runoff": surface}
    return TrackSpec.model_validate(spec | {"points": points} | more)


def run(session, seconds, controls):
    """Drive with fixed controls, or with a function from the last frame to controls."""
    choose = controls if callable(controls) else lambda _: controls
    return [session.step(choose(session.frame)) for _ in range(round(seconds * TICK_RATE))]


def drive(setup, seconds, speed=0.0, track=None, **controls):
    return run(Session(setup, track, speed), seconds, Controls(**controls))


def steer_for(setup, angle):
    return angle / math.radians(setup.steering.lock_deg)


def widest_drift(frames):
    return max(abs(math.degrees(frame.drift_angle)) for frame in frames if frame.speed > 2)
