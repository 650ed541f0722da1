"""Looks at the pixels."""

import arcade
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.app.application import Screen
from sandbox.core.typefaces import own_font_file
from sandbox.gui import theme
from sandbox.gui.canvas import Layer
from sandbox.gui.draw_list import RenderTarget
from sandbox.gui.plot import Series, line_plot, ticks
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import shorten, text_width, wrap
from sandbox.gui.view import View

WHITE = (255, 255, 255, 255)


def show(game, draw):
    screen = game.show(Screen(game.app))
    screen.background, screen.draw = (0, 0, 0, 255), draw


def ink(game, paint):
    """How much of each pixel is covered."""
    show(game, lambda ui: paint(ui.paint))
    return np.asarray(game.screenshot())[:, :, 0] / 255


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_a_circle_has_its_true_area_and_a_smooth_edge(game, size):
    game.resize(*size)
    pixels = ink(game, lambda paint: paint.circle(100.3, 100, 20, WHITE))
    assert pixels.sum() == pytest.approx(np.pi * (20 * theme.layout_scale(*size)) ** 2, rel=0.005)
    assert ((pixels > 0.1) & (pixels < 0.9)).sum() > 60


def test_arcades_own_shapes_sprites_and_text_show_between_the_painters(game):
    def with_arcade():
        arcade.draw_circle_filled(100, 620, 20, WHITE)
        arcade.draw_sprite(arcade.SpriteSolidColor(20, 10, 200, 620, (255, 255, 255, 128)))
        sprites = arcade.SpriteList()
        sprites.append(arcade.SpriteSolidColor(30, 10, 300, 620, WHITE))
        sprites.draw()
        arcade.load_font(own_font_file(bold=False))  # a system may have no other
        arcade.Text("Drift", 400, 610, WHITE, 20, font_name="Liberation Sans").draw()

    def paint(paint):
        paint.rect(Rect(0, 0, 600, 200), (0, 0, 255, 255))
        with paint.clip(Rect(0, 0, 5, 5)):
            paint.tint((0, 0, 0, 255))
        paint.direct(with_arcade)
        paint.rect(Rect(300, 0, 50, 200), (0, 0, 0, 255))

    circle, faint, half_covered, text = np.split(ink(game, paint)[:, 50:450], 4, axis=1)
    assert circle.sum() == pytest.approx(np.pi * 20**2, rel=0.05)
    assert faint.sum() == pytest.approx(20 * 10 / 2, rel=0.02)
    assert half_covered.sum() == pytest.approx(15 * 10)
    assert 100 < text[80:115, 50:].sum() == pytest.approx(text.sum())


def test_a_scene_has_depth_and_is_shown_upright_under_what_follows(game):
    context = game.window.ctx
    target = RenderTarget(context, (200, 100), depth=True)
    program = context.program(
        vertex_shader="#version 330\nin vec3 at; out float far;"
        "void main() { gl_Position = vec4(at, 1); far = at.z; }",
        fragment_shader="#version 330\nin float far; out vec4 color;"
        "void main() { color = vec4(1 - far, 0, 0, 1); }",
    )
    near_top_half, far_whole = (
        [(-9, 0, 0), (9, 0, 0), (0, 9, 0)],
        [(-9, -1, 0.6), (9, -1, 0.6), (0, 9, 0.6)],
    )
    corners = context.buffer(data=np.float32([near_top_half, far_whole]).tobytes())
    triangles = context.geometry([arcade.gl.BufferDescription(corners, "3f", ["at"])])

    def draw():
        target.framebuffer.clear()
        with context.enabled(context.DEPTH_TEST):
            triangles.render(program)

    def paint(paint):
        paint.scene(target, Rect(10, 20, 200, 100), draw)
        paint.rect(Rect(0, 0, 110, 200), (0, 0, 0, 255))

    pixels = ink(game, paint)
    assert pixels[20:70, 110:210] == pytest.approx(1)
    assert pixels[70:120, 110:210] == pytest.approx(0.4, abs=0.01)
    assert np.count_nonzero(pixels) == 100 * 100


