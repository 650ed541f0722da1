"""What the compare screen writes to disk, as functions for a background job."""

from pathlib import Path

from sandbox.drivers.robot.robot import Style
from sandbox.formats.telemetry import write_telemetry
from sandbox.game.robot_lap import robot_lap
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup


def export_lap(car: CarSetup, track: TrackSpec, style: Style, path: Path) -> None:
    """The telemetry of the lap that the lab measured, driven again."""
    write_telemetry(robot_lap(car, Track(track), style, keep_frames=True).frames, path)
