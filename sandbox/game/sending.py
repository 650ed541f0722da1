"""The one part of a track that `formats.privacy` cannot see into: the author's run."""

import base64
from contextlib import suppress

from sandbox.core.errors import SandboxError
from sandbox.formats.privacy import is_real_place
from sandbox.replay.encoding import decode, encode
from sandbox.track.spec import TrackSpec


def with_run_for_sending(track: TrackSpec) -> TrackSpec:
    """Earlier versions named the street that voided a lap. Encoding the run again drops that."""
    if track.challenge and is_real_place(track):
        with suppress(SandboxError, ValueError):  # a damaged run tells nothing
            bare = track.model_copy(update={"challenge": None})
            replay = decode(base64.b64decode(track.challenge.run), track.name, bare)
            if any(lap.void for lap in replay.laps):
                run = base64.b64encode(encode(replay, with_track=False)).decode()
                challenge = track.challenge.model_copy(update={"run": run})
                return track.model_copy(update={"challenge": challenge})
    return track
