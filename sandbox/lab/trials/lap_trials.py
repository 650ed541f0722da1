"""The robot's laps of the chosen track: one for time and one for drifting."""

from pathlib import Path

from sandbox.drivers.robot.robot import Style
from sandbox.formats.telemetry import telemetry_writer
from sandbox.game.robot_lap import RobotLap, robot_lap
from sandbox.lab.lap_trace import LapTrace, trace_of
from sandbox.lab.metric import Metric, Reading, Readings, UnableError
from sandbox.track.compiled import shared_track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup


def export_lap(car: CarSetup, spec: TrackSpec, style: Style, path: Path) -> None:
    """Write the telemetry of the lap that was measured, by driving it again."""
    with telemetry_writer(path) as write:
        robot_lap(car, shared_track(spec), style, on_frame=write)


def _drive(car: CarSetup, spec: TrackSpec, style: Style) -> tuple[RobotLap, LapTrace]:
    track = shared_track(spec)
    lap = robot_lap(car, track, style, keep_frames=True)
    if not lap.finished:
        raise UnableError("does not finish a lap")
    return lap, trace_of(car.name, lap.frames, track)


def _grip_lap_trial(car: CarSetup, spec: TrackSpec) -> Readings:
    lap, trace = _drive(car, spec, "grip")
    return {"lap_time": Reading(lap.time, trace=trace)}


def _drift_lap_trial(car: CarSetup, spec: TrackSpec) -> Readings:
    lap, trace = _drive(car, spec, "drift")
    unjudged = "needs a track with clipping points or zones" if lap.judged is None else ""
    return {
        "drift_score": Reading(lap.score, trace=trace),
        "judged_mark": Reading(lap.judged, unjudged),
        "tire_life_laps": _tire_life(lap),
    }


def _tire_life(lap: RobotLap) -> Reading:
    wear = max(wheel.wear or 0.0 for wheel in lap.frames[-1].wheels)
    if not wear:
        return Reading(None, "has no tire heat, so its tires never wear")
    return Reading(1 / wear, note="worn out before the finish" if wear == 1 else "")


LAP_TIME = Metric(
    "lap_time", "Lap time", "Laps", "s", decimals=2, better=-1,
    meaning="The robot's lap from a standing start, driven for grip.",
    phrases=("is {} faster", "is {} slower"),
    trial=_grip_lap_trial, noise_share=0.002,
)  # fmt: skip
DRIFT_SCORE = Metric(
    "drift_score", "Drift score", "Laps", "", decimals=0, better=1,
    meaning="The points of the robot's lap from a standing start, driven to drift.",
    phrases=("scores {} fewer drift points", "scores {} more drift points"),
    trial=_drift_lap_trial, noise_share=0.04,
)  # fmt: skip
METRICS = (
    LAP_TIME,
    DRIFT_SCORE,
    Metric(
        "judged_mark", "Judged mark", "Laps", "", decimals=1, better=1,
        meaning="The judges' mark for the robot's drift lap, out of 100.",
        phrases=("is marked {} lower", "is marked {} higher"),
        trial=_drift_lap_trial, least_noise=1.0,
    ),
    Metric(
        "tire_life_laps", "Tire life", "Laps", "laps", decimals=1, better=1,
        meaning="How many drift laps the most worn tire lasts, at the wear of the first.",
        phrases=("wears out its tires {} sooner", "makes its tires last {} longer"),
        trial=_drift_lap_trial, noise_share=0.02,
    ),
)  # fmt: skip
