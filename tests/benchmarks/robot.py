"""The robot in every bundled car on every track, against a point mass, and what it costs to run.

Real circuits are included when DRIFT_SANDBOX_CIRCUITS names their folder. Arguments, if any, are
the tracks to drive. The exit status is 1 if a lap misses its mark.
"""

import sys
from pathlib import Path
from time import process_time

from sandbox.drivers.robot.robot import Robot
from sandbox.game.robot_lap import robot_lap
from sandbox.sim.session import Session
from tests.drivers.robot import garage
from tests.drivers.robot.point_mass import point_mass_time

TICKS = 2000


def grip_lap(car, track):
    lap = robot_lap(car, track, "grip")
    if not lap.finished:
        return "unfinished", False
    ratio = lap.time / point_mass_time(car, track, Robot(car, track, "grip").path)
    clean = not lap.spins and lap.off_track_time < 0.01 * lap.time
    # In a gymkhana the robot stops in the box, and the point mass does not.
    return f"{ratio:.3f}", clean and (ratio <= garage.SLOWEST or not track.has_road)


def drift_lap(car, track):
    lap = robot_lap(car, track, "drift")
    return f"{lap.drift_share:.0%}", lap.finished and not lap.spins and lap.drift_share >= 0.5


def clean_laps(car, track):
    laps = [robot_lap(car, track, style) for style in ("grip", "drift")]
    clean = sum(
        lap.finished and not lap.spins and lap.off_track_time < 0.01 * lap.time for lap in laps
    )
    return f"{clean} of 2", clean == 2


def table(title, drive, cars, tracks):
    print(f"\n{title:24}" + "".join(f"{car:>18}" for car in cars))
    results = []
    for name in tracks:
        row = [drive(garage.car_named(car), garage.track_named(name)) for car in cars]
        cells = (text + (" " if met else "!") for text, met in row)
        print(f"{name:24}" + "".join(f"{cell:>18}" for cell in cells), flush=True)
        results += [met for _, met in row]
    return all(results)


def costs(name, style):
    car, track = garage.car_named("rookie"), garage.track_named(name)
    session = Session(car, track)
    began = process_time()
    robot = Robot(car, track, style)
    planned = process_time()
    frames, controls = [], []
    for _ in range(TICKS):
        frames.append(session.frame)
        controls.append(robot.drive(session.frame))
        session.step(controls[-1])
    deciding = _microseconds_each(Robot(car, track, style).drive, frames)
    stepping = _microseconds_each(Session(car, track).step, controls)
    print(
        f"{name}, {style}: plans in {(planned - began) * 1e3:.0f} ms; "
        f"{deciding:.0f} µs a tick, beside {stepping:.0f} µs for the tick itself"
    )


def _microseconds_each(call, arguments):
    began = process_time()
    for argument in arguments:
        call(argument)
    return (process_time() - began) / len(arguments) * 1e6


def main():
    circuits = (
        sorted(p.name for p in Path(garage.CIRCUITS).glob("*.csv")) if garage.CIRCUITS else []
    )
    tracks = sys.argv[1:] or [*garage.BUNDLED, *circuits]
    for name in ("harbor-loop", "Spa.csv"):
        if name in tracks:
            costs(name, "grip")
            costs(name, "drift")
    fast = table("time over point mass's", grip_lap, garage.CARS, tracks)
    drifted = [name for name in tracks if name in garage.DRIFT_TRACKS]
    sideways = table("time drifting", drift_lap, garage.REAR_DRIVE, drifted)
    copes = table("clean laps", clean_laps, garage.HOMEMADE, ["figure-eight"])
    sys.exit(0 if fast and sideways and copes else 1)


if __name__ == "__main__":
    main()
