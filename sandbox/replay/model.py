"""A recorded run: all that is needed to drive it again, and all that it claims to have done."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import REVERSE, AssistLevel, Controls
from sandbox.core.maths import Pose, clamp
from sandbox.core.schema import Migration, Spec, Table, quantity
from sandbox.modes.catalog import MODES
from sandbox.modes.mode import MAX_CARS, Mode, Result
from sandbox.race.events import Lap
from sandbox.track.spec import MAX_COORDINATE, TrackSpec
from sandbox.vehicle.setup import CarSetup

PHYSICS_VERSION = 3
"""Raise it with any change to the simulation, the assists or the rules that makes recorded
controls drive or score differently, or that changes what `Simulation.car_state` lists."""

MAX_TICKS = 2 * 3600 * TICK_RATE
MAX_ACTIONS = 3000
MAX_LAPS = 5000

POSE_TICKS = 10
POSE_SCALES = (100.0, 100.0, 1000.0, 100.0, 100.0)
"""Steps in a unit of x, y, heading, steering angle and distance along the road."""
KEYFRAME_TICKS = TICK_RATE

CONTROL_COLUMNS = 6
STEER_STEPS = 2048
PEDAL_STEPS = 255
AUTOMATIC = REVERSE - 1
TOP_GEAR = 100

UNRANKED = {
    "start": "test drive",
    "company": "driven with other cars",
    "rewind": "rewound",
    "robot": "the robot drove",
    "setup": "the setup was changed",
    "line-up": "the car was moved",
}
"""What keeps a run from setting a personal best."""
UNNAMED = ("", "You", "Player 1", "Player 2")
"""What a person is called who has given no name."""


def quantize(controls: Controls) -> tuple[int, ...]:
    """Controls as small whole numbers. A run drives with the rounded values, so that it replays."""
    controls = controls.clamped()
    return (
        round(controls.steer * STEER_STEPS),
        round(controls.throttle * PEDAL_STEPS),
        round(controls.brake * PEDAL_STEPS),
        round(controls.handbrake * PEDAL_STEPS),
        round(controls.clutch * PEDAL_STEPS),
        AUTOMATIC if controls.gear is None else int(clamp(controls.gear, REVERSE, TOP_GEAR)),
    )


def controls_from(row: Sequence[int]) -> Controls:
    steer, throttle, brake, handbrake, clutch, gear = row
    return Controls(
        steer / STEER_STEPS,
        throttle / PEDAL_STEPS,
        brake / PEDAL_STEPS,
        handbrake / PEDAL_STEPS,
        clutch / PEDAL_STEPS,
        None if gear <= AUTOMATIC else gear,
    )


class StartPose(Spec):
    x: float = quantity(..., -2 * MAX_COORDINATE, 2 * MAX_COORDINATE, "m", "To the right.")
    y: float = quantity(..., -2 * MAX_COORDINATE, 2 * MAX_COORDINATE, "m", "Up.")
    heading: float = quantity(..., -1e6, 1e6, "rad", "Counterclockwise from +x.")

    @classmethod
    def of(cls, pose: Pose) -> Self:
        return cls(x=pose.x, y=pose.y, heading=pose.heading)

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.heading)


class Intervention(Spec):
    """Something done to a run between two ticks."""

    tick: int = Field(ge=0, description="How many ticks had been driven.")
    kind: Literal["assist", "setup", "reset", "rewind", "robot", "line-up"]
    car_index: int = Field(0, ge=0, description="A rewind and a line-up apply to every car.")
    assist: AssistLevel | None = None
    car: CarSetup | None = None
    starts: tuple[StartPose, ...] = Field((), max_length=MAX_CARS)

    @model_validator(mode="after")
    def _has_what_it_changes(self) -> Self:
        given = {"assist": self.assist, "setup": self.car, "line-up": self.starts}
        if any((self.kind == kind) != bool(value) for kind, value in given.items()):
            raise ValueError("an action must give what its kind changes, and nothing else")
        return self


class RecordedCar(Spec):
    name: str = Field("", max_length=80, description="The driver's, if any.")
    is_rival: bool = Field(False, description="A robot drove it from the start.")
    setup: CarSetup
    assist: AssistLevel
    start: StartPose | None = Field(None, description="Where it began, if not on the start line.")
    speed: float = quantity(0.0, 0, 100, "m/s", "At the start.")
    laps: tuple[Lap, ...] = Field((), max_length=MAX_LAPS)
    score: float = Field(0.0, ge=0, description="Drift points banked or at stake at the end.")
    result: Result | None = Field(None, description="Of a whole battle or race.")
    controls: bytes = Field(b"", repr=False, description="A row of 16-bit numbers for each tick.")
    poses: bytes = Field(b"", repr=False, description="Rows of 32-bit numbers, for the ghost.")

    @property
    def label(self) -> str:
        if not self.name or self.setup.name in self.name:
            return self.name or self.setup.name
        return f"{self.name} in {self.setup.name}"


def _from_one_car(table: Table) -> Table:
    """Format 1 had its one car's keys at the top, and no keyframes."""
    rest = dict(table)
    keys = "assist", "start", "speed", "laps", "score"
    car = {"setup": rest.pop("car")} | {key: rest.pop(key) for key in keys if key in rest}
    return rest | {"physics": 1, "cars": [car]}


def _with_one_mode(table: Table) -> Table:
    """Format 2 named a battle or a race beside the mode, and told robots only by their names."""
    rest = dict(table)
    if contest := rest.pop("contest", None):
        people = "You", "Player 1", "Player 2"
        cars = [car | {"is_rival": car.get("name") not in people} for car in rest["cars"]]
        return rest | {"mode": contest, "cars": cars}
    return rest


