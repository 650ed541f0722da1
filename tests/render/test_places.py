"""Tracks with scenery, in the real window."""

from math import inf, pi

import numpy as np
import pytest

from sandbox import Session, load_car
from sandbox.core import palette
from sandbox.core.maths import Pose
from sandbox.core.palette import SURFACE_COLORS
from sandbox.gui.rect import Rect
from sandbox.gui.view import View
from sandbox.render.camera import OverheadCamera
from sandbox.render.cars import draw_car
from sandbox.render.scene import EffectsLevel, Scene, SceneCar
from sandbox.render.thumbnails import Thumbnails
from sandbox.render.track_picture import TrackPicture
from sandbox.scenery.car_bodies import ALIKE, BODY_STYLES, rival_colors
from sandbox.scenery.solids import solids_in
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import Appearance
from tests.render.looking import Map, pixels_of
from tests.scenery.tracks import places, track_of

CAR = load_car("rookie")
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
ASPHALT = SURFACE_COLORS["asphalt"]


def car_at(x, y, heading=0.0, color=RED, speed=0.0, **fields):
    frame = Session(CAR, start=Pose(x, y, heading), speed=speed).frame
    return SceneCar(CAR, frame._replace(**fields), color)


def straight(heights=(0, 0), **fields):
    points = [{"x": x, "y": 0, "z": z} for x, z in zip((-150, 150), heights, strict=True)]
    return Track(TrackSpec(name="Test", closed=False, points=points, **fields))


def picture_of(game, track, *view, **options):
    picture = TrackPicture()
    return Map(game, lambda paint: picture.draw(paint, track, **options), *view)


def scene_of(game, scene, cars, *view):
    return Map(game, lambda paint: scene.draw_view(paint, paint.view, cars), *view)


def brightness(seen, xs, y):
    return np.median([sum(seen.color_at(x, y)[:3]) for x in xs])


def test_tiles_show_the_road_and_the_trees_where_they_are_at_any_angle(game):
    track = straight(theme="forest")
    seen = picture_of(game, track)
    x, y, radius = solids_in(track, (-25, -25, 25, 25)).circles.T
    trees = [place for place in (x + 1j * y)[radius > 1.3] if abs(place) < 33]
    assert len(trees) > 5
    for angle in (0.0, 0.7):
        seen.view = seen.view._replace(angle=angle)
        seen.image = game.screenshot()
        assert brightness(seen, range(-25, 25), 4.0) == pytest.approx(sum(ASPHALT[:3]), abs=4)
        red, green, *_ = np.median([seen.color_at(t.real, t.imag) for t in trees], axis=0)
        assert green > red + 20
        assert red < 140  # darker than the open ground


def test_deferred_scenery_comes_after_the_road_and_ends_up_the_same(game):
    track, picture = straight(theme="desert"), TrackPicture(defers_scenery=True)
    at_once = np.array(picture_of(game, track).image)
    seen = Map(game, lambda paint: picture.draw(paint, track))
    assert seen.color_at(0, 4) == ASPHALT
    assert seen.color_at(0, 25) == Map.background
    for _ in range(16):
        game.window.on_draw()
    assert np.abs(np.array(game.screenshot(), int) - at_once).mean() < 1.5
    assert picture_of(game, track, scenery=False).color_at(0, 25) == Map.background


def test_a_slope_toward_the_sun_is_lighter_than_one_away_from_it(game):
    """The sun is in the northwest, so land that rises to the east faces it."""
    lit, shaded = (picture_of(game, straight(z, theme="snow"), 0, 0, 6) for z in ((0, 50), (50, 0)))
    assert brightness(lit, range(-40, 40), 4) > brightness(shaded, range(-40, 40), 4) + 30
    assert brightness(lit, range(-40, 40), 10) > brightness(shaded, range(-40, 40), 10) + 30


def test_a_tight_edge_is_round_from_close_up(game):
    square = places([(0, 0), (60, 0), (60, 60), (0, 60)])
    corners = [{**place, "radius": 8, "curbs": "none"} for place in square]
    track = Track(TrackSpec(name="Test", width=8, points=corners))
    seen = picture_of(game, track, 52 + 8.4, 8 - 8.4, 150)
    x, y = pixels_of(game, palette.ROAD_LINE, tolerance=3)
    world = np.array(seen.view.to_world(x + 0.5, y + 0.5))
    reach, bearing = (
        np.abs(world[0] + 1j * world[1] - (52 + 8j)),
        np.arctan2(world[1] - 8, world[0] - 52),
    )
    edges = [reach[np.abs(bearing - at) < 0.004].max() for at in np.linspace(-0.93, -0.63, 30)]
    assert np.ptp(edges) * 150 < 1.0  # pixels; chords a meter long would sag by 3.5


def test_no_edge_line_crosses_the_mouth_of_a_side_road(game):
    street = {"kind": "street", "counts": True, "points": places([(0, 0), (0, 30)])}
    seen = picture_of(game, straight(side_roads=[street]), 0, 5, 20)
    assert seen.color_at(-9, 5.87) == seen.color_at(3.87, 15) == palette.ROAD_LINE
    assert {seen.color_at(1.0, y) for y in np.arange(5.0, 7.0, 0.05)} == {ASPHALT}


