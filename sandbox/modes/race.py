"""A race of up to eight cars. The first starts on pole, and an open road is driven once."""

from collections.abc import Sequence
from typing import Self

from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.core.text import clock_text
from sandbox.drivers.driver import Driver
from sandbox.drivers.robot.profiles import RobotProfile
from sandbox.modes.mode import Board, Competitor, Mode, Result, Scorecard, Table, grid
from sandbox.modes.solo import TimeAttack
from sandbox.race.events import Announcement, Event, Finished, Penalty
from sandbox.race.race_order import MOST_CARS, SLOT, RaceOrder, Standing, ordinal, room_for
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

MAX_LAPS = 50
PATIENCE = 45.0
"""A car retires after this many seconds without headway."""


class Race(TimeAttack):
    key, title = "race", "Race"
    takes_two_players = has_laps = True
    cars = range(1, MOST_CARS + 1)
    opponents = "field"
    goal = "Finish in the first three. Silver needs amateurs, and gold experts."
    medal_goals = "Third", "Second", "First"

    def why_not_on(self, spec: TrackSpec) -> str | None:
        return "is a gymkhana lot, and a race needs a road" if spec.gymkhana else None

    def starts(self, track: Track, cars: Sequence[CarSetup], round_: int = 0) -> list[Pose]:
        if track.closed:
            return grid(track, len(cars), SLOT, staggered=True)
        if len(cars) > room_for(track):
            raise SandboxError(f"{track.spec.name} is too short for {len(cars)} cars.")
        return grid(track, room_for(track), SLOT, staggered=True)[: len(cars)]

    def robot(self, card: Scorecard, index: int, profile: RobotProfile) -> Driver:
        from sandbox.drivers.robot.racing import RaceRobot  # not needed to start driving

        robot = RaceRobot(card.competitors[index].setup, card.track, profile)
        _ = robot.lane_planner  # now, so that the game does not stall at the start
        return robot

    def scorecard(
        self, track: Track, competitors: Sequence[Competitor], frames: Sequence[Frame], laps: int
    ) -> "RaceCard":
        if not 1 <= laps <= MAX_LAPS:
            raise SandboxError(f"A race has 1 to {MAX_LAPS} laps, not {laps}.")
        return RaceCard(self, track, competitors, frames, laps if track.closed else 1)


RACE = Race()


class RaceCard(Scorecard):
    def __init__(
        self, mode: Mode, track: Track, competitors: Sequence[Competitor], frames: Sequence[Frame],
        laps: int,
    ) -> None:  # fmt: skip
        super().__init__(mode, track, competitors, frames)
        self.laps = laps
        names = [each.name for each in competitors]
        self._order = RaceOrder(track, names, frames, laps)

    def saved(self) -> Self:
        saved = super().saved()
        saved._order = self._order.saved()
        return saved

    def update(self, frames: Sequence[Frame]) -> list[list[Event]]:
        events = super().update(frames)
        racing = [(car, car.laps, car.penalty) for car in self._order.cars if car.racing]
        on_walls = [car.index for car, *_ in racing if self.referees[car.index].walls.charge()]
        for index in on_walls:
            self._order.cars[index].penalty += 1.0
        self._order.update(frames)
        for car, laps_before, penalty_before in racing:
            if car.penalty > penalty_before:
                seconds = round(car.penalty - penalty_before, 1)
                reason = "leaned on the walls" if car.index in on_walls else "cut the course"
                events[car.index].append(Penalty(seconds, reason))
            car.retired = car.stuck_for > PATIENCE
            if car.finished:
                position = ordinal(self.standings().index(car) + 1)
                events[car.index] += Announcement(f"Finished {position}", "good"), Finished()
            elif car.laps > laps_before:
                is_last = car.laps + 1 == self.laps
                text = "Last lap" if is_last else f"Lap {car.laps + 1}"
                events[car.index].append(Announcement(text))
        return events

    def standings(self) -> list[Standing]:
        return self._order.standings()

    @property
    def is_over(self) -> bool:
        return not any(car.racing for car in self._order.cars)

    def is_done(self, index: int) -> bool:
        """Once a car's time, with any penalty, has run out, nobody can beat it."""
        car = self._order.cars[index]
        return car.retired or (car.time is not None and car.time <= self._order.time)

    def position_of(self, index: int) -> int | None:
        """A car that retires is last, whoever else does."""
        car = self._order.cars[index]
        if not self.is_done(index):
            return None
        return len(self.competitors) if car.retired else self.standings().index(car) + 1

    def result_of(self, index: int) -> Result | None:
        time = self._order.cars[index].time
        return Result(time, self.points_of(index)) if time else None

    def board(self, index: int) -> Board:
        order, own = self.standings(), self._order.cars[index]
        return Board(
            f"Lap {min(own.laps + 1, self.laps)} of {self.laps}",
            ordinal(order.index(own) + 1),
            clock_text(own.time or self._order.time),
            [(car.index, _lead_over(own, car)) for car in order],
        )

    def table(self) -> Table:
        order = self.standings()
        rows = [(car.index, _figures(car, order[0])) for car in order]
        return Table(("Time", "Behind", "Best lap", "Contacts"), rows)

    def tag(self, index: int) -> str:
        """Its position, as names would hide the cars of a pack."""
        return str(self.standings().index(self._order.cars[index]) + 1)


def _lead_over(own: Standing, other: Standing) -> str:
    if not other.racing:
        return "finished" if other.finished else "out"
    return "" if other is own else f"{other.distance - own.distance:+.0f} m".replace("-", "−")


def _figures(car: Standing, winner: Standing) -> list[str]:
    time, behind = "did not finish" if car.retired else "still racing", ""
    if car.time and winner.time:
        time = clock_text(car.time) + (f" ({car.penalty:.1f} s penalty)" if car.penalty else "")
        behind = "" if car is winner else f"+{car.time - winner.time:.2f}"
    best_lap = clock_text(car.best_lap) if car.best_lap else "–"
    return [time, behind, best_lap, str(car.contacts)]
