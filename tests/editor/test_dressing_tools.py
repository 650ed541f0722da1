import numpy as np
import pytest

from sandbox.editor import commands
from sandbox.editor.document import Tracing
from sandbox.race.modes import modes_for
from tests.editor.hand import LOOP, Hand, places, road


def test_an_edge_wall_is_dragged_across_the_start_line_and_follows_the_road():
    hand = Hand(road()).use("Edge wall")
    hand.drag(*(hand.in_stretch(index, -6) for index in (5, 0, 1)))
    assert [point.walls for point in hand.spec.points] == ["right"] * 2 + ["none"] * 3 + ["right"]
    hand.use("Select").drag(LOOP[1], (60, -40))
    offsets = [hand.track.locate(*at)[1] for at in np.vstack(hand.track.walls)]
    assert offsets == pytest.approx([-6.3] * len(offsets), abs=0.2)


def test_a_second_click_takes_an_edge_wall_away_and_leaves_the_other_side():
    hand = Hand(road()).use("Edge wall")
    hand.click(hand.in_stretch(2, 5), hand.in_stretch(2, -5))
    assert hand.spec.points[2].walls == "both"
    hand.click(hand.in_stretch(2, 5))
    assert hand.spec.points[2].walls == "right"


def test_automatic_curbs_are_overridden_and_given_back():
    hand = Hand(road()).use("Curbs")
    line = hand.track.line
    stretch = int(line.stretch[line.curb_left][0])
    hand.click(hand.in_stretch(stretch, 5))
    assert not hand.track.line.curb_left[line.stretch == stretch].any()
    hand.click(hand.in_stretch(stretch, 5), shift=True)
    assert hand.spec == road()


def test_a_stretch_is_resurfaced_with_the_chosen_surface():
    hand = Hand(road()).use("Surface")
    hand.row("Surface").set("ice")
    hand.drag(hand.in_stretch(2), hand.in_stretch(1))
    names = [hand.track.ground_at(*hand.in_stretch(index)).surface.name for index in range(4)]
    assert names == ["asphalt", "ice", "ice", "asphalt"]


def test_a_wall_of_several_clicks_is_one_undo_step():
    hand = Hand(road()).use("Wall")
    hand.click((-30, -30), (50, -40))
    hand.double_click((150, -30))
    assert places(hand.spec.walls[0].points) == [(-30, -30), (50, -40), (150, -30)]
    commands.undo(hand.editor)
    assert hand.spec == road()


def test_escape_drops_an_unfinished_wall_and_another_tool_keeps_it():
    hand = Hand(road()).use("Wall")
    hand.click((-30, -30), (50, -40))
    assert hand.editor.cancel()
    hand.click((0, 100), (50, 110))
    hand.use("Select")
    assert [places(wall.points) for wall in hand.spec.walls] == [[(0, 100), (50, 110)]]


def test_a_freehand_wall_keeps_only_its_corners():
    hand = Hand(road()).use("Wall")
    hand.drag(*((x, -30) for x in range(50)), *((50, -30 - y) for y in range(31)))
    assert places(hand.spec.walls[0].points) == [(0, -30), (50, -30), (50, -60)]


def test_a_patch_paints_the_ground_inside_it():
    hand = Hand(road()).use("Patch")
    hand.editor.next_option()
    hand.row("Counts as road").set(True)
    hand.click((40, 20), (80, 20), (60, 50), (40, 20))
    ground = hand.track.ground_at(60, 30)
    assert (ground.surface.name, ground.on_road) == ("gravel", True)


def test_a_drag_lays_a_row_of_props():
    hand = Hand(road()).use("Props")
    hand.click((50, 50))
    hand.row("Kind").set("tires")
    hand.drag((20, 30), (60, 30), (29, 30))
    assert places(hand.spec.props) == [(50, 50), (20, 30), (24, 30), (28, 30)]
    assert [prop.kind for prop in hand.spec.props] == ["cone", "tires", "tires", "tires"]


def test_clips_and_zones_land_on_the_edge_and_make_a_judged_course():
    hand = Hand(road())
    hand.use("Inner clip").click(hand.on_road(130, 4))
    hand.use("Outer zone").drag(hand.on_road(240, -3), hand.on_road(220, 1), hand.on_road(200, -8))
    (clip,), (zone,) = hand.spec.clips, hand.spec.zones
    assert hand.track.locate(clip.x, clip.y) == pytest.approx((130, 6), abs=0.3)
    assert zone.edge == "right"
    located = np.array([hand.track.locate(*at) for at in hand.track.zones[0].line])
    assert located[[0, -1], 0] == pytest.approx([200, 240], abs=1)
    assert located[:, 1] == pytest.approx(-6, abs=0.05)
    assert modes_for(hand.spec)[0] == "judged"
    hand.right_click(places(zone.points)[1])
    assert hand.spec.zones == ()


def test_clips_and_zones_find_the_edge_from_far_off_the_road():
    hand = Hand(road())
    hand.use("Inner clip").click(hand.on_road(130, 16))
    hand.use("Outer zone").drag(hand.on_road(240, -25), hand.on_road(200, -25))
    (clip,), (zone,) = hand.spec.clips, hand.spec.zones
    assert hand.track.locate(clip.x, clip.y)[1] == pytest.approx(6, abs=0.3)
    offsets = [hand.track.locate(*at)[1] for at in places(zone.points)]
    assert offsets == pytest.approx([-6] * len(offsets), abs=0.05)


def test_two_spots_and_a_distance_scale_the_picture_but_not_the_track():
    hand = Hand(road()).use("Picture")
    hand.document.apply("Add", tracing=Tracing(path="map.png", x=0, y=0, width=100))
    hand.drag((0, 0), (10, 0))
    hand.click((-10, 0), (30, 0))
    hand.row("Real distance").set(200.0)
    assert hand.document.state.tracing == Tracing(path="map.png", x=90, y=0, width=500)
    assert not hand.document.modified
    commands.undo(hand.editor)
    assert hand.document.state.tracing.width == 100
