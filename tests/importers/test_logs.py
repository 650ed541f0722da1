import os
from math import radians
from pathlib import Path

import numpy as np
import pytest

import sandbox
from sandbox.core.errors import SandboxError
from sandbox.formats.telemetry import write_telemetry
from sandbox.importers.logs import read_log
from sandbox.track.compiled import Track
from tests.importers.sources import import_track

# Each has two rows half a second apart, at 20 m/s, at 46.5 north and 8.25 west.
LOGS = {
    "unset-clock.csv": "Time,Latitude,Longitude,Speed (m/s),LatAcc (g)\n"
    "1970-01-01 00:00:00.0,46.5,-8.25,20,0.5\n1970-01-01 00:00:00.5,46.5,-8.25,20,0.5\n",
    "racechrono.csv": "Format,3\nSession title,\"A, B\"\n\n"
    "timestamp,lap_number,elapsed_time,latitude,longitude,speed,lateral_acc,speed\n"
    "unix time,,s,deg,deg,m/s,G,m/s\n,,,100: gps,100: gps,100: gps,calc,200: obd\n"
    "1767150797.5,,7.0,46.5,-8.25,20,0.5,11\n1767150798,1,7.5,46.5,-8.25,20,0.5,\n",
    "aim.csv": '"Format","AiM CSV File"\n"Time","10:31 AM"\n' + '"Marker","1.5"\n' * 800 + "\n"
    '"Time","GPS Speed","GPS LatAcc","GPS Latitude","GPS Longitude"\n'
    '"Time","GPS_Speed","GPS_LatAcc","GPS_Latitude","GPS_Longitude"\n'
    '"sec","mph","g","°","°"\n"","1","2","3","4"\n\n'
    '"0.000","44.7387","0.5","46.5","-8.25"\n"0.500","44.7387","0.5","46.5","-8.25"\n',
    "racebox.csv": "Track,Somewhere\nRecord,Time,Latitude,Longitude,Speed,GForceX,GForceY,Lap\n"
    "1,2026-06-21T20:43:59.750Z,46.5,-8.25,72,0,0.5,0\n"
    "2,2026-06-21T20:44:00.250Z,46.5,-8.25,72,0,0.5,0\n",
    "trackaddict.csv": "# RaceRender Data: TrackAddict\n"
    '"Time","UTC Time","Latitude","Longitude","Speed (Km/h)","Engine Speed (RPM) *OBD"\n'
    "0.0,1700000000.0,46.5,-8.25,72,3000\n# Lap 0: 00:01:07.354\n"
    "0.5,1700000000.5,46.5,-8.25,72,3000\n# Session End\n",
    "vbox.vbo": "Created today\n[header]\nvelocity kmh\n[column names]\ntime lat long velocity\n"
    "[data]\n235959.75 +02790.0 +00495.0 072.0\n000000.25 +02790.0 +00495.0 072.0\n",
}  # fmt: skip


def log_of(tmp_path, text, name="log.csv", encoding="utf-8"):
    (tmp_path / name).write_text(text, encoding=encoding)
    return read_log(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", LOGS)
def test_every_logger_gives_the_same_channels(tmp_path, name, encoding):
    log = log_of(tmp_path, LOGS[name], name, encoding)
    assert np.diff(log["time"]) == pytest.approx([0.5])
    assert log["speed"] == pytest.approx([20, 20], abs=1e-4)
    assert (log["latitude"][1], log["longitude"][1]) == pytest.approx((46.5, -8.25))
    if name not in ("trackaddict.csv", "vbox.vbo"):
        assert log["accel_lat"] == pytest.approx([4.903, 4.903], abs=1e-3)
    assert bool(log.assumptions) == (name == "racebox.csv")


def test_angles_come_in_radians_and_the_steering_wheel_is_not_the_road_wheel(tmp_path):
    header = "Time (ms);Yaw rate [°/s];drift_angle_deg;Steering Angle (deg)\n"
    log = log_of(tmp_path, header + "0;10;5;90\n20;;5;90\n40;30;5;90\n", encoding="cp1252")
    assert log["time"] == pytest.approx([0, 0.02, 0.04])
    assert log["yaw_rate"] == pytest.approx(np.radians([10, 20, 30]))
    assert (log["drift_angle"][0], log["steering_wheel_angle"][0]) == (radians(5), radians(90))
    assert "steer_angle" not in log


def test_our_own_telemetry_comes_back_exactly(tmp_path):
    session = sandbox.Session(sandbox.load_car("rookie"), speed=11.0)
    frames = [session.step(sandbox.Controls(steer=0.5, throttle=1.0)) for _ in range(20)]
    write_telemetry(frames, tmp_path / "run.csv")
    log = read_log(tmp_path / "run.csv")
    for channel in ("time", "speed", "steer_angle", "yaw_rate", "drift_angle", "accel_lat", "x"):
        assert log[channel].tolist() == [getattr(frame, channel) for frame in frames]
    for channel in ("throttle", "brake", "handbrake", "gear"):
        assert log[channel].tolist() == [getattr(frame, channel) for frame in frames]
    assert log.assumptions == []


def test_accelerations_named_lat_and_long_are_not_a_position(tmp_path):
    log = log_of(tmp_path, "time,Lat,Long,Speed\ns,g,g,km/h\n0,0.1,0.2,36\n")
    assert ("latitude" in log, log["speed"][0]) == (False, 10)


def test_placeholders_are_gaps_and_a_hemisphere_column_gives_the_sign(tmp_path):
    text = "Latitude,N/S,Longitude,E/W,MPH\n46,N,8,W,N/A\nNaN,N,9,W,10\n48,N,10,W,10\n"
    log = log_of(tmp_path, text)
    assert (log["latitude"].tolist(), log["longitude"].tolist()) == ([46, 47, 48], [-8, -9, -10])
    assert log["speed"] == pytest.approx([4.4704] * 3)


def test_a_row_cut_off_by_a_power_loss_is_dropped(tmp_path):
    log = log_of(tmp_path, "time,lat,lon,speed\n" + "1,46.5,8.25,3\n" * 20 + "1,46.5,8")
    assert set(log["longitude"]) == {8.25}


@pytest.mark.parametrize(
    ("text", "channel", "message"),
    [
        ("time,speed\n0,1\n", "yaw_rate", "no yaw_rate column; found time, speed"),
        ("time,speed (furlongs)\n0,1\n", "speed", 'is in "furlongs"; use one of m/s'),
        ("time,speed\n2,1\n1,1\n", "time", "line 3: time must not run backward"),
        ("time,speed\n0:01,1\nnoon,1\n", "time", "line 3: time must be seconds or a time"),
    ],
)
def test_a_channel_that_cannot_be_read_says_why(tmp_path, text, channel, message):
    with pytest.raises(SandboxError, match=f"log.csv: .*{message}"):
        log_of(tmp_path, text)[channel]


@pytest.mark.skipif("DRIFT_SANDBOX_LOGS" not in os.environ, reason="needs the real logs")
def test_real_logs():
    folder = Path(os.environ["DRIFT_SANDBOX_LOGS"])
    log = read_log(folder / "ferrari-250lm.csv")
    channels = [log[name] for name in ("time", "speed", "steer_angle", "yaw_rate", "drift_angle")]
    expected = np.loadtxt(folder / "ferrari-250lm.csv", delimiter=",", skiprows=1)
    assert (np.column_stack(channels) == expected).all()
    lap = Track(import_track(str(folder / "racechrono-tianma.csv")))
    assert (lap.closed, lap.length) == (True, pytest.approx(2000, rel=0.02))
