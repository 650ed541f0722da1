"""Dropped files and pasted codes."""

import numpy as np
import pytest

from sandbox.app import navigation, receiving
from sandbox.cards.face import draw_card
from sandbox.core.controls import Controls
from sandbox.formats.codes import share_code, write_card
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.specs import load_car, load_track, save_car, save_track
from sandbox.game.run import Run
from sandbox.gui import dialogs
from sandbox.modes.solo import TIME_ATTACK
from sandbox.replay.replay_files import save_replay
from sandbox.track.compiled import Track
from sandbox.track.layouts import course_of
from tests.formats.samples import loop

GIFT = load_track("figure-eight").model_copy(update={"name": "../Gift"})


def driven_track(game):
    return game.app.top.run.track.spec


@pytest.mark.parametrize(
    "opener",
    [
        navigation.drive,
        lambda app: navigation.go_to(app, "picker"),
        lambda app: navigation.go_to(app, "settings"),
    ],
)
def test_a_pasted_code_is_kept_and_driven_from_any_screen(game, opener):
    opener(game.app)
    game.paste(f"try this: {share_code(GIFT)} :)")
    assert driven_track(game) == GIFT
    assert [load_track(path) for path in TRACKS.folder.glob("*.toml")] == [GIFT]


def test_a_card_and_a_file_of_the_same_track_are_kept_once(game, tmp_path):
    write_card(GIFT, draw_card(GIFT), tmp_path / "card.png")
    save_track(GIFT, tmp_path / "gift.toml")
    for name in ("card.png", "gift.toml"):
        game.drop(tmp_path / name)
        assert driven_track(game) == GIFT
    assert list(TRACKS.folder.glob("*.toml")) == [game.app.track_path]


def test_a_dropped_road_is_imported_in_the_background_and_driven(game, tmp_path):
    angles = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    rows = "\n".join(f"{80 * np.cos(angle)},{80 * np.sin(angle)}" for angle in angles)
    (path := tmp_path / "Ring.CSV").write_text(f"x,y\n{rows}")
    game.drop(path)
    game.until(lambda: game.sees("Took:"))
    game.click("Keep this track")
    assert game.app.top.run.track.length == pytest.approx(2 * np.pi * 80, rel=0.01)


def test_a_dropped_car_is_kept_and_taken_at_once(game, tmp_path):
    car = load_car("pro").model_copy(update={"name": "Lent"})
    save_car(car, tmp_path / "lent.toml")
    navigation.drive(game.app)
    game.drop(tmp_path / "lent.toml")
    game.run()
    assert game.app.top.run.seat.setup == car == CARS.named("lent").value


def test_a_dropped_replay_can_be_raced_on_its_own_road(game, tmp_path):
    run = Run.solo(load_car("pro"), Track(GIFT), TIME_ATTACK)
    for _ in range(50):
        run.step(Controls(throttle=1))
    save_replay(run.replay(), tmp_path / "lap.replay")
    game.drop(tmp_path / "lap.replay")
    game.click("Race its ghost")
    assert (driven_track(game), game.app.top.run.mode) == (GIFT, TIME_ATTACK)
    assert game.app.top.drive.rival.reference.ghost.car.name == "Pro"


def test_a_draft_with_no_road_opens_in_the_editor(game, tmp_path):
    (path := tmp_path / "draft.toml").write_text('name = "Dot"\npoints = [{ x = 0, y = 0 }]')
    game.drop(path)
    assert game.app.top is navigation.editor(game.app)
    assert game.sees("Dot")


@pytest.mark.parametrize("name", ["a.toml", "a.png", "a.replay", "a.docx"])
def test_a_bad_file_gets_a_message_and_does_not_stop_the_next(game, tmp_path, name):
    (tmp_path / name).write_text("nonsense")
    game.drop(tmp_path / name, CARS.find("pro"))
    assert [name in toast.text for toast in game.app.toasts.shown] == [True, False]
    assert game.app.car.name == "Pro"


def test_pasting_other_text_says_so(game):
    game.paste("see you at eight")
    assert game.sees("The clipboard")


def test_a_track_that_cannot_be_kept_is_still_driven(game, home):
    home.write_text("a file where the folder should be")
    game.paste(share_code(GIFT))
    assert driven_track(game) == GIFT
    assert game.sees("was not saved")


def test_a_screen_with_unsaved_work_is_asked_before_it_is_replaced(game):
    screen = game.app.top
    screen.confirm_leave = lambda then: dialogs.confirm(game.app, "Lose it?", "", {"Yes": then})
    game.paste(share_code(GIFT))
    game.click("Cancel")
    assert game.app.top is screen
    game.send("on_close")
    assert not game.quit
    game.click("Yes")
    assert game.quit


def test_a_track_opened_from_a_card_is_kept_only_if_the_player_says_so(game):
    game.app.choose_track(GIFT, None)
    for answer, kept in (("Just drive", []), ("Keep it", [GIFT])):
        receiving.offer_to_keep(game.app)
        game.click(answer)
        assert [entry.value for entry in TRACKS.entries() if not entry.bundled] == kept
    receiving.offer_to_keep(game.app)
    assert not game.sees("Keep this track?")


def test_a_code_of_ones_own_town_or_of_a_course_adds_no_twin(game):
    street = {"kind": "street", "name": "Oak", "points": [{"x": 0, "y": 0}, {"x": 0, "y": -50}]}
    path = TRACKS.add(town := loop(real_place=True, side_roads=[street]))
    for sent in (town, course_of(town, reverse=True)):
        receiving.paste(game.app, share_code(sent))
        assert game.app.track_path == path
    assert list(TRACKS.folder.glob("*.toml")) == [path]
