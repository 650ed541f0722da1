"""A race of up to eight cars: who takes part, where they start, and when it is over."""

from collections.abc import Sequence

from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.drivers.driver import Driver
from sandbox.drivers.robot.profiles import Rival
from sandbox.drivers.robot.robot import Robot
from sandbox.game.run import CarEntry, Run
from sandbox.race.race_order import RaceOrder, Standing
from sandbox.replay.model import Replay
from sandbox.replay.playback import all_frames
from sandbox.track.compiled import START_GAP, Track

Entrant = CarEntry | Rival

MAX_CARS, MAX_RACE_LAPS = 8, 50
GRID_GAP = 2.0
"""Meters between the bumpers of one car and the next, which stands on the other side."""
GRID_OFFSET = 2.2
REAR_ROOM = 3.5
"""From the beginning of an open road to the middle of the last car."""
PATIENCE = 45.0
"""A robot retires after this many seconds without headway."""


class Race:
    """The first entrant starts on pole. An open road is driven once, whatever `laps` says."""

    def __init__(
        self, track: Track, entrants: Sequence[Entrant], laps: int = 3, *, record: bool = True
    ) -> None:
        need_road(track, "race")
        count = len(entrants)
        if not 1 <= count <= MAX_CARS:
            raise SandboxError(f"A race takes 1 to {MAX_CARS} cars, and this one has {count}.")
        if not 1 <= laps <= MAX_RACE_LAPS:
            raise SandboxError(f"A race has 1 to {MAX_RACE_LAPS} laps, not {laps}.")
        self.track, self.entrants = track, tuple(entrants)
        self.laps = laps if track.closed else 1
        spacing = max(each.car.body.length for each in entrants) + GRID_GAP
        entries = [
            entry_for(each, self._driver(each), pose)
            for each, pose in zip(
                entrants, grid(track, count, spacing, staggered=True), strict=True
            )
        ]
        self.run = Run(entries, track, "time", contest="race", race_laps=self.laps, record=record)
        names = [each.name or each.car.name for each in entrants]
        self._order = RaceOrder(track, names, self.frames, self.laps)

    @property
    def frames(self) -> Sequence[Frame]:
        return self.run.frames

    @property
    def over(self) -> bool:
        return not any(car.racing for car in self._order.cars)

    def step(self) -> None:
        racing = [car for car in self._order.cars if car.racing]
        self.run.step()
        self._order.update(self.frames)
        for car in racing:
            if isinstance(self.entrants[car.index], Rival):
                car.retired = car.stuck_for > PATIENCE
            elif car.finished:
                self._hand_to_robot(car.index)

    def finish(self) -> None:
        """Run the robots to the end. People who are still driving retire."""
        for entrant, car in zip(self.entrants, self._order.cars, strict=True):
            if car.racing and not isinstance(entrant, Rival):
                car.retired = True
                self._hand_to_robot(car.index)
        while not self.over:
            self.step()

    def standings(self) -> list[Standing]:
        return self._order.standings()

    def replay(self) -> Replay:
        return self.run.replay()

    def _driver(self, entrant: Entrant) -> Driver | None:
        if not isinstance(entrant, Rival):
            return entrant.driver
        robot = Robot(entrant.car, self.track, "grip", entrant.profile)
        _ = robot.lane_planner  # now, so that the game does not stall at the start
        return robot

    def _hand_to_robot(self, index: int) -> None:
        """So that the car is in nobody's way."""
        car = self.run.cars[index]
        car.set_assist("off")
        car.driver = Robot(car.setup, self.track, "grip")


def standings_of(replay: Replay) -> list[Standing]:
    """Of a recorded race, as far as the recording goes."""
    ticks, names = all_frames(replay), [car.name or car.setup.name for car in replay.cars]
    order = RaceOrder(Track(replay.track), names, next(ticks), replay.race_laps or 1)
    for frames in ticks:
        order.update(frames)
    return order.standings()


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
        aside = min(GRID_OFFSET, max((left + right) / 2 - 1.6, 0.0)) * (-1) ** place
        poses.append(track.pose_at(distance, (left - right) / 2 + aside * staggered))
    return poses


def entry_for(entrant: Entrant, driver: Driver | None, start: Pose) -> CarEntry:
    if isinstance(entrant, Rival):
        entrant = CarEntry(entrant.car, name=entrant.name)
    return entrant._replace(driver=driver, start=start)


def need_road(track: Track, contest: str) -> None:
    if not track.has_road:
        raise SandboxError(f"{track.spec.name} is a gymkhana lot, and a {contest} needs a road.")