def test_the_last_pixel_is_painted_where_arcades_viewport_falls_short(game):
    game.window.viewport = 0, 0, 1279, 719  # as whole points can at 150 %
    pixels = ink(game, lambda paint: paint.rect(Rect(0, 0, 1280, 720), WHITE))
    game.window.viewport = 0, 0, 1280, 720
    assert pixels.all()


def test_a_clipped_rectangle_is_crisp(game):
    def paint(paint):
        with paint.clip(Rect(0, 0, 30, 100)):
            paint.rect(Rect(10.3, 20.2, 50, 10), WHITE)

    pixels = ink(game, paint)
    assert pixels[20:30, 10:30].sum() == pixels.sum() == 200


def test_a_translucent_line_has_no_blots_at_joints_or_repeated_points(game):
    points = [(20, 20), (120, 20), (120, 20), (120, 120)]
    pixels = ink(game, lambda paint: paint.polyline(points, (255, 255, 255, 128), 10))
    assert pixels.max() == pytest.approx(0.5, abs=0.01)
    assert pixels.sum() == pytest.approx(200 * 10 / 2, rel=0.02)


def test_a_layer_is_painted_once_and_follows_the_view(game):
    layer, paintings = Layer(), []
    for view in (View(Rect(0, 0, 400, 400), 0, 0, 10), View(Rect(0, 0, 600, 400), 2, 1, 8, 2.0)):

        def paint(paint, view=view):
            with paint.world(view):
                paint.layer(layer, "same", lambda: paintings.append(paint.circle(5, 7, 1, WHITE)))

        rows, columns = np.nonzero(ink(game, paint) > 0.5)
        center = columns.mean() + 0.5, rows.mean() + 0.5
        assert view.to_world(*center) == pytest.approx((5, 7), abs=0.03)
    assert len(paintings) == 1


def test_layers_keep_their_place_among_shapes_and_have_their_text_on_top(game):
    black, area = (0, 0, 0, 255), Rect(0, 0, 300, 100)

    def paint(paint, covered):
        paint.rect(area, WHITE)
        paint.layer(Layer(), 0, lambda: paint.text("Drift", 20, 50, theme.TITLE, WHITE))
        paint.layer(Layer(), 0, lambda: paint.rect(area, black))
        if covered:
            paint.rect(area, black)

    alone = ink(game, lambda paint: paint.text("Drift", 20, 50, theme.TITLE, WHITE))
    assert (ink(game, lambda painter: paint(painter, False)) == alone).all()
    assert ink(game, lambda painter: paint(painter, True)).sum() == 0 < alone.sum()


@pytest.mark.parametrize("scale", [0.625, 1, 1.5])
def test_a_backdrop_looks_like_a_rect_and_lies_under_its_layer(game, scale):
    glass, gray = (255, 255, 255, 128), (60, 60, 60, 255)
    rects = [(Rect(10.3, 20.6, 200, 90), 8), (Rect(232, 16, 32, 16), 9), (Rect(9, 130, 0, 9), 0)]
    rects += [(Rect(10, 150 + 3.3 * row, 200, 1), 0) for row in range(8)]

    def plain(paint):
        with paint.scaled(scale):
            for rect, radius in rects:
                paint.rect(rect, glass, radius)
            paint.circle(100, 60, 20, gray)

    def layered(paint):
        def draw():
            paint.circle(100, 60, 20, gray)
            for rect, radius in rects:
                paint.backdrop(rect, glass, radius)

        with paint.scaled(scale):
            paint.layer(Layer(), 0, draw)

    expected = ink(game, plain)
    assert expected.max() == pytest.approx(0.5, abs=0.01)
    assert np.abs(ink(game, layered) - expected).max() < 0.03


