"""Moves the garbage collector's long searches to moments when nobody is driving."""

import gc

from pyglet import clock


def collect_and_freeze(_seconds: float = 0.0) -> None:
    """Free the runs that are over, and leave what remains, such as late imports, out of searches.

    A run is full of cycles, so one that was frozen is freed only by the next call.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def collect_soon() -> None:
    """After the present event, whose handlers may still hold the last run."""
    if gc.isenabled():  # the launch has paused it, and freezes all by itself
        clock.unschedule(collect_and_freeze)
        clock.schedule_once(collect_and_freeze, 0)
