from sandbox import Controls, Session, load_car
from sandbox.drivers.reversing import BrakeToReverse
from tests.vehicle.rig import run


def holding(keys):
    pedals = BrakeToReverse()
    return lambda frame: pedals.apply(keys, frame)


def test_the_brake_stops_then_backs_up_and_the_throttle_stops_then_drives_on():
    session = Session(load_car("rookie"), speed=8, assist="full")
    frames = run(session, 3, holding(Controls(brake=1)))
    assert all(frame.gear > 0 for frame in frames if frame.wheels[0].velocity_long > 0.5)
    assert frames[-1].wheels[0].velocity_long < -3
    assert run(session, 3, holding(Controls(throttle=1)))[-1].wheels[0].velocity_long > 3


def test_with_manual_gears_the_brake_is_only_a_brake():
    frames = run(Session(load_car("rookie")), 2, holding(Controls(brake=1, gear=1)))
    assert frames[-1].x == 0
