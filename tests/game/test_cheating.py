"""A sample of `tests.benchmarks.cheating`: every cheat, and every mode, on short tracks."""

from functools import cache

import pytest

from sandbox import load_car
from sandbox.modes.battle import BATTLE
from sandbox.modes.race import RACE
from sandbox.modes.solo import FREE_DRIFT, JUDGED_RUN, TIME_ATTACK
from sandbox.track.compiled import Track
from sandbox.track.generator import generate_track
from tests.drivers.robot.garage import track_named
from tests.game import cheats
from tests.game.driving import straight

ROOKIE = load_car("rookie")


@cache
def short_circuit():
    return Track(generate_track("circuit", 3, 250))


def test_no_cheat_earns_a_medal_alone_on_a_generated_track():
    assert cheats.prizes(short_circuit(), ROOKIE, [FREE_DRIFT, TIME_ATTACK, JUDGED_RUN]) == {}


@pytest.mark.parametrize(
    ("mode", "tried"),
    [
        (BATTLE, [cheats.do_nothing, cheats.hold_the_throttle, cheats.reverse, cheats.ram]),
        (RACE, [cheats.lean_on_walls, cheats.circle]),
    ],
    ids=["battle", "race"],
)
def test_no_cheat_wins_a_contest_there(mode, tried):
    assert cheats.prizes(short_circuit(), ROOKIE, [mode], tried) == {}


def test_the_pavement_of_the_practice_lot_wins_no_race():
    assert cheats.prizes(track_named("practice-lot"), ROOKIE, [RACE], [cheats.cut]) == {}


def test_the_check_can_fail_where_the_throttle_is_all_that_a_road_asks():
    assert cheats.prizes(straight(150.0), ROOKIE, [TIME_ATTACK], [cheats.hold_the_throttle])
