"""Small tracks and plain drivers, so that tests of the game need not wait for the robot."""

from functools import cache
from math import atan2, cos, sin, tau

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.maths import wrap_angle
from sandbox.formats.specs import load_car
from sandbox.game.run import Run
from sandbox.modes.solo import TIME_ATTACK
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec

rookie = cache(lambda: load_car("rookie"))


def track_through(places, **fields):
    points = [{"x": float(x), "y": float(y)} for x, y in places]
    return Track(TrackSpec.model_validate({"name": "Test", "points": points} | fields))


def ring(radius=20.0, **fields):
    """Counterclockwise around the origin, starting at the bottom."""
    angles = [tau * i / 12 for i in range(12)]
    return track_through([(radius * sin(a), -radius * cos(a)) for a in angles], **fields)


def straight(length=100.0, **fields):
    return track_through([(0, 0), (length / 2, 0), (length, 0)], closed=False, **fields)


def pursue(run, speed=11.0):
    """Aim at the center line a little way ahead."""
    frame = run.seat.frame
    x, y, _ = run.track.pose_at(frame.distance + 7)
    aim = wrap_angle(atan2(y - frame.y, x - frame.x) - frame.heading)
    return Controls(steer=0.7 * aim, throttle=min(0.4, 0.3 * (speed - frame.speed)))


def drive(run, seconds, controls=None):
    for _ in range(round(seconds * TICK_RATE)):
        run.step(controls or pursue(run))
    return run


def lapped(track=None, mode=TIME_ATTACK, speed=11.0, car=None):
    """A run that ends on the tick that finishes its first lap."""
    run = Run.solo(car or rookie(), track or ring(), mode)
    finish_lap(run, speed)
    return run


def finish_lap(run, speed=11.0):
    laps, deadline = len(run.seat.laps), run.ticks + 60 * TICK_RATE
    while len(run.seat.laps) == laps:
        assert run.ticks < deadline
        run.step(pursue(run, speed))
    return run.seat.laps[-1]


def heavier(car, mass=1500.0):
    return car.model_copy(update={"body": car.body.model_copy(update={"mass": mass})})


def with_car(replay, **changes):
    """A one-car replay with some of that car's record forged."""
    return replay.model_copy(update={"cars": (replay.cars[0].model_copy(update=changes),)})
