"""Layouts, joints, heights and generated scenery, through the tools and the panel."""

import numpy as np
import pytest

from sandbox.core.errors import SandboxError
from sandbox.editor import commands
from sandbox.editor.road_profile import HeightProfile
from sandbox.editor.tools.tool import Caption
from sandbox.scenery.placement import scenery_of
from sandbox.track.compiled import Track
from sandbox.track.layouts import course_of
from sandbox.track.problems import find_problems
from tests.editor.user import User, places, road, xy
from tests.track.shapes import figure_eight, gaps, rounded_box, side_road

RING = [(0, 0), (100, 0), (200, 0), (250, 60), (200, 120), (100, 120), (0, 120), (-50, 60)]


def linked_ring():
    """A ring with a link across it, and a layout around its western half."""
    user = User(road(RING))
    user.use("Side road").click(user.in_stretch(1), (150, 60), user.in_stretch(4))
    user.use("Layouts").click(user.in_stretch(0), (150, 60))
    return user


def test_two_clicks_make_a_layout_and_undo_takes_it_away():
    user = linked_ring()
    assert user.document.venue.layout_names == ["Main", "Layout 2"]
    assert user.track.line.xy[:, 0].max() == pytest.approx(150, abs=3)
    assert len(user.track.barriers) == 2
    assert places(user.document.committed_spec.points) == RING
    for _ in range(2):
        commands.undo(user.editor)
    assert (user.document.layout, user.spec.layouts) == (None, ())


def test_dragging_the_route_adds_a_place_in_its_order_and_a_right_click_deletes_it():
    user = linked_ring()
    user.drag((150, 30), (200, 30), user.on_road(0), (250, 60))
    assert np.round(places(user.spec.layouts[0].via)[1:]).tolist() == [[250, 60], [150, 60]]
    user.right_click((150, 60))
    assert user.track.line.xy[:, 0].max() == pytest.approx(250, abs=1)


def test_zones_and_the_start_belong_to_the_layout_but_props_to_all():
    user = linked_ring()
    user.use("Outer zone").drag((154, 40), (154, 60), (154, 80))
    user.use("Props").click((70, 60))
    user.use("Start line").click((150, 50))
    track = user.document.committed_spec
    assert (len(track.zones), len(track.layouts[0].zones), len(track.props)) == (0, 1, 1)
    assert user.spec == course_of(track, "Layout 2")
    assert user.track.pose_at(0) == pytest.approx((150, 50, np.pi / 2), abs=1)


def test_reversing_a_layout_leaves_its_zone_and_the_main_road():
    user = linked_ring()
    user.use("Outer zone").drag((154, 40), (154, 60), (154, 80))
    commands.REVERSE(user.editor)
    assert np.cos(user.track.pose_at(0).heading) < -0.9
    assert user.track.zones[0].line[:, 0] == pytest.approx(154.5, abs=1)
    assert places(user.document.venue.points) == RING


def test_a_road_tool_goes_back_to_the_main_road_and_twin_names_are_refused():
    user = linked_ring()
    with pytest.raises(SandboxError, match='two layouts are called "Main"'):
        user.row("Layout name").set("main")
    assert user.use("Road").document.layout is None


def test_a_town_is_rerouted_for_good_and_keeps_its_old_course_as_a_layout():
    streets = [side_road((x, 0), (x, 100), kind="street") for x in (-50, 50)]
    user = User(rounded_box(side_roads=streets)).use("Layouts")
    old = user.track
    user.click((0, 0), (50, 50), (-50, 50))
    user.row("Make it the main road").run()
    assert (user.spec.layout_names, user.spec.origin) == (["Layout 2", "Main"], None)
    assert user.track.length == pytest.approx(400, abs=20)
    again = Track(course_of(user.spec, "Main"))
    assert gaps(again.line.xy, old.line.xy).max() < 0.5
    assert find_problems(user.spec) == []


@pytest.mark.parametrize("street", [0, 3, -4, 40])
def test_the_old_main_road_keeps_its_way_though_it_starts_at_a_junction(street):
    streets = [side_road((street, 0), (street, 100), kind="street")]
    user = User(rounded_box(side_roads=streets)).use("Layouts")
    old = user.track
    user.click((street, 50), (70, 0), (100, 50))
    user.row("Make it the main road").run()
    again = Track(course_of(user.spec, "Main"))
    assert again.length == pytest.approx(old.length, abs=2)
    assert find_problems(user.spec) == []


def test_putting_barriers_on_the_main_road_moves_no_other_button():
    user = linked_ring()
    before = [row.label for row in user.editor.tool.options()]
    user.row("Put barriers on Main").run()
    assert [row.label for row in user.editor.tool.options()] == before[:-2]


@pytest.mark.parametrize("hill", [None, 0, 1, 2, 3, 5])
def test_one_command_bridges_a_crossing_whatever_hill_is_near(hill):
    user = User(figure_eight())
    old = user.track
    if hill is not None:
        user.click(places(user.spec.points)[hill])
        user.row("Height").set(3.0)
    commands.BRIDGE(user.editor)
    assert (user.track.has_bridges, find_problems(user.spec)) == (True, [])
    assert gaps(user.track.line.xy, old.line.xy).max() < 0.5
    with pytest.raises(SandboxError, match="across itself"):
        commands.BRIDGE(user.editor)
    commands.undo(user.editor)
    assert len(user.spec.points) == len(old.spec.points)


def test_what_a_height_did_to_other_points_is_not_said_of_the_next_point_selected():
    user = User(road(RING))
    for index in (1, 5):
        user.click(RING[index])
        user.row("Height").set(4.0)
    assert "now set to 0 m" in user.document.state.notice
    user.click(RING[1])
    assert user.document.state.notice == ""


