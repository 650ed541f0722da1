"""What the solver, the assists and the robots assume of every tire model."""

from typing import get_args

import pytest

from sandbox.vehicle.setup import Tire, TireModelName
from sandbox.vehicle.tires import tire_curve


@pytest.fixture(params=get_args(TireModelName))
def curve(request):
    return tire_curve(Tire(model=request.param, cornering_stiffness=12, max_grip=1.1))


def test_a_curve_starts_at_its_stiffness_and_peaks_at_its_grip(curve):
    assert curve.grip(1e-6) == pytest.approx(12e-6, rel=1e-3)
    assert curve.grip(curve.peak_slip_angle) == pytest.approx(1.1, rel=0.01)
    assert all(0 < curve.grip(step / 100) <= 1.1 for step in range(1, 250))


@pytest.mark.parametrize("share", [0, 0.3, 0.9, 0.98])
def test_slip_for_is_the_inverse_of_grip(curve, share):
    slip = curve.slip_for(share)
    assert slip <= curve.peak_slip_angle
    assert curve.grip(slip) == pytest.approx(share * 1.1)
