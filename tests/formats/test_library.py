import sys

import pytest

from sandbox import CarSetup, SandboxError, load_car, load_track, save_car, save_track
from sandbox.formats.library import CARS, TRACKS
from tests.formats.samples import loop, written


@pytest.mark.parametrize("name", ["harbor-loop", "Harbor Loop", "HARBOR-LOOP", "harbor-loop.toml"])
def test_a_bundled_track_answers_to_its_name_as_people_type_it(name):
    assert load_track(name).name == "Harbor Loop"


def test_a_saved_track_answers_to_its_file_and_to_the_name_inside():
    save_track(loop("Sunday Drive"), TRACKS.folder / "V1.2.TOML")
    assert load_track("v1.2") == load_track("sunday drive") == loop("Sunday Drive")


def test_a_saved_car_neither_hides_nor_is_hidden_by_a_bundled_one():
    save_car(CarSetup(name="Mine"), CARS.folder / "rookie.toml")
    assert "saved/rookie" in [entry.name for entry in CARS.entries()]
    assert load_car("saved/rookie").name == "Mine"
    assert load_car("rookie").name == "Rookie"


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("rooky", 'did you mean "rookie"'), ("a/b.toml", "no such file"), (".", "is a folder")],
)
def test_a_wrong_name_says_so(name, complaint):
    with pytest.raises(SandboxError, match=complaint):
        load_car(name)


def test_a_file_that_changes_is_read_again():
    for name in ("One", "Two"):
        save_track(loop(name), TRACKS.folder / "mine.toml")
        assert load_track("mine").name == name


def test_one_bad_file_hides_no_other():
    save_track(loop(), TRACKS.folder / "good.toml")
    written(TRACKS.folder / "bad.toml", b"\xff\0")
    written(TRACKS.folder / "._good.toml", b"\xff\0")
    (TRACKS.folder / "folder.toml").mkdir()
    bad, good = (entry for entry in TRACKS.entries() if not entry.bundled)
    assert (good.value, good.problem) == (loop(), None)
    assert bad.value is None
    assert "bad.toml" in bad.problem


@pytest.mark.parametrize(
    ("name", "file_name"),
    [
        ("../../outside", "outside.toml"),
        ("/etc/passwd", "etc-passwd.toml"),
        ("C:\\Windows\\a", "c-windows-a.toml"),
        ("..", "untitled.toml"),
        ("a\0b\n", "ab.toml"),
        ("CON", "con-1.toml"),
        ("com¹", "com1-1.toml"),
        ("Nürburg 峠", "nürburg-峠.toml"),
        ("𠀀" * 80, "𠀀" * 50 + ".toml"),
        ("Harbor Loop", "harbor-loop-2.toml"),
    ],
)
def test_a_received_track_lands_in_the_users_folder_whatever_its_name(name, file_name):
    path = TRACKS.add(loop(name))
    assert path == TRACKS.folder / file_name
    assert load_track(path.stem) == loop(name)


def test_receiving_overwrites_nothing_in_any_letter_case():
    mine = written(TRACKS.folder / "LOOP.toml", "my own notes")
    if sys.platform == "win32":  # where making a link takes a privilege
        (TRACKS.folder / "loop-2.toml").mkdir()
    else:
        (TRACKS.folder / "loop-2.toml").symlink_to(TRACKS.folder.parent / "elsewhere")
    assert TRACKS.add(loop()).name == "loop-3.toml"
    assert TRACKS.add(loop(width=9)).name == "loop-4.toml"
    assert mine.read_text() == "my own notes"


def test_receiving_the_same_track_twice_keeps_one_copy():
    assert TRACKS.add(loop()) == TRACKS.add(loop())


def test_a_data_folder_may_have_any_letters_in_its_name(tmp_path, monkeypatch):
    monkeypatch.setenv("DRIFT_SANDBOX_HOME", str(tmp_path / "Zoë [仕事]"))
    assert TRACKS.add(loop()).parent.parent.name == "Zoë [仕事]"
    assert load_track("loop") == loop()
