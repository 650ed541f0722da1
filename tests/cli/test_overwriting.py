import os

import pytest

from sandbox import load_car, load_track, save_car, save_track
from sandbox.formats.kinds import kind_at
from tests.cli.running import run
from tests.formats.samples import FIXTURES, loop, written

OURS = {"car": "car.toml", "track": "track.toml", "card": "card.png", "replay": "run.replay"}


@pytest.fixture
def simulate(tmp_path):
    inputs = written(tmp_path / "inputs.csv", "time,throttle\n0,1\n0.1,1\n")
    return lambda out, *flags: run("simulate", "--inputs", inputs, "--out", out, *flags)


@pytest.mark.parametrize(("kind", "file"), OURS.items())
def test_a_file_is_known_by_its_contents(kind, file, tmp_path):
    assert kind_at(written(tmp_path / "unnamed", (FIXTURES / file).read_bytes())) == kind


@pytest.mark.parametrize("file", [*OURS.values(), "inputs.csv", "settings.toml", "code.txt"])
def test_a_file_of_another_kind_is_replaced_only_by_force(simulate, file, tmp_path):
    out = written(tmp_path / "out.csv", (FIXTURES / file).read_bytes())
    status, _, err = simulate(out)
    assert (status, out.read_bytes()) == (1, (FIXTURES / file).read_bytes())
    assert err.startswith(f"{out}: ")
    assert "--force" in err
    assert simulate(out, "--force").status == 0
    assert kind_at(out) == "telemetry"


def test_a_command_replaces_its_own_output_and_an_empty_file(simulate, tmp_path):
    out = written(tmp_path / "out.csv", "")
    assert (simulate(out).status, simulate(out).status, simulate(os.devnull).status) == (0, 0, 0)


def test_an_input_is_safe_under_its_library_name_and_through_a_link(simulate, home, tmp_path):
    mine = home / "cars" / "mine.toml"
    save_car(load_car("pro"), mine)
    os.link(mine, tmp_path / "twin.csv")
    for out in (mine, tmp_path / "twin.csv"):
        assert "one of the inputs" in simulate(out, "--car", "mine").err
    assert load_car("mine") == load_car("pro")


def test_a_card_replaces_neither_a_photo_nor_the_card_that_it_is_made_from(tmp_path):
    photo = written(tmp_path / "photo.png", b"\x89PNG\r\n\x1a\n and no track")
    card = written(tmp_path / "card.png", (FIXTURES / "card.png").read_bytes())
    assert "not a card" in run("share", card, "--out", photo).err
    assert "one of the inputs" in run("share", card, "--out", card).err


def test_a_page_that_only_mentions_the_game_is_not_ours(tmp_path):
    page = written(tmp_path / "index.html", "<!doctype html><h1>Our Drift Sandbox club</h1>")
    assert "not a page" in run("standings", tmp_path, "--out", page).err


@pytest.fixture(params=["import", "generate"])
def make_track(request, tmp_path):
    """Either command that writes a track, which comes out as long as it is told."""
    source = written(tmp_path / "road.csv", "x,y\n0,0\n90,0\n")
    words = ["import", source] if request.param == "import" else ["generate", "--seed", 1]
    return lambda out, length, *flags: run(*words, "--out", out, "--length", length, *flags)


def test_a_command_replaces_its_own_track_until_that_is_edited(make_track, tmp_path):
    out = tmp_path / "out.toml"
    assert make_track(out, 200).status == 0
    first = load_track(out)
    assert (make_track(out, 210).status, load_track(out) == first) == (0, False)

    by_hand = out.read_text().replace('name = "', 'name = "My ')
    assert "--force" in make_track(written(out, by_hand), 200).err
    assert out.read_text() == by_hand
    assert (make_track(out, 200, "--force").status, load_track(out)) == (0, first)

    save_track(first.model_copy(update={"author": "Me"}), out)
    assert "checksum" not in out.read_text()
    assert (make_track(out, 200).status, load_track(out).author) == (1, "Me")


def test_a_track_that_was_drawn_received_or_imported_from_elsewhere_is_safe(make_track, tmp_path):
    drawn, received, other = (tmp_path / f"{name}.toml" for name in "abc")
    save_track(loop(), drawn)
    run("import", drawn, "--out", received)
    run("import", written(tmp_path / "other.csv", "x,y\n0,0\n0,70\n"), "--out", other)
    for out in (drawn, received, other):
        before = out.read_bytes()
        assert (make_track(out, 200).status, out.read_bytes()) == (1, before)
    assert run("import", FIXTURES / "card.png", "--out", received).status == 1
    assert run("import", drawn, "--out", received).status == 0
