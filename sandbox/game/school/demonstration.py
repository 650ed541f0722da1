"""The robot takes a lesson, with no assist, to show how it is done."""

from dataclasses import replace
from math import radians

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.drivers.robot.driver import Robot
from sandbox.game.run import Run
from sandbox.game.school.lessons import Lesson
from sandbox.replay.model import Action, Replay

LONGEST = 40 * TICK_RATE
ENCORE = 2 * TICK_RATE
"""How long it drives on after passing."""
TURNED_IN = 3.0
"""The sideways acceleration at which the handbrake is pulled."""
LET_GO = radians(9)


def demonstrate(lesson: Lesson) -> Replay:
    run = lesson.start("off")
    run.apply(Action(tick=0, kind="robot"))
    robot = Robot(run.car, run.track, "drift")
    to_pull, end = lesson.uses_handbrake, LONGEST
    while run.ticks < end and not run.finished:
        controls = replace(robot.drive(run.frame), handbrake=0.0)
        to_pull = to_pull and abs(run.frame.drift_angle) < LET_GO
        run.step(_pulling(controls, run) if to_pull else controls)
        if end == LONGEST and run.ticks % 10 == 0 and lesson.progress(run) == 1:
            end = run.ticks + ENCORE
    return run.replay()


def _pulling(controls: Controls, run: Run) -> Controls:
    """The robot would start the slide with the throttle; this lesson is about the other way."""
    if run.frame.handbrake or run.frame.accel_lat > TURNED_IN:
        return replace(controls, throttle=0.0, handbrake=1.0, clutch=1.0)
    return controls
