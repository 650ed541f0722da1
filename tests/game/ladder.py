"""What a model of a keyboard player gets out of a match."""

from math import inf, nan
from typing import NamedTuple

from sandbox.core.clock import TICK_RATE
from sandbox.game.guides import guide_for
from sandbox.game.medals import MEDALS, medal_targets
from sandbox.game.run import CarEntry, Run
from sandbox.modes.solo import FREE_DRIFT, TIME_ATTACK
from sandbox.track.compiled import Track
from tests.game.players import Player

SLOWEST = 5.0
"""A solo lap is given time at this speed."""
_PLANS = {}


class Outcome(NamedTuple):
    medal: str | None
    figure: float
    """Its result over the robot's, or its lead over the best rival in points or seconds."""
    remark: str = ""


def _planned(plan, match, mode):
    """The robot's laps are the slow part, so each is driven once."""
    key = plan.__name__, match.track.name, match.car.name, mode.key
    if key not in _PLANS:
        _PLANS[key] = plan(match.track, match.car, mode)
    return _PLANS[key]


def player_for(match, habit, seed=0, track=None):
    guide = _planned(guide_for, match, TIME_ATTACK if match.mode.is_timed else FREE_DRIFT)
    return Player(habit, track or Track(match.track), match.mode, match.car, guide, seed)


def play(match, habit, seed=0):
    """Seated as the game seats a person."""
    track, mode, rivals = Track(match.track), match.mode, match.rivals
    entry = CarEntry(match.car, "line", player_for(match, habit, seed, track), name="You")
    place = len(rivals) - match.rivals_behind if mode.opponents == "field" else 0
    run = Run([*rivals[:place], entry, *rivals[place:]], track, mode, match.laps, record=False)
    if not mode.is_contest:
        return _lap(run, _planned(medal_targets, match, mode))
    run.finish()
    card = run.scorecard
    prize = mode.prize(card.position_of(place), len(run.seats))
    medal = MEDALS[prize - 1] if prize else None
    if mode.opponents == "rival":
        ours, theirs = card.verdict.totals
        has_fault = any(each.faults for each in card.runs[-2:])
        return Outcome(medal, ours - theirs, card.verdict.reason * has_fault)
    times = [result.time if (result := card.result_of(s.index)) else inf for s in run.seats]
    own = times.pop(place)
    return Outcome(medal, min(times) - own)


def _lap(run, targets):
    while not run.seat.laps and run.ticks < (20 + run.track.length / SLOWEST) * TICK_RATE:
        run.step()
    mode, lap = run.mode, run.mode.best_lap(run.seat.laps)
    if lap is None:
        return Outcome(None, nan, "No lap that counts.")
    robots = targets.gold / mode.medal_scale.shares[-1]
    return Outcome(targets.earned(mode.result_of(lap)), mode.result_of(lap) / robots)
