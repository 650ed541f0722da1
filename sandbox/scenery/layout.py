"""The old home of these names, until their callers have moved."""

from sandbox.scenery.solids import solids_in, solids_of
from sandbox.track.spec import TrackSpec

__all__ = ["has_scenery", "solids_in", "solids_of"]


def has_scenery(spec: TrackSpec) -> bool:
    return spec.has_scenery
