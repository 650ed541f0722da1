"""The bundled tracks."""

import numpy as np
import pytest

from sandbox.formats.library import TRACKS
from sandbox.formats.specs import load_track, save_track
from sandbox.track.compiled import Track
from sandbox.track.problems import find_problems

BUNDLED = [
    "figure-eight",
    "grand-prix",
    "gravel-stage",
    "harbor-loop",
    "ice-lake",
    "mountain-pass",
    "practice-lot",
    "the-wall",
]


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_track_is_short_has_no_problems_and_saves_as_it_is(name, tmp_path):
    spec = load_track(name)
    assert find_problems(spec) == []
    assert 400 <= Track(spec).length <= 1500
    save_track(spec, tmp_path / "copy.toml")
    assert (tmp_path / "copy.toml").read_text() == TRACKS.find(name).read_text()


def test_the_first_track_is_wide_and_has_no_tight_corner():
    line = Track(load_track("harbor-loop")).line
    assert (line.left + line.right).min() >= 14
    assert np.abs(line.curvature).max() <= 1 / 20
