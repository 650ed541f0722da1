"""Heights, side roads, scenery and gymkhanas: building them, and every edit carrying them along."""

import numpy as np
import pytest
import shapely
from PIL import Image

from sandbox.core.errors import SandboxError
from sandbox.editor import commands, saving
from sandbox.editor.document import Tracing
from sandbox.editor.nodes import NOTHING, nodes, revised
from sandbox.editor.road_profile import HeightProfile
from sandbox.editor.tools.tool import Caption, GuideLine, Handle
from sandbox.formats.codes import share_code, track_from_code, write_card
from sandbox.formats.specs import load_track, save_track
from sandbox.track.arrays import as_xy, unit
from sandbox.track.compiled import Track
from sandbox.track.generator import generate_track
from sandbox.track.problems import find_problems
from tests.editor.user import LOOP, User, lot, place, places, road


def captions(user):
    return [guide.text for guide in user.editor.guides if isinstance(guide, Caption)]


def test_the_tools_build_a_place_without_problems():
    spec = place()
    assert (spec.theme, spec.seed, find_problems(spec)) == ("forest", 41, [])
    assert list(Track(spec).branches) == [1]
    assert [(item.kind, item.heading_deg) for item in spec.scenery] == [("tree", 11)] * 3
    assert places(spec.buildings[0].points) == [(80, 35), (100, 35), (100, 50), (80, 50)]
    assert [(area.kind, len(area.points)) for area in spec.areas] == [("water", 3)]


def test_a_place_survives_save_card_and_code(tmp_path):
    spec = place()
    saving.OpenTrack(User(spec).document).save(tmp_path / "place.toml")
    write_card(spec, Image.new("RGB", (8, 8)), tmp_path / "place.png")
    assert Track(spec).height == pytest.approx(6, abs=0.01)
    assert load_track(tmp_path / "place.toml") == load_track(tmp_path / "place.png") == spec
    assert track_from_code(share_code(spec)) == spec


def test_the_first_height_or_banking_stays_near_its_point():
    track = Track(place())
    line, top = track.line, round(track.point_distances[3] / track.line.spacing)
    assert (line.z[top], np.degrees(line.bank[top])) == pytest.approx((6, 8), abs=0.01)
    assert (line.z[0], line.bank[0]) == (0, 0)
    grades = [section.grade for section in HeightProfile(track).sections()]
    assert (min(grades), max(grades)) == (line.grade.min(), line.grade.max())
    assert [index for index, point in enumerate(track.spec.points) if point.z is not None] == [3]


def test_a_side_road_is_drawn_in_one_stroke_and_picked_on_its_curve():
    user = User(road()).use("Side road")
    bow = [(20 + 80 * t, -4 - 40 * np.sin(np.pi * t)) for t in np.linspace(0, 1, 40)]
    user.drag(*bow)
    assert list(user.track.branches) == [1]
    user.use("Select").click(user.track.side_roads[0].pose_at(50)[:2])
    user.row("Kind").set("pit")
    user.row("A lap may use it").set(False)
    assert (user.spec.side_roads[0].kind, user.spec.side_roads[0].counts) == ("pit", False)


