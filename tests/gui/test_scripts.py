"""Fonts for Hebrew and Arabic come with the dependencies. One for Japanese is made here."""

from itertools import pairwise

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from PIL import Image, ImageDraw

from sandbox.cards.lettering import fit
from sandbox.core import shaping
from sandbox.gui import text_fields, theme
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import caret_places, text_width
from tests.gui.test_painting import WHITE, ink, show

JAPANESE = "鈴鹿ツイン"
LARGE = theme.BODY._replace(size=40)


def forget_fonts():
    for cached in (*vars(shaping).values(), text_width):
        getattr(cached, "cache_clear", lambda: None)()


@pytest.fixture
def installed(monkeypatch):
    """The system's font files, none of which Matplotlib has seen."""
    files = []
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [])
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: files)
    forget_fonts()
    yield files
    forget_fonts()


def font_of_squares(path, letters):
    """Each fills a quarter of its em."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in (0, 500), (500, 500), (500, 0):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "square"])
    font.setupCharacterMap(dict.fromkeys(map(ord, letters), "square"))
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (1000, 0), "square": (1000, 0)})
    font.setupHorizontalHeader()
    font.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return str(path)


def in_window(game, text):
    return ink(game, lambda paint: paint.text(text, 20, 50, LARGE, WHITE))[:100]


def on_card(_, text):
    picture, block = Image.new("L", (1280, 100)), fit(text, range(40, 41), 1200, 1, bold=False)
    block.write(ImageDraw.Draw(picture), (20, 50), "".join(block.lines), 255, "lm")
    return np.asarray(picture) / 255


both = pytest.mark.parametrize("drawn", [in_window, on_card])


@both
def test_a_newly_installed_font_is_found_among_damaged_ones(game, drawn, installed, tmp_path):
    (tmp_path / "damaged.ttf").write_text("not a font")
    installed += [str(tmp_path / "damaged.ttf"), font_of_squares(tmp_path / "a.ttf", JAPANESE)]
    assert drawn(game, JAPANESE).sum() == pytest.approx(5 * 20 * 20, rel=0.02)


def test_with_no_font_the_window_shows_boxes_and_a_card_leaves_the_letters_out(game, installed):
    assert in_window(game, "山田").sum() == pytest.approx(in_window(game, "□□").sum(), rel=0.2)
    assert fit("Mt 山田", range(40, 41), 500, 1, bold=True).lines == ["Mt"]


@both
def test_hebrew_runs_from_right_to_left(game, drawn):
    tall_then_short = drawn(game, "לי")
    rows, columns = np.nonzero(tall_then_short > 0.5)
    assert columns[rows > rows.max() - 3].min() > columns.min() + 8  # only the first reaches down


@both
def test_arabic_letters_join(game, drawn):
    columns = np.flatnonzero(drawn(game, "سسسس").max(axis=0) > 0.5)
    assert len(columns) == np.ptp(columns) + 1 > 100


@both
def test_latin_stands_in_the_same_place_beside_another_script(game, drawn):
    alone, beside = (np.argwhere(drawn(game, text)[:, :50] > 0.5) for text in ("H", "H שלום"))
    assert beside.min(axis=0) == pytest.approx(alone.min(axis=0), abs=1)
    assert beside.max(axis=0) == pytest.approx(alone.max(axis=0), abs=1)


def test_the_caret_moves_against_the_line_only_inside_the_hebrew():
    places = caret_places("ab שלום cd", theme.BODY)
    assert "".join("<>"[b > a] for a, b in pairwise(places)) == ">>>><<<>>>"


@pytest.mark.parametrize("word", ["שלום", "حلبة"])
def test_a_field_is_edited_from_the_right(game, word):
    typed, field = [], Rect(100, 100, 300, 32)
    show(game, lambda ui: text_fields.text_field(ui, field, word, typed.append))
    game.click(field)
    game.click((390, 116))
    game.tap("left")
    game.type("-")
    game.tap("enter")
    assert typed == [f"{word[0]}-{word[1:]}"]
