"""Small photographs, and what can be read off them."""

from math import inf, pi

import numpy as np
import pytest

from sandbox import TICK_RATE, Controls, Session, load_car
from sandbox.core.frame import Hit
from sandbox.core.maths import Pose
from sandbox.game.guides import BRAKE, Guide
from sandbox.gui.rect import Rect
from sandbox.render.follow_camera import FollowCamera
from sandbox.render.meshes.squares import SquareBuilder
from sandbox.render.perspective import Perspective
from sandbox.render.quality import QUALITIES
from sandbox.render.scene import Scene, SceneCar
from sandbox.render.square_cache import KEPT, SquareCache
from sandbox.track.compiled import Track
from tests.scenery.tracks import box
from tests.track.shapes import overpass, rounded_box, straight_road

RECT = Rect(0, 0, 320, 180)
CAR, PAINT = load_car("rookie"), (255, 0, 255, 255)
AT_REST = Session(CAR).step(Controls())._replace(x=100.0, y=0.0, heading=0.0, distance=100.0)
BEHIND = Perspective.orbiting(RECT, (100, 0, 0.7), 0.0, 0.4, 14)


@pytest.fixture(scope="module")
def bare():
    return Scene(Track(straight_road()), "fast")


@pytest.fixture
def shoot(window, bare):
    def photograph(frame=None, view=BEHIND, scene=bare, **more):
        cars = [SceneCar(CAR, frame, PAINT)] if frame else []
        return np.array(scene.photograph(window.paint, view, cars, **more), int)

    return photograph


def painted(picture):
    red, green, blue = np.moveaxis(picture, 2, 0)
    return (red > green + 70) & (blue > green + 70)


def color_at(picture, view, *point):
    x, y = view.to_screen(*point)
    return picture[int(y), int(x)]


def changed(one, other):
    return (np.abs(one - other).max(axis=2) > 20).sum()


def test_a_car_is_drawn_where_its_place_projects_to(shoot):
    rows, columns = np.nonzero(painted(shoot(AT_REST._replace(x=106.0, y=3.0))))
    assert (columns.mean(), rows.mean()) == pytest.approx(BEHIND.to_screen(106, 3, 0.7), abs=4)


@pytest.mark.parametrize(
    "in_the_way",
    [
        {"scenery": [{"kind": "pine", "x": 93, "y": 0, "size": 1.5}]},
        {"buildings": [{"points": box(90, -10, 95, 10), "height": 20}]},
    ],
)
def test_scenery_never_hides_the_car(shoot, in_the_way):
    scene, whole = Scene(Track(straight_road(**in_the_way)), "fast"), painted(shoot(AT_REST)).sum()
    assert painted(shoot(AT_REST, BEHIND._replace(subject=None), scene)).sum() < 0.2 * whole
    assert painted(shoot(AT_REST, scene=scene)).sum() > 0.9 * whole


@pytest.mark.parametrize("behind_gantry", [1.5, 3.0, 5.0])
def test_the_start_gantry_never_hides_the_road_from_the_chase_camera(shoot, behind_gantry):
    scene = Scene(Track(rounded_box()), "fast")

    def chased(x):
        camera = FollowCamera(scene.track)
        camera.follow(AT_REST._replace(x=x, distance=x), inf)
        return camera.view(RECT)

    view = chased(-chased(0.0).eye[0] - behind_gantry)
    picture = shoot(None, view, scene)
    verge = [color_at(picture, view, x, y, 0) for x in range(30, 70, 5) for y in (-14, 14)]
    assert all(green > max(red, blue) + 10 for red, green, blue in verge)


def test_a_bridge_never_hides_the_car(shoot):
    scene = Scene(Track(overpass(6.0)), "fast")
    distance = scene.track.locate(0, 0, 40)[0]
    below = AT_REST._replace(x=0.0, heading=pi / 4, distance=distance)
    view = Perspective.orbiting(RECT, (0, 0, 0.7), pi / 4, 1.0, 14)
    assert not painted(shoot(below, view._replace(subject=None), scene)).any()
    assert painted(shoot(below, view, scene)).sum() > 500


@pytest.mark.parametrize("quality", ["fast", "best"])
def test_a_shadow_falls_away_from_the_sun(shoot, quality):
    scene = Scene(
        Track(straight_road(buildings=[{"points": box(96, 26, 104, 34), "height": 12}])), quality
    )
    view = Perspective.orbiting(RECT, (100, 30, 0), pi / 2, 1.3, 55)._replace(subject=None)
    picture = shoot(None, view, scene)
    assert (
        color_at(picture, view, 110, 22, 0).sum() < 0.8 * color_at(picture, view, 88, 22, 0).sum()
    )


def test_smooth_edges_have_colors_between_the_two_sides(shoot, bare, monkeypatch):
    def blended_pixels(quality):
        monkeypatch.setitem(
            QUALITIES,
            "smooth",
            QUALITIES["fast"]._replace(samples=QUALITIES[quality].samples),
        )
        picture = shoot(AT_REST, scene=Scene(bare.track, "smooth"))
        tint = picture[..., 0] - picture[..., 1]
        return ((tint > 25) & (tint < 110)).sum()

    assert blended_pixels("smooth") > blended_pixels("fast") + 50


