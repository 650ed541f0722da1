"""An author's run, carried inside the track as the ghost and the result to beat."""

import base64
from contextlib import suppress
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.formats.validation import validate
from sandbox.game.event_rules import broken_rule, event_course
from sandbox.modes.mode import Mode
from sandbox.modes.solo import FREE_DRIFT, JUDGED_RUN, TIME_ATTACK
from sandbox.replay.encoding import decode
from sandbox.replay.ghost_path import ghost_lap, ghost_replay
from sandbox.replay.model import Replay
from sandbox.track.challenge import Challenge
from sandbox.track.fingerprint import current_challenge, shape_fingerprint
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.fingerprint import setup_fingerprint
from sandbox.vehicle.setup import CarSetup


class AuthorsResult(NamedTuple):
    mode: Mode
    result: float
    car: CarSetup
    is_from_other_physics: bool

    @property
    def text(self) -> str:
        earlier = ", under earlier physics" if self.is_from_other_physics else ""
        return f"{self.mode.text(self.result)} in {self.car.name}{earlier}"

    def is_same_car(self, car: CarSetup) -> bool:
        return setup_fingerprint(car) == setup_fingerprint(self.car)

    def remark(self, car: CarSetup, result: float | None) -> tuple[str, bool]:
        """And whether that result wins, which it can only on equal terms."""
        if self.is_from_other_physics:
            return f"The author: {self.text}", False
        if not self.is_same_car(car):
            return f"The author: {self.text}, which is not your setup", False
        has_won = result is not None and self.mode.beats(round(result, 3), self.result)
        verb = "You beat the author" if has_won else "To beat"
        return f"{verb}: {self.mode.text(self.result)}", has_won


def attach(track: TrackSpec, replay: Replay) -> TrackSpec:
    """The track with the replay's best lap to beat: by time in time attack, else by score."""
    shape, lap = shape_fingerprint(event_course(track)), replay.best_lap
    if shape != shape_fingerprint(replay.track):
        raise SandboxError("That run was driven on another road. Drive this one, then attach it.")
    if len(replay.cars) > 1:
        raise SandboxError("That run has several cars. Drive a lap alone, then attach it.")
    if lap is None:
        raise SandboxError("That run has no finished lap that counts. Finish one, then attach it.")
    if track.event and (reason := broken_rule(track, replay)):
        raise SandboxError(f"That run does not keep this track’s rules. {reason}")
    fields = {
        "shape": shape,
        "car": replay.car.name,
        "time" if replay.mode.is_timed else "score": round(replay.mode.result_of(lap), 3),
        "judged": replay.mode.is_judged,
        "ghost": ghost_lap(replay, lap),
    }
    return track.model_copy(update={"challenge": validate(fields, Challenge, "That run")})


def is_current(track: TrackSpec) -> bool:
    """Whether the track has a challenge that was driven on the road as it is now."""
    with suppress(SandboxError):  # the event's layout may be gone
        return bool(track.challenge and current_challenge(event_course(track)))
    return False


def authors_result(track: TrackSpec) -> AuthorsResult | None:
    """None if there is no run, or it is damaged or out of date."""
    with suppress(SandboxError):
        if (replay := challenge_replay(track)) and (lap := replay.best_lap):
            result = replay.mode.result_of(lap)
            return AuthorsResult(replay.mode, result, replay.car, replay.is_from_other_physics)
    return None


def challenge_replay(track: TrackSpec) -> Replay | None:
    """None if there is no challenge, or it is out of date."""
    if track.challenge is None or not is_current(track):
        return None
    return replay_in(track.challenge, event_course(track))


def replay_in(challenge: Challenge, course: TrackSpec) -> Replay:
    source = f"The author's run in {course.name}"
    course = course.model_copy(update={"challenge": None})
    if challenge.ghost:
        scored_as = JUDGED_RUN if challenge.judged else FREE_DRIFT
        return ghost_replay(
            challenge, course, scored_as if challenge.time is None else TIME_ATTACK, source
        )
    try:
        data = base64.b64decode(challenge.run)
    except ValueError:
        raise SandboxError(f"{source}: it is damaged") from None
    return decode(data, source, course)
