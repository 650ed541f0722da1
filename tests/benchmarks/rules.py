"""What the rules and the recording add to a tick, and whether that grows over a long drive."""

import sys
import time
from itertools import cycle, islice

from sandbox import TICK_RATE, Controls, Session, load_car, load_track
from sandbox.game.robot_lap import robot_lap
from sandbox.game.run import Run
from sandbox.replay.encoding import encode
from sandbox.replay.playback import ReplayDriver
from sandbox.track.compiled import Track

MINUTE = 60 * TICK_RATE


def microseconds_a_tick(drivables, controls):
    """They take turns every second, so that a busy machine slows them all alike."""
    spent = [0.0] * len(drivables)
    for start in range(0, len(controls), TICK_RATE):
        for index, drivable in enumerate(drivables):
            began = time.process_time()
            for each in controls[start : start + TICK_RATE]:
                drivable.step(each)
            spent[index] += time.process_time() - began
    return [seconds / len(controls) * 1e6 for seconds in spent]


def one_lap(car):
    track = Track(load_track("the-wall"))
    replay = robot_lap(car, track, "drift", record=True).replay
    driver = ReplayDriver(replay.cars[0])
    controls = [driver.drive(None) for _ in range(replay.ticks)]
    drivables = Session(car, track), Run.solo(car, track, record=False), Run.solo(car, track)
    bare, ruled, recorded = microseconds_a_tick(drivables, controls)
    print(f"A tick, drifting by walls: {bare:.0f} µs for the session alone")
    print(f"  with the rules: {ruled / bare:.2f}×; recorded too: {recorded / bare:.2f}×")
    print(f"Its replay: {len(encode(replay)) / replay.duration * 60 / 1000:.1f} KB a minute")


def long_drive(car, minutes=30):
    track = Track(load_track("practice-lot"))
    keys = [Controls(steer=1, throttle=1)] * 150 + [Controls(steer=1)] * 20
    controls = list(islice(cycle(keys), MINUTE))
    run = Run.solo(car, track, assist="full")
    for minute in range(1, minutes + 1):
        if minute not in (1, minutes):
            microseconds_a_tick([run], controls)
            continue
        bare, recorded = microseconds_a_tick([Session(car, track, assist="full"), run], controls)
        blocks = sys.getallocatedblocks()
        print(f"Minute {minute}: {recorded / bare:.2f}× the session's tick, {blocks:,} objects")


if __name__ == "__main__":
    one_lap(load_car("rookie"))
    long_drive(load_car("rookie"))