def test_a_zone_lights_up_as_it_is_scored(game):
    zone = {"points": places([(-20, 6), (20, 6)]), "edge": "left", "depth": 2}
    scene = Scene(straight(zones=[zone]))
    scene_of(game, scene, [])
    assert len(pixels_of(game, palette.JUDGED)[0]) > 500
    scene.scored = {("zone", 0): 1.0}
    assert len(pixels_of(game, palette.JUDGED)[0]) == 0
    assert len(pixels_of(game, palette.GOOD)[0]) > 500


def test_a_car_under_a_bridge_shows_as_an_outline(game):
    corners = [(-70, -70, 0), (0, 0, 0), (70, 70, 0), (70, -70, 6), (1, -1, 6), (-70, 70, 6)]
    points = [{"x": x, "y": y, "z": z} for x, y, z in corners]
    scene = Scene(Track(TrackSpec(name="Test", points=points)))
    scene_of(game, scene, [car_at(0, 0, z=6.0, level=1)], 0, 0, 30)
    on_top = len(pixels_of(game, RED)[0])
    scene_of(game, scene, [car_at(0, 0, z=0.0, level=0)], 0, 0, 30)
    x, _ = pixels_of(game, RED, tolerance=40)
    assert 100 < len(x) < on_top / 3
    assert np.ptp(x) == pytest.approx(30 * CAR.body.length, abs=4)


def test_headlights_light_the_road_ahead_at_night_only(game):
    for theme, lit in (("city", True), ("harbor", False)):
        scene = Scene(straight(theme=theme))
        east, west = (scene_of(game, scene, [car_at(0, 2, way)]) for way in (0, pi))
        gain = brightness(east, range(5, 12), 2) - brightness(west, range(5, 12), 2)
        assert gain > 40 if lit else gain == 0


def test_each_view_of_a_split_screen_keeps_to_its_half(game):
    scene, cars = Scene(straight(theme="snow")), [car_at(-60, 0), car_at(60, 0, color=BLUE)]
    halves = game.window.bounds.columns(2, 0)

    def draw(paint):
        for half, car in zip(halves, cars, strict=True):
            scene.draw_view(paint, View(half, car.frame.x, 0, 10), cars)

    Map(game, draw)
    for half, color in zip(halves, (RED, BLUE), strict=True):
        x, y = pixels_of(game, color)
        assert (x.mean(), y.mean()) == pytest.approx(half.center, abs=8)


def test_every_body_style_has_its_own_look_and_the_setups_color(game):
    frame, looks = car_at(0, 0).frame, set()
    for style in BODY_STYLES:
        car = CAR.model_copy(update={"appearance": Appearance(style=style, color="#ff0000")})
        seen = Map(game, lambda paint, car=car: draw_car(paint, car, frame), zoom=30)
        image = np.array(seen.image.crop((560, 320, 720, 400)))
        assert (image == RED[:3]).all(axis=2).sum() > 1000
        looks.add((image.min(axis=2) < 150).tobytes())
    assert len(looks) == len(BODY_STYLES)


def test_the_body_leans_out_of_a_left_turn(game):
    middles = []
    for roll in (0.0, 0.05):
        frame = car_at(0, 0, roll=roll).frame
        Map(game, lambda paint, frame=frame: draw_car(paint, CAR, frame, RED), zoom=60)
        middles.append(pixels_of(game, RED)[1].max())
    assert middles[1] > middles[0] + 4  # heading east, its right is down the screen


def test_eight_of_one_car_get_colors_that_differ():
    colors = np.array(rival_colors([CAR] * 8))
    gaps = np.abs(colors[:, None] - colors).sum(axis=2)[np.triu_indices(8, 1)]
    assert gaps.min() >= ALIKE
    assert tuple(colors[0]) == palette.CAR


@pytest.mark.parametrize("heading", [0, 2, -2.5])
def test_a_turning_camera_has_the_road_ahead_up_the_screen(heading):
    camera = OverheadCamera()
    camera.turning = True
    camera.follow(car_at(0, 0, heading, speed=20).frame, inf)
    view = camera.view(Rect(0, 0, 1280, 720))
    (x, y), (ahead_x, ahead_y) = (
        view.to_screen(d * np.cos(heading), d * np.sin(heading)) for d in (0, 10)
    )
    assert ahead_x == pytest.approx(x)
    assert ahead_y < y > 360


def test_the_camera_keeps_a_near_rival_in_view():
    camera, window = OverheadCamera(), Rect(0, 0, 1280, 720)
    camera.follow(car_at(0, 0, pi / 2, speed=15).frame, inf, car_at(0, -30).frame)
    assert window.contains(*camera.view(window).to_screen(0, -30))


def test_effects_thin_while_frames_are_late_and_then_come_back():
    effects = EffectsLevel()
    for _ in range(30):
        effects.pace(1 / 30)
    assert effects.level == effects.LEAST
    for _ in range(600):
        effects.pace(1 / 60)
    assert effects.level == 1


def test_thumbnails_show_their_themes_one_more_each_frame(game):
    thumbnails, spots = Thumbnails(), [Rect(0, 0, 68, 46), Rect(100, 0, 68, 46)]
    tracks = [track_of(theme="forest"), track_of(theme="harbor")]

    def draw(ui):
        thumbnails.begin()
        for spot, track in zip(spots, tracks, strict=True):
            thumbnails.draw(ui.paint, spot, track)

    game.app.top.draw = draw
    water = (90, 157, 176)
    assert len(pixels_of(game, water, spots[1])[0]) == 0
    assert len(pixels_of(game, water, spots[1])[0]) > 50
    assert len(pixels_of(game, water, spots[0])[0]) < 50
