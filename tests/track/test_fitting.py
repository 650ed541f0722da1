import numpy as np
import pytest

from sandbox.core.errors import SandboxError
from sandbox.track.compiled import Track
from sandbox.track.fitting import fit_points
from sandbox.track.generator import generate_track
from sandbox.track.resizing import with_length, with_width
from sandbox.track.spec import Prop, TrackSpec
from tests.track.shapes import gaps, rounded_box


def fitted(xy, closed, **options):
    points = fit_points(xy, closed=closed, **options)
    return Track(TrackSpec(name="Fit", points=points, closed=closed))


@pytest.mark.parametrize("seed", range(3))
def test_a_dense_line_becomes_few_points_close_to_it(seed):
    line = Track(generate_track(seed=seed, length=800)).line
    track = fitted(line.xy, closed=True)
    assert len(track.spec.points) <= 50
    assert gaps(line.xy, track.line.xy).max() < 0.35


def test_a_shaky_stroke_comes_out_smooth():
    line = Track(generate_track(seed=1, length=800)).line
    shaky = line.xy + np.random.default_rng(0).normal(0, 0.7, line.xy.shape)
    track = fitted(shaky, closed=True, tolerance=1.5)
    assert len(track.spec.points) <= 30
    assert gaps(line.xy, track.line.xy).max() < 2
    assert np.abs(track.line.curvature).max() < 1 / 12


def test_an_open_stroke_keeps_its_ends_and_its_straights():
    track = fitted([(0, 0), (300, 0), (300, 200)], closed=False)
    assert track.line.xy[[0, -1]] == pytest.approx(np.array([(0, 0), (300, 200)]), abs=0.01)
    assert np.abs(track.line.xy[:270, 1]).max() < 0.1
    assert track.spec.points[0].straight
    assert np.abs(track.line.curvature).max() < 1 / 5


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("stroke", [[], [(1, 1)], [(1, 1)] * 30, [(0, 0), (3, 0), (3, 3)]])
def test_a_mere_click_is_refused(stroke, closed):
    with pytest.raises(SandboxError):
        fit_points(stroke, closed=closed)


def test_scaling_takes_radii_and_props_along_but_not_the_width():
    spec = rounded_box(20, props=[Prop(x=10, y=50)])
    doubled = with_length(spec, 2 * Track(spec).length)
    assert (doubled.points[1].radius, doubled.props[0].y, doubled.width) == (40, 100, 12)


def test_one_width_replaces_those_of_the_points():
    assert Track(with_width(rounded_box(each={"left": 2.0}), 9)).widths_at(50) == (4.5, 4.5)
