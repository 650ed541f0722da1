import numpy as np
import pytest

from sandbox.editor import commands
from sandbox.editor.document import Tracing
from sandbox.modes.catalog import modes_for
from tests.editor.user import LOOP, User, places, road, xy


def test_an_edge_wall_is_dragged_across_the_start_line_and_follows_the_road():
    user = User(road()).use("Edge wall")
    user.drag(*(user.in_stretch(index, -6) for index in (5, 0, 1)))
    assert [point.walls for point in user.spec.points] == ["right"] * 2 + ["none"] * 3 + ["right"]
    user.use("Select").drag(LOOP[1], (60, -40))
    offsets = [user.track.locate(*at)[1] for at in np.vstack(user.track.walls)]
    assert offsets == pytest.approx([-6.3] * len(offsets), abs=0.2)


def test_a_second_click_takes_an_edge_wall_away_and_leaves_the_other_side():
    user = User(road()).use("Edge wall")
    user.click(user.in_stretch(2, 5), user.in_stretch(2, -5))
    assert user.spec.points[2].walls == "both"
    user.click(user.in_stretch(2, 5))
    assert user.spec.points[2].walls == "right"


def test_automatic_curbs_are_overridden_and_given_back():
    user = User(road()).use("Curbs")
    line = user.track.line
    stretch = int(line.stretch[line.curb_left][0])
    user.click(user.in_stretch(stretch, 5))
    assert not user.track.line.curb_left[line.stretch == stretch].any()
    user.click(user.in_stretch(stretch, 5), shift=True)
    assert user.spec == road()


def test_a_stretch_is_resurfaced_with_the_chosen_surface():
    user = User(road()).use("Surface")
    user.row("Surface").set("ice")
    user.drag(user.in_stretch(2), user.in_stretch(1))
    names = [user.track.ground_at(*xy(user.in_stretch(index))).surface.name for index in range(4)]
    assert names == ["asphalt", "ice", "ice", "asphalt"]


def test_a_wall_of_several_clicks_is_one_undo_step():
    user = User(road()).use("Wall")
    user.click((-30, -30), (50, -40))
    user.double_click((150, -30))
    assert places(user.spec.walls[0].points) == [(-30, -30), (50, -40), (150, -30)]
    commands.undo(user.editor)
    assert user.spec == road()


def test_escape_drops_an_unfinished_wall_and_another_tool_keeps_it():
    user = User(road()).use("Wall")
    user.click((-30, -30), (50, -40))
    assert user.editor.cancel()
    user.click((0, 100), (50, 110))
    user.use("Select")
    assert [places(wall.points) for wall in user.spec.walls] == [[(0, 100), (50, 110)]]


def test_a_freehand_wall_keeps_only_its_corners():
    user = User(road()).use("Wall")
    user.drag(*((x, -30) for x in range(50)), *((50, -30 - y) for y in range(31)))
    assert places(user.spec.walls[0].points) == [(0, -30), (50, -30), (50, -60)]


def test_a_patch_paints_the_ground_inside_it():
    user = User(road()).use("Patch")
    user.editor.next_option()
    user.row("Counts as road").set(True)
    user.click((40, 20), (80, 20), (60, 50), (40, 20))
    ground = user.track.ground_at(60, 30)
    assert (ground.surface.name, ground.on_road) == ("gravel", True)


def test_a_drag_lays_a_row_of_props():
    user = User(road()).use("Props")
    user.click((50, 50))
    user.row("Kind").set("tires")
    user.drag((20, 30), (60, 30), (29, 30))
    assert places(user.spec.props) == [(50, 50), (20, 30), (24, 30), (28, 30)]
    assert [prop.kind for prop in user.spec.props] == ["cone", "tires", "tires", "tires"]


def test_clips_and_zones_land_on_the_edge_and_make_a_judged_course():
    user = User(road())
    user.use("Inner clip").click(user.on_road(130, 4))
    user.use("Outer zone").drag(user.on_road(240, -3), user.on_road(220, 1), user.on_road(200, -8))
    (clip,), (zone,) = user.spec.clips, user.spec.zones
    assert user.track.locate(clip.x, clip.y) == pytest.approx((130, 6), abs=0.3)
    assert zone.edge == "right"
    located = np.array([user.track.locate(*at) for at in user.track.zones[0].line])
    assert located[[0, -1], 0] == pytest.approx([200, 240], abs=1)
    assert located[:, 1] == pytest.approx(-6, abs=0.05)
    assert modes_for(user.spec)[0].is_judged
    user.right_click(places(zone.points)[1])
    assert user.spec.zones == ()


def test_clips_and_zones_find_the_edge_from_far_off_the_road():
    user = User(road())
    user.use("Inner clip").click(user.on_road(130, 16))
    user.use("Outer zone").drag(user.on_road(240, -25), user.on_road(200, -25))
    (clip,), (zone,) = user.spec.clips, user.spec.zones
    assert user.track.locate(clip.x, clip.y)[1] == pytest.approx(6, abs=0.3)
    offsets = [user.track.locate(*at)[1] for at in places(zone.points)]
    assert offsets == pytest.approx([-6] * len(offsets), abs=0.05)


def test_two_spots_and_a_distance_scale_the_picture_but_not_the_track():
    user = User(road()).use("Picture")
    user.document.apply("Add", tracing=Tracing(path="map.png", x=0, y=0, width=100))
    user.drag((0, 0), (10, 0))
    user.click((-10, 0), (30, 0))
    user.row("Real distance").set(200.0)
    assert user.document.state.tracing == Tracing(path="map.png", x=90, y=0, width=500)
    assert not user.document.modified
    commands.undo(user.editor)
    assert user.document.state.tracing.width == 100
