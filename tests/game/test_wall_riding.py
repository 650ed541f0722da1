"""Holding only the throttle, and letting the walls steer, earns nothing."""

import pytest

from sandbox import TICK_RATE, Controls, load_car, load_track
from sandbox.game.match import field_of
from sandbox.game.run import CarEntry, Run
from sandbox.modes.race import RACE
from sandbox.modes.solo import TIME_ATTACK
from sandbox.race.events import Penalty
from sandbox.track.compiled import Track
from tests.game.driving import finish_lap, ring

OPEN = ring(45.0).spec
BOWL = Track(
    OPEN.model_copy(
        update={"points": tuple(p.model_copy(update={"walls": "both"}) for p in OPEN.points)}
    )
)
FLAT_OUT = Controls(throttle=1.0)


@pytest.mark.parametrize(
    ("track", "car", "assist"),
    [(Track(load_track("thunder-bowl")), "gripper", "off"), (BOWL, "rookie", "line")],
)
def test_a_lap_along_the_wall_is_void(track, car, assist):
    run = Run.solo(load_car(car), track, TIME_ATTACK, assist, record=False)
    while not run.seat.timer.void:
        assert run.ticks < 60 * TICK_RATE
        run.step(FLAT_OUT)
    assert run.seat.timer.void == "leaned on the walls"
    assert not run.seat.laps


def test_one_crash_does_not_void_a_lap():
    run = Run.solo(load_car("rookie"), BOWL, TIME_ATTACK, record=False)
    while not run.step(FLAT_OUT).hits:
        pass
    assert finish_lap(run).void is None


def test_a_race_along_the_wall_is_lost_to_novices():
    car, penalties = load_car("gripper"), 0
    run = Run([CarEntry(car), *field_of(car, "novice", 2)], BOWL, RACE, record=False)
    while not run.scorecard.is_done(0):
        run.step(FLAT_OUT)
        penalties += sum(isinstance(event, Penalty) for event in run.seat.take_events())
    assert penalties > 0
    assert RACE.prize(run.scorecard.position_of(0), 3) == 0
