import os
import shutil

import pytest

from sandbox import load_car, load_track, save_car, save_track
from tests.cli.running import run
from tests.formats.samples import FIXTURES, loop, town_map, written

OURS = "car.toml", "track.toml", "card.png", "run.replay"


@pytest.fixture
def simulate(tmp_path):
    inputs = written(tmp_path / "inputs.csv", "time,throttle\n0,1\n0.1,1\n")
    return lambda out, *flags: run("simulate", "--inputs", inputs, "--out", out, *flags)


@pytest.mark.parametrize("file", [*OURS, "inputs.csv", "settings.toml", "code.txt"])
def test_a_file_of_another_kind_is_replaced_only_by_force(simulate, file, tmp_path):
    out = written(tmp_path / "out.csv", (FIXTURES / file).read_bytes())
    status, _, err = simulate(out)
    assert (status, out.read_bytes()) == (1, (FIXTURES / file).read_bytes())
    assert err.startswith(f"{out}: ")
    assert "--force" in err
    assert simulate(out, "--force").status == 0
    assert out.read_text().startswith("time,x,y")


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
    assert "did not write it" in run("share", card, "--out", photo).err
    assert "one of the inputs" in run("share", card, "--out", card).err


def test_a_page_that_only_mentions_the_game_is_not_ours(tmp_path):
    page = written(tmp_path / "index.html", "<!doctype html><h1>Our Drift Sandbox club</h1>")
    assert "did not write it" in run("standings", tmp_path, "--out", page).err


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


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current one, with small inputs for every command."""
    monkeypatch.chdir(tmp_path)
    save_track(loop(closed=False, points=[{"x": 0, "y": 0}, {"x": 100, "y": 0}]), "t.toml")
    written(tmp_path / "inputs.csv", "time,throttle\n0,1\n0.1,1\n")
    written(tmp_path / "road.csv", "x,y\n0,0\n90,0\n")
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "simulate --inputs inputs.csv --out out.csv",
        "lap t.toml --out out.replay",
        "lap t.toml --telemetry out.csv",
        "race t.toml rookie pro --out out.replay",
        "share t.toml --out out.png",
        "import road.csv --out out.toml",
        "standings . --out out.html",
    ],
)
def test_every_command_runs_twice_and_spares_what_was_changed(folder, command):
    words = command.split()
    out = folder / words[-1]
    assert (run(*words).status, run(*words).status) == (0, 0)
    changed = out.read_bytes().replace(b'name = "', b'name = "My ') + b"\n# a note\n"
    written(out, changed)
    assert ("--force" in run(*words).err, out.read_bytes()) == (True, changed)
    assert (run(*words, "--force").status, run(*words).status) == (0, 0)


def test_tune_runs_twice(folder):
    words = (
        "tune",
        "rookie",
        "--for",
        "lap-time",
        "--track",
        "t.toml",
        "--tries",
        1,
        "--out",
        "a.toml",
    )
    assert (run(*words).status, run(*words).status) == (0, 0)


def test_a_command_spares_a_persons_file_of_its_own_kind(folder):
    for file, command in {
        "car.toml": "tune rookie --for lap-time --out",
        "run.replay": "lap t.toml --out",
        "card.png": "share t.toml --out",
    }.items():
        theirs = shutil.copy(FIXTURES / file, folder / file)
        assert "--force" in run(*command.split(), file).err
        assert theirs.read_bytes() == (FIXTURES / file).read_bytes()


def test_a_command_spares_another_commands_output(folder):
    assert run("lap", "t.toml", "--telemetry", "out.csv").status == 0
    assert run("simulate", "--inputs", "inputs.csv", "--out", "out.csv").status == 1


def test_a_refused_or_failed_run_does_not_make_a_file_its_own(folder):
    mine = written(folder / "mine.replay", "mine")
    assert run("lap", "nowhere", "--out", mine, "--force").status == 1
    assert [run("lap", "t.toml", "--out", mine).status for _ in range(2)] == [1, 1]


def test_output_stays_its_own_in_a_moved_folder_but_not_under_a_new_name(simulate, tmp_path):
    simulate(tmp_path / "old" / "out.csv")
    moved = (tmp_path / "old").rename(tmp_path / "new")
    assert simulate(moved / "out.csv", "--speed", 5).status == 0
    assert simulate((moved / "out.csv").rename(moved / "keep.csv")).status == 1


def test_an_import_replaces_only_what_came_from_the_same_place(folder):
    def status(*flags, **town):
        written(folder / "map.osm", town_map(**town))
        return run("import", "map.osm", "--out", "town.toml", *flags).status

    assert [status(), status("--width", 9), status(size=0.0025)] == [0, 0, 0]
    before = (folder / "town.toml").read_bytes()
    assert [status(latitude=51.2), status(streets=["A Way", "B Way"], size=0.003)] == [1, 1]
    assert (folder / "town.toml").read_bytes() == before
    assert str(folder).encode() not in before


def test_an_import_spares_the_track_of_a_namesake_in_another_folder(folder):
    other = written(folder / "other" / "road.csv", "x,y\n0,0\n0,70\n")
    assert run("import", "road.csv", "--out", "out.toml").status == 0
    assert "another place" in run("import", other, "--out", "out.toml").err
    written(folder / "road.csv", "x,y\n0,0\n120,0\n")
    assert run("import", "road.csv", "--out", "out.toml").status == 0
