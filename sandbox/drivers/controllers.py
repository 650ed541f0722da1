"""These have moved to `speed_control`."""

from sandbox.drivers.speed_control import SpeedController, accel_along_path

__all__ = ["SpeedController", "accel_along_path"]
