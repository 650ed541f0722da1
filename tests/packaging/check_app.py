"""Uses each part of the game that packaging could lose, outside the checkout.

    python -m tests.packaging.check_app dist/drift-sandbox-*.tar.gz

Takes the app's archive, or an installed command. It needs a display, and on Linux also xdotool.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

import av
import numpy as np
from PIL import Image

from sandbox import load_car, load_track
from sandbox.replay.playback import verify
from sandbox.replay.replay_files import load_replay
from tests.importers import sources, terrains
from tests.packaging.program import Program

LARGEST_ARCHIVE = 200e6
WINDOWS_GUI, WINDOWS_CONSOLE = 2, 3


class NotHere(Exception):  # noqa: N818
    """A check that this system has no means for."""


def commands_and_errors(program):
    assert "version" in program.run("--version")
    assert "harbor-loop" in program.run("list")
    assert "did you mean" in program.run("check", "harbr", status=1)


def workers_and_reports(program):
    program.run("compare", "rookie", "gripper", "--out", "report.html")
    assert "<svg" in (program.folder / "report.html").read_text("utf-8")


def robots_and_replays(program):
    program.run("battle", "the-wall", "--out", "battle.replay")
    verify(load_replay(program.folder / "battle.replay"))


def importers(program):
    files = (
        sources.MAPS / "flyover.osm",
        sources.CASES / "sjis.gpx",
        sources.CASES / "wide-road.svg",
    )
    for source in files:
        program.run("import", source, "--out", f"{source.stem}.toml")
        assert len(load_track(program.folder / f"{source.stem}.toml").points) > 1


def heights_in_a_map_projection(program):
    (program.folder / "road.gpx").write_text(sources.as_gpx(sources.winding_road(600, 100)))
    (program.folder / "land.tif").write_bytes(terrains.geotiff(terrains.hillside, code=32633))
    program.run("import", "road.gpx", "--heights", "land.tif", "--out", "hill.toml")
    assert np.ptp([point.z for point in load_track(program.folder / "hill.toml").points]) > 10


def units(program):
    figures = "--mass", "2700 lb", "--power", "205 hp", "--tires", "215/45R17"
    program.run("new-car", "--name", "Mine", *figures, "--out", "mine.toml")
    assert abs(load_car(program.folder / "mine.toml").body.mass - 1225) < 100


def a_card_that_became_a_jpeg(program):
    program.run("share", "figure-eight", "--out", "card.png")
    Image.open(program.folder / "card.png").convert("RGB").save(program.folder / "card.jpg")
    program.run("import", "card.jpg", "--out", "card.toml")
    assert load_track(program.folder / "card.toml") == load_track("figure-eight")


def video(program):
    program.run("lap", "figure-eight", "--out", "lap.replay", "--force")
    program.run("replay", "lap.replay", "--video", "lap.mp4", "--start", 3, "--end", 3.2)
    with av.open(program.folder / "lap.mp4") as film:
        assert [stream.codec_context.name for stream in film.streams] == ["h264", "aac"]
        assert next(film.decode(video=0)).to_ndarray(format="gray").std() > 5


def the_title(program):
    """With no file. Its battle is a replay that comes with the game."""
    with program.window():
        program.wait_for(program.has_made_sound, "made no sound")


def opening_a_replay(program):
    program.run("lap", "figure-eight", "--out", "lap.replay", "--force")
    with program.window(program.folder / "lap.replay"):
        program.wait_for(program.has_made_sound, "made no sound")


def opening_a_card_and_driving(program):
    """Its name is in a script that needs shaping."""
    program.run("generate", "--seed", 1, "--out", "made.toml")
    text = (program.folder / "made.toml").read_text("utf-8")
    name = load_track(program.folder / "made.toml").name
    (program.folder / "made.toml").write_text(text.replace(name, "مضمار"), "utf-8")
    program.run("share", "made.toml", "--out", "from Zoë.png", "--keep-names")
    with program.window(program.folder / "from Zoë.png"):
        program.wait_for(lambda: program.saved("tracks/*.toml"), "kept no track")
        program.wait_for(program.has_made_sound, "made no sound")
        if sys.platform != "linux":
            return
        run = _kept_run(program, "keydown Up sleep 5 keyup Up key Return sleep 1")
    assert load_replay(run).track.name == "مضمار"
    assert program.top_speed(run) > 1


def a_pad(program):
    if sys.platform != "linux" or len(program.command) > 1 or not shutil.which("cc"):
        raise NotHere("it needs the Linux build and a C compiler")
    pad = program.folder / "pad.so"
    source = Path(__file__).with_name("virtual_pad.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", pad, source], check=True)
    with program.window("play", "figure-eight", LD_PRELOAD=str(pad)):
        run = _kept_run(program, "sleep 5 key Return sleep 1")
    assert program.top_speed(run) > 1


def _kept_run(program, keys):
    """Restarting keeps the run, if the car has moved."""
    return program.wait_for(lambda: program.saved("replays/recent/*.replay"), "kept no run", keys)[
        0
    ]


CHECKS = (
    commands_and_errors, workers_and_reports, robots_and_replays, importers,
    heights_in_a_map_projection, units, a_card_that_became_a_jpeg, video,
    the_title, opening_a_replay, opening_a_card_and_driving, a_pad,
)  # fmt: skip


def unpack(archive, folder):
    """Returns the program for a terminal, and the one for a double click."""
    assert archive.stat().st_size < LARGEST_ARCHIVE
    shutil.unpack_archive(archive, folder)
    app = folder / "drift-sandbox"
    notices = (app / "licenses/README.txt").read_text("utf-8")
    assert "NOT IDENTIFIED" not in notices, notices
    assert all(name in notices for name in ("x264:", "numpy ", "pymunk ", "SDL:", "Python 3"))
    assert (app / "licenses/texts/GPL-3.0.txt").is_file()
    (wheel,) = app.glob("licenses/drift-sandbox/*.whl")
    assert wheel.stem.endswith("-any") or any(app.rglob("sandbox/sim/car.*")), "not compiled"
    if archive.suffix != ".zip":
        return app / "drift-sandbox", app / "drift-sandbox"
    programs = app / "drift-sandbox.com", app / "drift-sandbox.exe"
    assert tuple(map(_subsystem, programs)) == (WINDOWS_CONSOLE, WINDOWS_GUI)
    return programs


def _subsystem(program):
    """What tells Windows whether to open a console, at byte 92 of the PE header."""
    data = program.read_bytes()
    return data[int.from_bytes(data[60:64], "little") + 92]


def passes(check, program):
    started = time.monotonic()
    try:
        check(program)
        outcome = f"ok, {time.monotonic() - started:.0f} s"
    except NotHere as reason:
        outcome = f"not tried: {reason}"
    except Exception:
        outcome = f"FAILED\n{traceback.format_exc()}"
    print(f"{check.__name__.replace('_', ' ')}: {outcome}", flush=True)
    return not outcome.startswith("FAILED")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("app", type=Path)
    parser.add_argument("--with", dest="runner", nargs=1, default=[], help="such as Wine")
    parser.add_argument("--only", nargs="+", choices=[check.__name__ for check in CHECKS])
    options = parser.parse_args()
    checks = [check for check in CHECKS if check.__name__ in (options.only or [check.__name__])]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, app = Path(scratch), options.app.resolve()
        is_archive = app.suffix in (".zip", ".gz")
        programs = unpack(app, folder / "Zoë's games") if is_archive else (app, app)
        command, window_command = ([*options.runner, str(each)] for each in programs)
        results = [
            passes(check, Program(command, folder / check.__name__, window_command))
            for check in checks
        ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
