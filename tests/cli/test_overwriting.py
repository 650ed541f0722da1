import os

import pytest

from sandbox import load_car, save_car
from sandbox.formats.kinds import kind_at
from tests.cli.running import run
from tests.formats.samples import FIXTURES, written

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
