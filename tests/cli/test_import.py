import pytest

from sandbox.formats.codes import share_code
from sandbox.formats.specs import load_car, load_track
from sandbox.track.compiled import Track
from tests.cli.running import run
from tests.formats.samples import FIXTURES, loop
from tests.importers.sources import as_csv, bundled_line, grid_town


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "old_airfield.csv"
    path.write_text(as_csv(bundled_line("harbor-loop")))
    return path


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.toml"


def test_it_writes_a_track_named_after_the_file(source, out):
    result = run("import", source, "--out", out, "--open", "--width", 10, "--length", 900)
    track = load_track(out)
    assert (track.name, track.closed, track.width) == ("Old Airfield", False, 10)
    assert Track(track).length == pytest.approx(900, abs=0.1)
    assert "an open road of 900 m" in result.err


def test_it_lists_the_problems_of_what_it_wrote(source, out):
    assert "warning: A corner is pinched" in run("import", source, "--out", out, "--width", 70).err


def test_codes_cards_and_track_files_arrive_whole(tmp_path):
    track = load_track(FIXTURES / "track.toml")
    sources = share_code(track), FIXTURES / "card.png", FIXTURES / "track.toml"
    for index, source in enumerate(sources):
        run("import", source, "--out", tmp_path / f"{index}.toml")
        assert load_track(tmp_path / f"{index}.toml") == track


@pytest.mark.parametrize("text", ['name = "Mine"\npoints = []\n', "Not even a track"])
def test_another_file_is_replaced_only_by_force(source, out, text):
    out.write_text(text)
    refusal = run("import", source, "--out", out)
    assert refusal.status == 1
    assert "--force" in refusal.err
    assert out.read_text() == text
    run("import", source, "--out", out, "--force")
    assert load_track(out).name == "Old Airfield"


def test_an_empty_file_and_a_repeated_import_need_no_force(source, out):
    out.touch()
    assert [run("import", source, "--out", out).status for _ in range(2)] == [0, 0]


def test_the_source_is_not_replaced(source):
    before = source.read_bytes()
    assert "one of the inputs" in run("import", source, "--out", source).err
    assert source.read_bytes() == before


def test_a_setup_code_arrives_whole(out):
    run("import", share_code(load_car("pro")), "--out", out)
    assert load_car(out) == load_car("pro")
    assert run("import", share_code(load_car("pro")), "--out", out).status == 0
    assert "add --force" in run("import", share_code(load_car("rally")), "--out", out).err
    assert load_car(out) == load_car("pro")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_code_that_was_saved_in_a_text_file_works_like_the_code(tmp_path, encoding):
    for name, value, load in (("car", load_car("pro"), load_car), ("track", loop(), load_track)):
        file, out = tmp_path / f"{name}.TXT", tmp_path / f"{name}.toml"
        file.write_text(f"Try this:\r\n{share_code(value)}\r\n", encoding)
        assert run("import", file, "--out", out).status == 0
        assert load(out) == load(file) == value
        assert run("check", file, "--json").json["kind"] == name


def test_a_table_whose_title_begins_like_a_code_is_still_a_table(tmp_path, out):
    (tmp_path / "road.txt").write_text("Drift1: in the wet\nx,y\n0,0\n90,0\n")
    assert "an open road of 90 m" in run("import", tmp_path / "road.txt", "--out", out).err


def test_it_follows_streets_and_says_what_it_understood(tmp_path, out):
    (tmp_path / "town.osm").write_text(grid_town().xml())
    said = run("import", tmp_path / "town.osm", "--out", out, "--via", "1st St, C Ave,3rd;A").err
    assert "Took: a course along 1st Street, C Avenue, 3rd Street, A Avenue" in said
    assert "counterclockwise" in said


def test_streets_and_layouts_need_a_map(source, out):
    refusal = run("import", source, "--out", out, "--layout", "Club")
    assert (refusal.status, "only an OpenStreetMap file" in refusal.err) == (1, True)


def test_a_download_with_no_name_of_its_own_is_named_after_the_output(source):
    out = source.with_name("my-street.toml")
    run("import", source.rename(source.with_name("map.csv")), "--out", out)
    assert load_track(out).name == "My Street"


def test_a_received_track_keeps_its_name_even_if_that_is_map(out):
    run("import", share_code(loop("Map")), "--out", out)
    assert load_track(out) == loop("Map")
