"""The robot takes a lesson, with no assist, to show how it is done."""

from dataclasses import replace
from math import radians

from sandbox.core.clock import TICK_RATE
from sandbox.drivers.robot.driver import Robot
from sandbox.game.school.lessons import Lesson
from sandbox.game.school.marks import ENTRY_SPEED
from sandbox.replay.model import Action, Replay

LONGEST = 40 * TICK_RATE
ENCORE = 2 * TICK_RATE
"""How long it drives on after passing."""
TAIL_MOVES = radians(4)
"""Here the robot would open the throttle to start its slide, and pulls the handbrake instead."""
TAP = TICK_RATE // 4


def demonstrate(lesson: Lesson) -> Replay:
    run = lesson.start("off")
    run.apply(Action(tick=0, kind="robot"))
    robot = Robot(run.car, run.track, "drift")
    to_pull, end = TAP * lesson.uses_handbrake, LONGEST
    while run.ticks < end and not run.finished:
        frame = run.frame
        controls = replace(robot.drive(frame), handbrake=0.0)
        turning_in = frame.speed > ENTRY_SPEED and -frame.drift_angle > TAIL_MOVES
        if to_pull and (turning_in or frame.handbrake):
            controls = replace(controls, throttle=0.0, handbrake=1.0, clutch=1.0)
            to_pull -= 1
        run.step(controls)
        if end == LONGEST and run.ticks % 10 == 0 and lesson.progress(run) == 1:
            end = run.ticks + ENCORE
    return run.replay()
