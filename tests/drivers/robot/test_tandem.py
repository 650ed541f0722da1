"""The lead and the chase together, in unequal cars and with a chase that lags."""

from dataclasses import replace
from pathlib import Path

import pytest

from sandbox.drivers.robot.chasing import LeadRobot
from sandbox.drivers.robot.profiles import EXPERT, Rival
from sandbox.formats.specs import load_car, load_track
from sandbox.game.run import Run
from sandbox.modes.battle import BATTLE
from sandbox.race.tandem import CORNER, GRACE, STRAIGHT, STRAIGHTENED
from sandbox.sim.session import Session
from sandbox.track.compiled import Track
from tests.drivers.robot.garage import car_named, track_named

RELEASED = Path(__file__).parents[2] / "fixtures" / "released" / "home"


@pytest.mark.parametrize(
    ("track", "lead", "chase"),
    [
        (str(RELEASED / "tracks/my-wall.toml"), str(RELEASED / "cars/heavy-pro.toml"), "rookie"),
        ("switchback-descent", "pro", "featherweight"),
    ],
    ids=["a released setup", "far more power"],
)
def test_a_slower_car_chases_within_four_meters(track, lead, chase):
    rivals = [Rival(load_car(lead)), Rival(load_car(chase))]
    battle = Run(rivals, Track(load_track(track)), BATTLE, record=False)
    while not battle.scorecard.run_over:
        battle.step()
    run = battle.scorecard.runs[0]
    assert run.finished
    assert run.gap < 4
    assert run.lead_score > 65


@pytest.mark.parametrize(
    ("track", "car"), [("the-wall", "rookie"), ("figure-eight", "featherweight")]
)
def test_a_lead_that_waits_for_its_chase_keeps_drifting(track, car):
    track, car = track_named(track), car_named(car)

    def lap(others):
        """Its time, and the longest that it was straight in a corner."""
        robot = LeadRobot(car, track, car, replace(EXPERT, skill="novice"))
        session, drifted_at, longest = Session(car, track), 0.0, 0.0
        while not track.length - 40 < session.frame.distance < track.length - 30:
            frame = session.step(robot.drive(session.frame, others))
            bend = track.line.curvature[int(frame.distance / track.line.spacing)]
            if abs(bend) < CORNER or abs(frame.drift_angle) > STRAIGHT:
                drifted_at = frame.time
            longest = max(longest, frame.time - drifted_at)
        return frame.time, longest

    left_behind = Session(car, track).frame._replace(x=1000.0)
    (alone, _), (waiting, longest) = lap([]), lap([left_behind])
    assert waiting > alone + 1
    assert longest < 0.7 * GRACE[STRAIGHTENED]
