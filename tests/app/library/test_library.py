"""Tracks, setups and replays in the real window."""

import pytest

from sandbox.app import navigation
from sandbox.app.garage.garage_state import GarageState
from sandbox.formats.codes import track_from_code
from sandbox.formats.library import CARS, TRACKS
from sandbox.formats.specs import load_car, load_track
from sandbox.game import records
from sandbox.replay.replay_files import replay_folder, save_replay
from sandbox.track.event import ClubEvent
from sandbox.track.layouts import choice_of, course_of
from tests.app.harness import SIZES
from tests.game.driving import lapped, ring


def own_track(name, **changes):
    return TRACKS.add(ring().spec.model_copy(update={"name": name, **changes}))


def own_car(name):
    return CARS.add(load_car("pro").model_copy(update={"name": name}))


@pytest.fixture(scope="module")
def run():
    return lapped()


@pytest.fixture(params=["track", "setup", "replay"])
def noun(request, game, run):
    """A list with the player's Alpha and Bravo in it, and Alpha selected."""
    for name in ("Alpha", "Bravo"):
        own_track(name) if request.param == "track" else None
        own_car(name) if request.param == "setup" else None
        save_replay(run.replay(), replay_folder() / f"{name}.replay")
    open_list(game, request.param)
    if request.param == "replay":
        game.tap("s")
        game.click("Name")
    else:
        game.click("Alpha")
    return request.param


def open_list(game, noun):
    navigation.go_to(game.app, "replays" if noun == "replay" else "picker")
    if noun != "replay":
        search = game.control(f"search {noun}s")
        game.scroll(search.moved(0, 80), 30)


def rows(game, noun):
    """The names in the list, from the top."""
    field = game.control(f"search {noun}s")
    drawn = [d for d in game._drawn() if d.box.y > field.bottom and d.clip.y > field.y]
    names = ("Alpha", "Bravo", "Zulu", "gg")
    return [d.text for d in sorted(drawn, key=lambda d: d.box.y) if d.text.startswith(names)]


def test_keys_do_all_five_and_deleting_is_undone_after_a_restart(game, noun):
    game.tap("f2")
    game.type("Zulu")
    game.tap("enter", "ctrl+d", "f")
    assert rows(game, noun)[0] == "Zulu copy"
    game.tap("s")
    game.click("Name")
    assert rows(game, noun)[:2] == ["Zulu copy", "Bravo"]
    game.tap("ctrl+f")
    game.type("ZUL")
    assert rows(game, noun) == ["Zulu copy", "Zulu"]
    game.tap("enter", "delete")
    assert rows(game, noun) == ["Zulu"]
    game.restart()
    open_list(game, noun)
    game.click(game.control(f"search {noun}s"))
    game.tap("enter", "ctrl+z")
    assert rows(game, noun)[:2] == ["Zulu copy", "Bravo"]


def test_a_pad_renames_searches_and_deletes(game, noun):
    game.plug_pad()
    game.tap_pad("x", "down", "a", "a", "a", "a", "x", "start")
    assert sorted(rows(game, noun)) == ["Bravo", "gg"]
    game.tap_pad("y", "a", "a", "start")
    assert rows(game, noun) == ["gg"]
    game.tap_pad("x", "down", "down", "down", "a", "b")
    assert rows(game, noun) == ["Bravo"]


def test_the_mouse_stars_deletes_and_restores(game, noun):
    game.texts()
    star = [c for c in game.app.top.ui.controls if c.name.lower().count("/bravo.")]
    game.click(star[0].rect)
    assert rows(game, noun) == ["Bravo", "Alpha"]
    game.click(game.control(f"{noun} menu"))
    game.click("Delete")
    assert rows(game, noun) == ["Alpha"]
    game.click(game.control(f"sort {noun}s"))
    game.click("Deleted")
    game.click("Bravo")
    assert rows(game, noun) == ["Bravo", "Alpha"]


def test_a_name_that_is_taken_is_refused(game, noun):
    game.tap("f2")
    game.type("bravo")
    game.tap("enter")
    assert game.sees(f"already a {noun} called bravo")


def test_no_two_rows_look_the_same(game):
    long = "A very long name for a track that never ends, number {} of them all"
    for width, name in enumerate(["Twin", "Twin", long.format(1), long.format(2)], 10):
        own_track(name, width=width)
    game.resize(*SIZES[0])
    open_list(game, "track")
    assert [text for text in game.texts() if text.startswith("#")] == ["#1", "#2", "#1", "#2"]
    assert game.layout_faults() == []


