"""The robot's laps of the chosen track: one for time and one for drift points."""

from functools import lru_cache, partial

from sandbox.drivers.robot.robot import Style
from sandbox.game.robot_lap import robot_lap
from sandbox.lab.lap_trace import trace_of
from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

_compiled = lru_cache(maxsize=1)(Track)


def _drive(car: CarSetup, spec: TrackSpec, style: Style) -> Reading:
    track = _compiled(spec)
    lap = robot_lap(car, track, style, keep_frames=True)
    if not lap.finished:
        raise UnableError("does not finish a lap")
    value = lap.time if style == "grip" else lap.score
    return Reading(value, trace=trace_of(car.name, lap.frames, track))


LAP_TIME = Metric(
    key="lap_time",
    label="Lap time",
    unit="s",
    decimals=2,
    better=-1,
    meaning="The robot's lap from a standing start, driven for grip.",
    phrases=("is {} faster", "is {} slower"),
    trial=partial(_drive, style="grip"),
)

DRIFT_SCORE = Metric(
    key="drift_score",
    label="Drift score",
    unit="",
    decimals=0,
    better=1,
    meaning="The points of the robot's lap from a standing start, driven to drift.",
    phrases=("scores {} fewer drift points", "scores {} more drift points"),
    trial=partial(_drive, style="drift"),
    drifting=True,
)
