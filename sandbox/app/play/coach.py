"""Says what to do next, when a newcomer may not know."""

from sandbox.app.input.devices import Input
from sandbox.core.controls import Controls
from sandbox.game.run import Run
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.race.corner_speed import is_too_fast

Prompt = tuple[str, str]
"""A title, and a line or two."""

LEARNED_AFTER = 4.0
"""Seconds of drifting after which the player needs no telling."""
STUCK_AFTER = 2.0
SPIN_OFFER = 7.0
CRAWL = 1.0


class Coach:
    def __init__(self, is_newcomer: bool) -> None:
        self._is_newcomer = is_newcomer
        self._drifted = 0.0 if is_newcomer else LEARNED_AFTER
        self._stuck = 0.0

    def watch(self, run: Run, asked: Controls, seconds: float) -> None:
        frame = run.frame
        if run.combo.points and abs(frame.drift_angle) > DRIFT_ANGLE and not run.robot_style:
            self._drifted += seconds
        pinned = asked.throttle and frame.speed < CRAWL
        self._stuck = self._stuck + seconds if pinned or not frame.on_road else 0.0

    def prompt(self, run: Run, keys: Input) -> Prompt | None:
        key = keys.label
        if run.robot_style:
            return "The robot is driving", f"Press {key('robot')} to take the car back."
        if run.spin and 0 <= run.frame.time - run.spin.frames[-1].time < SPIN_OFFER:
            return "You spun", f"Press {key('why')} to see why, and try that moment again."
        if run.finished:
            return "Finished", f"Press {key('restart')} to go again."
        if self._stuck > STUCK_AFTER:
            return "Lost the road?", f"Press {key('reset')} to get back on it."
        if run.mode == "time":
            return None
        if self._is_newcomer and not run.laps and _is_rushing(run):
            advice = f"Let go of {key('throttle')}, or brake with {key('brake')}."
            return "Too fast for this corner", advice
        if self._drifted >= LEARNED_AFTER:
            return None
        if self._drifted > LEARNED_AFTER / 8:
            return (
                "That is a drift",
                "Steer in to tighten it, let go to run wide, lift off to end it.",
            )
        return "How to drift", (
            f"Hold {key('throttle')} and steer into a corner until the tail slides.\n"
            f"A tap of {key('handbrake')} kicks it out."
        )


def _is_rushing(run: Run) -> bool:
    frame = run.frame
    return frame.on_road and is_too_fast(run.track, frame, run.car.body.mass)
