import pytest

from sandbox.app import navigation
from sandbox.game.school import LESSONS, passed_lessons
from tests.app.play.driving import drive_until, hold


@pytest.fixture(autouse=True)
def school(game):
    navigation.go_to(game.app, "school")


def test_a_lesson_is_passed_on_two_keys_and_leads_to_the_next(game):
    game.tap("enter")
    game.press("up")
    game.run(2)
    game.press("left")
    game.run(6)
    game.release("up", "left")
    assert game.sees("Passed")
    game.tap("enter")
    assert game.layout_faults() == []
    assert passed_lessons() == {"Power over"}
    game.tap("enter")
    assert game.sees("2. Hold a circle")
    game.tap("h")
    assert game.sees("1 of 7 passed")


def test_missing_the_mark_says_what_to_do(game):
    game.click("Handbrake entry")
    game.click("Drive it")
    run = game.app.top.run
    run.seat.set_robot("grip")
    while not game.sees("Not yet"):
        assert run.seat.frame.time < 30
        game.run(1)
    assert game.sees("tap Space")
    assert passed_lessons() == set()


def test_a_fault_in_the_chase_is_rewound_and_the_lesson_then_passed(game):
    game.click("Chase a tandem")
    game.click("Drive it")
    drive = game.app.top.drive
    drive_until(game, lambda: drive.offers_rewind)
    game.run(1.5)
    assert game.sees("Hold Backspace to go back")
    hold(game, 5, "backspace")
    assert not game.sees("A fault")
    drive.players[0].seat.hand_over()
    drive_until(game, lambda: drive.is_over, 30)
    game.tap("enter")
    assert (game.sees("Passed"), game.sees("Gap (m)"), game.layout_faults()) == (True, True, [])
    assert passed_lessons() == {"Chase a tandem"}


def test_a_failed_lead_says_why_and_what_to_do(game):
    game.click("Lead a tandem")
    game.click("Drive it")
    drive_until(game, lambda: game.app.top.drive.offers_rewind)
    game.tap("enter")
    assert all(map(game.sees, ["Not yet", "Stopped", "Keep moving"]))
    assert passed_lessons() == set()


def test_the_robot_key_shows_the_demonstration_and_passes_nothing(game):
    game.tap("enter", "b")
    game.run(1)
    assert game.sees("The robot drives, with no assist")
    game.tap("escape")
    assert game.app.top.run.seat.robot_style is None
    assert passed_lessons() == set()


def test_every_lesson_can_be_read_with_a_pad_in_the_smallest_window(game):
    game.resize(1024, 640)
    game.plug_pad()
    for number, lesson in enumerate(LESSONS):
        navigation.go_to(game.app, "school")
        game.tap_pad(*["down"] * number)
        assert game.sees(lesson.pass_mark)
        assert game.layout_faults() == []
        game.tap_pad("a")
        assert game.sees(lesson.pass_mark)
        assert game.layout_faults() == []


def test_a_lesson_gives_its_speed_in_the_players_unit(game):
    game.app.change_settings(speed_unit="mph")
    game.click("Handbrake entry")
    assert game.sees("above 19 mph")
    game.click("Drive it")
    assert game.sees("above 19 mph")