@pytest.mark.parametrize("command", [commands.MIRROR, commands.ROTATE_LEFT, commands.REVERSE])
def test_turning_a_place_over_keeps_everything_beside_the_same_road(command):
    def measures(track):
        line, top = track.line, track.line.z.argmax()
        around = ["scenery", "buildings", "areas"]
        zone = track.zones[0].line[len(track.zones[0].line) // 2]
        return [
            line.bank[top] * np.sign(line.curvature[top]),  # banked into the corner
            np.hypot(*(zone - line.xy[top])),
            *(np.hypot(*(line.xy[top] - (p.x, p.y))) for _, p in nodes(track.spec, around)),
            np.sign(np.diff(track.branches[1].progress)[1]),  # drawn with the traffic
        ]  # fmt: skip

    user = User(place())
    before = measures(user.track)
    command(user.editor)
    assert measures(user.track) == pytest.approx(before, rel=0.03)
    first, second = places(user.spec.scenery[:2])
    row = np.degrees(np.arctan2(second[1] - first[1], second[0] - first[0]))
    assert user.spec.scenery[0].heading_deg == pytest.approx(row, abs=1)


def test_scaling_keeps_the_grades():
    user = User(place())
    steepest = user.track.line.grade.max()
    commands.SELECT_ALL(user.editor)
    user.row("Scale to").set(200.0)
    assert (user.track.height, user.track.line.grade.max()) == pytest.approx((12, steepest), 0.01)


@pytest.mark.parametrize("build", [place, lot])
def test_everything_is_cut_and_pasted(build):
    user = User(spec := build())
    left, bottom = np.min([(p.x, p.y) for _, p in nodes(spec)], axis=0)
    right, top = np.max([(p.x, p.y) for _, p in nodes(spec)], axis=0)
    commands.SELECT_ALL(user.editor)
    commands.CUT(user.editor)
    assert not list(nodes(user.spec))
    user.move(((left + right) / 2, (bottom + top) / 2))
    commands.PASTE(user.editor)
    assert user.spec == spec


def test_a_gymkhana_is_laid_in_order_then_reordered_mirrored_and_reversed():
    user = User(lot())
    course = user.spec.gymkhana
    assert [gate.kind for gate in course.gates] == ["gate", "circle-left"]
    assert find_problems(user.spec) == []
    length = user.track.length
    commands.MIRROR(user.editor)
    assert user.spec.gymkhana.gates[1].kind == "circle-right"
    assert user.track.length == pytest.approx(length, abs=0.1)
    commands.undo(user.editor)
    commands.REVERSE(user.editor)
    assert places([user.spec.gymkhana.start]) == [(20, 50)]
    assert [gate.kind for gate in user.spec.gymkhana.gates] == ["circle-right", "gate"]
    user.click((30, 0))
    user.row("Order").set(1.0)
    assert places(user.spec.gymkhana.gates) == [(30, 0), (60, 20)]


def test_a_road_and_a_gymkhana_rule_each_other_out():
    with pytest.raises(SandboxError, match="needs a road"):
        User(lot()).use("Road").click((5, 90))
    user = User(road()).use("Gymkhana")
    with pytest.raises(SandboxError, match="no road"):
        user.click((0, 0))
    user.row("Remove the road").run()
    user.drag((0, 0), (0, 20))
    assert user.spec.gymkhana.start.heading_deg == 90


def test_a_zone_is_named_weighed_and_deleted_whole():
    user = User(place())
    user.click(user.on_road(220, -6))
    for label, value in (("Name", "Wall ride"), ("Depth", 2.0), ("Weight", 3.0)):
        user.row(label).set(value)
    zone = user.track.zones[0]
    assert (zone.label, zone.depth, zone.weight) == ("Wall ride", 2, 3)

    user = User(road(zones=[{"points": [{"x": x, "y": 30} for x in (20, 40, 60)]}]))
    user.click((40, 30))
    commands.DELETE(user.editor)
    assert user.spec.zones == ()


@pytest.mark.parametrize("state", ["hidden", "locked"])
def test_a_hidden_or_locked_layer_cannot_be_changed(state):
    user = User(spec := place())
    user.click((80, 35))
    user.editor.switch_layer(getattr(user.document.layers, state), "Buildings")
    assert user.document.selection == NOTHING
    user.right_click((80, 35))
    with pytest.raises(SandboxError, match=state):
        user.use("Building").drag((0, 100), (20, 120))
    commands.SELECT_ALL(user.editor)
    commands.DELETE(user.editor)
    assert (user.spec.buildings, user.spec.points) == (spec.buildings, ())


def test_a_selected_point_has_handles_for_width_and_radius():
    user = User(road())
    user.click(LOOP[2])
    user.row("Corner radius").set(20.0)
    left, _, radius, *_ = (guide.at for guide in user.editor.guides if isinstance(guide, Handle))
    inward = unit(radius - complex(*LOOP[2]))
    user.drag(left, left + inward)
    assert user.spec.points[2].left == 7
    radius = [guide.at for guide in user.editor.guides if isinstance(guide, Handle)][2]
    before = user.on_road(user.track.point_distances[2])
    user.drag(radius, radius + inward * 3)
    assert user.spec.points[2].radius > 25
    assert abs(user.on_road(user.track.point_distances[2]) - before) == pytest.approx(3, abs=0.3)


def test_the_ruler_measures_straight_and_along_the_road():
    user = User(place()).use("Ruler")
    user.drag((200, 200), (230, 240))
    assert captions(user) == ["50.0 m  ·  53°"]
    top = user.track.point_distances[3]
    user.click(user.on_road(top), user.on_road(top - 130))
    assert captions(user)[0].endswith("130.0 m by road  ·  6.0 m down")
    assert not user.document.modified


def test_an_open_road_takes_its_start_and_finish_lines_where_they_are_previewed():
    user = User(road(((0, 0), (100, 0), (200, 0)), closed=False)).use("Start line")
    user.move((30.4, 0))
    assert captions(user) == ["Start line, after a run-up of 30 m"]
    user.click((30.4, 0), (149.5, 0))
    assert (user.track.start_line, user.track.finish_line) == pytest.approx((30, 150))
    commands.REVERSE(user.editor)
    assert (user.row("Run-up").value, user.row("Run-out").value) == (50, 30)
    user.use("Select").click((0, 0))
    assert "Road to the next point" not in [row.label for row in user.rows()]


def test_the_tracks_width_acts_even_when_every_point_has_its_own():
    spec = road()
    user = User(revised(spec, points=[revised(point, width=9.0) for point in spec.points]))
    assert any("own width" in row.label for row in user.rows())
    user.row("Width").set(15.0)
    assert user.track.widths_at(100) == pytest.approx((7.5, 7.5))


@pytest.mark.parametrize(
    "spec", [place(), generate_track("circuit", 3, 600)], ids=["curves", "arcs"]
)
@pytest.mark.parametrize("start", [60, 150, 215, -40])
def test_redrawing_leaves_the_road_and_its_walls_outside_the_stroke(spec, start):
    user = User(revised(spec, points=[revised(p, walls="left") for p in spec.points]))
    old, shares = user.track, np.linspace(0, 1, 50)
    user.use("Freehand").drag(
        *(user.on_road(start + 80 * t, -9 * np.sin(np.pi * t) ** 2) for t in shares)
    )
    new = user.track
    assert abs(new.locate(*old.pose_at(start + 40)[:2])[1]) > 6
    assert new.line.wall_left.all()
    for distance in np.arange(start + 82, start + old.length - 2, 3):
        along, offset = new.locate(*old.pose_at(distance)[:2])
        assert abs(offset) < 0.3
        heights = (
            np.interp(d % t.length, t.line.distance, t.line.z)
            for d, t in ((distance, old), (along, new))
        )
        assert abs(np.subtract(*heights)) < 0.5


def test_saving_keeps_the_files_comments_and_brings_the_picture_back(tmp_path):
    path, tracing = tmp_path / "mine.toml", Tracing(path="map.png", x=3, y=4, width=250)
    save_track(road(), path)
    path.write_text("# Surveyed on foot\n" + path.read_text().replace('"Test"', '"Test"  # rename'))
    user = User()
    user.editor.open(document := saving.opened(load_track(path), path))
    user.drag(LOOP[1], (60, -30))
    document.apply("Add", tracing=tracing)
    saving.OpenTrack(document).save(path)
    assert places(load_track(path).points)[1] == (60, -30)
    assert all(comment in path.read_text() for comment in ("# Surveyed on foot", "# rename"))
    assert "map.png" not in path.read_text()
    assert saving.opened(load_track(path), path).state.tracing == tracing
    document.apply("Remove", tracing=None)
    saving.DraftFile().keep(document)
    assert saving.opened(load_track(path), path).state.tracing is None


def test_a_side_road_being_drawn_shows_its_outline_out_to_the_pointer():
    user = User(road()).use("Side road")
    user.click(user.on_road(20))
    user.move((60, 15))
    guides = user.editor.guides
    (outline,) = (guide for guide in guides if isinstance(guide, GuideLine) and guide.closed)
    assert shapely.Polygon(as_xy(outline.points)).contains(shapely.Point(60, 15))