def _as_mode(value: object) -> Mode:
    key = value.key if isinstance(value, Mode) else value
    if not isinstance(key, str) or key not in MODES:
        raise ValueError(f"must be one of {', '.join(MODES)}")
    return MODES[key]


class Replay(Spec):
    FORMAT = 3
    MIGRATIONS: ClassVar[Mapping[int, Migration]] = {2: _from_one_car, 3: _with_one_mode}

    made_by: str = Field(max_length=200, description="The version and the platform.")
    physics: int = Field(ge=1, le=1_000_000, description="The PHYSICS_VERSION it was driven under.")
    track: TrackSpec
    mode: Annotated[Mode, PlainValidator(_as_mode), PlainSerializer(lambda mode: mode.key)]
    race_laps: int | None = Field(None, ge=1, le=MAX_LAPS)
    ticks: int = Field(ge=0, le=MAX_TICKS)
    cars: tuple[RecordedCar, ...] = Field(min_length=1, max_length=MAX_CARS)
    actions: tuple[Intervention, ...] = Field((), max_length=MAX_ACTIONS)
    keyframes: bytes = Field(
        b"", repr=False, description="Doubles: for each second a count, then the whole state."
    )

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if any((len(c.controls), len(c.poses)) != table_sizes(self.ticks) for c in self.cars):
            raise ValueError("its controls and poses are not of the same run")
        if len(self.keyframes) % 8:
            raise ValueError("its keyframes are cut short")
        ticks = [*(action.tick for action in self.actions), self.ticks]
        if any(before > after for before, after in pairwise(ticks)):
            raise ValueError("its actions are out of order")
        cars = len(self.cars)
        if cars not in self.mode.cars:
            raise ValueError("it has the wrong number of cars for its mode")
        if any(a.car_index >= cars or len(a.starts) not in (0, cars) for a in self.actions):
            raise ValueError("an action is for cars that it does not have")
        for lap in (lap for car in self.cars for lap in car.laps):
            if not 0 <= lap.start < lap.end <= self.duration + TICK:
                raise ValueError("a lap lies outside the run")
            if lap.void and not lap.void.isprintable():
                raise ValueError("a lap's remark is not plain text")
        return self

    @property
    def duration(self) -> float:
        return self.ticks * TICK

    @property
    def is_from_other_physics(self) -> bool:
        """Then it keeps its path and its results, but its controls cannot be driven again."""
        return self.physics != PHYSICS_VERSION

    @property
    def line_ups(self) -> list[int]:
        """The ticks at which the cars were lined up again, as for a battle's second run."""
        return [action.tick for action in self.actions if action.starts]

    @property
    def unranked_reasons(self) -> list[str]:
        """Keys of UNRANKED."""
        reasons = [unranked_start(self.cars, self.mode), *(a.kind for a in self.actions)]
        return [reason for reason in reasons if reason in UNRANKED]

    @property
    def unranked(self) -> str | None:
        return next((UNRANKED[reason] for reason in self.unranked_reasons), None)

    def best_lap_of(self, car_index: int) -> Lap | None:
        """By the measure of the run's mode, among the laps that count."""
        return self.mode.best_lap(self.cars[car_index].laps)

    def is_robot(self, car_index: int) -> bool:
        """Whether a robot drove that car, for all of the run or for some of it."""
        taken_over = (a.kind == "robot" and a.car_index == car_index for a in self.actions)
        return self.cars[car_index].is_rival or any(taken_over)

    def assists_of(self, car_index: int) -> list[AssistLevel]:
        """The levels that a car's result was driven with, in the order of their first use."""
        car = self.cars[car_index]
        laps = (
            car.laps if self.mode.is_contest else list(filter(None, [self.best_lap_of(car_index)]))
        )
        start, end = (laps[0].start, laps[-1].end) if laps else (0.0, self.duration)
        levels = [car.assist]
        for action in self.actions:
            if action.assist and action.car_index == car_index and action.tick * TICK < end:
                levels = [*levels, action.assist] if action.tick * TICK > start else [action.assist]
        return list(dict.fromkeys(levels))

    def signed(self, name: str) -> Self:
        """With that name for the one person in it. Nothing else changes, so it still verifies."""
        people = [car for car in self.cars if not car.is_rival]
        if len(people) != 1 or not name:
            return self
        cars = (car if car.is_rival else car.model_copy(update={"name": name}) for car in self.cars)
        return self.model_copy(update={"cars": tuple(cars)})

    # The first car, which in most replays is the only one.

    @property
    def car(self) -> CarSetup:
        return self.cars[0].setup

    @property
    def laps(self) -> tuple[Lap, ...]:
        return self.cars[0].laps

    @property
    def best_lap(self) -> Lap | None:
        return self.best_lap_of(0)


def unranked_start(cars: Sequence[RecordedCar], mode: Mode) -> str:
    """The key in UNRANKED that applies before anything has happened, or an empty one."""
    if any(car.speed for car in cars):
        return "start"
    if mode.is_contest or len(cars) > 1:
        return "company"
    return "start" if cars[0].start else ""


def table_sizes(ticks: int) -> tuple[int, int]:
    """Bytes of one car's controls and poses. The poses have a row for tick 0 and for the end."""
    return ticks * CONTROL_COLUMNS * 2, (ticks // POSE_TICKS + 2) * len(POSE_SCALES) * 4
