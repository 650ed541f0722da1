from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest

from sandbox.core.errors import SandboxError
from sandbox.drivers.robot.profiles import EXPERT, Rival
from sandbox.game.battle import Battle, RecordedBattle, decide, judged_course, totals_of
from sandbox.game.robot_lap import robot_lap
from sandbox.game.run import CarEntry
from sandbox.replay.playback import verify
from tests.drivers.newcomer import Tapper
from tests.drivers.robot.garage import car_named, track_named
from tests.game.driving import ring, rookie, straight

RING = ring(24.0, width=14.0)


def one_run(battle):
    while not battle.run_over:
        battle.step()
    return battle.runs[-1]


@cache
def novice_against_expert():
    novice = replace(EXPERT, name="Novice", skill="novice")
    battle = Battle(RING, Rival(rookie(), novice), Rival(rookie()))
    one_run(battle)
    assert battle.verdict is None
    battle.next_run()
    one_run(battle)
    return battle


def test_the_roles_swap_and_the_better_driver_wins():
    battle = novice_against_expert()
    assert [(run.lead, run.finished) for run in battle.runs] == [(0, True), (1, True)]
    assert battle.over
    assert battle.verdict.winner == 1
    assert battle.verdict.reason.startswith("Apex had the better")


def test_its_replay_verifies_and_is_judged_alike():
    battle = novice_against_expert()
    replay = battle.replay()
    verify(replay)
    assert totals_of(replay) == pytest.approx(battle.verdict.totals)


def test_the_best_chaser_stays_within_three_meters():
    run = one_run(Battle(track_named("the-wall"), *[Rival(car_named("pro"))] * 2, record=False))
    assert run.finished
    assert run.gap < 3


def test_it_chases_a_person_on_the_keys():
    keys = Tapper(RING)
    person = CarEntry(rookie(), "line", SimpleNamespace(drive=lambda frame, _: keys(frame)))
    run = one_run(Battle(RING, person, Rival(rookie()), record=False))
    assert run.finished
    assert run.gap < 4


def test_a_recorded_lead_is_chased_for_one_run_and_not_moved():
    lap = robot_lap(rookie(), RING, "drift", record=True, keep_frames=True)
    battle = RecordedBattle(RING, lap.replay, Rival(rookie()))
    run = one_run(battle)
    assert run.finished
    assert run.chase_score > 70
    assert battle.over
    assert battle.frames[0].x == lap.frames[battle.run.ticks - 1].x


def test_a_lead_who_never_sets_off_is_warned_and_then_loses():
    battle, warnings = Battle(RING, CarEntry(rookie()), Rival(rookie()), record=False), set()
    while not battle.run_over:
        battle.step()
        warnings.add((battle.warning(0), battle.warning(1)))
    assert warnings == {(None, None), ("stopped", None)}
    assert (battle.runs[0].fault.role, battle.runs[0].contacts) == ("lead", 0)


def runs(*scores):
    return [
        SimpleNamespace(lead=number % 2, lead_score=lead, chase_score=chase, fault=None)
        for number, (lead, chase) in enumerate(scores)
    ]


def test_a_tie_is_run_again_at_most_twice():
    tied = (80.0, 70.0), (80.3, 70.0)
    assert decide(runs(*tied), "ab").winner is None
    assert decide(runs(*tied * 2), "ab").winner is None
    assert decide(runs(*tied * 3), "ab").winner == 1
    assert decide(runs(*tied, (80.0, 70.0), (80.0, 75.0)), "ab")[:2] == (0, (155.0, 150.0))


def test_a_track_with_nothing_to_judge_gets_a_clip_inside_each_corner():
    track = judged_course(track_named("harbor-loop"))
    assert len(track.spec.clips) >= 3
    for clip in track.spec.clips:
        distance, offset = track.locate(clip.x, clip.y)
        assert offset * track.line.curvature[int(distance / track.line.spacing)] > 0


@pytest.mark.parametrize(
    ("track", "message"), [(straight, "no corner"), (lambda: track_named("cone-yard"), "a road")]
)
def test_some_tracks_cannot_hold_a_battle(track, message):
    with pytest.raises(SandboxError, match=message):
        Battle(track(), Rival(rookie()), Rival(rookie()))
