from datetime import date

import pytest

from sandbox.app import navigation
from sandbox.formats import daily
from sandbox.game import medal_records
from sandbox.game.medals import MedalTargets
from sandbox.modes.solo import TIME_ATTACK
from tests.app.harness import SIZES
from tests.app.play.driving import drive_until

TUESDAY = date(2027, 1, 5)


@pytest.fixture(autouse=True)
def short_tuesday(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: TUESDAY)
    monkeypatch.setattr(daily, "LENGTH", 150.0)
    monkeypatch.setattr(daily, "daily_track", daily.daily_track.__wrapped__)


def test_the_days_road_is_driven_in_its_own_car_for_a_medal_and_a_best(game):
    track = daily.daily_track(TUESDAY)
    medal_records.keep_targets(track, track.event.car, MedalTargets(TIME_ATTACK, 90, 60, 1))
    game.resize(*SIZES[0])
    navigation.go_to(game.app, "title")
    game.click("Daily track")
    assert (game.sees("No result yet"), game.layout_faults()) == (True, [])
    game.tap("enter")
    drive = game.app.top.drive
    assert (drive.setup_name, drive.run.mode) == ("Featherweight", TIME_ATTACK)
    drive.run.seat.hand_over()
    drive_until(game, lambda: drive.is_over)
    navigation.go_to(game.app, "daily")
    assert all(map(game.sees, ["Your best: 0:", "Medals on 1 of the last 7 days"]))


def test_a_new_day_begins_while_the_screen_is_open(game, monkeypatch):
    navigation.go_to(game.app, "daily")
    monkeypatch.setattr(daily, "today", lambda: date(2027, 1, 6))
    game.run()
    assert game.sees("2027-01-06 · Judged run")
