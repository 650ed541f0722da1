import shutil
from dataclasses import replace

import pytest

from sandbox import save_track
from sandbox.game.run import Run
from sandbox.modes.solo import FREE_DRIFT, TIME_ATTACK
from sandbox.replay.replay_files import save_replay
from tests.cli.running import run
from tests.game.driving import drive, finish_lap, lapped, rookie, straight, with_car

NAME = "<b>Strip</b> & co"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder, strip = tmp_path_factory.mktemp("club"), straight(30.0, name=NAME)
    slow, fast = (lapped(strip, speed=speed).replay() for speed in (5.0, 11.0))
    rewound = drive(Run.solo(rookie(), strip, TIME_ATTACK), 1)
    rewound.rewind(20)
    finish_lap(rewound)
    by_robot = Run.solo(rookie(), strip, FREE_DRIFT)
    by_robot.seat.set_robot("grip")
    finish_lap(by_robot)
    replays = {
        "a-slow.replay": slow,
        "members/fast.REPLAY": fast,
        "robot.replay": by_robot.replay(),
        "namesake.replay": lapped(straight(31.0, name=NAME)).replay(),
        "forged.replay": with_car(slow, laps=(replace(slow.laps[0], time=1.0),)),
        "rewound.replay": rewound.replay(),
        "unfinished.replay": drive(Run.solo(rookie(), strip, TIME_ATTACK), 1).replay(),
    }
    for name, replay in replays.items():
        save_replay(replay, folder / name)
    (folder / "cut.replay").write_bytes((folder / "robot.replay").read_bytes()[:200])
    (folder / "notes.txt").write_text("Fridays at seven")
    shutil.copy(folder / "notes.txt", folder / "._a-slow.replay")
    return folder, fast


def test_runs_are_ranked_by_road_and_mode_and_the_rest_refused_with_a_reason(club):
    folder, fast = club
    outcome = run("standings", folder, "--json")
    assert outcome.status == 0
    tables = {table["runs"][0]["file"]: table for table in outcome.json["tables"]}
    assert set(tables) == {"members/fast.REPLAY", "robot.replay", "namesake.replay"}
    timed = tables["members/fast.REPLAY"]
    assert [each["file"] for each in timed["runs"]] == ["members/fast.REPLAY", "a-slow.replay"]
    assert (timed["mode"], timed["runs"][0]["time"]) == ("time", fast.laps[0].time)
    assert timed["track"] != tables["namesake.replay"]["track"]
    assert tables["robot.replay"]["runs"][0]["driver"] == "Robot"
    reasons = {each["file"]: each["reason"] for each in outcome.json["refused"]}
    expected = {"cut": "damaged", "forged": "altered", "rewound": "rewound", "unfinished": "no fin"}
    assert len(reasons) == len(expected)
    for name, reason in expected.items():
        assert reason in reasons[f"{name}.replay"]


def test_the_page_shows_names_as_text_and_replaces_only_itself(club, tmp_path):
    folder, fast = club
    for _ in range(2):
        outcome = run("standings", folder / "members", "--out", tmp_path / "club.html")
        assert outcome.status == 0
    page = (tmp_path / "club.html").read_text("utf-8")
    assert "&lt;b&gt;Strip&lt;/b&gt; &amp; co" in page
    assert f"{fast.laps[0].time:.3f} s" in page
    assert f"{NAME}: Time attack" in outcome.out
    assert run("standings", folder, "--out", folder / "notes.txt").status == 1


def test_an_empty_folder_has_no_tables_and_a_missing_one_is_an_error(tmp_path):
    assert run("standings", tmp_path, "--json").json == {"tables": [], "refused": []}
    assert run("standings", tmp_path / "gone").err.startswith(f"{tmp_path / 'gone'}: ")


def test_a_race_is_ranked_as_it_finished(tmp_path):
    save_track(straight(120.0).spec, tmp_path / "strip.toml")
    race = ["race", tmp_path / "strip.toml", "rookie", "pro", "--out", tmp_path / "race.replay"]
    results = run(*race, "--json").json["results"]
    (table,) = run("standings", tmp_path, "--json").json["tables"]
    assert table["mode"] == "race"
    assert [each["time"] for each in table["runs"]] == [each["time"] for each in results]
