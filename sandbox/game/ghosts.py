"""Picks a ghost that fits the road."""

from sandbox.core.errors import SandboxError
from sandbox.replay.ghost import Ghost
from sandbox.replay.model import Replay
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec


def ghost_for(replay: Replay, track: TrackSpec) -> Ghost:
    if shape_fingerprint(replay.track) != shape_fingerprint(track):
        raise SandboxError(f"That run was driven on another road: {replay.track.name}.")
    return Ghost(replay)
