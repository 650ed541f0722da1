import pytest

from sandbox.core.errors import SandboxError
from sandbox.editor import commands
from sandbox.editor.nodes import items_in
from sandbox.track.spec import Place, Prop, Wall
from tests.editor.user import LOOP, User, places, road

SQUARE = ((0, 0), (100, 0), (100, 100), (0, 100))
WALL = Wall(points=[Place(x=-40, y=-40), Place(x=-40, y=20), Place(x=-60, y=40)])


def with_all_selected(spec):
    user = User(spec)
    commands.SELECT_ALL(user.editor)
    return user


def test_a_box_selects_what_it_holds_and_a_drag_moves_it_all():
    user = User(road(props=[Prop(x=150, y=30), Prop(x=50, y=30)]))
    user.drag((100, -30), (160, 90))
    user.drag((120, 0), (130, 5))
    assert places(user.spec.points) == [*LOOP[:2], (130, 5), (140, 65), *LOOP[4:]]
    assert places(user.spec.props) == [(160, 35), (50, 30)]


def test_shift_adds_to_the_selection_and_takes_away():
    user = User(road())
    user.click(LOOP[0])
    user.click(LOOP[2], LOOP[3], LOOP[0], shift=True)
    assert items_in(user.document.selection, "points") == [2, 3]
    assert user.document.undo_label is None


def test_the_handle_above_a_selection_rotates_it():
    user = with_all_selected(road(SQUARE))
    user.drag((50, 109.2), (-20, 53), shift=True)
    assert places(user.spec.points) == [*SQUARE[1:], SQUARE[0]]


def test_a_corner_handle_scales_the_selection_and_its_radii():
    user = with_all_selected(road(SQUARE))
    user.row("Corner radius").set(20.0)
    user.drag((104, 104), (158, 158))
    assert places(user.spec.points) == [(-50, -50), (150, -50), (150, 150), (-50, 150)]
    assert {(point.radius, point.width) for point in user.spec.points} == {(40, None)}


def test_typed_values_place_turn_and_scale():
    user = with_all_selected(road(SQUARE))
    user.row("X").set(0.0)
    user.row("Y").set(10.0)
    user.row("Scale to").set(50.0)
    user.row("Rotate by").set(180.0)
    assert places(user.spec.points) == [(25, 35), (-25, 35), (-25, -15), (25, -15)]


def test_mirroring_keeps_an_outside_wall_outside():
    user = with_all_selected(road(SQUARE))
    user.row("Walls").set("right")
    commands.MIRROR(user.editor)
    assert places(user.spec.points)[:2] == [(100, 0), (0, 0)]
    assert user.track.walls[0][:, 0].max() > user.track.line.xy[:, 0].max()


def test_a_wall_is_picked_whole_by_its_line_and_split_by_a_double_click():
    user = User(road(walls=[WALL]))
    user.drag((-40, 0), (-50, 0))
    user.double_click((-50, -10))
    assert places(user.spec.walls[0].points) == [(-50, -40), (-50, -10), (-50, 20), (-70, 40)]


def test_a_wall_with_one_corner_left_goes_away():
    user = User(road(walls=[WALL]))
    user.right_click((-60, 40))
    assert len(user.spec.walls[0].points) == 2
    user.right_click((-40, 20))
    assert user.spec.walls == ()


def test_a_copy_is_pasted_at_the_pointer_and_selected():
    user = User(road(walls=[WALL]))
    user.click((-40, 0))
    commands.COPY(user.editor)
    user.move((200, 0))
    commands.PASTE(user.editor)
    assert places(user.spec.walls[1].points) == [(210, -40), (210, 20), (190, 40)]
    commands.DELETE(user.editor)
    assert user.spec == road(walls=[WALL])


def test_points_cut_across_the_start_line_are_pasted_in_driving_order():
    user = User(road())
    user.drag((-30, -20), (20, 90))
    commands.CUT(user.editor)
    user.move((-5, 30))
    commands.PASTE(user.editor)
    assert places(user.spec.points) == [*LOOP[1:], LOOP[0]]


def test_a_paste_past_the_limit_is_refused_and_changes_nothing():
    spec = road(props=[Prop(x=n, y=200) for n in range(600)])
    user = with_all_selected(spec)
    commands.COPY(user.editor)
    with pytest.raises(SandboxError, match="Props: at most 1000"):
        commands.PASTE(user.editor)
    assert user.spec == spec


def test_a_run_of_nudges_is_one_undo_step():
    user = User(road())
    user.click(LOOP[1])
    for _ in range(4):
        commands.nudge(user.editor, complex(0, 1))
    assert places(user.spec.points)[1] == (60, -8)
    commands.undo(user.editor)
    assert user.spec == road()


def test_differing_values_show_as_mixed_and_an_emptied_width_follows_the_track():
    user = User(road())
    user.click(LOOP[1])
    user.row("Width").set(20.0)
    commands.SELECT_ALL(user.editor)
    assert (user.row("Width").value, user.row("Width").placeholder) == (None, "mixed")
    user.row("Width").clear()
    assert user.spec == road()


def test_name_author_and_description_are_typed_and_a_name_is_never_empty():
    user = User(road())
    user.row("Author").set(" Zoë ")
    user.row("Description").set("Tight.")
    user.row("Name").set("  ")
    assert (user.spec.name, user.spec.author, user.spec.description) == (
        "Untitled",
        "Zoë",
        "Tight.",
    )
