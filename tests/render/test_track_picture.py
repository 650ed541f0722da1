from pathlib import Path
from statistics import mode

import numpy as np
import pytest

from sandbox.core import palette
from sandbox.core.maths import Pose
from sandbox.core.palette import SURFACE_COLORS
from sandbox.formats.specs import load_track
from sandbox.render.props import draw_props
from sandbox.render.track_picture import TrackPicture
from sandbox.track.compiled import Track
from tests.app.play.driving import OVAL, lot, straight, track_of
from tests.render.looking import Map, pixels_of

RELEASED = Path(__file__).parents[1] / "fixtures" / "released/bundled/tracks"


def map_of(game, spec, *view, colors=None):
    picture, track = TrackPicture(), Track(spec)
    return Map(game, lambda paint: picture.draw(paint, track, colors), *view), track


@pytest.mark.parametrize("name", ["harbor-loop", "gravel-stage", "mountain-pass", "grand-prix"])
@pytest.mark.parametrize("zoom", [3, 14])
def test_what_is_drawn_is_what_the_tires_feel(game, name, zoom):
    seen, track = map_of(game, load_track(RELEASED / f"{name}.toml"))
    colors = {color: surface for surface, color in SURFACE_COLORS.items()}
    colors[Map.background] = track.spec.runoff
    checked = wrong = 0
    for distance in np.linspace(0, track.length, 5):
        x, y, _ = track.pose_at(distance)
        seen.look_at(x, y, zoom)
        for dx, dy in np.random.default_rng(0).uniform(-24, 24, (300, 2)):
            if surface := colors.get(seen.color_at(x + dx, y + dy)):
                checked += 1
                wrong += surface != track.ground_at(x + dx, y + dy).surface.name
    assert checked > 1200
    assert wrong <= checked / 200


def test_no_edge_line_runs_across_a_crossing(game):
    eight = track_of([(-60, -60), (60, 60), (60, -60), (-60, 60)], width=14)
    seen, track = map_of(game, eight)
    x, y = pixels_of(game, palette.ROAD_LINE, tolerance=8)
    places = np.array([complex(*seen.view.to_world(*pixel)) for pixel in zip(x, y, strict=True)])
    places = places[np.abs(places) < 25]
    assert len(places) > 500
    assert np.abs(places[:, None] - track.line.places).min() > 7 - 1.2


def test_an_edge_is_smooth(game):
    seen, _ = map_of(game, track_of([(-100, -7), (100, 7)], closed=False))
    blends = {seen.color_at(x, 6 + 0.07 * x) for x in np.linspace(-20, 20, 200)}
    assert len(blends) > 8


def test_the_road_takes_a_color_for_each_sample(game):
    red, blue = (255, 0, 0, 255), (0, 0, 255, 255)
    colors = np.where(Track(straight(100)).line.distance[:, None] < 50, red, blue)
    seen, _ = map_of(game, straight(100), 50, 0, colors=colors)
    assert mode(seen.color_at(47, y) for y in range(-4, 5)) == red
    assert mode(seen.color_at(53, y) for y in range(-4, 5)) == blue


def test_a_changed_track_is_drawn_anew(game):
    picture, tracks = TrackPicture(), [Track(straight(width=6))]
    seen = Map(game, lambda paint: picture.draw(paint, tracks[-1]), 30)
    narrow = seen.ink
    tracks.append(Track(straight(width=18)))
    seen.look_at(30, 0)
    assert seen.ink > 2.5 * narrow


def test_walls_curbs_and_judges_marks_show(game):
    wall = {"points": [{"x": -500, "y": 30}, {"x": 500, "y": 30}]}
    points = [{"x": x, "y": y, "curbs": "both"} for x, y in OVAL]
    seen, _ = map_of(game, track_of(points, walls=[wall], clips=[{"x": 30, "y": 20}]), 30, 10)
    assert seen.color_at(30, 30.25) == palette.WALL
    assert seen.color_at(29.3, 20) == palette.JUDGED
    assert len(pixels_of(game, palette.CURB)[0]) > 1000


def test_open_ground_has_flecks_that_stay_in_place(game):
    seen, _ = map_of(game, lot(), 0, 300)
    before = np.array(seen.image)
    seen.look_at(40, 300)
    assert len(np.unique(before[..., 0])) > 4
    assert np.abs(before[:, 400:].astype(int) - np.array(seen.image)[:, :-400]).max() <= 2


def test_a_prop_is_drawn_where_it_was_knocked_to(game):
    spec = straight(props=[{"x": 0, "y": 0, "kind": "barrel"}])
    seen = Map(game, lambda paint: draw_props(paint, spec, [Pose(9, 4, 0)]), zoom=20)
    assert seen.color_at(9, 4) == palette.BARREL
    assert seen.color_at(0, 0) == Map.background
