"""What is about to be driven: the track, the mode, and who else takes part."""

from dataclasses import dataclass, replace

from sandbox.core.errors import SandboxError
from sandbox.core.maths import Pose
from sandbox.drivers.robot.profiles import RIVALS, Rival, Skill
from sandbox.game.event_rules import event_course
from sandbox.game.medals import Medal
from sandbox.game.prizes import Prize
from sandbox.game.rivals import rival_in
from sandbox.game.run import CarEntry
from sandbox.modes.battle import RecordedChase
from sandbox.modes.catalog import MODES
from sandbox.modes.mode import Competitor, Mode
from sandbox.replay.ghost import ghost_for
from sandbox.replay.model import Replay
from sandbox.replay.playback import lead_frames
from sandbox.track.event import ClubEvent
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup


@dataclass(frozen=True)
class Match:
    track: TrackSpec
    mode: Mode
    car: CarSetup | None = None
    """None for the car that the player has chosen, as the garage changes it."""
    second_car: CarSetup | None = None
    """A second player's, in split screen."""
    rivals: tuple[Rival, ...] = ()
    laps: int = 3
    """Of a race."""
    rivals_behind: int = 0
    """How many start behind the players in a race."""
    chases_first: bool = False
    """In a battle."""
    is_practice: bool = False
    """A contest that can be rewound, and earns nothing."""
    alternatives: tuple[CarEntry, ...] = ()
    """The two setups that a guided session drives by turns."""
    is_blind: bool = False
    """Nothing may show which of them is being driven."""
    start: Pose | None = None
    """Where a test drive begins."""
    lesson: str | None = None
    """The name of the school's lesson, if it is one."""
    event: str | None = None
    """The name of the career's event, if it is one."""
    prize: Prize | None = None
    """What the player has yet to win here."""
    pace_car: CarSetup | None = None
    """The one that sets the medal targets, if not the player's own."""
    rules: ClubEvent | None = None
    """Of the club's event that the track carries, if it is driven as that."""

    def prize_for(self, medal: Medal | None) -> Prize | None:
        return self.prize if self.prize and self.prize.is_won_by(medal) else None


def event_match(track: TrackSpec) -> Match:
    """The event that the track carries, in its own car, mode and layout."""
    assert track.event
    return Match(event_course(track), MODES[track.event.mode], track.event.car, rules=track.event)


def chase_of(replay: Replay, track: TrackSpec) -> Match:
    """A tandem run behind the replay's best lap."""
    if ghost_for(replay, track).lap is None:
        raise SandboxError("That replay has no finished lap to chase.")
    lead = Competitor(replay.cars[0].name or replay.car.name, replay.car)
    return Match(track, RecordedChase(lead, lead_frames(replay)))


def field_of(car: CarSetup, skill: Skill, count: int) -> tuple[Rival, ...]:
    """Rivals for a race, each with its own character and look, but of one skill and one setup."""
    profiles = sorted(RIVALS, key=lambda profile: profile.skill != skill)[:count]
    return tuple(rival_in(car, replace(profile, skill=skill)) for profile in profiles)
