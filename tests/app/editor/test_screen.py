import numpy as np
import pytest
from PIL import Image

from sandbox.app import navigation
from sandbox.core import palette
from sandbox.editor.editor import TOOLS
from sandbox.formats.codes import share_code
from tests.app.editor.studio import OVAL, drive_until
from tests.app.harness import SIZES
from tests.editor.user import places, road


@pytest.mark.parametrize("size", [SIZES[0], SIZES[-1]])
def test_every_tool_shows_its_keys_and_nothing_is_cut_short(game, studio, size):
    game.resize(*size)
    assert game.sees("Draw your track")
    assert game.layout_faults() == []
    game.tap("f1")
    assert game.sees("Save as Ctrl+Shift+S")
    assert game.layout_faults() == []
    game.tap("esc")
    studio.draw_loop()
    game.tap("ctrl+a")
    for tool in TOOLS:
        game.click(game.control(tool.name))
        texts = game.texts()
        hints = [" ".join(hint) for hint in tool.hints if hint != ("Enter", "close the loop")]
        assert all(hint in " ".join(texts) for hint in hints)
        assert "close the loop" not in texts  # it is closed already
        assert "all keys" in texts
        assert [text for text in texts if text.endswith("…") and text != "driving…"] == []
        assert game.layout_faults() == []


def test_the_help_names_the_keys_as_they_are_bound_whatever_was_done_last(game, studio):
    game.app.change_settings(keys={"edit": ("F7",)})
    assert game.sees("F7 drives it")
    studio.draw_loop()
    game.tap("f1")
    assert game.sees("Drive, and come back F7")
    assert game.sees("Undo Ctrl+Z")


def test_no_key_has_two_meanings(studio):
    items = [item for menu in studio.screen.menus().values() for item in menu]
    keys = [item.key for item in items if item.key and item.label != "Paste a share code"]
    keys += [tool.key for tool in TOOLS] + ["D"]
    assert sorted(keys) == sorted(set(keys))


def test_escape_cancels_a_drag_and_the_keys_undo_and_redo(game, studio):
    studio.draw_loop()
    game.mouse_down(studio.at(OVAL[1]))
    game.drag_to(studio.at((0, -60)))
    assert places(studio.document.spec.points)[1] == (0, -60)
    game.tap("esc")
    game.mouse_up()
    assert places(studio.document.spec.points) == list(OVAL)
    game.tap("ctrl+z")
    assert not studio.document.spec.closed
    game.tap("ctrl+shift+z")
    assert studio.document.spec.closed


def test_the_wheel_zooms_about_the_pointer_and_the_right_button_pans_or_deletes(game, studio):
    studio.draw_loop()
    x, y = studio.at(OVAL[3])
    game.scroll((x, y), 3)
    assert studio.at(OVAL[3]) == pytest.approx((x, y))
    assert studio.at(OVAL[4])[0] < x - 250
    game.drag((x, y), (x - 100, y + 50), button="right")
    assert studio.at(OVAL[3]) == pytest.approx((x - 100, y + 50))
    game.click(studio.at(OVAL[3]), button="right")
    assert OVAL[3] not in places(studio.document.spec.points)


def test_coordinates_are_typed_and_the_status_tells_length_and_radius(game, studio):
    studio.click((0, 0), (60, 0), (60, 60))
    studio.click((60, 0))
    studio.fill_in("Corner radius", "25")
    studio.fill_in("Y", "0,0")
    game.move(studio.at(studio.on_road(0.5)))
    assert game.sees("Length 109 m Radius 25.0 m")
    studio.fill_in("X", "a lot")
    assert game.sees("not a number")
    studio.fill_in("X", "70.1234")
    assert studio.document.spec.points[1].x == 70.123


def test_a_test_drive_starts_at_the_pointer_and_leaves_its_line_and_the_history(game, studio):
    studio.draw_loop()
    start = studio.on_road(0.6, 2)
    game.move(studio.at(start))
    game.tap("d")
    frame = game.app.top.run.seat.frame
    assert (frame.x, frame.y, frame.heading) == pytest.approx(start, abs=0.1)
    drive_until(game, lambda run: run.seat.frame.time > 2)
    game.tap("tab")
    assert game.sees("Your drift angle")
    game.tap("ctrl+z")
    assert not studio.document.spec.closed


def test_a_track_without_a_road_says_why_it_cannot_be_driven(game, studio):
    studio.click((0, 0))
    game.tap("tab")
    assert game.app.top is studio.screen
    assert game.sees("at least 2 points")


