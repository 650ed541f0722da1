from sandbox.app import navigation
from sandbox.app.crash import report_crash
from sandbox.formats.specs import load_track
from tests.app.editor.studio import Studio


def drafts(home):
    return list(home.glob("drafts/*.toml"))


def test_closing_asks_even_while_driving_and_cancel_stays(game, studio, home):
    studio.draw_loop()
    game.tap("tab")
    game.send("on_close")
    game.click("Cancel")
    assert not game.quit
    game.send("on_close")
    game.click("Save")
    game.tap("enter")
    assert game.quit
    assert load_track(home / "tracks" / "untitled.toml") == studio.document.spec
    assert drafts(home) == []


def test_discarded_work_is_not_offered_back(game, studio, home):
    studio.draw_loop()
    game.tap("ctrl+q")
    assert len(drafts(home)) == 1
    game.click("Discard")
    assert game.quit
    game.restart()
    assert drafts(home) == []


def test_a_failed_save_neither_quits_nor_loses_the_track(game, studio, home):
    studio.draw_loop()
    home.mkdir(exist_ok=True)
    (home / "tracks").write_text("a file where the folder should be")
    game.tap("ctrl+q", "enter", "enter")
    assert game.sees("cannot save")
    assert not game.quit
    assert studio.document.modified


def test_a_draft_is_offered_back_after_the_game_dies(game, home):
    studio = Studio(game)
    studio.draw_loop()
    game.run(1.1)
    spec = studio.document.spec
    (draft,) = drafts(home)
    draft.rename(draft.with_stem("killed"))  # out from under its lock, as a kill would leave it

    game.restart()
    studio = Studio(game)
    game.run()
    game.click("Restore")
    assert studio.document.spec == spec
    game.tap("ctrl+s", "enter")
    assert drafts(home) == []


def test_the_crash_handler_saves_the_draft_and_says_where(game, studio, home):
    studio.draw_loop()
    message = report_crash(RuntimeError(), [screen.rescue for screen in game.app.work_holders])
    assert str(drafts(home)[0]) in message


def test_a_disk_that_refuses_drafts_is_reported_once(game, studio, home):
    home.mkdir(exist_ok=True)
    (home / "drafts").write_text("a file where the folder should be")
    studio.draw_loop()
    game.run(1.1)
    assert game.sees("No draft")
    game.app.toasts.shown.clear()
    game.run(1.1)
    assert not game.sees("No draft")


def test_an_edited_bundled_track_is_saved_as_the_users_own(game, home):
    bundled = game.app.track_path
    before = bundled.read_bytes()
    navigation.edit(game.app)
    game.tap("m", "ctrl+s", "enter")
    assert bundled.read_bytes() == before
    assert (
        load_track(next(home.glob("tracks/*.toml")))
        == navigation.editor(game.app).editor.document.spec
    )


def test_choosing_another_track_does_not_replace_unsaved_work_unasked(game, studio):
    studio.draw_loop()
    spec = studio.document.spec
    navigation.edit(game.app)
    game.click("Cancel")
    assert studio.document.spec == spec