def test_a_layout_shows_one_grade_for_each_side_of_a_hill():
    user = linked_ring().use("Select")
    user.document.show_layout(None)
    user.click(RING[7])
    user.row("Height").set(5.0)
    user.document.show_layout(0)
    grades = [round(each.grade, 2) for each in HeightProfile(user.track).sections(20)]
    assert [grade for grade in grades if grade] == pytest.approx([0.1, -0.1], abs=0.02)


def test_from_far_out_a_selected_point_is_not_taken_for_its_width_handle():
    user = User(road(RING))
    user.click(RING[1])
    for y, is_on_handle in ((2, False), (5, True)):
        user.editor.move(complex(100, y), 0.5)
        assert any(isinstance(guide, Caption) for guide in user.editor.guides) == is_on_handle


def test_the_scenery_tool_itself_brings_removed_pieces_back():
    user = User(road(RING, theme="forest", removed=[{"x": 50, "y": 50, "kind": "pine"}]))
    button = user.use("Scenery").editor.tool.options()[-1]
    button.run()
    assert (button.label, user.spec.removed) == ("Bring back 1 piece", ())


@pytest.mark.parametrize(
    "edit",
    [
        lambda user: user.use("Select").drag(RING[1], (100, -40)),
        lambda user: user.use("Select").right_click(RING[4]),
        lambda user: user.use("Road").click((130, -35)),
        lambda user: commands.ROTATE_LEFT(user.editor),
        lambda user: commands.MIRROR(user.editor),
    ],
)
def test_side_roads_and_layouts_stay_joined_when_the_main_road_moves(edit):
    user = linked_ring().use("Select")
    user.document.show_layout(None)
    before = user.spec
    edit(user)
    assert user.spec.side_roads != before.side_roads
    (link,), (layout,) = user.spec.side_roads, user.spec.layouts
    joints = places((link.points[0], link.points[-1], layout.via[0]))
    assert gaps(joints, user.track.line.xy).max() < 0.5
    assert Track(course_of(user.spec, layout.name)).length < 0.9 * user.track.length


def test_reversing_or_moving_the_start_moves_no_junction():
    user = linked_ring().use("Road")
    ends = set(places(user.spec.side_roads[0].points))
    commands.REVERSE(user.editor)
    user.use("Start line").click(user.in_stretch(3))
    assert set(places(user.spec.side_roads[0].points)) == ends


def test_a_second_height_keeps_the_first_hill_and_says_which_points_it_set():
    user = User(road(RING))
    user.click(RING[3])
    user.row("Height").set(5.0)
    assert not user.document.state.notice
    user.click(RING[4])
    user.row("Height").set(5.0)
    assert [point.z for point in user.spec.points] == [None, None, 0, 5, 5, 0, None, None]
    assert user.document.state.notice.startswith("Points 3 and 6 are now set to 0 m")
    user.click(RING[7])
    user.row("Height").set(2.0)
    assert [point.z for point in user.spec.points] == [0, None, 0, 5, 5, 0, 0, 2]


def test_a_point_of_a_side_road_takes_a_height():
    user = linked_ring().use("Road").use("Select")
    user.click((150, 60))
    user.row("Height").set(2.0)
    assert user.track.terrain.heights(150, 60) == pytest.approx(2, abs=0.1)


def standing(user, kind):
    groups = scenery_of(user.track).items_in((-150, -100, 350, 220))
    return {place for items in groups if items.kind == kind for place in items.place.tolist()}


@pytest.mark.parametrize(
    ("theme", "kind"),
    [("circuit", "stand"), ("desert", "cactus"), ("city", "lamp"), ("city", "car")],
)
def test_a_generated_piece_is_deleted_alone_or_moved(theme, kind):
    user = User(road(RING, theme=theme)).use("Scenery")
    before = standing(user, kind)
    piece = min(before, key=abs)
    user.right_click(piece)
    assert standing(user, kind) == before - {piece}
    commands.undo(user.editor)
    user.drag(piece, piece + 1.5j)
    (moved,) = standing(user, kind) - before
    assert moved == pytest.approx(piece + 1.5j, abs=0.01)
    assert piece not in standing(user, kind)


def test_a_car_park_moves_with_its_cars():
    user = User(road(RING, theme="circuit")).use("Scenery")
    park = min(standing(user, "car park"), key=abs)
    user.drag(park, 100 + 60j)
    kinds = [item.kind for item in user.spec.scenery]
    assert kinds[0] == "car park"
    assert set(kinds[1:]) == {"car"}
    assert not any(abs(car - park) < 8 for car in standing(user, "car"))


def test_a_lake_is_moved_and_a_piece_of_guardrail_deleted():
    user = User(road(RING, theme="forest", seed=3)).use("Scenery")
    scenery = scenery_of(user.track)
    middle = scenery.water.representative_point()
    user.drag((middle.x, middle.y), (middle.x, middle.y + 500))
    water = scenery_of(user.track).water
    assert water.area == pytest.approx(scenery.water.area, rel=0.03)
    assert not water.contains(middle)
    rail = scenery_of(user.track).guardrails[0]
    at = rail[len(rail) // 2]
    user.right_click(complex(at))
    rails = scenery_of(user.track).guardrails
    assert min(gaps([xy(at)], np.c_[each.real, each.imag])[0] for each in rails) > 10


def test_the_coast_stays_when_the_road_beside_it_moves():
    user = User(road(RING, theme="harbor", seed=1))
    before = scenery_of(user.track).water.bounds
    user.drag(RING[3], (300, 60))
    assert scenery_of(user.track).water.bounds == pytest.approx(before)


def test_a_town_opens_on_its_course():
    street = side_road((0, 0), (0, -3000), kind="street")
    assert User(rounded_box(side_roads=[street])).document.bounds[1] > -10
