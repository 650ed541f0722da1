import pytest

from tests.cli.running import run


def test_the_same_seed_gives_the_same_file_which_passes_the_check(tmp_path):
    files = tmp_path / "a.toml", tmp_path / "b.toml"
    for file in files:
        made = run("generate", "--out", file, "--kind", "pass", "--seed", "4", "--length", "900")
        assert made.status == 0
    assert files[0].read_bytes() == files[1].read_bytes()
    report = run("check", files[0], "--json").json
    assert (report["problems"], report["closed"]) == ([], False)
    assert report["length"] == pytest.approx(900, rel=0.01)
    assert report["height"] > 30


def test_a_length_out_of_range_writes_nothing(tmp_path):
    assert run("generate", "--out", tmp_path / "a.toml", "--length", "20").status == 1
    assert not (tmp_path / "a.toml").exists()