def test_a_large_library_is_read_in_the_background_and_searched(game):
    text = own_car("Stage 0").read_text()
    for number in range(1, 40):
        (CARS.folder / f"s{number}.toml").write_text(text.replace("Stage 0", f"Stage {number}"))
    navigation.go_to(game.app, "picker")
    game.until(lambda: not game.app.jobs.busy)
    game.click(game.control("search setups"))
    game.type("stage 9")
    assert [t for t in game.texts() if t.startswith("Stage")] == [
        f"Stage {n}" for n in (9, 19, 29, 39)
    ]


def test_unsaved_changes_in_the_garage_outlive_a_rename_and_a_deletion(game):
    path = own_car("Alpha")
    game.app.choose_car(CARS.read(path), path)
    draft = game.app.shared(GarageState).slots.draft
    draft.set_text("description", "Unsaved")
    game.run()
    open_list(game, "setup")
    game.click(game.find("Alpha", 1))
    game.tap("f2")
    game.type("Zulu")
    game.tap("enter")
    game.run(1)
    assert (game.app.car.name, game.app.car.description) == ("Zulu", "Unsaved")
    assert CARS.read(path).description != "Unsaved"
    game.click(game.find("Zulu", 1))
    game.tap("delete")
    game.run(1)
    assert (path.exists(), draft.path, draft.modified, game.sees("versions")) == (
        False,
        None,
        True,
        False,
    )
    game.tap("ctrl+z")
    assert draft.path == path


def test_a_track_open_in_the_editor_follows_its_new_name(game):
    path = own_track("Alpha")
    navigation.edit_track(game.app, TRACKS.read(path), path)
    document = game.app.top.editor.document
    open_list(game, "track")
    game.click("Alpha")
    game.tap("f2")
    game.type("Zulu")
    game.tap("enter", "esc")
    game.run(1)
    assert (document.venue.name, document.modified) == ("Zulu", False)


def test_a_layout_in_reverse_is_shared_driven_remembered_and_edited(game):
    course = course_of(load_track("harbor-loop"), "Dock Road", reverse=True)
    navigation.go_to(game.app, "picker")
    for choice in ("Dock Road", "Reverse", "Share track", "Copy a share code", "Copy all"):
        game.click(choice)
    game.click("Drive")
    assert choice_of(track_from_code(game.window.get_clipboard_text())) == ("Dock Road", True)
    assert game.app.top.run.track.spec == course
    game.restart()
    assert game.app.track == course
    navigation.go_to(game.app, "picker")
    game.click("Edit track")
    editor = game.app.top.editor
    assert (choice_of(editor.document.spec)[0], editor.drives_reversed) == ("Dock Road", True)


def test_a_card_from_the_picker_carries_the_layout(game, home):
    navigation.go_to(game.app, "picker")
    for choice in ("Dock Road", "Reverse", "Share track", "Export", "Save"):
        game.click(choice)
    assert choice_of(load_track(next((home / "cards").glob("*.png")))) == ("Dock Road", True)


def test_an_event_fixes_the_layout_and_the_car(game):
    event = ClubEvent(
        name="Cup", mode="time", layout="Dock Road", reverse=True, car=load_car("pro")
    )
    TRACKS.add(load_track("harbor-loop").model_copy(update={"name": "Alpha", "event": event}))
    open_list(game, "track")
    game.click("Alpha")
    assert (game.sees("Event: Cup"), game.sees("Dock Road, reverse")) == (True, True)
    assert not game.sees("Forward")
    game.click("Drive")
    run = game.app.top.run
    assert (choice_of(run.track.spec), run.seat.setup.name) == (("Dock Road", True), "Pro")


@pytest.mark.parametrize("button", ["Watch", "Race it", "Chase it"])
def test_a_best_is_watched_raced_and_chased_from_the_main_menu(game, run, button):
    assert records.submit(run, run.seat.laps[0])
    game.resize(*SIZES[0])
    navigation.push(game.app, "title")
    game.click("Replays")
    assert game.layout_faults() == []
    game.click(button)
    top = game.app.top
    track = top.playback.scene.track if button == "Watch" else top.run.track
    assert track.spec.points == run.track.spec.points
