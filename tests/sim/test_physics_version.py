"""Stored drives that end elsewhere when the physics or an assist changes.

If you meant the change, raise PHYSICS_VERSION, unless it has been raised since the last release.
Then record them again: python -m tests.sim.test_physics_version
"""

import json
from pathlib import Path
from typing import get_args

import pytest

from sandbox import TICK_RATE, Controls, Simulation, load_car
from sandbox.core.controls import AssistLevel
from sandbox.replay.model import PHYSICS_VERSION
from sandbox.sim import world
from tests.vehicle.rig import EVERYTHING, car, plain, with_changes

STORED = Path(__file__).parents[1] / "fixtures/physics/drives.json"
TOLERANCE = 1e-6
"""Processors differ in their last bits."""

KEYS = (
    (2.5, Controls(throttle=1)),
    (1.2, Controls(1, 1)),
    (1.5, Controls(-1, 1)),
    (0.3, Controls(-1, handbrake=1)),
    (0.3, Controls(1, 1, clutch=1)),
    (1.4, Controls(1, 1)),
    (0.8, Controls(1)),
    (1.0, Controls(brake=1)),
)
"""Seconds, and the keys held for them."""


def drive(track, starts, keys):
    """Every frame of the first car, and each car's place at the end of each key's time."""
    simulation, frames, places = Simulation(track), [], []
    for start in starts:
        simulation.add_car(*start)
    for seconds, controls in keys:
        for _ in range(round(seconds * TICK_RATE)):
            frames.append(simulation.step([controls] * len(starts))[0])
        for frame in simulation.frames:
            places += frame.x, frame.y, frame.heading
    return frames, places


def hill(assist):
    """Over a jump and into drifts on a banked slope, with every optional part of a setup."""
    profile = (0, 0, 0), (18, 0, 0), (30, 2, 0), (42, 0, 0), (70, -2, 8), (200, -10, -5)
    points = [{"x": x, "y": 0, "z": z, "bank_deg": bank} for x, z, bank in profile]
    pro = with_changes(load_car("pro"), EVERYTHING)
    track = plain(points=points, width=20, runoff="gravel")
    frames, places = drive(track, [(pro, 8, 3, 0, 18, assist)], KEYS)
    assert any(frame.airborne for frame in frames)
    assert max(abs(frame.drift_angle) for frame in frames) > 0.5
    return places


def crash(*others, speed=25, **obstacles):
    starts = (car(), 0, 30, 0, speed), *others
    frames, places = drive(plain(**obstacles), starts, [(0.5, Controls(throttle=0.5))] * 3)
    assert any(frame.hits for frame in frames)
    return places


def line(*points):
    return [{"points": [{"x": x, "y": y} for x, y in points]}]


PROPS = [{"kind": kind, "x": 12 + n, "y": 30.4} for n, kind in enumerate(("cone", "barrel"))]
DRIVES = {f"assist {level}": lambda level=level: hill(level) for level in get_args(AssistLevel)} | {
    "wall, glancing": lambda: crash(walls=line((0, 34), (60, 24))),
    "wall, with the tail": lambda: crash(speed=-15, walls=line((0, 34), (-30, 26))),
    "wall, fast": lambda: crash(speed=70, walls=line((20, 0), (23, 60))),
    "rock": lambda: crash(scenery=[{"kind": "rock", "x": 15, "y": 31}]),
    "building": lambda: crash(buildings=line((10, 25), (30, 40), (30, 20))),
    "props": lambda: crash(props=PROPS, walls=line((16, 0), (16, 60))),
    "cars": lambda: crash((car(EVERYTHING, drivetrain={"layout": "awd"}), 15, 25, 1.4, 8)),
}


def is_as_stored(name):
    return DRIVES[name]() == pytest.approx(json.loads(STORED.read_text())[name], abs=TOLERANCE)


def test_the_drives_are_those_of_this_version():
    assert json.loads(STORED.read_text())["version"] == PHYSICS_VERSION, __doc__


@pytest.mark.parametrize("name", DRIVES)
def test_a_drive_ends_where_it_did(name):
    assert is_as_stored(name), __doc__


@pytest.mark.skipif(not world.__file__.endswith(".py"), reason="compiled constants are fixed")
@pytest.mark.parametrize(
    ("constant", "value", "name"),
    [
        ("vehicle.tire_heat.HEAT_SHARE", 0.301, "assist off"),
        ("sim.hills.HEAVE_FREQUENCY", 12.01, "assist line"),
        ("sim.world.NOSE_FRICTION", 0.999, "wall, glancing"),
        ("sim.obstacles.FRICTION", 0.401, "wall, with the tail"),
        ("sim.obstacles.ELASTICITY", 0.501, "rock"),
        ("sim.world.LONGEST_SUBSTEP", 0.2, "wall, fast"),
        ("sim.world.PROP_GROUND_FRICTION", 0.71, "props"),
        ("sim.world.CORNER_RADIUS", 0.151, "cars"),
    ],
)
def test_a_small_change_is_noticed(monkeypatch, constant, value, name):
    monkeypatch.setattr(f"sandbox.{constant}", value)
    assert not is_as_stored(name)


def test_each_assist_leaves_its_own_mark_on_its_drive():
    stored = json.loads(STORED.read_text())
    ends = [stored[f"assist {level}"][-1] for level in get_args(AssistLevel)]
    assert len({round(end, 2) for end in ends}) == len(ends)


if __name__ == "__main__":
    drives = {name: [round(value, 8) for value in make()] for name, make in DRIVES.items()}
    rows = (f'"{name}": {row}' for name, row in ({"version": PHYSICS_VERSION} | drives).items())
    STORED.write_text("{\n" + ",\n".join(rows) + "\n}\n")
