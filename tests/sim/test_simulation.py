import json

import pytest

from sandbox import Controls, SandboxError, Session, Simulation, load_car, load_track
from sandbox.core.maths import Pose
from tests.sim.test_session import CLUTTERED, weaving
from tests.vehicle.rig import RELEASED_CARS, plain, run


def pair(track=CLUTTERED):
    simulation = Simulation(track)
    simulation.add_car(load_car("pro"), x=0, y=0, speed=10, assist="full")
    simulation.add_car(load_car("rally"), x=-6, y=0.5, speed=18)
    return simulation


def drive(simulation, ticks):
    return [simulation.step(list(map(weaving, simulation.frames))) for _ in range(ticks)]


def test_a_car_far_from_the_others_drives_as_it_would_alone():
    simulation = Simulation()
    simulation.add_car(load_car("rookie"), speed=40, assist="full")
    simulation.add_car(load_car("pro"), y=900, speed=70)
    alone = run(Session(load_car("rookie"), speed=40, assist="full"), 2, weaving)
    # Alone on open ground a car is moved without Pymunk, so this also compares the two ways.
    assert drive(simulation, 200)[-1][0][:9] == pytest.approx(alone[-1][:9], abs=1e-9)


def test_a_restored_simulation_repeats_a_collision():
    simulation = pair(plain())
    drive(simulation, 5)
    snapshot = simulation.snapshot()
    original = drive(simulation, 200)
    assert any(hit.car == 1 for first, _ in original for hit in first.hits)
    simulation.restore(snapshot)
    again = drive(simulation, 200)
    # Which of two cars Pymunk takes first depends on their past, and changes the last bits.
    assert again[-1][0][:7] == pytest.approx(original[-1][0][:7], abs=1e-6)
    simulation.restore(snapshot)
    assert drive(simulation, 200) == again


def test_plain_numbers_put_a_disturbed_simulation_back_on_course():
    original, copy = pair(), pair()
    for index in range(2):
        numbers = json.loads(json.dumps(original.car_state(index)))
        copy.load_car_state(index, [number + 0.25 for number in numbers])
        assert copy.car_state(index) != numbers
        copy.load_car_state(index, [float(number) for number in numbers])
    for _ in range(4):
        assert drive(copy, 100) == drive(original, 100)
        copy.load_car_state(0, original.car_state(0))
        copy.load_prop_states(original.prop_states())
    assert original.prop_states()


def test_placing_one_car_leaves_the_other_and_the_props_alone():
    simulation = pair()
    other, props = drive(simulation, 150)[-1][1], simulation.props()
    simulation.place(0, Pose(100, -20, 1))
    assert simulation.props() == props
    first, second = simulation.step([Controls(), Controls()])
    assert (first.x, first.y, first.heading) == pytest.approx((100, -20, 1), abs=0.01)
    assert second.speed == pytest.approx(other.speed, abs=0.5)


def test_a_reset_at_a_crossing_keeps_the_stretch_of_road():
    simulation = Simulation(load_track(RELEASED_CARS.parent / "tracks/figure-eight.toml"))
    simulation.add_car(load_car("rookie"))
    track = simulation.track
    for distance in range(1, int(track.length)):
        simulation.place(0, track.pose_at(distance, 1), distance=distance)
        simulation.reset(0)
        assert simulation.frames[0].distance == pytest.approx(distance, abs=0.2)


def test_controls_for_too_few_cars_are_named():
    with pytest.raises(SandboxError, match="2, not 1"):
        pair().step([Controls()])