def test_headlights_light_the_road_ahead_at_night(shoot):
    scene = Scene(Track(straight_road(theme="city")), "fast")
    dark, lit = (
        color_at(shoot(each, scene=scene), BEHIND, 110, 1.5, 0) for each in (None, AT_REST)
    )
    assert lit.sum() > dark.sum() + 100


@pytest.mark.parametrize(
    "change",
    [
        {"brake": 1.0},
        {"roll": 0.06},
        {"pitch": 0.06},
        {
            "wheels": tuple(
                wheel._replace(steer_angle=0.6 * (n < 2)) for n, wheel in enumerate(AT_REST.wheels)
            )
        },
    ],
)
def test_brakes_springs_and_steering_show(shoot, change):
    close = Perspective.orbiting(RECT, (100, 0, 0.7), 0.8, 0.3, 6)
    assert changed(shoot(AT_REST, close), shoot(AT_REST._replace(**change), close)) > 40


def test_wheels_spin_as_the_car_rolls(shoot, bare):
    side, pictures = Perspective.orbiting(RECT, (100, 0, 0.5), pi / 2, 0.1, 5), []
    wheels = tuple(wheel._replace(velocity_long=2.0) for wheel in AT_REST.wheels)
    for time in (0.0, 0.05):
        frame = AT_REST._replace(wheels=wheels, time=time)
        bare.follow_cars([SceneCar(CAR, frame)])
        pictures.append(shoot(frame, side))
    bare.clear_traces()
    assert changed(*pictures) > 60


def test_smoke_lingers_and_then_clears(shoot, bare):
    spinning = tuple(wheel._replace(saturation=3.0, slip_speed=15.0) for wheel in AT_REST.wheels)
    clear, seen = shoot(), {}
    for tick in range(0, 7 * TICK_RATE, 5):
        frame = AT_REST._replace(time=tick / TICK_RATE)
        bare.follow_cars([SceneCar(CAR, frame._replace(wheels=spinning) if tick < 100 else frame)])
        if tick in (100, 300, 690):
            seen[tick] = changed(clear, shoot())
    bare.clear_traces()
    assert min(seen[100], seen[300]) > 500
    assert seen[690] == 0


@pytest.mark.parametrize(("is_wall", "sparks"), [(True, True), (False, False)])
def test_a_wall_throws_sparks_and_a_cone_does_not(shoot, bare, is_wall, sparks):
    clear = shoot()
    for tick in range(1, 12):
        frame = AT_REST._replace(
            time=tick / TICK_RATE, speed=10.0, hits=(Hit(is_wall, 98, 0, 300),)
        )
        bare.follow_cars([SceneCar(CAR, frame)])
    assert (changed(clear, shoot()) > 10) == sparks
    bare.clear_traces()


def test_a_ghost_can_be_seen_and_seen_through(shoot):
    ghost = [(CAR, Pose(98, 0, 0), 0.0)]
    assert changed(shoot(), shoot(ghosts=ghost)) > 400
    beyond = AT_REST._replace(x=100.5)
    assert painted(shoot(beyond, ghosts=ghost)).sum() > 0.7 * painted(shoot(beyond)).sum()


def test_a_clip_turns_green_once_scored_and_a_cone_goes_where_it_is_pushed(shoot):
    scene = Scene(
        Track(straight_road(clips=[{"x": 100, "y": 0}], props=[{"x": 100, "y": 4}])), "fast"
    )
    red, green, _ = color_at(waiting := shoot(scene=scene), BEHIND, 99, 0.6, 0)
    assert red > green + 30
    assert color_at(waiting, BEHIND, 100, 4, 0.15)[0] > 150
    scene.scored = {("clip", 0): 1.0}
    red, green, _ = color_at(
        scored := shoot(scene=scene, props=[Pose(100, -4, 0)]), BEHIND, 99, 0.6, 0
    )
    assert green > red + 30
    assert color_at(scored, BEHIND, 100, 4, 0.15)[0] < 130


def test_a_guide_shows_on_the_road(shoot, bare):
    clear, places = shoot(AT_REST), np.arange(105, 130, 2.5) + 0j
    bare.guide = Guide(places, 0 * places.real, np.full(len(places), BRAKE))
    marked, bare.guide = shoot(AT_REST), None
    assert ((marked - clear)[..., 0] > 40).sum() > 10


def test_squares_that_are_left_behind_are_dropped(window):
    cache = SquareCache(window.ctx, SquareBuilder(Track(straight_road())), [100.0])
    for x in range(0, 5000, 64):
        (shown,) = cache.in_view(Perspective.orbiting(RECT, (x, 500, 0), 0.0, 0.3, 14), waits=True)
        assert shown
    assert KEPT / 2 < len(cache) <= KEPT
