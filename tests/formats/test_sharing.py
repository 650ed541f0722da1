import base64
import gzip
import textwrap

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from sandbox import SandboxError, load_track
from sandbox.cards.face import draw_card
from sandbox.core import palette
from sandbox.formats.codes import CARD_KEYWORD, share_code, track_from_code, write_card
from sandbox.track.fingerprint import shape_fingerprint
from tests.formats.samples import FIXTURES, loop

TRACK = load_track(FIXTURES / "track.toml")
CODE = share_code(TRACK)


def code_holding(data):
    return "DRIFT1:" + base64.b64encode(gzip.compress(data, 1)).decode()


def card_holding(path, text, *, compressed=False):
    chunks = PngInfo()
    chunks.add_text(CARD_KEYWORD, text, zip=compressed)
    Image.new("RGB", (8, 8)).save(path, pnginfo=chunks)
    return path


def pixels_of(track, tmp_path):
    """The track goes through a card of one pixel, since compressing a whole one is slow."""
    write_card(track, Image.new("RGB", (1, 1)), tmp_path / "card.png")
    assert load_track(tmp_path / "card.png") == track
    return np.asarray(draw_card(track))


def area_of(color, pixels):
    red, green, blue = (pixels[..., band] == color[band] for band in range(3))
    return int((red & green & blue).sum())


@pytest.mark.parametrize(
    "pasted",
    [
        CODE,
        f"  “{CODE}” \r\n",
        f"```\n{CODE}\n```",
        f"try this one: {CODE} and tell me your time!",
        f"{CODE} a",
        textwrap.fill(CODE, 60),
        textwrap.indent(textwrap.fill(CODE, 60), "> "),
        "\u200b".join(textwrap.wrap(CODE, 30)),
    ],
    ids=range(8),
)
def test_a_code_survives_chat(pasted):
    assert track_from_code(pasted) == TRACK


def test_a_code_that_was_sent_in_this_format_always_opens():
    """It would not if the packer's vocabulary were changed."""
    assert track_from_code((FIXTURES.parent / "code-3.txt").read_text()) == TRACK


def test_a_code_is_one_line_with_nothing_that_chat_formats():
    assert set(CODE).isdisjoint("_*~`|<> \n")
    assert len(share_code(loop())) < 200


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CODE[:200], "cut short"),
        (CODE[:-3], "cut short"),
        (CODE[:99] + CODE[100:], "damaged"),
        (CODE.lower(), "damaged"),
        ("hello", 'begins like "DRIFT3:"'),
        (CODE.replace("DRIFT3", "DRIFT4"), "upgrade"),
        (code_holding(b'{"format":99}'), "upgrade"),
        (code_holding(b"[]"), "damaged"),
        (code_holding(b"[" * 10_000), "damaged"),
        (code_holding(b'{"name":"\\ud800","\\ud800":1,"points":[]}'), "Share code: "),
        (code_holding(b" " * 20_000_000), "too large"),
        (code_holding(b'{"points":[' + b"{}," * 1_000_000 + b"{}]}"), "too large"),
        (code_holding(b'{"points":{"#":{"x/1":[' + b"1," * 300_000 + b"1]}}}"), "too large"),
        (code_holding(b'{"points":{"#":{"x/0":[1],"y":[1]}}}'), "damaged"),
        (code_holding(b'{"points":{"#":{"x":[1,2],"y":[1]}}}'), "damaged"),
    ],
    ids=range(15),
)
def test_a_bad_code_says_why(text, complaint):
    with pytest.raises(SandboxError, match=complaint):
        track_from_code(text)


def test_a_card_shows_the_road_and_all_that_is_around_it(tmp_path):
    write_card(TRACK, draw_card(TRACK), tmp_path / "card.png")
    assert load_track(tmp_path / "card.png") == TRACK
    with Image.open(tmp_path / "card.png") as picture:
        the_map = np.asarray(picture)[:, 440:]
    for color in (palette.CURB, palette.WALL, palette.CONE, *palette.SURFACE_COLORS.values()):
        assert area_of(color, the_map) > 5


def test_a_card_shows_the_result_to_beat_until_the_road_is_changed(tmp_path):
    run = {"shape": shape_fingerprint(loop()), "car": "Rookie", "time": 31.4, "run": ""}
    figures = np.s_[630:, 440:]
    assert area_of(palette.ACCENT, pixels_of(loop("Renamed", challenge=run), tmp_path)[figures])
    assert not area_of(palette.ACCENT, pixels_of(loop(width=9, challenge=run), tmp_path)[figures])


@pytest.mark.parametrize("words", ["W" * 80, "Перевал " * 10, "秋名山 😀", "حلبة\0\n\u202e", " "])
def test_no_words_spill_out_of_their_panel(tmp_path, words):
    pixels = pixels_of(loop(words, author=words, description=words * 6), tmp_path)
    assert (pixels[:, 405:440] == palette.BACKDROP[:3]).all()
    assert area_of(palette.TEXT, pixels[90:160, :440]) > 500


@pytest.mark.parametrize("name", ["stripped.png", "converted.JPG", "converted.webp"])
def test_a_card_that_an_image_host_stripped_says_so(tmp_path, name):
    with Image.open(FIXTURES / "card.png") as picture:
        picture.resize((64, 36)).convert("RGB").save(tmp_path / name)
    with pytest.raises(SandboxError, match="stripped"):
        load_track(tmp_path / name)


def test_a_card_still_opens_after_an_optimizer_has_compressed_its_text(tmp_path):
    assert load_track(card_holding(tmp_path / "a.png", CODE, compressed=True)) == TRACK


def test_a_card_that_unpacks_to_too_much_is_refused(tmp_path):
    for card in (
        card_holding(tmp_path / "a.png", "A" * 20_000_000, compressed=True),
        card_holding(tmp_path / "b.png", code_holding(b" " * 20_000_000)),
    ):
        with pytest.raises(SandboxError, match="too large"):
            load_track(card)


def test_a_draft_with_no_road_has_a_code_but_no_card(tmp_path):
    draft = loop(points=[])
    assert track_from_code(share_code(draft)) == draft
    with pytest.raises(SandboxError, match="point"):
        write_card(draft, draw_card(draft), tmp_path / "a.png")
    assert not (tmp_path / "a.png").exists()


@pytest.mark.parametrize(
    "places", [[(0, 0), (5, 0)], [(0, 0), (50, 0), (0, 0)], [(0, 0), (3000, 3000), (0, 6000)]]
)
def test_any_road_gets_a_card(tmp_path, places):
    far_wall = {"points": [{"x": -1e5, "y": 9}, {"x": 1e5, "y": 1e5}]}
    track = loop(points=[{"x": x, "y": y} for x, y in places], closed=False, walls=[far_wall])
    assert area_of(palette.SURFACE_COLORS["asphalt"], pixels_of(track, tmp_path)) > 100
