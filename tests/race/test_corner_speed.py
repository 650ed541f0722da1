from sandbox import TICK_RATE, Controls, Session, load_car, load_track
from sandbox.race.corner_speed import is_too_fast
from sandbox.track.compiled import Track
from tests.drivers.newcomer import Newcomer, Tapper


def test_a_newcomer_who_brakes_when_told_drifts_around_the_first_track():
    car, track = load_car("rookie"), Track(load_track("harbor-loop"))

    def pedals(frame):
        told = is_too_fast(track, frame, car.body.mass)
        return Controls(throttle=not told, brake=told)

    session, steering, newcomer = (
        Session(car, track, assist="line"),
        Tapper(track),
        Newcomer(pedals),
    )
    frames = []
    for _ in range(50 * TICK_RATE):
        steer, pressed = steering(session.frame).steer, newcomer(session.frame)
        frames.append(session.step(Controls(steer, pressed.throttle, pressed.brake)))
    assert sum(frame.on_road for frame in frames) > 0.95 * len(frames)
    assert sum(abs(frame.drift_angle) > 0.26 for frame in frames) > len(frames) / 4
    assert sum(frame.speed for frame in frames) / TICK_RATE > track.length
