"""The fixed step of the simulation."""

TICK_RATE = 100
"""Ticks in a second."""

TICK = 1.0 / TICK_RATE
"""Seconds in a tick."""
