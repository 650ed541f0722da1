from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest

from sandbox.core.errors import SandboxError
from sandbox.drivers.robot.profiles import EXPERT, Rival
from sandbox.game.match import chase_of
from sandbox.game.robot_lap import robot_lap
from sandbox.game.run import CarEntry, Run
from sandbox.modes.battle import BATTLE, decide, judged_course
from sandbox.race.chase_marks import mark_chase
from sandbox.race.tandem import Fault
from sandbox.replay.playback import AlteredError, verify
from tests.drivers.newcomer import Tapper
from tests.drivers.robot.garage import car_named, track_named
from tests.game.driving import ring, rookie, straight

RING = ring(24.0, width=14.0)


def battle_of(track, first, second, record=False):
    return Run([first, second], track, BATTLE, record=record)


def one_run(battle):
    while not battle.scorecard.run_over:
        battle.step()
    return battle.scorecard.runs[-1]


@cache
def novice_against_expert():
    novice = replace(EXPERT, name="Novice", skill="novice")
    battle = battle_of(RING, Rival(rookie(), novice), Rival(rookie()), record=True)
    one_run(battle)
    assert battle.scorecard.verdict is None
    battle.line_up()
    one_run(battle)
    return battle


def test_the_roles_swap_and_the_better_driver_wins():
    battle = novice_against_expert().scorecard
    assert [(run.lead, run.finished) for run in battle.runs] == [(0, True), (1, True)]
    assert battle.is_over
    assert battle.verdict.winner == 1
    assert battle.verdict.reason.startswith("Apex had the better")


def test_its_replay_verifies_and_is_judged_alike():
    battle = novice_against_expert()
    replay = battle.replay()
    verify(replay)
    assert [car.result.score for car in replay.cars] == list(battle.scorecard.verdict.totals)
    forged = replay.cars[0].model_copy(update={"result": replay.cars[1].result})
    with pytest.raises(AlteredError, match="times and scores"):
        verify(replay.model_copy(update={"cars": (forged, replay.cars[1])}))


def test_a_rewind_takes_back_a_fault():
    battle = battle_of(RING, CarEntry(rookie()), Rival(rookie()), record=True)
    assert one_run(battle).fault.reason == "stopped"
    battle.rewind(100)
    assert not battle.scorecard.run_over
    assert one_run(battle).fault.reason == "stopped"
    assert len(battle.scorecard.runs) == 1
    verify(battle.replay())


def test_the_best_chaser_stays_within_three_meters():
    run = one_run(battle_of(track_named("the-wall"), *[Rival(car_named("pro"))] * 2))
    assert run.finished
    assert run.gap < 3


def test_it_chases_a_person_on_the_keys():
    keys = Tapper(RING)
    person = CarEntry(rookie(), "line", SimpleNamespace(drive=lambda frame, _: keys(frame)))
    run = one_run(battle_of(RING, person, Rival(rookie())))
    assert run.finished
    assert run.gap < 4


def test_a_recorded_lead_is_chased_for_one_run_and_not_moved():
    lap = robot_lap(rookie(), RING, "drift", record=True, keep_frames=True)
    battle = Run([Rival(rookie())], RING, chase_of(lap.replay, RING.spec).mode)
    run = one_run(battle)
    assert run.finished
    assert run.chase_score > 70
    assert battle.scorecard.is_over
    assert battle.scorecard.recorded_frames()[0].x == lap.frames[battle.ticks - 1].x
    verify(battle.replay())


def test_a_lead_who_never_sets_off_is_warned_and_then_loses():
    battle, warnings = battle_of(RING, CarEntry(rookie()), Rival(rookie())), set()
    card = battle.scorecard
    while not card.run_over:
        battle.step()
        warnings.add((card.warning(0), card.warning(1)))
    assert warnings == {(None, None), ("Keep moving", None)}
    assert (card.runs[0].fault.role, card.runs[0].contacts) == ("lead", 0)


def runs(*scores):
    return [
        SimpleNamespace(lead=number % 2, lead_score=lead, chase_score=chase, faults=())
        for number, (lead, chase) in enumerate(scores)
    ]


def test_a_tie_is_run_again_at_most_twice():
    tied = (80.0, 70.0), (80.3, 70.0)
    assert decide(runs(*tied), "ab").winner is None
    assert decide(runs(*tied * 2), "ab").winner is None
    assert decide(runs(*tied * 3), "ab").winner == 1
    assert decide(runs(*tied, (80.0, 70.0), (80.0, 75.0)), "ab")[:2] == (0, (155.0, 150.0))


def test_a_fault_loses_to_a_clean_battle_whatever_the_points():
    results = runs((0.0, 2.0), (60.0, 95.0))
    results[0].faults = (Fault("lead", "spun", 0.0, 0.0),)
    assert decide(results, "ab") == (1, (95.0, 62.0), "a spun in run 1.")


def test_nobody_wins_on_the_other_s_faults_alone():
    results = runs((3.0, 0.0), (0.0, 2.0))
    results[1].faults = (Fault("lead", "spun", 0.0, 0.0),)
    assert decide(results, "ab").winner is None


def test_a_parked_opponent_gives_only_what_is_earned():
    battle = battle_of(RING, Rival(rookie()), CarEntry(rookie()))
    battle.finish()
    card = battle.scorecard
    assert card.verdict.winner == 0
    assert card.verdict.totals == (pytest.approx(card.runs[0].lead_score), 0)
    assert 50 < card.verdict.totals[0] < 100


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
        battle_of(track(), Rival(rookie()), Rival(rookie()))


def test_ramming_every_lead_run_short_wins_no_tie():
    results = runs((50.0, 20.0), (3.0, 0.0))
    results[1].faults = (Fault("chase", "caused a contact", 0.0, 0.0),)
    assert decide(results, "ab").winner is None
    assert decide(results * 3, "ab").winner == 1


def test_following_on_grip_earns_a_chase_nothing():
    samples = novice_against_expert().scorecard.runs[0].samples
    gripping = [sample._replace(chase_angle=0.0) for sample in samples]
    assert sum(loss.points for loss in mark_chase(list(samples))) < 50
    assert sum(loss.points for loss in mark_chase(gripping)) == pytest.approx(100)
