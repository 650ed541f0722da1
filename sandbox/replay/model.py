"""A recorded run: all that is needed to drive it again, and all that it claims to have done."""

from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import AssistLevel
from sandbox.core.spec import Spec, quantity
from sandbox.race.events import Lap
from sandbox.race.modes import Mode, best_lap
from sandbox.replay import quantize
from sandbox.track.spec import MAX_COORDINATE, TrackSpec
from sandbox.vehicle.setup import CarSetup

MAX_TICKS = 2 * 3600 * TICK_RATE
MAX_ACTIONS = 3000
MAX_LAPS = 5000

POSE_TICKS = 10
POSE_SCALES = (100.0, 100.0, 1000.0, 100.0, 100.0)
"""Steps in a unit of x, y, heading, steering angle and distance along the road."""
HASH_TICKS = TICK_RATE

UNRANKED = {
    "start": "test drive",
    "rewind": "rewound",
    "robot": "the robot drove",
    "setup": "the setup was changed",
}
"""What keeps a run from setting a record."""


class Intervention(Spec):
    """Something done to a run between two ticks."""

    tick: int = Field(ge=0, description="How many ticks had been driven.")
    kind: Literal["assist", "setup", "reset", "rewind", "robot"]
    assist: AssistLevel | None = None
    car: CarSetup | None = None

    @model_validator(mode="after")
    def _has_what_it_changes(self) -> Self:
        if (self.kind == "assist") != bool(self.assist) or (self.kind == "setup") != bool(self.car):
            raise ValueError("an assist action needs a level, a setup action a car, others neither")
        return self


class Start(Spec):
    x: float = quantity(..., -2 * MAX_COORDINATE, 2 * MAX_COORDINATE, "m", "To the right.")
    y: float = quantity(..., -2 * MAX_COORDINATE, 2 * MAX_COORDINATE, "m", "Up.")
    heading: float = quantity(..., -1e6, 1e6, "rad", "Counterclockwise from +x.")


class Replay(Spec):
    made_by: str = Field(max_length=200, description="The version and the platform.")
    car: CarSetup
    track: TrackSpec
    mode: Mode
    assist: AssistLevel
    start: Start | None = Field(None, description="Where a test drive began.")
    speed: float = quantity(0.0, 0, 100, "m/s", "At the start.")
    ticks: int = Field(ge=0, le=MAX_TICKS)
    actions: tuple[Intervention, ...] = Field(max_length=MAX_ACTIONS)
    laps: tuple[Lap, ...] = Field(max_length=MAX_LAPS)
    score: float = Field(ge=0, description="Drift points banked or at stake at the end.")
    controls: bytes = Field(repr=False, description="A row of 16-bit numbers for each tick.")
    poses: bytes = Field(repr=False, description="Rows of 32-bit numbers, for the ghost.")
    hashes: bytes = Field(repr=False, description="32 bits of the car's state each second.")

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        sizes = len(self.controls), len(self.poses), len(self.hashes)
        if sizes != table_sizes(self.ticks):
            raise ValueError("its controls, poses and hashes are not of the same run")
        ticks = [*(action.tick for action in self.actions), self.ticks]
        if any(before > after for before, after in pairwise(ticks)):
            raise ValueError("its actions are out of order")
        if not all(
            0 <= lap.start < lap.start + lap.time <= self.duration + TICK for lap in self.laps
        ):
            raise ValueError("a lap lies outside the run")
        return self

    @property
    def duration(self) -> float:
        return self.ticks * TICK

    @property
    def unranked(self) -> str | None:
        kinds = ["start"] if self.start or self.speed else [action.kind for action in self.actions]
        return next((UNRANKED[kind] for kind in kinds if kind in UNRANKED), None)

    @property
    def best_lap(self) -> Lap | None:
        """By the measure of the run's mode, among the laps that count."""
        return best_lap(self.laps, self.mode)


def table_sizes(ticks: int) -> tuple[int, int, int]:
    """Bytes of controls, poses and hashes. The last two have a row for tick 0 and for the end."""
    poses, hashes = ticks // POSE_TICKS + 2, ticks // HASH_TICKS + 2
    return ticks * quantize.COLUMNS * 2, poses * len(POSE_SCALES) * 4, hashes * 4
