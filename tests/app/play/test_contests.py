"""Battles, races and split screen, on a ring that a robot laps in a few seconds."""

import pytest

from sandbox import load_car
from sandbox.app import navigation
from sandbox.drivers.robot.profiles import EXPERT, RIVALS, Rival
from sandbox.game.match import Match, field_of
from sandbox.game.medal_records import medals_file
from sandbox.modes.battle import BATTLE
from sandbox.modes.race import RACE
from sandbox.modes.solo import FREE_DRIFT
from sandbox.replay.replay_files import save_replay
from sandbox.track.fingerprint import shape_fingerprint
from tests.app.harness import SIZES
from tests.app.play.driving import drive_until, hold
from tests.game.driving import lapped, ring

RING = ring(24.0, width=16.0).spec


def start(game, kind, **fields):
    navigation.play(game.app, Match(RING, kind, **fields))
    return game.app.top


def until_results(game):
    drive_until(game, lambda: len(game.app.screens) > 1, 40)


def medal(kind):
    return medals_file().load().medal(shape_fingerprint(RING), kind)


def test_a_whole_battle_gives_a_verdict_with_its_reasons(game):
    game.resize(*SIZES[0])
    screen = start(game, BATTLE, rivals=(Rival(load_car("rookie"), RIVALS[0]),))
    hold(game, 2, "up")
    assert (screen.run.ticks, game.sees("You lead"), game.layout_faults()) == (0, True, [])
    screen.run.seat.set_robot("drift")
    until_results(game)
    assert game.sees("After run 1")
    screen.run.seat.set_robot(None)
    game.tap("enter")
    assert game.sees("You chase")
    game.press("up", "right")
    until_results(game)
    assert game.sees("Tortoise wins")
    assert game.sees(f"You {screen.run.scorecard.runs[1].fault.reason} in run 2")
    assert game.sees("Gap (m)")
    assert (medal(BATTLE), game.layout_faults()) == (None, [])
    game.click("lead")
    assert game.sees("in the lead") or game.sees("No points were lost")
    game.click("Watch replay")
    assert [car.label for car in game.app.top.playback.cars] == ["You", "Tortoise"]
    game.tap("c")
    assert game.sees("Tandem battle · Tortoise")


@pytest.mark.parametrize("key", ["enter", "tab", "r"])
def test_no_stray_key_throws_a_battle_away(game, key):
    screen = start(game, BATTLE, rivals=(Rival(load_car("rookie"), RIVALS[0]),))
    run = screen.run
    game.press("up", "right")
    until_results(game)
    game.release("up", "right")
    for _ in range(5):
        game.tap(key)
        game.run(0.1)
    assert (game.app.screens[0], screen.run, len(run.scorecard.runs)) == (screen, run, 1)


def test_a_battle_can_be_started_over_on_purpose(game):
    screen = start(game, BATTLE, rivals=(Rival(load_car("rookie"), RIVALS[0]),))
    hold(game, 4, "up")
    game.tap("enter")
    game.click("Start over")
    assert (game.app.top, screen.run.ticks) == (screen, 0)


def test_two_failed_lead_runs_go_to_one_more_time(game):
    screen = start(game, BATTLE, second_car=load_car("pro"))
    for keys in (("w", "d"), ("up", "right")):
        game.press(*keys)
        until_results(game)
        game.release(*keys)
        headline = game.texts()
        game.tap("enter")
    assert "One more time" in headline
    assert (game.app.top, game.sees("Run 3")) == (screen, True)


def test_a_dropped_replay_can_be_chased(game, tmp_path):
    save_replay(lapped(ring(24.0, width=16.0)).replay(), path := tmp_path / "friend.replay")
    game.drop(path)
    game.click("Chase it")
    screen = game.app.top
    game.run(5)
    own, lead = screen.cars
    assert (game.sees("You chase"), len(screen.run.seats)) == (True, 1)
    assert lead.frame.speed > 3 > own.frame.speed
    assert game.sees("get closer")


def test_a_race_runs_from_the_grid_to_a_medal(game):
    screen = start(game, RACE, rivals=field_of(load_car("rookie"), "novice", 1), laps=2)
    assert {"Lap 1 of 2", "2nd"} <= set(game.texts())
    screen.run.seats[1].set_robot("grip")
    screen.run.seat.driver = None  # parked on the grid
    until_results(game)
    assert game.sees("You finished 1st")
    assert game.sees("still racing")
    assert (medal(RACE), game.layout_faults()) == ("bronze", [])


@pytest.mark.parametrize("kind", [FREE_DRIFT, BATTLE, RACE])
def test_in_split_screen_each_player_drives_their_own_car(game, kind):
    game.resize(*SIZES[0])
    screen = start(game, kind, second_car=load_car("pro"))
    first, second = (player.seat for player in screen.drive.players)
    game.run(3.1 * (kind != FREE_DRIFT))
    hold(game, 0.5, "w")
    assert first.frame.speed > 0.5 > second.frame.speed
    hold(game, 0.2, "up")
    assert (first.frame.throttle, second.frame.throttle > 0) == (0, True)
    assert (game.texts().count("FL"), game.layout_faults()) == (2, [])


def test_a_single_pad_goes_to_the_second_player(game):
    screen, pad = start(game, FREE_DRIFT, second_car=load_car("rookie")), game.plug_pad()
    pad.set("righttrigger", 1)
    game.run(0.5)
    assert [car.frame.speed > 0.5 for car in screen.run.seats] == [False, True]


def test_the_picker_sets_up_a_battle_and_a_race_of_eight(game):
    game.app.choose_track(RING, None)
    navigation.go_to(game.app, "picker")
    for choice in ("Tandem battle", "Against Tortoise", "Against Apex", "Drive"):
        game.click(choice)
    assert game.app.top.run.seats[1].rival == EXPERT
    game.tap("t")
    for choice in ("Race", "6 cars", "8 cars", "1 player", "2 players", "Drive"):
        game.click(choice)
    assert [car.name for car in game.app.top.run.seats][5:] == [
        "Smokestack",
        "Player 1",
        "Player 2",
    ]


def test_a_replay_without_a_lap_is_refused_as_a_lead(game, tmp_path):
    save_replay(start(game, FREE_DRIFT).run.replay(), path := tmp_path / "parked.replay")
    game.drop(path)
    game.click("Chase it")
    assert game.sees("no finished lap to chase")


def test_tandem_practice_rewinds_a_fault_and_earns_nothing(game):
    game.app.choose_track(RING, None)
    navigation.go_to(game.app, "picker")
    for choice in ("Tandem battle", "For a medal", "Practice chasing", "Drive"):
        game.click(choice)
    screen = game.app.top
    assert game.sees("You chase")
    game.press("up", "right")
    drive_until(game, lambda: screen.drive.offers_rewind)
    game.release("up", "right")
    game.run(2)
    assert (game.app.top, game.sees("Hold Backspace")) == (screen, True)
    hold(game, 2.5, "backspace")
    assert not screen.drive.is_over
    screen.drive.players[0].seat.hand_over()
    until_results(game)
    assert (game.sees("Run 2: you lead"), medal(BATTLE)) == (True, None)
    assert all(fault.role == "chase" for fault in screen.run.scorecard.runs[0].faults)
