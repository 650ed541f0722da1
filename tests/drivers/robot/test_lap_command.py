import json

import typer
from typer.testing import CliRunner

from sandbox.cli.lap import lap
from sandbox.core.errors import SandboxError
from sandbox.game.playback import verify
from sandbox.game.replay_files import load_replay

ROAD = 'name = "Road"\nclosed = false\npoints = [{ x = 0.0, y = 0.0 }, { x = 80.0, y = 0.0 }]\n'
BARRIER = "[[walls]]\npoints = [{ x = 30.0, y = -900.0 }, { x = 30.0, y = 900.0 }]\n"


def run_lap(folder, track, *arguments):
    (folder / "road.toml").write_text(track)
    command = typer.Typer()
    command.command()(lap)
    return CliRunner().invoke(command, [str(folder / "road.toml"), *map(str, arguments)])


def test_it_prints_json_and_writes_a_replay_and_telemetry(tmp_path):
    replay, telemetry = tmp_path / "lap.replay", tmp_path / "lap.csv"
    result = run_lap(tmp_path, ROAD, "--json", "--out", replay, "--telemetry", telemetry)
    printed = json.loads(result.stdout)
    assert result.exit_code == 0
    assert printed.keys() >= {"finished", "time", "score", "spins", "off_track_time", "drift_share"}
    saved = load_replay(replay)
    verify(saved)
    assert saved.laps[0].time == printed["time"]
    assert len(telemetry.read_text().splitlines()) == saved.ticks + 1


def test_a_blocked_road_is_a_failure_that_says_what_to_do(tmp_path):
    result = run_lap(tmp_path, ROAD + BARRIER, "--style", "Drift")
    assert result.exit_code == 1
    assert "did not finish" in result.stdout
    assert "check" in result.stderr


def test_it_never_writes_over_its_track(tmp_path):
    result = run_lap(tmp_path, ROAD, "--telemetry", tmp_path / "road.toml")
    assert isinstance(result.exception, SandboxError)
    assert (tmp_path / "road.toml").read_text() == ROAD
