import time
from datetime import UTC, date, datetime, timedelta

import pytest

from sandbox import SandboxError, load_track
from sandbox.formats.daily import daily_track, day_named, today
from sandbox.formats.library import TRACKS
from sandbox.game.match import event_match
from sandbox.modes.catalog import modes_for
from sandbox.track import generator
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.problems import find_problems
from tests.formats.samples import loop

WEEK = [date(2027, 1, 4) + timedelta(days) for days in range(7)]


def test_a_day_has_the_same_road_on_every_machine_and_in_every_version():
    assert [shape_fingerprint(daily_track(day)) for day in WEEK[:2]] == [
        "1018281e13d542e2",
        "09e97e6d72f2359c",
    ]


def test_each_day_is_another_road_that_can_be_driven_in_its_mode():
    tracks = [daily_track(day) for day in WEEK]
    assert len(set(map(shape_fingerprint, tracks))) == len(WEEK)
    for track in tracks:
        assert event_match(track).mode in modes_for(track)
        assert not find_problems(track)


def test_errors_in_the_last_digits_of_the_arithmetic_change_nothing(monkeypatch):
    exact = [daily_track(day) for day in WEEK]
    rect, exp = generator.rect, generator.exp
    monkeypatch.setattr(generator, "rect", lambda size, angle: rect(size, angle) * (1 + 1e-14j))
    monkeypatch.setattr(generator, "exp", lambda power: exp(power) * (1 - 1e-14))
    assert [daily_track.__wrapped__(day) for day in WEEK] == exact


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs POSIX time zones")
@pytest.mark.parametrize("zone", ["EAST-14", "WEST+12"])
def test_the_day_is_the_same_in_every_time_zone(monkeypatch, zone):
    """At any moment, one of these zones has another date than Greenwich."""
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        before, day, after = datetime.now(UTC), today(), datetime.now(UTC)
    time.tzset()
    assert day in (before.date(), after.date())


def test_a_day_is_named_unless_the_player_has_a_track_of_that_name():
    assert day_named("Daily 2027-01-04") == day_named("daily-2027-01-04") == WEEK[0]
    assert load_track("daily-2027-01-04") == daily_track(WEEK[0])
    assert day_named("daily")
    assert day_named("daily-grind") is None
    with pytest.raises(SandboxError, match="write the day as in daily-"):
        day_named("daily-2027-02-30")
    TRACKS.add(loop().model_copy(update={"name": "Daily"}))
    assert day_named("daily") is None
