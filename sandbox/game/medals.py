"""Bronze, silver and gold for any track, mode and car, worked out from the robot's run."""

from typing import Literal, NamedTuple

from sandbox.drivers.robot.profiles import SKILLS, Skill
from sandbox.game.robot_lap import robot_lap, style_for
from sandbox.race.modes import Mode, beats
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

Medal = Literal["bronze", "silver", "gold"]
MEDALS: tuple[Medal, ...] = ("bronze", "silver", "gold")

SHARES: dict[Mode, tuple[float, float, float]] = {
    "time": (1.35, 1.18, 1.06),
    "free": (0.3, 0.6, 0.9),
    "judged": (0.5, 0.7, 0.9),
}
"""Of the robot's result, for each medal. The robot drives with no assist and makes no slips."""
LEAST: dict[Mode, float] = {"time": 0.0, "free": 300.0, "judged": 40.0}
"""Stands in for the robot's result where its car hardly slides, so no medal comes for nothing."""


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
        return result is not None and not beats(getattr(self, medal), result, self.mode)


def medal_targets(track: TrackSpec, car: CarSetup, mode: Mode) -> MedalTargets | None:
    """Takes a few seconds, as the robot drives a lap. None if it cannot finish one."""
    lap = robot_lap(car, Track(track), style_for(mode))
    result = {"time": lap.time, "free": lap.score, "judged": lap.judged}[mode]
    if not lap.finished or result is None:
        return None
    digits = {"time": 1, "free": -1, "judged": 0}[mode]
    return MedalTargets(mode, *(round(s * max(result, LEAST[mode]), digits) for s in SHARES[mode]))


def medal_for_position(position: int) -> Medal | None:
    """In a race, from 1."""
    return MEDALS[-position] if 1 <= position <= len(MEDALS) else None


def medal_for_win(skill: Skill) -> Medal:
    """For winning a battle against a robot of this skill."""
    return MEDALS[SKILLS.index(skill)]
