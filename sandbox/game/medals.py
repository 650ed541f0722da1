"""Bronze, silver and gold for any track, mode and car, worked out from the robot's run."""

from typing import Literal, NamedTuple

from sandbox.drivers.robot.profiles import SKILLS, Skill
from sandbox.game.robot_lap import robot_lap
from sandbox.modes.mode import Mode
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

Medal = Literal["bronze", "silver", "gold"]
MEDALS: tuple[Medal, ...] = ("bronze", "silver", "gold")


class MedalTargets(NamedTuple):
    mode: Mode
    bronze: float
    silver: float
    gold: float

    def earned(self, result: float | None) -> Medal | None:
        won = [medal for medal in MEDALS if self._reaches(result, medal)]
        return won[-1] if won else None

    def next_after(self, result: float | None) -> tuple[Medal, float] | None:
        """The lowest medal that a result misses, and what it takes."""
        missed = (medal for medal in MEDALS if not self._reaches(result, medal))
        return next(((medal, getattr(self, medal)) for medal in missed), None)

    def _reaches(self, result: float | None, medal: Medal) -> bool:
        return result is not None and not self.mode.beats(getattr(self, medal), result)


def medal_targets(track: TrackSpec, car: CarSetup, mode: Mode) -> MedalTargets | None:
    """Takes a few seconds, as the robot drives a lap. None if it cannot finish one."""
    lap = robot_lap(car, Track(track), mode.robot_style).lap
    if lap is None:
        return None
    shares, least, digits = mode.medal_scale
    result = max(mode.result_of(lap), least)
    return MedalTargets(mode, *(round(share * result, digits) for share in shares))


def rank(medal: Medal | None) -> int:
    """From 0 for none to 3 for gold."""
    return MEDALS.index(medal) + 1 if medal else 0


def medal_for_win(skill: Skill) -> Medal:
    """For winning a battle against a robot of this skill."""
    return MEDALS[SKILLS.index(skill)]
