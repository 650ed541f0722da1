import subprocess
import sys

from sandbox import CarSetup, load_car, load_track, save_car, save_track
from sandbox.formats.library import CARS, TRACKS
from tests.cli.running import run
from tests.formats.samples import loop, written


def test_every_listed_name_opens_and_a_bad_file_is_only_mentioned():
    save_track(loop(), TRACKS.folder / "My Loop.toml")
    save_car(CarSetup(name="Mine"), CARS.folder / "rookie.toml")
    written(TRACKS.folder / "broken.toml", "name =")
    listed = run("list", "--json")
    assert listed.status == 0
    assert "broken.toml" in listed.err
    assert {"Harbor Loop", "Loop"} <= {load_track(name).name for name in listed.json["tracks"]}
    assert {"Rookie", "Mine"} <= {load_car(name).name for name in listed.json["cars"]}


def test_the_plain_list_describes_each_one():
    assert load_car("rookie").description in run("list").out


def test_list_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "sandbox", "list"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"numpy", "pymunk", "PIL", "rich", "arcade", "filelock", "pydantic"})
