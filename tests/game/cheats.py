"""Ways to play without skill, and what each of them gets out of a mode."""

from functools import cache
from math import atan2

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import REVERSE, Controls
from sandbox.core.maths import wrap_angle
from sandbox.game.match import field_of
from sandbox.game.medals import MEDALS, medal_targets
from sandbox.game.run import CarEntry, Run
from sandbox.modes.catalog import modes_for
from sandbox.modes.race import RACE
from sandbox.race.race_order import HEADWAY

ASSIST = "line"
STUCK = 15.0
"""Seconds without headway, after which a cheat is watched no longer."""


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


def laps_alone(cheat, track, car):
    """One drive serves every solo mode. It has time for a lap at 6 m/s, while it gets anywhere."""
    entry = CarEntry(car, ASSIST, Cheater(cheat, track))
    run = Run([entry], track, modes_for(track.spec)[0], record=False)
    reached, reached_at = 0.0, 0
    while run.ticks < track.lap_length / 6 * TICK_RATE and not run.seat.finished:
        run.step()
        if run.seat.timer.odometer > reached + HEADWAY:
            reached, reached_at = run.seat.timer.odometer, run.ticks
        elif run.ticks > reached_at + STUCK * TICK_RATE:
            break
    return run.seat.laps


def contest_prize(cheat, track, mode, car):
    """From pole against three novices, or against the first of them."""
    rivals = field_of(car, "novice", min(3, mode.cars[-1] - 1))
    run = Run([CarEntry(car, ASSIST, Cheater(cheat, track)), *rivals], track, mode, record=False)
    card = run.scorecard
    while not (position := card.position_of(0)):
        if card.needs_line_up:
            run.line_up()
        elif run.ticks % TICK_RATE == 0 and is_beaten(card):
            return None
        run.step()
    prize = mode.prize(position, len(run.seats))
    return MEDALS[prize - 1] if prize else None


def is_beaten(card):
    """Stuck or left behind in last place, or at fault in both runs of a battle."""
    if card.mode is RACE:
        *rivals, last = card.standings()
        is_out = last.stuck_for > STUCK or not any(each.racing for each in rivals)
        return last.index == 0 and is_out
    return card.rounds == 1 and card.runs[0].lead_score == 0 and card.has_faulted(0)


def prizes(track, car, modes, cheats=CHEATS):
    """The medals that are won, by the names of the mode and the cheat."""
    solo = [mode for mode in modes if not mode.is_contest]
    targets_for, won = cache(lambda mode: medal_targets(track.spec, car, mode)), {}
    for cheat in cheats:
        laps = laps_alone(cheat, track, car) if solo else ()
        for mode in modes:
            if mode.is_contest:
                won[mode.key, cheat.__name__] = contest_prize(cheat, track, mode, car)
            elif lap := mode.best_lap(laps):
                won[mode.key, cheat.__name__] = targets_for(mode).earned(mode.result_of(lap))
    return {names: medal for names, medal in won.items() if medal}
