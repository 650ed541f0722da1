"""Tells whether two tracks drive and judge alike, so that records outlive a new name."""

import hashlib
import json
from typing import Any

from sandbox.track.challenge import Challenge
from sandbox.track.spec import TrackSpec, is_spread_felt

_COSMETIC: dict[str, Any] = {
    "name": True,
    "author": True,
    "description": True,
    "challenge": True,
    "event": True,
    "credit": True,
    "points": {"__all__": {"curbs"}},
    "zones": {"__all__": {"name"}},
    "side_roads": {"__all__": {"name": True, "points": {"__all__": {"curbs"}}}},
    "buildings": {"__all__": {"height"}},
    "scenery": {"__all__": {"variant"}},
    "real_place": True,
    "imported_as": True,
    "layout_name": True,
    "layouts": True,
    "spread_profile": True,
}
"""The theme, its seed and the scenery are not cosmetic: they decide what a car can hit."""
# A layout's own records do not hang on how the main road is judged or timed.
_COSMETIC["origin"] = _COSMETIC | dict.fromkeys(("layout", "run_up", "run_out", "barriers"), True)


def shape_fingerprint(spec: TrackSpec) -> str:
    """Sixteen hex digits. Defaults are left out, so a field added later changes no fingerprint."""
    shape = spec.model_dump(exclude=_COSMETIC, exclude_defaults=True)
    heights, banks = [point.z for point in spec.points], [point.bank_deg for point in spec.points]
    if not spec.spread_profile and is_spread_felt(heights, banks):
        shape["spread_profile"] = False  # unmarked, it is the road that format 2 made of these
    text = json.dumps(_in_millimeters(shape), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def current_challenge(spec: TrackSpec) -> Challenge | None:
    """The author's run, unless the road has changed since it was driven."""
    if spec.challenge and spec.challenge.shape == shape_fingerprint(spec):
        return spec.challenge
    return None


def _in_millimeters(value: object) -> object:
    """As precise as a file, so that saving and loading keeps the fingerprint."""
    if isinstance(value, dict):
        return {key: _in_millimeters(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_in_millimeters(item) for item in value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return round(round(value, 3) * 1000)
    return value
