from itertools import cycle
from typing import get_args

import numpy as np
import pytest
import shapely

from sandbox.core import palette
from sandbox.render.meshes.car_mesh import car_vertices
from sandbox.render.meshes.mesh import normals_of
from sandbox.render.meshes.wrap import wrapped
from sandbox.scenery.dressed_cars import small_car
from sandbox.vehicle.setup import Appearance, BodyStyle, CarSetup, KitName, LiveryName

ACCENT = (255, 0, 255)


def dressed(**look):
    return CarSetup(name="Test", appearance=Appearance(accent="#ff00ff", **look))


def test_a_pattern_lies_on_a_slope_and_faces_its_way():
    slope = np.array([[(0.0, 0, 0), (4, 0, 4), (0, 4, 0)]])
    painted = wrapped(shapely.box(-1, 0, 1, 1), slope, axis=1)
    assert painted[..., 2] == pytest.approx(painted[..., 0])
    assert shapely.area(shapely.polygons(painted[..., :2])).sum() == pytest.approx(1)
    assert np.allclose(normals_of(painted), normals_of(slope))


@pytest.mark.parametrize(
    ("livery", "style"), [*zip(get_args(LiveryName), cycle(get_args(BodyStyle)))]
)
def test_a_livery_shows_from_above_from_both_sides_and_in_a_small_picture(livery, style):
    car = dressed(livery=livery, style=style)
    vertices = car_vertices(car, palette.CAR)
    normals = vertices["normal"][(vertices["color"][:, :3] == ACCENT).all(axis=1)]
    assert min(normals[:, 2].max(), normals[:, 1].max(), -normals[:, 1].min()) > 0.9
    assert any(fill[:3] == ACCENT for _, fill in small_car(car.appearance, 1, 0.46, palette.CAR))


@pytest.mark.parametrize("style", get_args(BodyStyle))
def test_each_kit_changes_each_body_and_stays_close_to_what_hits_walls(style):
    shapes = set()
    for kit in None, *get_args(KitName):
        car = dressed(kit=kit, style=style)
        places = car_vertices(car, palette.CAR)["position"]
        shapes.add(places.tobytes())
        assert np.ptp(places[:, 0]) < car.body.length + 0.6
        assert np.ptp(places[:, 1]) < car.body.width + 0.45
    assert len(shapes) == 1 + len(get_args(KitName))
