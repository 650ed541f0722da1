"""The editor and the garage, with their file changed by another program."""

from typing import NamedTuple

import pytest

from sandbox.app import navigation
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.outside_edits import WATCH_SECONDS
from sandbox.editor.nodes import revised
from sandbox.formats.specs import load_any, save_track
from tests.formats.samples import loop, written


class Open(NamedTuple):
    path: object
    value: object
    """Gives what the screen holds."""
    describe: object
    """Changes its description there."""

    def edit_outside(self, old='"Mine"', new='"Theirs"  # typed outside'):
        self.path.write_text(self.path.read_text().replace(old, new))

    def copy(self, word):
        return self.path.with_stem(f"mine-{word}")


@pytest.fixture(params=["editor", "garage"])
def opened(request, game, tmp_path):
    path = tmp_path / "work" / "mine.toml"
    if request.param == "garage":
        written(path, 'name = "Mine"\n[body]\nmass = 950\n')
        game.app.choose_car(load_any(path), path)
        navigation.go_to(game.app, "garage")
        draft = game.app.shared(GarageState).slots.draft
        held = Open(path, lambda: draft.car, lambda text: draft.set_text("description", text))
    else:
        save_track(loop("Mine"), path)
        navigation.edit_track(game.app, load_any(path), path)
        document = navigation.editor(game.app).editor.document
        held = Open(
            path,
            lambda: document.spec,
            lambda text: document.apply("Edit", spec=revised(document.spec, description=text)),
        )
    game.run(WATCH_SECONDS + 0.1)
    return held


@pytest.mark.parametrize("wait", [0, WATCH_SECONDS + 0.1])
def test_an_edit_outside_is_taken_up_and_survives_a_save(game, opened, wait):
    opened.edit_outside()
    text = opened.path.read_text()
    game.run(wait)
    game.tap("ctrl+s")
    assert (opened.value().name, opened.path.read_text()) == ("Theirs", text)


def test_with_changes_on_both_sides_it_asks_until_answered_and_keeps_the_files(game, opened):
    opened.describe("here")
    opened.edit_outside()
    theirs = opened.path.read_text()
    game.run(WATCH_SECONDS + 0.1)
    game.click("Not now")
    game.tap("ctrl+s")
    assert opened.path.read_text() == theirs
    game.click("Keep mine")
    assert load_any(opened.path) == opened.value()
    assert (opened.value().name, opened.value().description) == ("Mine", "here")
    assert opened.copy("outside").read_text() == theirs


def test_loading_the_file_keeps_the_changes_made_here(game, opened):
    opened.describe("here")
    mine = opened.value()
    opened.edit_outside()
    game.send("on_close")
    game.tap("enter")
    game.click("Load the file")
    assert game.quit
    assert (load_any(opened.path).name, load_any(opened.copy("mine"))) == ("Theirs", mine)


def test_a_half_typed_edit_outside_is_not_saved_over_unasked(game, opened):
    opened.edit_outside(new='"Theirs')
    theirs = opened.path.read_text()
    game.tap("ctrl+s")
    assert opened.path.read_text() == theirs
    game.click("Keep mine")
    assert (load_any(opened.path).name, opened.copy("outside").read_text()) == ("Mine", theirs)


def test_a_new_comment_is_no_conflict_and_a_deleted_file_is_saved_again(game, opened):
    opened.describe("here")
    opened.edit_outside(new='"Mine"  # a note')
    game.tap("ctrl+s")
    assert ("# a note" in opened.path.read_text(), load_any(opened.path)) == (True, opened.value())
    opened.path.unlink()
    game.tap("ctrl+s")
    assert load_any(opened.path) == opened.value()
