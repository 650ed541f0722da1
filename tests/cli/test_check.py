import pytest

from sandbox import save_track
from sandbox.track.compiled import Track
from tests.cli.running import run
from tests.formats.samples import FIXTURES, loop, written


def test_a_good_track(tmp_path):
    save_track(loop(), tmp_path / "a.toml")
    checked = run("check", tmp_path / "a.toml", "--json")
    length = pytest.approx(Track(loop()).length, abs=0.001)
    assert checked.status == 0
    assert checked.json == {
        "layouts": ["Main"],
        "kind": "track", "name": "Loop", "ok": True, "problems": [],
        "length": length, "closed": True, "height": 0.0,
        "points": 4, "side_roads": 0, "buildings": 0,
    }  # fmt: skip


def test_a_good_car():
    checked = run("check", "rookie", "--json")
    assert checked.status == 0
    assert checked.json == {"kind": "car", "name": "Rookie", "ok": True, "problems": []}


def test_a_card_is_checked_as_its_track():
    card, track = (run("check", FIXTURES / name, "--json") for name in ("card.png", "track.toml"))
    assert card.json == track.json


def test_a_wall_across_the_road_fails_with_its_place(tmp_path):
    wall = {"points": [{"x": 40, "y": 30}, {"x": 140, "y": 30}]}
    save_track(loop(walls=[wall]), tmp_path / "a.toml")
    checked = run("check", tmp_path / "a.toml", "--json")
    (problem,) = checked.json["problems"]
    assert (checked.status, checked.json["ok"], problem["severity"]) == (1, False, "error")
    assert problem["y"] == pytest.approx(30, abs=3)
    assert problem["message"] in run("check", tmp_path / "a.toml").err


def test_a_warning_does_not_fail(tmp_path):
    wall = {"points": [{"x": 40, "y": 30}, {"x": Track(loop()).bounds[2] - 10, "y": 30}]}
    save_track(loop(walls=[wall]), tmp_path / "a.toml")
    checked = run("check", tmp_path / "a.toml", "--json")
    assert [problem["severity"] for problem in checked.json["problems"]] == ["warning"]
    assert (checked.status, checked.json["ok"]) == (0, True)


@pytest.mark.parametrize(
    ("text", "kind", "complaints"),
    [
        (None, None, ["no such file"]),
        ("name =", None, ["not valid TOML"]),
        ('name = "A"\n[body]\nmass = 1\nwidht = 2', "car", ["body.mass", "body.widht"]),
        ('name = "A"\nponts = []', "track", ["points is missing", 'did you mean "points"']),
        ('name = "A"\npoints = []', "track", ["points"]),
    ],
)
def test_a_failure_is_still_one_json_object(tmp_path, text, kind, complaints):
    path = written(tmp_path / "a.toml", text) if text else tmp_path / "a.toml"
    checked = run("check", path, "--json")
    assert (checked.status, checked.json["ok"], checked.json["kind"]) == (1, False, kind)
    for problem, complaint in zip(checked.json["problems"], complaints, strict=True):
        assert complaint in problem["message"]


def test_a_problem_names_the_file(tmp_path):
    (tmp_path / "dot.toml").write_text('name = "Dot"\npoints = [' + "{ x = 1, y = 1 }, " * 4 + "]")
    (problem,) = run("check", tmp_path / "dot.toml", "--json").json["problems"]
    assert "dot.toml: A loop needs at least 3 points in different places" in problem["message"]
