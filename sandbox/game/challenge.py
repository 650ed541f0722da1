"""An author's run, carried inside the track as the ghost and the result to beat."""

import base64

from sandbox.core.errors import SandboxError
from sandbox.formats.validation import validate
from sandbox.modes.mode import Mode
from sandbox.replay.encoding import decode, encode
from sandbox.replay.model import Replay
from sandbox.track.fingerprint import current_challenge, shape_fingerprint
from sandbox.track.spec import Challenge, TrackSpec


def attach(track: TrackSpec, replay: Replay) -> TrackSpec:
    """The track with the replay's best lap to beat: by time in time attack, else by score."""
    shape, lap = shape_fingerprint(track), replay.best_lap
    if shape != shape_fingerprint(replay.track):
        raise SandboxError("That run was driven on another road. Drive this one, then attach it.")
    if len(replay.cars) > 1:
        raise SandboxError("That run has several cars. Drive a lap alone, then attach it.")
    if lap is None:
        raise SandboxError("That run has no finished lap that counts. Finish one, then attach it.")
    fields = {
        "shape": shape,
        "car": replay.car.name,
        "time" if replay.mode.is_timed else "score": round(replay.mode.result_of(lap), 3),
        "judged": replay.mode.is_judged,
        "run": base64.b64encode(encode(replay, with_track=False)).decode(),
    }
    return track.model_copy(update={"challenge": validate(fields, Challenge, "That run")})


def is_current(track: TrackSpec) -> bool:
    """Whether the track has a challenge that was driven on the road as it is now."""
    return current_challenge(track) is not None


def result_to_beat(track: TrackSpec, mode: Mode) -> float | None:
    """The author's result, if it was set in this mode and on this road."""
    try:
        replay = challenge_replay(track)
    except SandboxError:
        return None
    lap = replay.best_lap if replay and replay.mode == mode else None
    return mode.result_of(lap) if lap else None


def challenge_replay(track: TrackSpec) -> Replay | None:
    """None if there is no challenge, or it is out of date."""
    challenge = current_challenge(track)
    if challenge is None:
        return None
    source = f"The author's run in {track.name}"
    try:
        data = base64.b64decode(challenge.run)
    except ValueError:
        raise SandboxError(f"{source}: it is damaged") from None
    return decode(data, source, track.model_copy(update={"challenge": None}))
