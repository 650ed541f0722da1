"""Drift Sandbox as a library. These names are the public interface; submodules are not."""

from importlib import import_module
from typing import TYPE_CHECKING

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.errors import SandboxError

if TYPE_CHECKING:
    from sandbox.core.frame import Frame
    from sandbox.formats.specs import load_car, load_track, save_car, save_track
    from sandbox.sim.session import Session
    from sandbox.sim.simulation import Simulation
    from sandbox.track.spec import TrackSpec
    from sandbox.vehicle.setup import CarSetup

__all__ = [
    "TICK_RATE",
    "CarSetup",
    "Controls",
    "Frame",
    "SandboxError",
    "Session",
    "Simulation",
    "TrackSpec",
    "load_car",
    "load_track",
    "save_car",
    "save_track",
]

# Imported on first use, so that `--help` and `list` do not wait for Pymunk and NumPy.
_HOMES = {
    "CarSetup": "vehicle.setup",
    "Frame": "core.frame",
    "Session": "sim.session",
    "Simulation": "sim.simulation",
    "TrackSpec": "track.spec",
    "load_car": "formats.specs",
    "load_track": "formats.specs",
    "save_car": "formats.specs",
    "save_track": "formats.specs",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'sandbox' has no attribute {name!r}")
        return getattr(import_module(f"sandbox.{_HOMES[name]}"), name)
