import pytest

from sandbox.formats.specs import save_track
from sandbox.replay.replay_files import load_replay
from tests.cli.running import run
from tests.game.driving import ring, straight


@pytest.fixture
def track(tmp_path):
    save_track(ring(16.0).spec, tmp_path / "ring.toml")
    return tmp_path / "ring.toml"


def test_a_battle_prints_both_runs_and_saves_them(track, tmp_path):
    result = run("battle", track, "--chase", "pro", "--json", "--out", tmp_path / "b.replay")
    assert result.status == 0
    assert result.json["winner"] in (0, 1, None)
    first, second = result.json["runs"]
    assert first.keys() >= {"finished", "lead_score", "chase_score", "gap", "contacts"}
    assert result.json["totals"][0] == first["lead_score"] + second["chase_score"]
    assert [car.setup.name for car in load_replay(tmp_path / "b.replay").cars] == ["Rookie", "Pro"]


def test_a_race_prints_its_results_in_finishing_order(track):
    results = run("race", track, "rookie", "rookie", "--laps", 1, "--json").json["results"]
    assert {each["name"] for each in results} == {"Rookie 1", "Rookie 2"}
    assert all(each["finished"] and each["contacts"] == 0 for each in results)
    assert results[0]["time"] < results[1]["time"]


@pytest.mark.parametrize("command", [("battle",), ("race", "pro")])
def test_neither_writes_over_its_track(track, command):
    before = track.read_text()
    result = run(command[0], track, *command[1:], "--out", track)
    assert (result.status, track.read_text()) == (1, before)


def test_a_race_can_be_run_in_reverse_and_an_unknown_layout_lists_the_known(tmp_path):
    save_track(straight(120.0).spec, track := tmp_path / "strip.toml")
    assert run("race", track, "rookie", "--reverse", "--out", tmp_path / "r.replay").status == 0
    assert load_replay(tmp_path / "r.replay").cars[0].start.x > 60
    assert "Dock Road" in run("battle", "harbor-loop", "--layout", "nowhere").err
