import numpy as np

from sandbox.cards.card_brush import CardView
from sandbox.cards.card_map import draw_map
from sandbox.cards.face import draw_card
from sandbox.core.palette import SURFACE_COLORS
from sandbox.scenery.solids import solids_in
from tests.scenery.tracks import places, track_of

VIEW, SIZE = CardView(3 * np.exp(0.5j), 30 + 300j), (360, 360)


def colors_at(image, spots):
    pixels = VIEW.pixels(np.asarray(spots))
    pixels = pixels[(abs(pixels.real - 180) < 178) & (abs(pixels.imag - 180) < 178)]
    return np.asarray(image, int)[pixels.imag.astype(int), pixels.real.astype(int)]


def test_a_map_shows_the_trees_that_a_car_would_hit_and_the_side_roads():
    street = {"kind": "fork", "surface": "gravel", "points": places([(0, 0), (70, 60)])}
    track = track_of(theme="desert", side_roads=[street], areas=[
        {"kind": "woods", "points": places([(60, 10), (110, 10), (110, 45), (80, 45)])}
    ])  # fmt: skip
    image = draw_map(track, VIEW, SIZE)
    x, y, _ = solids_in(track, (75, 15, 105, 40)).circles.T
    crowns = colors_at(image, (x + 1j * y)[(y < 45) & (x < 110) & (x > 75)] + 1)
    assert len(crowns) > 10
    assert (crowns[:, 1] > crowns[:, 0]).mean() > 0.7  # green, where sand is red
    gravel = colors_at(image, np.linspace(20 + 17.1j, 60 + 51.4j, 21))
    assert tuple(np.median(gravel, axis=0)) == SURFACE_COLORS["gravel"][:3]


def test_a_card_names_the_credit_on_its_map():
    spec = track_of().spec
    plain, credited = (
        np.asarray(draw_card(spec.model_copy(update={"credit": credit})))
        for credit in ("", "© OpenStreetMap contributors")
    )
    rows, columns = np.nonzero((plain != credited)[:, 440:].any(axis=2))
    assert rows.min() > 564  # at the map's foot
    assert 150 < np.ptp(columns) < 260
