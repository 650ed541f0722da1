"""Made-up players, a thousand at a time, each of whom looks after every lap."""

import numpy as np
import pytest

from sandbox.lab.lap_statistics import NOBODY, Schedule, more_laps, winners

PLAYERS = 1000
SCATTER = 0.2

ORDERS = {
    "by turns": [0, 1, 1, 0] * 8,
    "three of each": [0, 0, 0, 1, 1, 1],
    "one and then the other": [0] * 10 + [1] * 16,
    "few of the first": [0] * 3 + [1] * 22,
    "four setups": [0, 1, 2, 3] * 5,
}
NOISES = {
    "even": lambda random, size: random.normal(size=size),
    "skewed": lambda random, size: random.lognormal(size=size),
    "with spins": lambda random, size: (
        random.normal(size=size) + (random.random(size) < 0.15) * random.uniform(8, 25, size)
    ),
}


def schedule(order):
    return Schedule(np.array(order), np.arange(len(order)) + 1, np.ones(len(order), bool))


def lap_times(order, noise="even", learning=0.0, slower=(0, 0, 0, 0), players=PLAYERS):
    """`learning` and `slower` are in units of the scatter."""
    luck = NOISES[noise](np.random.default_rng(26), (len(order), players))
    pace = learning * np.exp(-np.arange(len(order)) / 8) + np.take(slower, order)
    return 30 + SCATTER * (luck + pace[:, None])


def first_winners(order, times):
    """Each player stops at the first winner that they are shown."""
    found = np.full(times.shape[1], NOBODY)
    for count in range(1, len(order) + 1):
        now = winners(schedule(order[:count]), -times[:count], max(order) + 1)
        found = np.where(found == NOBODY, now, found)
    return found


@pytest.mark.parametrize("order", ORDERS.values(), ids=ORDERS)
@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("learning", [0, 12])
def test_equal_setups_get_a_winner_at_most_one_time_in_twenty(order, noise, learning):
    assert np.mean(first_winners(order, lap_times(order, noise, learning)) != NOBODY) <= 0.05


def test_a_poor_third_setup_does_not_make_a_winner_of_two_equal_ones():
    order = [0, 1, 2] * 10
    assert np.mean(first_winners(order, lap_times(order, slower=(0, 0, 6))) != NOBODY) <= 0.05


@pytest.mark.parametrize(
    ("order", "noise", "gap"),
    [
        ("by turns", "even", 2),
        ("by turns", "skewed", 4),
        ("by turns", "with spins", 10),
        ("one and then the other", "even", 6),
        ("four setups", "even", 10),
    ],
)
def test_a_real_difference_is_found_while_the_player_learns(order, noise, gap):
    order = ORDERS[order]
    found = first_winners(order, lap_times(order, noise, 6, (gap, 0, gap, gap)))
    assert np.mean(found == 1) >= 0.9
    assert np.mean(found == 0) <= 0.002


def test_a_slow_first_lap_from_the_grid_is_not_blamed_on_its_setup():
    laps = schedule([0, 1, 1, 0] * 3)
    times = lap_times(laps.setup, players=200) + 2.0 * (laps.setup == 0)[:, None]
    assert (winners(laps, -times, 2) == 1).all()
    assert (winners(laps._replace(is_standing=laps.setup == 0), -times, 2) == NOBODY).all()


def test_laps_that_are_all_alike_have_no_winner():
    laps = schedule([0, 1] * 8)
    results = np.column_stack((np.zeros(16), 30 + 1e-4 * laps.setup))
    assert winners(laps, results, 2).tolist() == [NOBODY, NOBODY]
    assert more_laps(laps, results[:, 0], (0, 1), 2) is None


def test_the_laps_asked_for_are_enough_for_most_players_and_a_third_of_them_are_not():
    order = [0, 1, 1, 0] * 30
    times = lap_times(order, slower=(1, 0), players=40)
    asked = [more_laps(schedule(order[:12]), -each[:12], (1, 0), 2) or 999 for each in times.T]
    whole, third = (order[: 12 + int(np.median(asked) * share)] for share in (1, 1 / 3))
    found = [
        first_winners(each, lap_times(each, slower=(1, 0), players=200)) == 1
        for each in (whole, third)
    ]
    assert np.mean(found[0]) > 0.5 > np.mean(found[1])
