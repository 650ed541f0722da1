"""What a mode decides: where cars start, when it is over, what it is worth and what to show.

A `Mode` has no state. It hands each run a `Scorecard`, which reads nothing but frames, so a replay
is scored by the very code that scored the live run.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.drivers.driver import Driver
from sandbox.drivers.robot.profiles import RobotProfile
from sandbox.race.events import Event, Lap
from sandbox.race.referee import Referee
from sandbox.track.compiled import START_GAP, Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

if TYPE_CHECKING:
    from sandbox.drivers.robot.robot import Style

MAX_CARS = 32
GRID_GAP = 2.0
"""Meters between the bumpers of one car and the next, which stands on the other side."""
GRID_OFFSET = 2.2
GRID_MARGIN = 1.6
"""From the middle of a car on the grid to the road's edge, at least."""
REAR_ROOM = 3.5
"""From the beginning of an open road to the middle of the last car."""


class Competitor(NamedTuple):
    name: str
    setup: CarSetup


class Result(NamedTuple):
    """What one car made of a whole contest."""

    time: float
    score: float


class Board(NamedTuple):
    """How a contest stands, as one of its drivers is shown it."""

    stage: str
    """Such as "Lap 2 of 3"."""
    headline: str
    """The figure that decides it."""
    aside: str
    rows: Sequence[tuple[int, str]]
    """A competitor's index and a figure, in order."""


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[tuple[int, Sequence[str]]]
    """A competitor's index and a figure for each heading, the winner first."""


class MedalScale(NamedTuple):
    shares: tuple[float, float, float]
    """Of the robot's result, for bronze, silver and gold."""
    least: float
    """Stands in for the robot's result where its car hardly slides, so no medal is free."""
    digits: int


class Mode(ABC):
    key: str
    """Its name in files and on the command line."""
    title: str
    best_key: str
    """Its personal best's name in records.toml."""
    medal_scale: MedalScale
    robot_style: "Style" = "drift"
    is_timed = False
    """The lowest result wins, instead of the highest."""
    is_judged = False
    counts_combos = False
    takes_two_players = False
    allows_reset = True
    cars = range(1, MAX_CARS + 1)
    start_speed = 0.0
    opponents: Literal["ghost", "rival", "field"] = "ghost"
    """Whom the player chooses to drive against."""
    has_laps = False
    """Whether the player chooses how many."""
    goal = ""
    """What wins a contest's medals, in a sentence."""
    medal_goals: tuple[str, ...] = ()
    """The same for each medal, ending with gold."""

    def __repr__(self) -> str:
        return self.key

    def __eq__(self, other: object) -> bool:
        """By type, since a mode is copied when it goes to a worker process."""
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def is_contest(self) -> bool:
        return self.opponents != "ghost"

    # Where it is driven

    def why_not_on(self, spec: TrackSpec) -> str | None:
        return None

    def course(self, track: Track) -> Track:
        """The track with whatever this mode needs added."""
        if reason := self.why_not_on(track.spec):
            raise SandboxError(f"{track.spec.name} {reason}.")
        return track

    def starts(self, track: Track, cars: Sequence[CarSetup], round_: int = 0) -> list[Pose]:
        spacing = max(car.body.length for car in cars) + GRID_GAP
        return grid(track, len(cars), spacing, staggered=True)

    # Who drives it

    def robot(self, card: "Scorecard", index: int, profile: RobotProfile) -> Driver:
        from sandbox.drivers.robot.robot import Robot  # not needed to start driving

        return Robot(card.competitors[index].setup, card.track, self.robot_style, profile)

    # What it is worth

    def scorecard(
        self, track: Track, competitors: Sequence[Competitor], frames: Sequence[Frame], laps: int
    ) -> "Scorecard":
        return Scorecard(self, track, competitors, frames)

    @abstractmethod
    def result_of(self, lap: Lap) -> float: ...

    @abstractmethod
    def text(self, result: float) -> str: ...

    @abstractmethod
    def so_far(self, referee: Referee) -> float:
        """The result of the lap that is under way."""

    def figure(self, result: float) -> str:
        """Without its unit."""
        return self.text(result).split()[0]

    def beats(self, result: float, other: float | None) -> bool:
        return other is None or (result < other if self.is_timed else result > other)

    def best_lap(self, laps: Iterable[Lap]) -> Lap | None:
        pick = min if self.is_timed else max
        counted = [lap for lap in laps if lap.void is None]
        return pick(counted, key=self.result_of) if counted else None

    def prize(self, position: int, cars: int) -> int:
        """For a place in a contest: 3 is gold, and 0 is no medal. The last gets none."""
        return max(4 - position, 0) if position < cars else 0


