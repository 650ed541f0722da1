"""The manual's walk through a whole venue, by mouse and keys."""

import numpy as np
import pytest

from sandbox.app import navigation
from sandbox.core import palette
from sandbox.track.layouts import choice_of
from sandbox.track.problems import find_problems
from tests.editor.user import VENUE
from tests.track.shapes import rounded_box, side_road


def build(studio):
    game = studio.game
    game.scroll(studio.screen.view.rect.center, -4)
    studio.click(*VENUE, VENUE[0])
    game.tap("v")
    for index, height in ((3, "4"), (7, "5")):
        studio.click(VENUE[index])
        studio.fill_in("Height", height)
    assert game.sees("Points 3, 5, 7 and 10 are now set to 0 m")
    game.tap("esc", "j")
    studio.click(studio.on_road(0.14), (105, -10), studio.on_road(0.39))
    game.tap("j", "j")
    studio.click(studio.on_road(0.965), (-10, -68), (70, -68), studio.on_road(0.125))
    game.tap("4")
    studio.click((20, -85), (105, -10))
    studio.fill_in("Layout name", "Club")
    game.click("Put barriers on Main")
    game.click("New layout")
    studio.click((190, 0), (105, -10))
    studio.fill_in("Layout name", "East")


def test_a_venue_with_a_hill_a_bridge_a_pit_lane_and_three_layouts(studio):
    game = studio.game
    build(studio)
    venue = studio.document.venue
    assert venue.layout_names == ["Main", "Club", "East"]
    assert [side.kind for side in venue.side_roads] == ["fork", "pit"]
    assert (studio.document.track.venue.has_bridges, find_problems(venue)) == (True, [])
    assert not game.layout_faults()

    studio.fill_in("Name", "Kestrel Ring Raceway")
    game.tap("shift+t")
    game.click("Drive in reverse")
    assert choice_of(game.app.top.run.track.spec) == ("East", True)
    assert game.sees("East (reverse)")
    game.tap("tab")
    assert (studio.document.layout, studio.document.undo_label) == (1, "Change name")


def test_a_crossing_that_is_too_low_is_explained_in_full_and_bridged_by_a_click(studio):
    game = studio.game
    game.scroll(studio.screen.view.rect.center, -4)
    studio.click(*VENUE, VENUE[0])
    game.tap("b", "v")
    studio.click(VENUE[7])
    studio.fill_in("Height", "2")
    game.until(lambda: studio.screen.problems)
    assert game.sees("4 m apart for a bridge.")
    game.click("Make a bridge")
    assert studio.document.track.has_bridges
    game.until(lambda: not studio.screen.problems, patience=20)
    assert not game.sees("Make a bridge")


def test_a_long_street_stays_inside_the_minimap(game):
    street = side_road((0, 100), (0, 150), (-900, 150), kind="street")
    beside = []
    for sides in ([], [street]):
        game.app.choose_track(rounded_box(side_roads=sides), None)
        navigation.drive(game.app)
        picture = game.screenshot()
        beside.append(picture.crop((picture.width - 260, 0, picture.width - 170, 40)).tobytes())
        minimap = picture.crop((picture.width - 135, 12, picture.width - 12, 105))
        assert (np.array(minimap) == palette.MUTED[:3]).all(axis=2).sum() > 200
    assert beside[0] == beside[1]


def test_a_key_looks_at_the_spot_under_the_pointer(studio):
    game = studio.game
    studio.draw_loop()
    game.move(studio.at((20, 10)))
    game.tap("shift+d")
    look, bearing = game.app.top, game.app.top.bearing
    assert look.place == pytest.approx(20 + 10j, abs=0.5)
    before = game.screenshot()
    game.drag((400, 300), (600, 300))
    assert look.bearing != bearing
    assert game.screenshot() != before
    game.tap("esc")
    assert game.app.top is studio.screen
