from math import cos, sin, tau

import pytest

from sandbox.race.events import Lap, LapStarted, LapVoided
from sandbox.track.compiled import Track
from tests.game.driving import ring, straight, track_through
from tests.race.paths import Puppet
from tests.track.shapes import PIT_LANE, SHORTCUT, rounded_box, side_road, straight_road

RING = ring(40.0)
LAP = RING.length
EIGHT = track_through([(90 * cos(tau * i / 16), 45 * sin(tau * i / 8)) for i in range(16)])


@pytest.mark.parametrize("speed", [17.0, 23.3, 61.0])
def test_lap_and_sector_times_are_exact_within_the_tick(speed):
    laps = Puppet(RING).follow_road(-5, LAP + 5, speed=speed).saw(Lap)
    assert [lap.time for lap in laps] == pytest.approx([LAP / speed], rel=1e-4)
    assert laps[0].sectors == pytest.approx([LAP / speed / 3] * 3, rel=2e-4)
    assert laps[0].void is None


def test_each_lap_starts_as_the_last_one_ends():
    first, second = Puppet(RING).follow_road(-5, 2 * LAP + 5, speed=40).saw(Lap)
    assert second.start == pytest.approx(first.start + first.time)


def test_crossing_the_line_backward_and_forward_counts_no_lap():
    car = Puppet(RING).follow_road(-5, 10).follow_road(10, -10)
    assert car.saw(LapVoided) == [LapVoided("went back over the start line")]
    assert car.referee.timer.time is None
    assert not car.follow_road(-10, 10).saw(Lap)
    assert [lap.time for lap in car.follow_road(10, LAP + 1).saw(Lap)] == pytest.approx(
        [LAP / 15], abs=0.02
    )


def test_backing_over_the_line_after_a_lap_does_not_count_it_twice():
    car = Puppet(RING).follow_road(-5, LAP + 5).follow_road(5, -5).follow_road(-5, 5)
    assert len(car.saw(Lap)) == 1


def test_starting_on_the_line_counts_no_lap():
    car = Puppet(RING, at=RING.pose_at(0)).stay(0.1).follow_road(0, 30)
    assert not car.saw(Lap)


def test_a_lap_the_wrong_way_round_counts_nothing():
    assert not Puppet(RING).follow_road(-5, -2 * LAP - 20, speed=40).events


def test_running_wide_costs_time_but_keeps_the_lap():
    car = Puppet(RING).follow_road(-5, 50).follow_road(50, 120, offset=-12)
    assert not car.frame.on_road
    assert car.follow_road(120, LAP + 1).saw(Lap)[0].void is None


def test_running_far_wide_says_at_once_why_the_lap_is_void():
    car = Puppet(RING).follow_road(-5, 50).follow_road(50, 75, offset=-20)
    assert car.saw(LapVoided) == [LapVoided("missed a checkpoint")]
    assert car.follow_road(75, LAP + 1).saw(Lap)[0].void == "missed a checkpoint"
    assert car.follow_road(1, LAP + 1).saw(Lap)[1].void is None


def test_cutting_a_corner_between_checkpoints_voids_the_lap():
    car = Puppet(RING).follow_road(-5, 50).follow_road(50, 90, offset=9)
    assert car.saw(LapVoided) == [LapVoided("cut a corner")]


def test_driving_across_the_infield_never_gives_a_lap_that_counts():
    car = Puppet(RING).follow_road(-5, 20).move([20 - 35j, -20 - 35j, -30j, 20 - 35j])
    car.move([20 - 35j, 40j, -20 - 35j]).follow_road(-20, 10)
    assert all(lap.void for lap in car.saw(Lap))
    assert car.saw(LapVoided)


def test_a_crossing_does_not_confuse_progress():
    car = Puppet(EIGHT).follow_road(-5, EIGHT.length + 5, offset=3, speed=30)
    assert [lap.void for lap in car.saw(Lap)] == [None]
    assert car.referee.timer.odometer == pytest.approx(EIGHT.length + 10, abs=1)


def test_turning_off_at_a_crossing_voids_the_lap():
    quarter = EIGHT.length / 4
    car = Puppet(EIGHT).follow_road(-5, quarter).follow_road(3 * quarter, 4 * quarter + 5)
    assert car.saw(LapVoided)
    assert all(lap.void for lap in car.saw(Lap))


def test_an_open_course_is_timed_from_moving_off_to_its_end():
    car = Puppet(straight(200.0)).stay(2)
    assert not car.saw(LapStarted)
    (lap,) = car.follow_road(5, 200, speed=20).follow_road(200, 0).follow_road(0, 200).saw(Lap)
    assert lap.time == pytest.approx(car.referee.timer.lap_length / 20)
    assert car.referee.finished


@pytest.mark.parametrize("start", [0.0, 0.4, 6.0])
def test_a_car_that_starts_on_the_line_or_just_past_it_is_timed_once_it_moves(start):
    car = Puppet(RING, at=RING.pose_at(start)).stay(1)
    assert car.referee.timer.time is None
    (lap,) = car.follow_road(start, LAP + 1).saw(Lap)
    assert (lap.void, lap.time) == (None, pytest.approx((LAP - start) / 15, abs=0.02))


def test_an_open_course_is_timed_between_its_lines():
    track = Track(straight_road(run_up=30.0, run_out=50.0))
    (lap,) = Puppet(track).follow_road(5, 155, speed=20).saw(Lap)
    assert (lap.start, lap.time) == pytest.approx((25 / 20, 120 / 20), abs=0.01)


@pytest.mark.parametrize(("counts", "void"), [(None, None), (False, "took the shortcut")])
def test_a_shortcut_counts_unless_the_track_says_that_it_does_not(counts, void):
    track = Track(rounded_box(side_roads=[side_road(*SHORTCUT, kind="shortcut", counts=counts)]))
    car = Puppet(track).follow_road(-5, 40).move(track.side_roads[0].line.places)
    (lap,) = car.follow_road(car.frame.distance, track.length + 1).saw(Lap)
    assert lap.void == void
    assert lap.time < (track.length - 90) / 15


def test_a_lap_ends_and_the_next_starts_in_the_pit_lane():
    track = Track(rounded_box(side_roads=[side_road(*PIT_LANE, kind="pit")]))
    car = Puppet(track).follow_road(-5, track.length - 70).move(track.side_roads[0].line.places)
    laps = car.follow_road(70, track.length + 1).saw(Lap)
    assert [lap.void for lap in laps] == [None, None]


def test_a_street_across_the_infield_is_no_way_round():
    track = Track(rounded_box(side_roads=[side_road(*SHORTCUT, kind="street")]))
    car = Puppet(track).follow_road(-5, 40).move(track.side_roads[0].line.places)
    assert car.follow_road(car.frame.distance, track.length + 1).saw(Lap)[0].void
