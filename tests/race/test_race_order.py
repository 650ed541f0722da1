import pytest

from sandbox.core.clock import TICK
from sandbox.core.frame import Hit
from sandbox.race.race_order import RaceOrder
from sandbox.sim.session import Session
from tests.game.driving import ring, rookie

TRACK = ring(20.0)
RESTING = Session(rookie(), TRACK).frame
ON_GRASS = tuple(wheel._replace(on_road=False) for wheel in RESTING.wheels)


def at(distance, speed=0.0, **fields):
    return RESTING._replace(distance=distance % TRACK.length, speed=speed, **fields)


def raced(*cars, seconds=30):
    """Each car is a function from the time to its frame."""
    order = RaceOrder(TRACK, "abc"[: len(cars)], [car(0.0) for car in cars], laps=2)
    for tick in range(1, round(seconds / TICK)):
        order.update([car(tick * TICK) for car in cars])
    return order.standings()


def steady(speed, start=-5.0):
    return lambda time: at(start + speed * time, speed)


def test_times_run_from_the_start_and_the_unfinished_rank_by_distance():
    order = raced(steady(3.0), steady(10.0, -12.0), steady(6.0, -19.0))
    assert [(each.name, each.laps) for each in order] == [("b", 2), ("c", 1), ("a", 0)]
    assert order[0].time == pytest.approx((12 + 2 * TRACK.length) / 10)
    assert order[0].best_lap == pytest.approx(TRACK.length / 10)
    assert order[1].time is None


def test_going_back_and_forth_over_the_line_is_no_lap():
    (car,) = raced(lambda time: at(-5 + 10 * abs((time + 1) % 2 - 1)))
    assert car.laps == 0
    assert car.stuck_for > 29


def test_a_shortcut_costs_more_than_it_saves():
    def cutting(time):
        saved = 30 * min(max(time - 4, 0), 1)
        return at(10 * time - 5 + saved, 10.0, wheels=ON_GRASS if 4 < time <= 5 else RESTING.wheels)

    first, second = raced(cutting, steady(10.0))
    assert (first.name, first.penalty) == ("b", 0)
    assert second.penalty > 3


def test_pavement_beside_the_road_is_a_shortcut_too():
    def cutting(time):
        saved = 30 * min(max(time - 4, 0), 1)
        return at(10 * time - 5 + saved, 10.0, offset=15.0 * (4 < time <= 5))

    assert raced(cutting)[0].penalty > 3


def test_a_long_scrape_is_one_contact_and_a_wall_is_none():
    def bumping(time):
        other = 1 if time < 9 else None
        touching = 2 < time < 4 or 7 < time < 7.1 or time > 9
        return at(10 * time - 5, hits=(Hit(other is None, 0, 0, 9.0, other),) * touching)

    assert raced(bumping, seconds=12)[0].contacts == 2
