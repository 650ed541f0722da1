"""Moved to `sandbox.replay.player`."""

from sandbox.replay.player import ReplayPlayer

__all__ = ["ReplayPlayer"]