class Scorecard:
    """A referee for each car. A contest adds to it who is winning."""

    def __init__(
        self, mode: Mode, track: Track, competitors: Sequence[Competitor], frames: Sequence[Frame]
    ) -> None:
        self.mode, self.track, self.competitors = mode, track, tuple(competitors)
        self.referees = [Referee(track, frame, mode.is_judged) for frame in frames]
        self.rounds = 0
        """How many times the cars have been lined up again."""
        self.judged_car = 0
        """The one whose marks light up the targets on the road."""
        self._earlier_laps: tuple[tuple[Lap, ...], ...] = ((),) * len(frames)

    def saved(self) -> Self:
        """A copy that later frames leave alone, to rewind to."""
        saved = copy(self)
        saved.referees = [referee.saved() for referee in self.referees]
        return saved

    def update(self, frames: Sequence[Frame]) -> list[list[Event]]:
        """Takes each car's frame after a tick, and gives each car's events."""
        cars = zip(self.referees, frames, self.competitors, strict=False)
        return [referee.update(frame, each.setup.body) for referee, frame, each in cars]

    def change_setup(self, index: int, setup: CarSetup) -> None:
        changed = list(self.competitors)
        changed[index] = changed[index]._replace(setup=setup)
        self.competitors = tuple(changed)

    def line_up(self, frames: Sequence[Frame]) -> None:
        self.rounds += 1
        self._earlier_laps = tuple(map(self.laps_of, range(len(frames))))
        self.referees = [Referee(self.track, frame, self.mode.is_judged) for frame in frames]

    def laps_of(self, index: int) -> tuple[Lap, ...]:
        """Also those before a line-up."""
        return self._earlier_laps[index] + self.referees[index].laps

    def points_of(self, index: int) -> float:
        combo = self.referees[index].combo
        return combo.banked + combo.points

    # What is over

    @property
    def is_over(self) -> bool:
        return all(referee.finished for referee in self.referees)

    @property
    def needs_line_up(self) -> bool:
        return False

    def is_done(self, index: int) -> bool:
        """Whether this car has nothing left to drive for, at least until a line-up."""
        return self.referees[index].finished

    # What a contest adds

    def position_of(self, index: int) -> int | None:
        """From 1, once it is settled."""
        return None

    def has_faulted(self, index: int) -> bool:
        return False

    def result_of(self, index: int) -> Result | None:
        return None

    def board(self, index: int) -> Board:
        return Board("", "", "", ())

    def table(self) -> Table:
        return Table((), ())

    def tag(self, index: int) -> str:
        """What stands over a car once it is under way."""
        return self.competitors[index].name

    def briefing(self, index: int) -> tuple[str, str] | None:
        """A title and advice, for the countdown."""
        return None

    def warning(self, index: int) -> str | None:
        """What a driver must stop doing."""
        return None

    def partner(self, index: int) -> int | None:
        """The competitor that this one's camera should keep in view."""
        return None

    def gap(self, index: int) -> float | None:
        """Meters to the car that this one is marked on staying close to."""
        return None

    def recorded_frames(self) -> Sequence[Frame]:
        """Of the competitors after the run's own cars, which are played from a recording."""
        return ()


def grid(track: Track, count: int, spacing: float, *, staggered: bool) -> list[Pose]:
    """Starting places, from pole back. Without room behind the start line, they reach past it."""
    length = (count - 1) * spacing
    if track.length < 2 * length + 4 * START_GAP:
        raise SandboxError(f"{track.spec.name} is too short for {count} cars.")
    pole = track.start_line - START_GAP
    pole = pole if track.closed else max(pole, REAR_ROOM + length)
    poses = []
    for place in range(count):
        distance = pole - place * spacing
        left, right = track.widths_at(distance)
        aside = min(GRID_OFFSET, max((left + right) / 2 - GRID_MARGIN, 0.0)) * (-1) ** place
        poses.append(track.pose_at(distance, (left - right) / 2 + aside * staggered))
    return poses
