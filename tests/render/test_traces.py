import pickle
from functools import cache

import numpy as np
import pytest

from sandbox import TICK_RATE, Controls, Session, load_car
from sandbox.render.tire_effects import TireEffects
from sandbox.track.terrain import Slope
from tests.app.play.driving import lot
from tests.render.looking import Map

CAR = load_car("rookie")
IN_THE_OPEN = [False] * 4
DRIFT = Controls(steer=1, throttle=1)


@cache
def frames_of(controls, surface="asphalt"):
    session = Session(CAR, lot(surface), speed=11, assist="full")
    return [session.step(controls) for _ in range(4 * TICK_RATE)][::2]


def seen_after(game, frames):
    traces = TireEffects(1)
    for frame in frames:
        traces.follow([(CAR.body, frame, Slope(0.0), IN_THE_OPEN)])
    return Map(game, traces.draw, frames[-1].x, frames[-1].y)


def test_gripping_tires_leave_nothing_on_asphalt(game):
    assert seen_after(game, frames_of(Controls(steer=0.2, throttle=0.1))).ink == 0


def test_rolling_tires_leave_ruts_in_gravel(game):
    assert seen_after(game, frames_of(Controls(), "gravel")).ink > 20


def test_a_drift_marks_the_path_of_the_rear_tires(game):
    frames = frames_of(DRIFT)
    seen, then = seen_after(game, frames), frames[-60]
    tire = complex(then.x, then.y) + complex(*CAR.body.wheel_places[3]) * np.exp(1j * then.heading)
    assert max(seen.color_at(tire.real, tire.imag)[:3]) < 225


def test_smoke_clears_and_marks_stay(game, monkeypatch):
    monkeypatch.setattr(Map, "background", (90, 90, 90, 255))
    frames = frames_of(DRIFT)
    assert np.array(seen_after(game, frames).image).max() > 140
    parked = frames_of(Controls())[0]._replace(x=frames[-1].x, y=frames[-1].y, time=9.0)
    later = np.array(seen_after(game, [*frames, parked]).image)
    assert later.max() == 90
    assert later.min() < 70


def test_going_back_in_time_takes_back_the_marks(game):
    frames = frames_of(DRIFT)
    rewound = seen_after(game, [*frames, frames[0]])
    assert rewound.ink == 0


def test_a_partial_rewind_leaves_the_marks_from_before_it(game):
    frames = frames_of(DRIFT)
    parked = frames_of(Controls())[0]._replace(x=frames[99].x, y=frames[99].y, time=9.0)
    rewound = seen_after(game, [*frames, frames[99], parked])
    assert rewound.ink == seen_after(game, [*frames[:100], parked]).ink > 0


def test_a_car_put_elsewhere_drags_no_mark_there(game):
    frames = frames_of(DRIFT)
    moved = frames[-1]._replace(x=frames[-1].x + 300, time=frames[-1].time + 2)
    seen = seen_after(game, [*frames, moved])
    seen.look_at(moved.x - 80, moved.y)
    assert seen.ink == 0


def test_a_long_drift_piles_nothing_up():
    traces, frames = TireEffects(1), frames_of(DRIFT)
    sizes = []
    for lap in range(10):
        for frame in frames:
            traces.follow(
                [(CAR.body, frame._replace(time=frame.time + 4 * lap), Slope(0.0), IN_THE_OPEN)]
            )
        sizes.append(len(pickle.dumps(traces)))
    assert sizes[-1] < 1.01 * sizes[0]


def test_a_low_level_of_effects_draws_less_smoke(game, monkeypatch):
    monkeypatch.setattr(Map, "background", (90, 90, 90, 255))
    frames, traces = frames_of(DRIFT), TireEffects(1)
    for frame in frames:
        traces.follow([(CAR.body, frame, Slope(0.0), IN_THE_OPEN)])
    full, thinned = (
        Map(game, lambda paint, level=level: traces.draw(paint, level), frame.x, frame.y).image
        for level in (1.0, 0.2)
    )
    assert 0 < (np.array(thinned) > 110).sum() < 0.8 * (np.array(full) > 110).sum()


def test_a_wheel_under_a_bridge_leaves_nothing_on_the_deck(game):
    traces = TireEffects(1)
    for frame in frames_of(DRIFT):
        traces.follow([(CAR.body, frame, Slope(0.0), [True] * 4)])
    assert Map(game, traces.draw, frame.x, frame.y).ink == 0


def test_two_cars_each_leave_their_own_traces_and_nothing_between_them(game):
    traces = TireEffects(2)
    for frame in frames_of(DRIFT):
        beside = frame._replace(x=frame.x + 200)
        traces.follow([(CAR.body, each, Slope(0.0), IN_THE_OPEN) for each in (frame, beside)])
    first, between, second = (
        Map(game, traces.draw, frame.x + shift, frame.y).ink for shift in (0, 100, 200)
    )
    assert between == 0
    assert second == pytest.approx(first, rel=0.1)
    assert first == pytest.approx(seen_after(game, frames_of(DRIFT)).ink, rel=0.1)
