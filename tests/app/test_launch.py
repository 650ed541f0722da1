"""The real command, in a process of its own."""

import os
import subprocess
import sys
from importlib.resources import files

import pytest

from sandbox import load_car
from sandbox.app.crash import report_crash
from sandbox.formats.codes import share_code
from tests.cli.running import run

PROGRAM = """
import sys, pyglet.app

def instead_of_the_event_loop(*_):
    (window,) = pyglet.app.windows
    window._enable_event_queue = False
    window.draw(0)
    app = window.app
    {}

pyglet.app.run = instead_of_the_event_loop
from sandbox.cli.main import main
main()
"""


def launch(*arguments, then="pass", **environment):
    return subprocess.run(
        [sys.executable, "-c", PROGRAM.format(then), *arguments],
        env={**os.environ, **environment}, capture_output=True, text=True, timeout=120, check=False,
    )  # fmt: skip


def test_a_new_user_starts_driving_with_no_slow_import():
    slow = {"scipy", "matplotlib", "rich", "jinja2", "sandbox.app.editor", "sandbox.lab"}
    names = "app.top.run.track.spec.name, app.top.run.seat.setup.name"
    report = f"print({names}, {slow} & set(sys.modules))"
    result = launch("play", "harbor-loop", then=report)
    assert (result.stdout, result.returncode) == ("Harbor Loop Rookie set()\n", 0)


def test_with_no_track_the_title_comes_first_and_needs_no_robot():
    result = launch(then="print(type(app.top).__name__, 'scipy' in sys.modules)")
    assert (result.stdout, result.returncode) == ("TitleScreen False\n", 0)


def test_the_focus_that_closing_takes_away_is_no_error():
    lose_focus = "window.dispatch_event('on_deactivate')"
    result = launch(then=f"import atexit; atexit.register(lambda: {lose_focus})")
    assert (result.stderr, result.returncode) == ("", 0)


def test_an_unexpected_error_saves_the_draft_and_a_log_and_says_where(home):
    click = "window.dispatch_event('on_mouse_{}', 500, 400, 1, 0); "
    result = launch("edit", then=click.format("press") + click.format("release") + "1 / 0")
    (draft,), (log,) = home.glob("drafts/*.toml"), home.glob("logs/*.log")
    assert result.returncode == 1
    assert str(draft) in result.stderr
    assert str(log) in result.stderr
    assert "Traceback" not in result.stderr
    assert "ZeroDivisionError" in log.read_text()

    report = "print(app.track.name, app.car.name, app.toasts.shown)"
    result = launch("play", "ice-lake", "--car", share_code(load_car("rally")), then=report)
    assert "Ice Lake Rally" in result.stdout
    assert "left unsaved" in result.stdout


def test_if_nothing_can_be_saved_the_details_are_printed(home):
    home.write_text("a file where the folder should be")
    message = report_crash(KeyError("lap"), [lambda: 1 / 0, lambda: home / "other"])
    assert all(part in message for part in ("could not be saved", "other", "KeyError: 'lap'"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs X11 and Mesa")
@pytest.mark.parametrize(
    ("environment", "advice"),
    [({"DISPLAY": ""}, "no display"), ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "needs OpenGL 3.3")],
)
def test_a_machine_that_cannot_show_the_game_is_told_what_to_do(environment, advice):
    result = launch(**environment)
    assert result.returncode == 1
    assert advice in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("command", ["play harbr", "edit harbr", "play --car rooky"])
def test_a_wrong_name_is_refused_with_the_nearest_one(command):
    result = run(*command.split())
    assert result.status == 1
    assert "did you mean" in result.err


def test_a_track_with_no_road_is_refused_by_the_name_of_its_file(tmp_path):
    path = tmp_path / "dot.toml"
    path.write_text(f'format = 1\nname = "Dot"\npoints = [{"{x = 0, y = 0}," * 4}]')
    result = run("play", path)
    assert result.status == 1
    assert result.err.startswith(f"{path}: ")


def test_a_file_in_place_of_a_command_is_played(tmp_path):
    card, lap = tmp_path / "from a friend.PNG", tmp_path / "lap.replay"
    assert run("share", "figure-eight", "--out", card).status == 0
    lap.write_bytes((files("sandbox.app.menus") / "title.replay").read_bytes())
    assert launch(card, then="print(app.top.run.track.spec.name)").stdout == "Figure Eight\n"
    watched = launch(lap, then="print(type(app.top).__name__)")
    assert (watched.stdout, watched.returncode) == ("ReplayScreen\n", 0)


def test_a_file_that_is_missing_or_broken_is_named(tmp_path):
    assert "'gone.png' does not exist" in run("gone.png").err
    (broken := tmp_path / "broken.replay").write_text("nonsense")
    assert run(broken).err.startswith(f"{broken}: ")
    assert "No such command" in run("lpa").err
