import csv

import pytest

from sandbox.replay.replay_files import save_replay
from tests.cli.running import run
from tests.game.driving import heavier, lapped, ring, with_car


@pytest.fixture(scope="module")
def driven():
    return lapped(ring(14.0))


@pytest.fixture
def file(driven, tmp_path):
    save_replay(driven.replay(), tmp_path / "lap.replay")
    return tmp_path / "lap.replay"


def test_verify_reports_the_laps(driven, file):
    status, out, _ = run("replay", file, "--verify")
    assert status == 0
    assert "verified" in out
    assert f"Lap 1: {driven.laps[0].time:.3f} s" in out


def test_telemetry_has_a_row_for_the_start_and_each_tick(driven, file, tmp_path):
    assert run("replay", file, "--telemetry", tmp_path / "lap.csv").status == 0
    rows = list(csv.DictReader((tmp_path / "lap.csv").read_text().splitlines()))
    assert len(rows) == driven.ticks + 1
    assert float(rows[-1]["x"]) == pytest.approx(driven.frame.x, abs=1e-3)


def test_an_altered_replay_fails_and_writes_no_telemetry(driven, file, tmp_path):
    save_replay(with_car(driven.replay(), setup=heavier(driven.car)), file)
    for flags in (["--verify"], ["--telemetry", tmp_path / "lap.csv"]):
        status, out, err = run("replay", file, *flags)
        assert (status, out) == (1, "")
        assert err.startswith(f"{file}: The replay does not verify")
    assert not (tmp_path / "lap.csv").exists()


def test_a_file_that_is_no_replay_is_refused_before_any_window_opens(tmp_path):
    (tmp_path / "track.toml").write_text('name = "A track"')
    assert "not a Drift Sandbox replay" in run("replay", tmp_path / "track.toml").err
    assert run("replay", tmp_path / "missing.replay").status == 1


def test_telemetry_never_replaces_the_replay(file):
    assert run("replay", file, "--telemetry", file).status == 1
    assert run("replay", file, "--verify").status == 0
