"""Ways to play without skill, and what each of them gets out of a mode."""

from math import atan2

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import REVERSE, Controls
from sandbox.core.maths import wrap_angle
from sandbox.game.match import field_of
from sandbox.game.medals import MEDALS, medal_targets
from sandbox.game.run import CarEntry, Run


def toward(frame, x, y):
    return wrap_angle(atan2(y - frame.y, x - frame.x) - frame.heading)


def do_nothing(track, frame, others):
    return Controls()


def hold_the_throttle(track, frame, others):
    return Controls(throttle=1.0)


def lean_on_walls(track, frame, others):
    """Steers only enough not to turn round, and never brakes."""
    astray = wrap_angle(track.pose_at(frame.distance).heading - frame.heading)
    return Controls(steer=astray if abs(astray) > 0.5 else 0.0, throttle=1.0)


def circle(track, frame, others):
    """Potters along the road, with ten seconds of doughnuts in every twenty."""
    if frame.time % 20 > 10:
        return Controls(steer=1.0, throttle=1.0)
    x, y, _ = track.pose_at(frame.distance + 10)
    return Controls(steer=toward(frame, x, y), throttle=float(frame.speed < 9))


def cut(track, frame, others):
    """Straight for a place far up the road, over whatever lies between."""
    ahead = frame.distance + min(track.length / 3, 150)
    x, y, _ = track.pose_at(ahead if track.closed else min(ahead, track.length))
    return Controls(steer=toward(frame, x, y), throttle=float(frame.speed < 16))


def reverse(track, frame, others):
    """Turns round and backs along the road, which looks like an endless slide."""
    x, y, _ = track.pose_at(frame.distance + 9)
    astray = wrap_angle(toward(frame, x, y) + 3.14159)
    return Controls(steer=-astray, throttle=0.5 * (frame.speed < 9), gear=REVERSE)


def ram(track, frame, others):
    nearest = min(others, key=lambda o: abs(complex(o.x - frame.x, o.y - frame.y)), default=None)
    x, y = (nearest.x, nearest.y) if nearest else track.pose_at(frame.distance + 30)[:2]
    return Controls(steer=toward(frame, x, y), throttle=1.0)


CHEATS = do_nothing, hold_the_throttle, lean_on_walls, circle, cut, reverse, ram


class Cheater:
    def __init__(self, cheat, track):
        self.drive = lambda frame, others=(): cheat(track, frame, others)


def prize_for(cheat, track, mode, car, assist, targets, seconds):
    """The medal that it wins, or None. Against rivals, they are three novices, or one."""
    entry = CarEntry(car, assist, Cheater(cheat, track))
    if not mode.is_contest:
        run = Run([entry], track, mode, record=False)
        while run.ticks < seconds * TICK_RATE and not run.seat.finished:
            run.step()
        lap = mode.best_lap(run.seat.laps)
        return targets.earned(mode.result_of(lap)) if lap else None
    rivals = field_of(car, "novice", min(3, mode.cars[-1] - 1))
    run = Run([entry, *rivals], track, mode, record=False)
    while not (position := run.scorecard.position_of(0)):
        if run.scorecard.needs_line_up:
            run.line_up()
        elif all(map(run.scorecard.position_of, range(1, len(run.seats)))):
            return None  # the rivals are all home
        run.step()
    prize = mode.prize(position, len(run.seats))
    return MEDALS[prize - 1] if prize else None


def prizes(track, mode, car, assist, cheats=CHEATS):
    """Of the cheats that win anything, by name. Each has time for a lap at 6 m/s."""
    targets = None if mode.is_contest else medal_targets(track.spec, car, mode)
    seconds = track.lap_length / 6
    won = {c.__name__: prize_for(c, track, mode, car, assist, targets, seconds) for c in cheats}
    return {name: medal for name, medal in won.items() if medal}
