"""A sample of `tests.benchmarks.cheating`, on short tracks."""

from functools import cache

import pytest

from sandbox import load_car
from sandbox.game.medals import medal_targets
from sandbox.modes.catalog import MODES
from sandbox.modes.solo import TIME_ATTACK
from sandbox.track.compiled import Track
from sandbox.track.generator import generate_track
from tests.drivers.robot.garage import track_named
from tests.game.cheats import CHEATS, cut, prize_for, prizes
from tests.game.driving import straight


@cache
def short_circuit():
    return Track(generate_track("circuit", 3, 250))


@pytest.mark.parametrize("mode", MODES.values(), ids=str)
def test_no_cheat_earns_a_medal_on_a_generated_track(mode):
    assert prizes(short_circuit(), mode, load_car("rookie"), "line") == {}


def test_the_pavement_of_the_practice_lot_wins_no_race():
    lot = track_named("practice-lot")
    assert prizes(lot, MODES["race"], load_car("rookie"), "line", [cut]) == {}


def test_the_check_can_fail_where_the_throttle_is_all_that_a_road_asks():
    strip, car = straight(150.0), load_car("rookie")
    targets = medal_targets(strip.spec, car, TIME_ATTACK)
    assert prize_for(CHEATS[1], strip, TIME_ATTACK, car, "line", targets, 30)