@pytest.mark.parametrize("angle", [0.0, 0.7])
def test_a_picture_that_reaches_far_past_the_window_is_not_stretched(game, angle):
    view, ramp = View(game.window.bounds, 70, 90, 20, angle), np.arange(250, dtype=np.uint8)
    colors = np.dstack([*np.meshgrid(ramp, ramp[::-1]), np.zeros((250, 250), np.uint8)])

    def draw(ui):
        with ui.paint.world(view):
            ui.paint.gradient(colors, (-0.5, -0.5, 249.5, 249.5))

    show(game, draw)
    picture = game.screenshot()
    for pixel in ((0, 0), (1279, 0), (400, 500), (1279, 719)):
        assert picture.getpixel(pixel)[:2] == pytest.approx(view.to_world(*pixel), abs=1.5)


def test_a_tint_multiplies_what_was_drawn_before_it(game):
    def paint(paint):
        paint.rect(Rect(0, 0, 100, 100), (200, 0, 0, 255))
        paint.tint((128, 255, 255, 255))
        paint.rect(Rect(100, 0, 100, 100), (200, 0, 0, 255))

    assert ink(game, paint)[50, [50, 150, 250]] * 255 == pytest.approx([100, 200, 0], abs=1.5)


def test_a_beam_widens_from_its_lamp_and_fades_out_at_its_sides(game):
    def paint(paint):
        paint.rect(game.window.bounds, (100, 100, 100, 255))
        with paint.blending("light"):
            paint.beam(100 + 300j, 600, 400, WHITE)

    light = ink(game, paint) * 255 - 100
    for column, width in ((160, 83), (400, 224)):
        assert (light[:, column] > 0.5).sum() == pytest.approx(width, abs=4)
        assert np.abs(np.diff(light[:, column])).max() < 8


def test_text_is_as_wide_as_it_measures_even_after_the_atlas_has_filled(game):
    def paint(paint):
        paint.text("Hold the drift H", 300, 50, theme.TITLE, WHITE, "right")

    before = ink(game, paint)
    columns = np.nonzero(before)[1]
    left = 300 - text_width("Hold the drift H", theme.TITLE)
    assert (columns.min(), columns.max()) == pytest.approx((left, 300), abs=3)
    ink(game, lambda paint: paint.text("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 0, -900, theme.Style(700)))
    assert (ink(game, paint) == before).all()


@given(st.text(max_size=200), st.integers(30, 300))
def test_any_text_is_wrapped_or_shortened_to_fit(text, width):
    lines = wrap(text, theme.BODY, width)
    assert "".join("".join(lines).split()) == "".join(text.split())
    for line in (*lines, shorten(text, theme.BODY, width)):
        assert text_width(line, theme.BODY) <= width + 0.01


def test_the_harness_reports_overlapping_and_clipped_text(game):
    places = {"One": (10, 20), "Two": (20, 22), "Edge": (1270, 20)}
    show(game, lambda ui: [ui.paint.text(text, *place) for text, place in places.items()])
    assert game.layout_faults() == ["'Edge' is clipped", "'One' overlaps 'Two'"]


def test_ticks_are_round_numbers():
    assert ticks(-0.3, 1.02, 4) == [0, 0.5, 1]
    assert ticks(900, 7000, 4) == [2000, 4000, 6000]


@pytest.mark.parametrize("y", [[], [5, 5], [0, np.nan, 3, 4], [1e-12, 2e-12], [-4e4, 9e4]])
def test_a_plot_takes_any_data_and_gives_its_cursor(game, y):
    cursors, series = [], [Series(range(len(y)), y, WHITE, "Rear")]
    options = {"x_range": (0, 40), "x_label": "°", "y_label": "Grip", "on_cursor": cursors.append}
    show(game, lambda ui: line_plot(ui, Rect(20, 20, 400, 200), series, **options))
    game.click(game.control("plot Grip"))
    assert cursors == [pytest.approx(20)]
    assert game.layout_faults() == []
