"""Cards that have been through a chat app, which keeps only their pixels."""

import io
import random

import pytest
from PIL import Image

from sandbox import SandboxError, load_car, load_track
from sandbox.cards import face
from sandbox.formats.codes import pixel_code
from sandbox.formats.library import TRACKS
from sandbox.formats.qr import CAPACITY, qr_contents, qr_picture
from sandbox.game.sending import save_card
from sandbox.track.event import ClubEvent
from tests.formats.fuzzing import rounds, with_odd_bytes
from tests.formats.samples import loop

BUNDLED = [entry.name for entry in TRACKS.entries() if entry.bundled]


@pytest.fixture
def plain_map(monkeypatch):
    """Painting the scenery takes a second, and the QR code does not lie on it."""
    monkeypatch.setattr(face, "draw_card_map", lambda _, __, size: Image.new("RGB", size))


def through_chat(card, path):
    card.resize((1024, 576), Image.Resampling.BILINEAR).save(path, quality=70, method=0)
    return path


def cones(count):
    dice = random.Random(count)
    return [{"x": dice.uniform(0, 999), "y": dice.uniform(0, 999)} for _ in range(count)]


@pytest.mark.usefixtures("plain_map")
@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_track_survives_with_an_event(tmp_path, name):
    event = ClubEvent(name="Friday night", mode="time", car=load_car("gripper"))
    track = load_track(name).model_copy(update={"event": event})
    card = face.draw_card(track)
    for file in ("a.jpg", "a.webp"):
        assert load_track(through_chat(card, tmp_path / file)) == track


@pytest.mark.usefixtures("plain_map")
def test_the_largest_code_survives_and_a_larger_track_is_said_to_be_too_large(tmp_path):
    assert qr_picture(random.Random(0).randbytes(CAPACITY)).size == (177, 177)
    fits = loop(props=cones(370))
    assert len(pixel_code(fits).data) > CAPACITY - 200
    assert load_track(through_chat(face.draw_card(fits), tmp_path / "a.jpg")) == fits

    assert "too large" in save_card(large := loop(props=cones(600)), tmp_path / "b.png")
    assert load_track(tmp_path / "b.png") == large


def test_a_run_that_does_not_fit_is_left_out_of_the_pixels_and_the_track_is_not():
    run = {"shape": "", "car": "Pro", "run": random.Random(0).randbytes(3000).hex()}
    data, notice = pixel_code(loop(challenge=run))
    assert data == pixel_code(loop()).data
    assert "author’s run" in notice


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(b"https://example.org", "no track"), (b"DRIFT3:junk", "damaged"), (b"DRIFT9:", "upgrade")],
)
def test_another_qr_code_is_not_a_track(tmp_path, content, complaint):
    page = Image.new("L", (600, 400), 255)
    page.paste(qr_picture(content).resize((125, 125), Image.Resampling.NEAREST), (50, 50))
    page.save(tmp_path / "a.png")
    with pytest.raises(SandboxError, match=complaint):
        load_track(tmp_path / "a.png")


def test_a_picture_of_too_many_pixels_is_refused_unread(tmp_path):
    Image.new("1", (6400, 6400)).save(tmp_path / "a.png", compress_level=1)
    with pytest.raises(SandboxError, match="too large"):
        load_track(tmp_path / "a.png")


def test_a_damaged_picture_gives_its_own_code_or_none():
    data, page = pixel_code(loop()).data, Image.new("L", (640, 160), 255)
    modules = qr_picture(data)
    page.paste(modules.resize((2 * modules.width,) * 2, Image.Resampling.NEAREST), (20, 20))
    for number, dice in rounds(20):
        page.save(file := io.BytesIO(), ("JPEG", "WEBP", "PNG", "GIF")[number % 4])
        try:
            assert next(qr_contents(with_odd_bytes(file.getvalue(), dice), "a"), data) == data
        except SandboxError as error:
            message = str(error)
            assert message.startswith("a: "), number
