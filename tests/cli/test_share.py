import pytest

from sandbox import load_car, load_track, save_track
from sandbox.formats.codes import share_code
from sandbox.formats.library import TRACKS
from tests.cli.running import run
from tests.formats.samples import loop


def test_a_card_and_a_code_both_give_back_the_track(tmp_path):
    save_track(loop(), tmp_path / "a.toml")
    assert run("share", tmp_path / "a.toml", "--out", tmp_path / "a.png").status == 0
    (code,) = run("share", tmp_path / "a.png", "--code").out.splitlines()
    assert load_track(code) == loop()


@pytest.mark.parametrize("flags", [(), ("--code", "--out", "a.png")])
def test_it_takes_exactly_one_of_the_two(flags):
    assert run("share", "harbor-loop", *flags).status == 2


def test_a_card_is_only_written_as_png(tmp_path):
    shared = run("share", share_code(loop()), "--out", tmp_path / "mine.toml")
    assert (shared.status, ".png" in shared.err) == (1, True)
    assert not (tmp_path / "mine.toml").exists()


def test_a_setup_is_shared_as_a_code_but_has_no_card(tmp_path):
    status, code, _ = run("share", "pro", "--code")
    assert status == 0
    assert load_car(f"try this: {code}") == load_car("pro")
    assert "holds the setup" in run("lap", code).err
    assert "--code" in run("share", "pro", "--out", tmp_path / "pro.png").err


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Club Sprint", "Club Sprint"), ("Club Sprint", "club sprint"), ("Yard", "Yard")],
)
@pytest.mark.parametrize("command", ["share --code", "check", "lap"])
def test_an_ambiguous_name_lists_the_choices(name, typed, command):
    older, newer = TRACKS.add(loop(name)), TRACKS.add(loop(name, width=9))
    status, _, err = run(*command.split(), typed)
    assert (status, str(older) in err, str(newer) in err) == (1, True, True)
    assert (load_track(older.stem), load_track(newer.stem).width) == (loop(name), 9)


def test_a_name_of_both_a_track_and_a_car_is_ambiguous_where_either_would_do():
    track = TRACKS.add(loop("Pro"))
    status, _, err = run("share", "pro", "--code")
    assert (status, str(track) in err, "(car, " in err) == (1, True, True)
    assert load_track("pro") == loop("Pro")
