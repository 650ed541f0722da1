from sandbox.app import navigation
from sandbox.game import career
from sandbox.game.career import EVENTS, KNOCKOUT, PLAYER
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
    game.tap("enter")
    assert game.sees("Gold medal")
    game.tap("enter")
    assert game.app.top.chosen.name == "Hold a circle"
    game.restart()
    navigation.go_to(game.app, "career")
    assert game.sees(f"1 of {len(EVENTS)} events")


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
