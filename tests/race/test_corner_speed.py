from sandbox import TICK_RATE, Controls, Session, load_car, load_track
from sandbox.race.corner_speed import is_too_fast
from sandbox.track.compiled import Track
from tests.drivers.newcomer import Newcomer, Road


def test_a_newcomer_who_lifts_when_told_drifts_around_the_first_track():
    car, track = load_car("rookie"), Track(load_track("harbor-loop"))
    road = Road(track)

    def keys(frame):
        throttle = not is_too_fast(track, frame, car.body.mass)
        return Controls(road.keys(frame).steer, throttle)

    session, newcomer = Session(car, track, assist="full"), Newcomer(keys)
    frames = [session.step(newcomer(session.frame)) for _ in range(60 * TICK_RATE)]
    assert sum(frame.on_road for frame in frames) > 0.95 * len(frames)
    assert sum(abs(frame.drift_angle) > 0.26 for frame in frames) > len(frames) / 4
    assert sum(frame.speed for frame in frames) / TICK_RATE > track.length
