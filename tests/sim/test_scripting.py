"""What scripts do with the public classes. Compiled code is stricter, so these run both ways."""

import copy
import pickle
from fractions import Fraction

import numpy as np
import pytest

from sandbox import Controls, SandboxError, Session, Simulation, load_car, load_track
from tests.vehicle.rig import EVERYTHING, run, with_changes

CAR = with_changes(load_car("rookie"), EVERYTHING)
TRACK = load_track("mountain-pass")
DRIFT = Controls(steer=1.0, throttle=1.0)


def frames_with(number, whole):
    simulation = Simulation(TRACK)
    start = simulation.track.start
    x, y = number(round(start.x)), number(round(start.y))
    simulation.add_car(CAR, x, y, number(1), number(12), np.str_("full"))
    controls = Controls(number(1), number(1), number(0), gear=whole(2))
    return [simulation.step(np.array([controls]))[0] for _ in range(30)]


@pytest.mark.parametrize(
    ("number", "whole"),
    [(int, float), (np.float32, np.int8), (np.float64, np.int64), (Fraction, np.float32)],
)
def test_any_kind_of_number_drives_as_a_float_does(number, whole):
    frames = frames_with(number, whole)
    assert frames == frames_with(float, int)
    assert type(frames[-1].x) is type(frames[-1].rpm) is float


def test_pedals_may_be_flags():
    pressed = Controls(throttle=True, handbrake=np.True_)
    assert Session(CAR).step(pressed) == Session(CAR).step(Controls(throttle=1.0, handbrake=1.0))


@pytest.mark.parametrize("assist", [None, 1, "strong"])
def test_an_unknown_assist_is_named(assist):
    with pytest.raises(SandboxError, match="assist is"):
        Session(CAR, assist=assist)
    with pytest.raises(SandboxError, match="assist is"):
        Session(CAR).assist = assist


@pytest.mark.parametrize("assist", ["full", "line"])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_of_a_session_drives_on_alike(clone, assist):
    session = Session(CAR, TRACK, 12.0, assist)
    frames = run(session, 0.3, DRIFT)
    assert clone(frames) == frames
    twin = clone(session)
    assert run(twin, 0.3, DRIFT) == run(session, 0.3, DRIFT) != frames


def test_a_session_can_be_subclassed():
    class Counting(Session):
        steps = 0

        def step(self, controls):
            self.steps += 1
            return super().step(controls)

    session = Counting(CAR)
    assert run(session, 0.1, DRIFT) == run(Session(CAR), 0.1, DRIFT)
    assert session.steps == 10
