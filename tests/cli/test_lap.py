from sandbox.replay.playback import verify
from sandbox.replay.replay_files import load_replay
from sandbox.track.layouts import choice_of
from tests.cli.running import run

ROAD = 'name = "Road"\nclosed = false\npoints = [{ x = 0.0, y = 0.0 }, { x = 80.0, y = 0.0 }]\n'
BARRIER = "[[walls]]\npoints = [{ x = 30.0, y = -900.0 }, { x = 30.0, y = 900.0 }]\n"


def run_lap(folder, track, *arguments):
    (folder / "road.toml").write_text(track)
    return run("lap", folder / "road.toml", *arguments)


def test_it_prints_json_and_writes_a_replay_and_telemetry(tmp_path):
    replay, telemetry = tmp_path / "lap.replay", tmp_path / "lap.csv"
    result = run_lap(tmp_path, ROAD, "--json", "--out", replay, "--telemetry", telemetry)
    printed = result.json
    assert result.status == 0
    assert printed.keys() >= {"finished", "time", "score", "spins", "off_track_time", "drift_share"}
    saved = load_replay(replay)
    verify(saved)
    assert saved.laps[0].time == printed["time"]
    assert len(telemetry.read_text().splitlines()) == saved.ticks + 1


def test_a_blocked_road_is_a_failure_that_says_what_to_do(tmp_path):
    result = run_lap(tmp_path, ROAD + BARRIER, "--style", "Drift")
    assert result.status == 1
    assert "did not finish" in result.out
    assert "check" in result.err


def test_it_never_writes_over_its_track(tmp_path):
    result = run_lap(tmp_path, ROAD, "--telemetry", tmp_path / "road.toml")
    assert "one of the inputs" in result.err
    assert (tmp_path / "road.toml").read_text() == ROAD


def test_it_drives_a_layout_or_the_other_way(tmp_path):
    main, other = run("check", "harbor-loop", "--json").json["layouts"][:2]
    out = tmp_path / "a.replay"
    assert (
        run("lap", "harbor-loop", "--layout", other.lower(), "--reverse", "--out", out).status == 0
    )
    assert choice_of(load_replay(out).track) == (other, True)
    status, _, err = run("lap", "harbor-loop", "--layout", "nowhere")
    assert (status, main in err, other in err) == (1, True, True)
