"""The commands, and their worker processes, from each way that the lab is started."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sandbox.cli import lab_commands
from sandbox.formats.specs import load_car, save_car, save_track
from sandbox.lab.measurement import METRICS
from sandbox.lab.tuning import GOALS
from tests.cli.running import run
from tests.lab.setups import changed, hairpin, measure

MARKUP = "[/b] :smile: $x$"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """A short road, and a car that is quick to test since it cannot drift."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.cpu_count", lambda: 1)  # only the tests that start a process need pools
    save_track(hairpin(), Path("road.toml"))
    car = changed("rookie", layout="fwd", final_drive=1.2).model_copy(update={"name": MARKUP})
    save_car(car, Path("car.toml"))


def test_the_console_script_compares():
    script = Path(sys.executable).with_name("drift-sandbox")
    command = [script, "compare", "car.toml", "--track", "road.toml", "--json"]
    (car,) = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["cars"]
    assert car["name"] == MARKUP
    assert list(car["metrics"]) == list(METRICS)
    assert car["metrics"]["skidpad_g"] == measure(load_car("car.toml"), "skidpad_g")
    assert car["metrics"]["spin_margin_deg"] is None


def test_the_table_shows_differences_results_and_names_as_they_are(monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    save_car(changed("rookie", layout="fwd"), Path("other.toml"))
    outcome = run("compare", "car.toml", "other.toml", "--track", "road.toml")
    assert outcome.status == 0
    for text in MARKUP, "Final drive", "Skidpad", "cannot hold a drift", "s faster":
        assert text in outcome.out


def test_the_command_offers_every_goal():
    assert tuple(GOALS) == lab_commands.GOALS


def test_a_sweep_is_printed_and_plotted():
    outcome = run(
        "sweep", "car.toml", "--metric", "braking_100_0", "--field", "mass", "--out", "s.html"
    )
    assert "1,250 kg (now)" in outcome.out
    assert "Mass (kg)" in Path("s.html").read_text("utf-8")


def test_a_tune_prints_what_it_changed():
    command = "tune car.toml --for lap-time --out best.toml --track road.toml --tries 1"
    outcome, best = run(*command.split()), load_car("best.toml")
    assert f"Final drive 1.2 {best.drivetrain.final_drive:g}" in " ".join(outcome.out.split())
    assert f"-> {measure(best, 'lap_time'):.2f} s" in outcome.out


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal to a process group")
def test_ctrl_c_keeps_the_best_so_far_however_often_it_is_pressed():
    arguments = "tune car.toml --for lap-time --out best.toml --track road.toml --tries 9999 --json"
    with subprocess.Popen(
        [sys.executable, "-m", "sandbox", *arguments.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell that ran the tests in the background has set Ctrl-C to be ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        for _ in "the setup as it is", "the first improvement":
            assert "Lap time" in process.stderr.readline()
        for _ in range(3):
            os.killpg(process.pid, signal.SIGINT)
            time.sleep(0.01)
        out, err = process.communicate(timeout=60)
    result = json.loads(out)
    assert (process.returncode, result["stopped"]) == (0, True)
    assert "Traceback" not in err
    kept = measure(load_car("best.toml"), "lap_time")
    assert kept == result["after"] < result["before"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("compare rookie nobody", 1, "nobody"),
        ("compare car.toml --out car.toml", 1, "one of the inputs"),
        ("tune car.toml --for lap-time --out car.toml", 1, "one of the inputs"),
        ("tune rookie --for lap-time --out x.toml --field mass,masss", 1, 'did you mean "mass"'),
        ("tune rookie --for fun --out x.toml", 2, "lap-time"),
    ],
)
def test_bad_input_gets_a_message(arguments, status, message):
    outcome = run(*arguments.split())
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err
    assert not Path("x.toml").exists()
