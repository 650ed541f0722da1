"""The robot drives one timed lap from a standing start, under the player's rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.frame import Frame
from sandbox.game.run import Run
from sandbox.modes.catalog import modes_for
from sandbox.modes.mode import Mode
from sandbox.modes.solo import TIME_ATTACK
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.race.events import Lap, Spun
from sandbox.replay.model import Replay
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

if TYPE_CHECKING:
    from sandbox.drivers.robot.robot import Style

PATIENCE = 30 * TICK_RATE
HEADWAY = 20.0
"""The robot gives up once it has not gained this many meters in PATIENCE ticks."""


@dataclass(frozen=True)
class RobotLap:
    finished: bool
    """False if the robot got stuck, or its lap was void."""
    time: float | None
    score: float
    spins: int
    off_track_time: float
    drift_share: float
    judged: float | None
    """Out of 100, when drifting a track that has clipping points or zones."""
    lap: Lap | None
    frames: list[Frame]
    replay: Replay | None

    def summary(self) -> dict[str, float | None]:
        left_out = "lap", "frames", "replay"
        return {name: value for name, value in vars(self).items() if name not in left_out}


def robot_lap(
    car: CarSetup,
    track: Track,
    style: "Style",
    *,
    mode: Mode | None = None,
    record: bool = False,
    keep_frames: bool = False,
    on_frame: Callable[[Frame], None] | None = None,
) -> RobotLap:
    mode = mode or (TIME_ATTACK if style == "grip" else modes_for(track.spec)[0])
    run = Run.solo(car, track, mode, record=record)
    run.seat.set_robot(style)
    referee, frames = run.seat.referee, []
    timer = referee.timer
    timed = drifting = off_road = spins = 0
    reached, deadline = 0.0, PATIENCE
    while not referee.laps and run.ticks < deadline:
        frame = run.step()
        if keep_frames:
            frames.append(frame)
        if on_frame:
            on_frame(frame)
        if run.seat.events:
            spins += run.seat.take_events().count(Spun())
        if timer.time is not None:
            timed += 1
            drifting += abs(frame.drift_angle) >= DRIFT_ANGLE
            off_road += not frame.on_road
        if timer.odometer > reached + HEADWAY:
            reached, deadline = timer.odometer, run.ticks + PATIENCE

    lap = run.seat.laps[0] if run.seat.laps and run.seat.laps[0].void is None else None
    return RobotLap(
        finished=lap is not None,
        time=lap.time if lap else None,
        score=run.seat.laps[0].score if run.seat.laps else run.seat.combo.lap_points,
        spins=spins,
        off_track_time=off_road * TICK,
        drift_share=drifting / max(timed, 1),
        judged=lap.judged if lap else None,
        lap=lap,
        frames=frames,
        replay=run.replay() if record else None,
    )
