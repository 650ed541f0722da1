"""What is about to be driven: the track, the rules, and who else takes part."""

from dataclasses import dataclass, replace

from sandbox.core.maths import Pose
from sandbox.drivers.robot.profiles import RIVALS, Rival, Skill
from sandbox.race.modes import MODE_NAMES, Mode, modes_for
from sandbox.replay.model import Contest, Replay
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

MatchKind = Mode | Contest
KIND_NAMES: dict[MatchKind, str] = {
    **{mode: name for mode, name in MODE_NAMES.items()},  # noqa: C416 (widens the key's type)
    "battle": "Tandem battle",
    "race": "Race",
}
TWO_PLAYER_KINDS: tuple[MatchKind, ...] = "free", "battle", "race"


@dataclass(frozen=True)
class Match:
    track: TrackSpec
    kind: MatchKind
    car: CarSetup | None = None
    """None for the car that the player has chosen, as the garage changes it."""
    second_car: CarSetup | None = None
    """A second player's, in split screen."""
    rivals: tuple[Rival, ...] = ()
    laps: int = 3
    """Of a race."""
    rivals_behind: int = 0
    """How many start behind the players in a race."""
    lead: Replay | None = None
    """A recorded run to chase, in a battle."""
    start: Pose | None = None
    """Where a test drive begins."""
    lesson: str | None = None
    """The name of the school's lesson, if it is one."""
    event: str | None = None
    """The name of the career's event, if it is one."""


def kinds_for(track: TrackSpec) -> tuple[MatchKind, ...]:
    """The one that it was made for comes first. A gymkhana has no road to share."""
    return modes_for(track) if track.gymkhana else (*modes_for(track), "battle", "race")


def field_of(car: CarSetup, skill: Skill, count: int) -> tuple[Rival, ...]:
    """Rivals for a race, each with its own character, but all of one skill and in one car."""
    profiles = sorted(RIVALS, key=lambda profile: profile.skill != skill)[:count]
    return tuple(Rival(car, replace(profile, skill=skill)) for profile in profiles)