def test_problems_and_the_robots_time_follow_the_edits(game, studio):
    studio.draw_loop()
    live = studio.screen.live
    game.tap("h")
    game.until(lambda: live.lap and game.sees("km/h"))
    first = live.lap.time
    studio.fill_in("Length", "400")
    game.until(lambda: live.lap.time > first + 2)
    assert game.sees("No problems")

    game.tap("home", "l")
    studio.click(studio.on_road(0.5, 15), studio.on_road(0.5, -15))
    game.tap("enter")
    game.until(lambda: game.sees("1 problem"))
    game.click("A wall")
    assert studio.at(studio.on_road(0.5)) == pytest.approx(studio.screen.view.rect.center, abs=40)


def test_a_dropped_picture_lies_under_the_track(game, studio, tmp_path):
    Image.new("RGB", (80, 60), (255, 0, 255)).save(tmp_path / "map.png")
    studio.draw_loop()
    game.drop(tmp_path / "map.png")
    game.click("Trace it")
    studio.fill_in("Opacity", "100")
    shot = game.screenshot()
    inside, road = (shot.getpixel(studio.at(p)) for p in ((3, 3), studio.on_road(0.1, 2)))
    assert np.allclose(inside, (255, 0, 255), atol=40)
    assert np.allclose(road, palette.SURFACE_COLORS["asphalt"][:3], atol=40)


def test_a_file_that_is_no_picture_is_refused(game, studio, tmp_path):
    (tmp_path / "map.jpg").write_text("not a picture")
    game.tap("t")
    game.drop(tmp_path / "map.jpg")
    assert game.sees("cannot open it as a picture")
    assert studio.document.state.tracing is None


def test_a_selection_or_a_share_code_is_pasted_whichever_was_copied_last(game, studio):
    studio.draw_loop()
    loop = studio.document.spec
    game.tap("ctrl+shift+c")
    code = game.window.get_clipboard_text()
    studio.click(OVAL[1])
    game.tap("ctrl+c")
    game.move(studio.at((25, -50)))
    game.tap("ctrl+v")
    assert places(studio.document.spec.points)[2] == (25, -50)
    game.paste(f"try this: {code}")
    game.click("Discard")
    assert studio.document.spec == loop


def test_a_dropped_text_file_with_a_share_code_opens_its_track(game, studio, tmp_path):
    (tmp_path / "message.txt").write_text(f"try this: {share_code(road())}")
    game.drop(tmp_path / "message.txt")
    assert (studio.document.spec, studio.document.path) == (road(), None)


def test_a_seed_makes_the_same_track_again(game, studio):
    specs = []
    for seed in ("7", "8", "7"):
        game.tap("ctrl+r")
        game.type(seed)
        game.tap("enter")
        specs.append(studio.document.spec)
    assert specs[0] == specs[2] != specs[1]


def test_a_dropped_road_is_imported_and_a_bad_one_gets_a_message(game, studio, tmp_path):
    angles = np.linspace(0, 6.2, 90)
    rows = "".join(f"{80 * np.cos(a):.2f},{80 * np.sin(a):.2f}\n" for a in angles)
    (tmp_path / "ring.csv").write_text("x,y\n" + rows)
    (tmp_path / "bad.gpx").write_text("<gpx")
    game.drop(tmp_path / "bad.gpx")
    game.until(lambda: game.sees("bad.gpx:"))
    game.drop(tmp_path / "ring.csv")
    game.until(lambda: game.sees("Length: 503 m, counterclockwise"))
    assert studio.document.track is None
    game.click("Keep this track")
    assert studio.document.track.length == pytest.approx(160 * np.pi, rel=0.01)
    assert game.sees("not saved")


def test_tab_from_a_bundled_track_and_back_changes_nothing(game):
    navigation.drive(game.app)
    track, path = game.app.track, game.app.track_path
    game.tap("tab")
    assert game.app.top.editor.document.spec == track
    game.tap("tab")
    assert (game.app.top.run.track.spec, game.app.track_path) == (track, path)


def test_arrows_pan_but_not_one_still_held_from_driving(game, studio):
    studio.draw_loop()
    game.tap("tab")
    game.press("up")
    game.tap("tab")
    before = studio.at((0, 0))
    game.run(0.1)
    assert studio.at((0, 0)) == before
    game.press("left")
    game.run(1.5)
    game.release("left", "up")
    game.click("Back to the track")
    assert studio.screen.view.rect.contains(*studio.at((0, 0)))
