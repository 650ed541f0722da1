"""The bundled tracks, and the examples in the manual."""

import re
from pathlib import Path

import numpy as np
import pytest

from sandbox.formats.library import TRACKS
from sandbox.formats.specs import load_track, save_track
from sandbox.track.compiled import Track
from sandbox.track.problems import find_problems

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/tracks.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("tracks/*.toml")))
def test_a_bundled_track_is_short_has_no_problems_and_saves_as_it_is(name, tmp_path):
    spec = load_track(name)
    assert find_problems(spec) == []
    assert 350 <= Track(spec).length <= 1500
    assert f"`{name}`" in MANUAL
    save_track(spec, tmp_path / "copy.toml")
    assert (tmp_path / "copy.toml").read_text() == TRACKS.find(name).read_text()


def test_the_first_track_is_wide_and_has_no_tight_corner_or_steep_hill():
    line = Track(load_track("harbor-loop")).line
    assert (line.left + line.right).min() >= 14
    assert np.abs(line.curvature).max() <= 1 / 20
    assert np.abs(line.grade).max() < 0.03


def test_the_examples_in_the_manual_have_no_problems(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert examples
    for example in examples:
        (tmp_path / "example.toml").write_text(example)
        assert find_problems(load_track(tmp_path / "example.toml")) == []
