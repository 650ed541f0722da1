"""What can be plotted along a lap, and in which units."""

from math import degrees
from typing import NamedTuple

from sandbox.core.frame import WHEEL_NAMES
from sandbox.core.maths import GRAVITY
from sandbox.core.text import axis_title

_DEGREES, _PERCENT = degrees(1), 100.0


class Channel(NamedTuple):
    key: str
    """Its name among a `LapTrace`'s values."""
    label: str
    unit: str = ""
    scale: float = 1.0
    """From the trace's unit to this one."""
    decimals: int = 0
    optional: bool = False
    """Left out where it is zero all the way, as height is on a flat track."""

    @property
    def title(self) -> str:
        return axis_title(self.label, self.unit)


def _for_each_wheel(channel: Channel) -> list[Channel]:
    wheels = zip(WHEEL_NAMES, ("Front left", "Front right", "Rear left", "Rear right"), strict=True)
    return [
        channel._replace(key=f"{key}_{channel.key}", label=f"{wheel} {channel.label}")
        for key, wheel in wheels
    ]


GROUPS = {
    "Lap": [
        Channel("gap", "Time gap", "s", decimals=2),
        Channel("points", "Drift points", optional=True),
        Channel("multiplier", "Combo multiplier", decimals=1),
        Channel("offset", "Left of the center", "m", decimals=1),
        Channel("z", "Height", "m", decimals=1, optional=True),
    ],
    "Driver's inputs": [
        Channel("driver_steer", "Steering input", "%", _PERCENT),
        Channel("driver_throttle", "Throttle input", "%", _PERCENT),
        Channel("driver_brake", "Brake input", "%", _PERCENT),
        Channel("driver_handbrake", "Handbrake input", "%", _PERCENT),
    ],
    "After the assist": [
        Channel("steer_angle", "Steering angle", "°", _DEGREES),
        Channel("throttle", "Throttle", "%", _PERCENT),
        Channel("brake", "Brake", "%", _PERCENT),
        Channel("handbrake", "Handbrake", "%", _PERCENT),
        Channel("clutch", "Clutch", "%", _PERCENT),
    ],
    "Motion": [
        Channel("speed", "Speed", "km/h", 3.6),
        Channel("drift_angle", "Drift angle", "°", _DEGREES),
        Channel("yaw_rate", "Yaw rate", "°/s", _DEGREES),
        Channel("accel_lat", "Lateral acceleration", "g", 1 / GRAVITY, 2),
        Channel("accel_long", "Forward acceleration", "g", 1 / GRAVITY, 2),
        Channel("steer_torque", "Steering torque", "N m", optional=True),
        Channel("roll", "Roll", "°", _DEGREES, 1, optional=True),
        Channel("pitch", "Pitch", "°", _DEGREES, 1, optional=True),
    ],
    "Engine": [
        Channel("rpm", "Engine speed", "rpm"),
        Channel("gear", "Gear"),
        Channel("boost", "Boost", "%", _PERCENT, optional=True),
    ],
    "Slip angle": _for_each_wheel(Channel("slip_angle", "slip", "°", _DEGREES)),
    "Wheelspin": _for_each_wheel(Channel("slip_ratio", "wheelspin", "%", _PERCENT)),
    "Wheel load": _for_each_wheel(Channel("load", "load", "kN", 0.001, 1)),
    "Tire temperature": _for_each_wheel(Channel("temperature", "temperature", "°C")),
    "Tire pressure": _for_each_wheel(Channel("pressure", "pressure", "bar", decimals=2)),
    "Tire wear": _for_each_wheel(Channel("wear", "wear", "%", _PERCENT, 1)),
}
CHANNELS = {channel.key: channel for group in GROUPS.values() for channel in group}

LEADING = "gap", "speed", "drift_angle"
"""Plotted above the rest."""
FIRST_SHOWN = *LEADING, "steer_angle", "throttle", "brake"
