"""The sky, its clouds or stars, and the skyline. They surround the eye, and come no closer."""

from collections.abc import Iterator
from math import pi, tau

import numpy as np

from sandbox.render.meshes.mesh import SUN, Mesh, Vertices, fan, joined, packed, quads, raised
from sandbox.render.meshes.solids import solid_of
from sandbox.scenery.models import Part
from sandbox.scenery.noise import randoms, value_noise
from sandbox.scenery.themes import Sky, ThemeStyle
from sandbox.track.arrays import Floats

_RINGS = np.array([0.0, 0.03, 0.08, 0.16, 0.3, 0.6, pi / 2])
"""Of the dome, in radians above the horizon."""
_RANGES = ((0.9, 0.1, 0.36), (0.8, 0.066, 0.5), (0.7, 0.036, 0.62))
"""Each one's distance as a share of the dome's, its height in radians, and how clearly it shows."""
_STEPS = 96
_SUNGLOW = np.array([105.0, 68, 22])


def backdrop(style: ThemeStyle, seed: int, has_skyline: bool) -> Vertices:
    """Within 1 of the eye, nearest first."""
    sky, is_night = style.sky, style.night is not None
    ranges = [_range(sky, seed + n, *each) for n, each in enumerate(_RANGES) if has_skyline]
    above = _stars(seed) if is_night else joined(_clouds(sky, seed))
    mesh = joined([*ranges[::-1], above, _sun(is_night), _dome(sky, is_night)])
    return packed(mesh.corners, mesh.colors, 0.0)


def _dome(sky: Sky, is_night: bool) -> Mesh:
    around = np.exp(1j * np.linspace(0, tau, 25))
    points = raised(np.cos(_RINGS)[:, None] * around, np.sin(_RINGS)[:, None])
    corners = quads(points[:-1, 1:], points[:-1, :-1], points[1:, :-1], points[1:, 1:])
    up = corners[..., 2:]
    haze, zenith = np.array(sky.haze[:3]), np.array(sky.zenith[:3])
    colors = haze + (zenith - haze) * (1 - np.exp(-up * 5.5))
    glow = np.maximum(corners @ SUN, 0)[..., None] ** 8 * np.minimum(up * 12, 1)
    return Mesh.of(corners, colors + _SUNGLOW * glow * (0.15 if is_night else 1.0))


def _sun(is_night: bool) -> Mesh:
    across = np.cross(SUN, (0, 0, 1))
    across /= np.linalg.norm(across)
    turns = np.linspace(0, tau, 20, endpoint=False)[:, None]
    ring = 0.97 * SUN + 0.03 * (np.cos(turns) * across + np.sin(turns) * np.cross(across, SUN))
    return Mesh.of(fan(ring), (226, 230, 250) if is_night else (255, 253, 240))


def _range(sky: Sky, seed: int, distance: float, height: float, clearness: float) -> Mesh:
    turns = np.linspace(0, tau, _STEPS + 1)
    luck = randoms(seed, np.arange(_STEPS + 1) % _STEPS)
    swell = np.clip(value_noise(seed, 100 * np.exp(1j * turns), 26.0) * 2.2 - 0.45, 0.05, None)
    tops = height * _profile(sky, swell, luck[0])
    if sky.skyline == "towers":
        turns, tops = turns.repeat(2)[1:-1], tops[:-1].repeat(2)
    around = distance * np.exp(1j * turns)
    ridge, foot = raised(around, distance * tops), raised(around * 0.9, -0.004)
    if sky.skyline == "towers":
        foot = raised(around, -0.004)
    corners = quads(foot[1:], foot[:-1], ridge[:-1], ridge[1:])
    haze, own = np.array(sky.haze[:3], float), np.array(sky.distance[:3], float)
    # A face is lighter where the ridge climbs away from the sun.
    lit = np.tanh(np.diff(tops) * 120 * np.sin(turns[1:] - np.arctan2(SUN[1], SUN[0]))).repeat(2)
    colors = own * (1 + 0.08 * lit * (sky.skyline != "towers"))[:, None, None]
    risen = np.clip(corners[..., 2:] / (distance * height) * 1.6, 0, 1)
    return Mesh.of(corners, haze + (colors - haze) * clearness * risen)


def _profile(sky: Sky, swell: Floats, luck: Floats) -> Floats:
    match sky.skyline:
        case "peaks":
            return swell * (1.1 + 0.4 * luck)
        case "mesas":
            return np.interp(swell, (0.0, 0.55, 0.65, 0.9, 0.95), (0.05, 0.2, 0.7, 0.72, 1.0))
        case "towers":
            return swell * (0.4 + 1.8 * luck**2)
    return 0.55 * swell


def _clouds(sky: Sky, seed: int) -> Iterator[Mesh]:
    """Long flat heaps, low over the horizon where a chase camera sees them."""
    turn, up, size, *_ = randoms(seed, np.arange(13))
    for bearing, z, length in zip(
        (np.arange(13) + turn) * tau / 13, 0.07 + 0.2 * up**2, 0.1 + 0.17 * size, strict=True
    ):
        way = np.exp(1j * bearing)
        for shift, share in ((0.0, 1.0), (0.38, 0.6), (-0.4, 0.5)):
            at, rise = way * (0.9 + 1j * shift * length), 0.2 * length * share
            heap = Part("ball", 0.02, length * share, z - 0.4 * rise, z + rise, at, turn=bearing)
            corners = solid_of(heap)
            corners[..., 2] = np.maximum(corners[..., 2], z)
            risen = (corners[..., 2:] - z) / rise
            yield Mesh.of(
                corners,
                sky.haze[:3] + (np.array([255, 252, 246]) - sky.haze[:3]) * (0.3 + 0.7 * risen),
            )


def _stars(seed: int) -> Mesh:
    turn, up, brightness, *_ = randoms(seed, np.arange(260))
    z = 0.09 + 0.7 * up**2
    places = 0.96 * np.sqrt(1 - z**2) * np.exp(1j * tau * turn)
    corners = raised(
        places[:, None] * (1 + 0.0012j * np.array([1, -1, 0])), 0.96 * z[:, None] + (0, 0, 0.002)
    )
    return Mesh.of(corners, (110 + 130 * brightness[:, None]) * (0.95, 0.95, 1.05))
