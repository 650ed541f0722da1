import numpy as np
import pytest
from scipy.ndimage import binary_erosion

from sandbox import load_track
from sandbox.cards.card_brush import CardBrush, CardCanvas, CardView
from sandbox.scenery.course import paint_place
from sandbox.track.compiled import Track

SIDE, ZOOM = 200, 5


def picture(track, middle, bounds):
    canvas = CardCanvas((SIDE, SIDE), (0, 0, 0, 255))
    view = CardView(ZOOM, SIDE / 2 * (1 + 1j) - middle.conjugate() * ZOOM)
    list(paint_place(track, None, CardBrush(canvas, view), bounds))
    return np.asarray(canvas.picture(), int)


@pytest.mark.parametrize("name", ["mountain-pass", "switchback-descent", "neon-district"])
def test_a_tile_looks_as_it_does_in_a_larger_picture(name):
    """Or the tiles of the window would have seams, and trees cut in half."""
    track = Track(load_track(name))
    x, y, _ = track.pose_at(250, 20)
    tile, larger = (
        picture(track, complex(x, y), (x - reach, y - reach, x + reach, y + reach))
        for reach in (SIDE / ZOOM / 2, 45)
    )
    assert tile.std() > 10
    # A curve is cut into other pieces in each, which moves its edge by less than a pixel.
    differs = np.abs(tile - larger).max(axis=2) > 3
    assert not binary_erosion(differs, np.ones((3, 3))).any()
