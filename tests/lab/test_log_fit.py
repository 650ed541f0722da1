from math import radians, sin

import numpy as np
import pytest

from sandbox import Controls, SandboxError, Session, load_car, save_car
from sandbox.importers.logs import read_log
from sandbox.lab.fields import with_values
from sandbox.lab.log_fit import fit_setup
from sandbox.lab.log_stretches import stretches_of
from tests.cli.running import run
from tests.importers.games import table

NOISE = {"time": 0, "speed": 0.05, "steer_angle": 0.001, "yaw_rate": 0.01, "drift_angle": 0.002}
PEDALS = dict.fromkeys(("throttle", "brake", "handbrake", "gear"), 0)
TIRES = [
    f"tires.{axle}.{name}"
    for axle in ("front", "rear")
    for name in ("cornering_stiffness", "max_grip")
]


def slalom(car, path, hardest_deg, channels=NOISE, seconds=8):
    """Ever harder, with each sensor's noise added."""
    session, luck = Session(car, speed=18.0), np.random.default_rng(1)
    lock = radians(car.steering.lock_deg)
    rows = []
    for tick in range(seconds * 100):
        steer = radians(hardest_deg) / lock * sin(tick / 35) * (0.3 + 0.7 * tick / seconds / 100)
        frame = session.step(Controls(steer=steer, throttle=0.25))
        rows.append([getattr(frame, name) + luck.normal(0, sd) for name, sd in channels.items()])
    np.savetxt(path, rows, delimiter=",", header=",".join(channels), comments="")
    return path


def on_other_tires(car):
    return with_values(car, {path: 11.0 if "stiff" in path else 0.85 for path in TIRES})


def test_a_bundled_cars_tires_come_back_from_its_noisy_telemetry(tmp_path):
    car = load_car("rookie")
    log = read_log(slalom(car, tmp_path / "log.csv", 11, NOISE | PEDALS))
    fitted = fit_setup(on_other_tires(car), log, cores=1).car
    for axle in ("front", "rear"):
        true, found = getattr(car.tires, axle), getattr(fitted.tires, axle)
        assert found.cornering_stiffness == pytest.approx(true.cornering_stiffness, rel=0.05)
        assert found.max_grip == pytest.approx(true.max_grip, rel=0.05)


def test_gentle_driving_leaves_peak_grip_alone_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)  # workers take longer to start than this to fit
    car, start, out, page = (load_car("rookie"), *(tmp_path / n for n in ("a.toml", "b.toml", "r")))
    save_car(on_other_tires(car).model_copy(update={"name": "<b>Mine"}), start)
    log = slalom(car, tmp_path / "log.csv", 1.5, seconds=5)
    result = run("fit", log, "--car", start, "--out", out, "--report", page, "--json").json
    assert result["after"]["yaw_rate_error"] < result["before"]["yaw_rate_error"]
    assert result["values"]["tires.rear.max_grip"] == {"value": 0.85, "known": False}
    assert load_car(out).tires.rear.max_grip == 0.85
    html = page.read_text("utf-8")
    assert "needs harder cornering" in html
    assert "<svg" in html
    assert "<b>Mine" not in html


def test_a_fit_that_runs_into_its_limits_is_refused(tmp_path):
    """Here the yaw rate runs ahead of the steering, as when a logger's channels are out of step."""
    time = np.arange(220) / 50
    steering, yaw_rate = 0.03 * np.sin(3 * time), 0.2 * np.sin(3 * time + 0.7)
    columns = {"time": time, "speed": 20, "steer_angle": steering, "yaw_rate": yaw_rate}
    (path := tmp_path / "log.csv").write_text(table(columns))
    with pytest.raises(SandboxError, match=r"log\.csv: the fit ran into the limits of .*inertia"):
        fit_setup(load_car("textbook"), read_log(path), cores=1)


def stretches(log, ratio=None):
    return stretches_of(log, load_car("rookie"), ratio)


def written(tmp_path, header, row, rows=600):
    path = tmp_path / "log.csv"
    path.write_text("\n".join([header, *(row.format(t=tick / 50) for tick in range(rows))]))
    return read_log(path)


def test_a_loggers_units_steering_wheel_and_signs_are_understood(tmp_path):
    header = "Time (s),Speed (km/h),Steering wheel angle (deg),Yaw rate (deg/s)"
    (stretch,), notes = stretches(written(tmp_path, header, "{t},72,-45,20"), 15)
    found = stretch.speed[300], stretch.steer_angle[300], stretch.yaw_rate[300]
    assert found == pytest.approx((20, radians(3), radians(20)))
    assert "mirrored" in notes[0]


@pytest.mark.parametrize(
    ("throttle", "cell", "columns"),
    [("throttle", 0.4, 4), ("throttle", 40, 0), ("throttle (%)", 1, 0)],
)
def test_pedals_are_used_only_as_our_telemetry_has_them(tmp_path, throttle, cell, columns):
    header = f"time,speed,steer_angle,yaw_rate,{throttle},brake,handbrake,gear"
    (stretch,), _ = stretches(written(tmp_path, header, f"{{t}},20,0.1,0.3,{cell},0,0,2"))
    assert stretch.pedals[0].tolist() == [cell, 0, 0, 2][:columns]


@pytest.mark.parametrize(
    ("header", "row", "rows", "cause"),
    [
        ("time,speed,yaw_rate", "{t},20,0.3", 600, "no steer_angle column"),
        ("time,speed,steering (deg),yaw_rate", "{t},20,40,0.3", 600, "--steering-ratio"),
        ("time,speed,steer_angle,yaw_rate", "{t},20,0,0", 600, "never steers"),
        ("speed,steer_angle,yaw_rate", "20,0.1,0.3", 600, "no time column.*--rate"),
        ("time,speed,steer_angle (deg),yaw_rate", "{t},20,60,0.3", 600, "--steering-ratio"),
        ("time,speed (m/s),steer_angle,yaw_rate (rad/s)", "{t},72,0.1,3", 600, "corners of 22 g"),
        ("time,x,y,speed,steer_angle,yaw_rate", "{t},{t}e2,0,20,0.1,0.3", 600, "5 times as fast"),
        ("time,speed,steer_angle,yaw_rate", "{t},3,0.5,0.5", 600, "4 s or more"),
        ("time,speed,steer_angle,yaw_rate", "{t},20,0.1,0.3", 1, "4 s or more"),
        ("time (s),speed,steer_angle,yaw_rate", "{t}e4,20,0.1,0.3", 600, "over 60 minutes"),
    ],
)
def test_a_log_that_cannot_be_fitted_says_why(tmp_path, header, row, rows, cause):
    with pytest.raises(SandboxError, match=rf"log\.csv: .*{cause}"):
        stretches(written(tmp_path, header, row, rows))
