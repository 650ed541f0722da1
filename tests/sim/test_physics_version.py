"""A stored replay that stops verifying when the physics or an assist changes.

If you meant the change, raise PHYSICS_VERSION and run `python -m tests.sim.test_physics_version`
to record that version's replay. Keep the older ones: they stand for what players have saved.
"""

from pathlib import Path

import pytest

from sandbox import TICK_RATE, Controls, load_car
from sandbox.core.maths import Pose
from sandbox.game.run import CarEntry, Run
from sandbox.replay.model import PHYSICS_VERSION
from sandbox.replay.playback import AlteredError, Playback, verify
from sandbox.replay.replay_files import load_replay, save_replay
from sandbox.track.compiled import Track
from tests.vehicle.rig import EVERYTHING, plain, with_changes

STORED = Path(__file__).parents[1] / f"fixtures/physics/version-{PHYSICS_VERSION}.replay"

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


def record():
    """Over a jump and into drifts on a banked slope, with every optional part of a setup."""
    profile = (0, 0, 0), (18, 0, 0), (30, 2, 0), (42, 0, 0), (70, -2, 8), (200, -10, -5)
    points = [{"x": x, "y": 0, "z": z, "bank_deg": bank} for x, z, bank in profile]
    track = Track(plain(points=points, width=20, runoff="gravel"))
    pro = with_changes(load_car("pro"), EVERYTHING)
    entries = [
        CarEntry(pro, "line", start=Pose(8, 3, 0), speed=18),
        CarEntry(load_car("rally"), "minimal", start=Pose(4, -3, 0), speed=5),
    ]
    run = Run(entries, track)
    for seconds, keys in KEYS:
        for _ in range(round(seconds * TICK_RATE)):
            run.step(keys, keys)
    return run.replay()


def test_the_stored_replay_of_a_jump_and_drifts_on_a_hill_still_verifies():
    playback = Playback(load_replay(STORED))
    frames = [on_line for on_line, _ in playback.ticks()]
    assert playback.mismatch is None, __doc__
    assert any(frame.airborne for frame in frames)
    assert min(f.drift_angle for f in frames) < -0.5 < 0.5 < max(f.drift_angle for f in frames)


@pytest.mark.parametrize(
    ("constant", "value"),
    [
        ("drivers.line_assist.KEY_TIME", 0.171),
        ("drivers.path_controller.YAW_GAIN", 9.01),
        ("drivers.angle_assist.MINIMAL_STEER", 0.053),
        ("vehicle.tire_heat.HEAT_SHARE", 0.301),
        ("sim.hills.HEAVE_FREQUENCY", 12.01),
    ],
)
def test_a_small_change_to_the_physics_or_an_assist_is_noticed(monkeypatch, constant, value):
    monkeypatch.setattr(f"sandbox.{constant}", value)
    with pytest.raises(AlteredError):
        verify(load_replay(STORED))


if __name__ == "__main__":
    if STORED.exists():
        raise SystemExit(f"{STORED.name} is already recorded. Raise PHYSICS_VERSION first.")
    save_replay(record(), STORED)
