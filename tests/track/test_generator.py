import numpy as np
import pytest

from sandbox.core.errors import SandboxError
from sandbox.track.compiled import Track
from sandbox.track.generator import generate_track
from sandbox.track.problems import find_problems

KINDS = "circuit", "pass"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(6))
def test_a_track_has_no_problems_and_has_hills_scenery_targets_and_corners_both_ways(kind, seed):
    spec = generate_track(kind, seed)
    track = Track(spec)
    assert find_problems(spec) == []
    assert spec.closed == (kind == "circuit")
    assert track.height > (2 if spec.closed else 25)
    assert spec.theme
    assert spec.zones
    assert spec.clips
    assert track.line.curvature.min() < -1 / 80 < 1 / 80 < track.line.curvature.max()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("length", [150, 400, 6000])
def test_a_track_has_the_length_asked_for(kind, length):
    spec = generate_track(kind, 3, length)
    assert Track(spec).length == pytest.approx(length, rel=0.01)
    assert find_problems(spec) == []


def test_a_pass_goes_one_way_up_or_down_and_has_room_at_both_ends():
    track = Track(generate_track("pass", 1))
    assert abs(np.sign(track.line.grade[1:-1]).mean()) == 1
    assert (track.start_line, track.length - track.finish_line) == pytest.approx((30, 60))


def test_the_seed_decides_the_track():
    assert generate_track(seed=7) == generate_track(seed=7)
    assert len({generate_track(seed=seed).points for seed in (7, 8, -7)}) == 3


@pytest.mark.parametrize("length", [0, 149, 100_001, float("nan"), float("inf")])
def test_a_length_out_of_range_is_refused(length):
    with pytest.raises(SandboxError, match="from 150 to 100,000 m"):
        generate_track(length=length)
