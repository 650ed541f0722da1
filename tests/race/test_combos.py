from cmath import rect
from math import pi, radians, sin, tau

import numpy as np
import pytest
from shapely import MultiLineString, Point

from sandbox.core.frame import Hit
from sandbox.race.combos import WallFinder
from sandbox.race.events import ComboEnded, Lap, Spun, Transition
from tests.game.driving import ring, straight
from tests.race.paths import Puppet

LEFT, RIGHT = radians(-35), radians(35)
LOT = straight(400.0, width=100.0)
RING = ring(40.0)


def arc(center, radius, start, end):
    return [center + rect(radius, angle) for angle in np.linspace(start, end, 600)]


def rate(car):
    return (car.referee.combo.points + car.referee.combo.banked) / car.frame.time


def linked_corners():
    car = Puppet(LOT).move(arc(25, 20, pi, tau), speed=13, angle=LEFT)
    return car.move(arc(65, 20, pi, 0), speed=13, angle=RIGHT)


def drifting(track=RING, **how):
    return Puppet(track).follow_road(-5, 80, **{"angle": LEFT} | how)


def test_more_angle_more_speed_and_a_near_wall_each_pay_more():
    wall = {"points": [{"x": p.real, "y": p.imag} for p in arc(0, 46, -pi, pi)[::10]]}
    walled = ring(40.0, walls=[wall])
    assert rate(drifting(angle=radians(-44))) > 1.15 * rate(drifting())
    assert rate(drifting(speed=20)) > 1.25 * rate(drifting())
    assert rate(drifting(walled, offset=-3.5)) > 1.6 * rate(drifting(offset=-3.5))
    assert rate(drifting(walled, offset=3.5)) == rate(drifting(offset=3.5))


def test_a_transition_between_corners_raises_the_multiplier():
    assert linked_corners().saw(Transition) == [Transition(1.5)]


def test_doughnuts_do_not_pay_like_linked_corners():
    doughnuts = Puppet(LOT).move(arc(10, 5, pi, 8 * tau), speed=7, angle=radians(-60))
    assert rate(doughnuts) < 0.1 * rate(linked_corners())


def test_a_lap_counts_each_stretch_of_road_once():
    def lap_points(circles):
        car = Puppet(LOT).move(arc(25, 20, pi, tau), speed=13, angle=LEFT)
        for _ in range(circles):  # a figure of eight over road that it has already covered
            car.move(arc(30, 15, 0, tau), speed=13, angle=LEFT)
            car.move(arc(30, 15, 0, -tau), speed=13, angle=RIGHT)
        car.move(arc(65, 20, pi, 0), speed=13, angle=RIGHT)
        return car.referee.combo.lap_points, car.referee.combo.points

    (plain, plain_combo), (circled, circled_combo) = lap_points(0), lap_points(3)
    assert circled_combo > 3 * plain_combo
    assert circled < 1.15 * plain


def test_a_slide_that_pays_little_says_why():
    assert drifting().referee.combo.shortfall is None
    assert drifting(angle=radians(-12)).referee.combo.shortfall == "too little angle"
    assert drifting(LOT).referee.combo.shortfall == "not turning"
    doughnuts = Puppet(LOT).move(arc(10, 5, pi, 3 * tau), speed=7, angle=LEFT)
    assert doughnuts.referee.combo.shortfall == "same ground"


def test_wiggling_down_a_straight_does_not_pay_like_linked_corners():
    path = [complex(x, 0.8 * sin(tau * (x - 5) / 26)) for x in np.arange(5, 300, 0.2)]
    wiggles = Puppet(LOT).move(path, speed=13, angle=lambda time: RIGHT * sin(pi * time))
    assert rate(wiggles) < 0.1 * rate(linked_corners())
    assert wiggles.referee.combo.multiplier < 1.3


WALL = Hit(True, 0, 0, 5000.0)


@pytest.mark.parametrize(
    ("mishap", "reason", "banked"),
    [
        (lambda car: car.follow_road(80, 120), "straightened", True),
        (lambda car: car.stay(3, speed=2.0), "too slow", True),
        (lambda car: car.stay(drift_angle=-1.4).stay(drift_angle=-1.6), "spun", False),
        (lambda car: car.stay(hits=(WALL,)), "hit a wall", False),
        (lambda car: car.follow_road(80, 85, offset=-9), "left the road", False),
    ],
)
def test_a_combo_says_why_it_ended(mishap, reason, banked):
    car = drifting()
    points = car.referee.combo.points
    assert mishap(car).saw(ComboEnded) == [ComboEnded(pytest.approx(points, 0.01), reason, banked)]
    assert car.referee.combo.banked == (points if banked else 0)


def test_a_cone_or_a_brushed_wall_keeps_the_combo():
    hits = WALL._replace(is_wall=False), WALL._replace(impulse=200.0)
    assert not drifting().stay(hits=hits).saw(ComboEnded)


def test_backing_up_and_bouncing_off_a_wall_are_not_spins():
    assert not Puppet(LOT).stay(1).stay(1, speed=8.0, drift_angle=pi).saw(Spun)
    assert not Puppet(LOT).stay(1, speed=20.0).stay(1, speed=5.0, drift_angle=3.0).saw(Spun)


def test_a_lap_scores_its_own_points_and_not_those_lost():
    car = Puppet(RING).follow_road(-5, 2 * RING.length + 60, angle=LEFT, speed=25)
    car.stay(hits=(WALL,)).follow_road(60, RING.length + 1, speed=25)
    first, second, third = (lap.score for lap in car.saw(Lap))
    assert 0.8 * second < first < second
    assert third == pytest.approx(0, abs=1e-6)


def test_the_score_has_no_cliff_where_a_link_is_just_missed():
    def score(pause):
        car = linked_corners().stay(pause, drift_angle=0.0)
        car.move(arc(105, 20, pi, tau), speed=13, angle=LEFT)
        return car.referee.combo.lap_points, len(car.saw(ComboEnded))

    (linked, ended), (missed, ended_too) = score(1.98), score(2.02)
    assert (ended, ended_too) == (0, 1)
    assert linked == pytest.approx(missed, rel=0.01)
    assert score(0.5)[0] > 1.2 * missed


def test_the_nearest_wall_is_found_exactly_wherever_the_car_goes():
    dice = np.random.default_rng(3)
    walls = [dice.uniform(-80, 80, (4, 2)), dice.normal(0, 3, (60, 2)).cumsum(axis=0)]
    finder, shape = WallFinder(walls, reach=6.0), MultiLineString(walls)
    for x, y in dice.normal(0, 3, (500, 2)).cumsum(axis=0):
        assert finder.distance(complex(x, y)) == pytest.approx(min(6, shape.distance(Point(x, y))))
