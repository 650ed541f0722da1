from sandbox import load_car, load_track
from sandbox.app import navigation
from sandbox.game import career, medal_records
from sandbox.game.career import EVENTS, KNOCKOUT, PLAYER
from sandbox.game.medals import MedalTargets
from sandbox.modes.solo import TIME_ATTACK
from tests.app.harness import SIZES
from tests.app.play.driving import drive_until, hold
from tests.game.driving import ring


def win_all_before(name):
    names = list(EVENTS)
    medals = dict.fromkeys(names[: names.index(name)], "gold")
    career.update_career(lambda _: career.Career(medals=medals))


def test_the_first_event_is_won_on_two_keys_and_is_still_won_after_a_restart(game):
    navigation.go_to(game.app, "career")
    game.tap("enter")
    hold(game, 2, "up")
    hold(game, 6, "up", "left")
    assert game.sees("Passed")
    assert game.sees("New livery: Pinstripe")
    game.tap("enter")
    assert game.sees("Gold medal")
    game.tap("enter")
    assert game.app.top.chosen.name == "Hold a circle"
    game.restart()
    navigation.go_to(game.app, "career")
    assert game.sees(f"1 of {len(EVENTS)} events")


def test_a_prize_is_fitted_from_the_results_and_worn_in_the_next_event(game):
    navigation.go_to(game.app, "career")
    assert game.sees("Pinstripe livery")
    game.tap("enter")
    hold(game, 2, "up")
    hold(game, 4, "up", "left")
    game.tap("enter")
    game.click("Fit it in the garage")
    game.run()
    game.tap("escape", "k", "enter")
    assert game.app.top.run.replay().car.appearance.livery == "pinstripe"


def test_a_prize_that_is_not_won_can_only_be_tried_on(game):
    navigation.go_to(game.app, "garage")
    for text in "Looks", "No livery", "Two-tone (to win)":
        game.click(text)
    game.run()
    assert game.sees("To keep Two-tone, win a medal in the career’s “Transition”.")
    assert game.app.car.appearance.livery is None


def test_a_class_event_says_why_a_car_is_outside_it_and_lends_one(game):
    win_all_before("Lightweights")
    navigation.go_to(game.app, "career")
    assert game.sees("Its power to weight is 176 kW/t, and the Light class allows at most 110.")
    game.click("Drive it in a borrowed Featherweight")
    assert {seat.setup.name for seat in game.app.top.run.seats} == {"Featherweight"}


def test_a_setup_that_fits_is_driven_for_the_pace_cars_targets(game):
    win_all_before("Bring your own")
    rookie, light = game.app.car, load_car("featherweight")
    medal_records.keep_targets(
        load_track("harbor-loop"),
        game.app.settings.as_driven(rookie),
        MedalTargets(TIME_ATTACK, 3, 2, 1),
    )
    game.app.choose_car(light, None)
    navigation.go_to(game.app, "career")
    assert game.sees("Featherweight fits, at 101 kW/t.")
    game.tap("enter")
    drive = game.app.top.drive
    assert (drive.setup_name, drive.medals.targets.gold) == ("Featherweight", 1)


def test_every_briefing_can_be_read_with_a_pad_in_the_smallest_window(game):
    game.resize(*SIZES[0])
    game.plug_pad()
    navigation.go_to(game.app, "career")
    for stage in career.STAGES:
        for event in stage.events:
            assert (game.layout_faults(), game.app.top.chosen) == ([], event)
            game.tap_pad("right" if event is stage.events[-1] else "down")


def test_a_locked_event_says_what_opens_it_and_does_not_start(game):
    navigation.go_to(game.app, "career")
    game.tap("right")
    assert game.sees("Win medals in 3 Drift school events first.")
    game.tap("enter")
    assert game.sees(f"0 of {len(EVENTS)} events")


def test_losing_a_knockout_battle_is_final(game, monkeypatch):
    monkeypatch.setattr(career, "load_track", lambda name: ring(25.0).spec)  # for shorter runs
    win_all_before(KNOCKOUT.name)
    game.resize(*SIZES[0])
    navigation.go_to(game.app, "career")
    game.tap("enter")
    assert (game.sees("Drive the quarterfinal"), game.layout_faults()) == (True, [])
    game.tap("enter")
    for _ in range(2):
        game.press("up", "right")
        drive_until(game, lambda: len(game.app.screens) > 1, 30)
        game.release("up", "right")
        assert career.load_career().is_in_knockout == game.sees("After run 1")
        game.tap("enter")
    assert game.sees("Draw the bracket")
    assert career.load_career().bracket.count(PLAYER) == 1


def test_a_damaged_career_is_set_aside_with_a_word(game, home):
    home.mkdir(exist_ok=True)
    (home / "career.toml").write_text('medals = { "Club race" = "tin" }')
    navigation.go_to(game.app, "career")
    game.run()
    assert game.sees("career-damaged.toml")
