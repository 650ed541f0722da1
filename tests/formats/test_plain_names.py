import json

import pytest

from sandbox import load_track
from tests.cli.running import run
from tests.formats.samples import POINTS, written


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("\x1b[31mRed\x1b[0m", "Red"),
        ("\x1b]0;title\x07Yard\x9b2J", "Yard"),
        ("Two\r\nlines\0", "Two lines"),
        ("\u202eYard", "Yard"),
        (" \n", "Untitled"),
        ("峠 Ünïcode & <b>", "峠 Ünïcode & <b>"),
    ],
)
def test_a_file_with_any_name_opens_and_shows_it_as_plain_text(home, stored, shown):
    text = json.dumps(stored)
    path = written(home / "tracks" / "odd.toml", f"name = {text}\nauthor = {text}\n{POINTS}")
    assert load_track(path).name == shown
    for command in (["list"], ["check", path]):
        status, out, err = run(*command)
        assert status == 0
        assert (out + err).replace("\n", "").isprintable()


def test_a_description_keeps_its_lines(tmp_path):
    path = written(tmp_path / "a.toml", f'name = "A"\ndescription = "One\\nTwo\\u0007"\n{POINTS}')
    assert load_track(path).description == "One\nTwo"
