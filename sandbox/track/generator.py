"""Random circuits and mountain passes, with hills, scenery and judged zones.

Each plan is a polygon that keeps clear of itself by the way it is built, so a long track costs
no more tries than a short one. Its corners are then rounded, and it is scaled to length.
"""

from cmath import rect
from itertools import pairwise
from math import exp, radians, tau
from random import Random
from typing import Any, Literal

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import Floats, Vectors, distances_along, turns
from sandbox.track.compiled import Track
from sandbox.track.spec import MAX_LENGTH, Place, Theme, TrackSpec, Zone

TrackKind = Literal["circuit", "pass"]

SHORTEST = 150.0
USUAL_LENGTHS = 700.0, 1400.0
TIGHTEST_RADIUS = 12.0
WIDTHS: dict[TrackKind, float] = {"circuit": 14.0, "pass": 11.0}
THEMES: dict[TrackKind, tuple[Theme, ...]] = {
    "circuit": ("circuit", "forest", "harbor", "city", "desert", "snow"),
    "pass": ("forest", "forest", "desert", "snow"),
}

_LATTICE = 66.0
"""The shortest side of a circuit's polygon, which leaves room for a corner at each end."""
_STEPS = (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)
"""To the neighbors on a lattice of triangles, counterclockwise."""
_TURN_COSTS = 0.0, 0.3, 1.3, 99.0, 1.3, 0.3
"""By sixths of a turn. Chosen by eye, for a mix of straights, sweepers and hairpins."""
_WIDEST_RADIUS = 75.0
_MOST_TARGETS = 8
_JUDGED_TURN = radians(40)

Node = tuple[int, int]


def generate_track(
    kind: TrackKind = "circuit", seed: int = 0, length: float | None = None
) -> TrackSpec:
    """The same arguments always give the same track."""
    rng = Random(f"{kind} {seed}")
    usual = round(rng.uniform(*USUAL_LENGTHS), -1)
    length = usual if length is None else length
    if not SHORTEST <= length <= MAX_LENGTH:
        raise SandboxError(
            f"length is {length:g}; it must be from {SHORTEST:.0f} to {MAX_LENGTH:,.0f} m"
        )
    closed, theme = kind == "circuit", rng.choice(THEMES[kind])
    tightest = 0.0
    while tightest < min(TIGHTEST_RADIUS, length / 18):
        tips = _circuit_plan(rng, length) if closed else _pass_plan(rng, length)
        tips = (tips if rng.random() < 0.5 else tips.conj()) * rect(1, rng.uniform(0, tau))
        turn = turns(np.pad(tips, 1, "wrap")) if closed else np.pad(turns(tips), 1)
        radii = _radii(rng, tips, turn, closed)
        cut_off = radii * (2 * np.tan(np.abs(turn) / 2) - np.abs(turn))
        around = distances_along(np.append(tips, tips[:closed]))[-1] - cut_off.sum()
        scale = min(length, 0.999 * MAX_LENGTH) / around
        tips, radii = tips * scale, radii * scale
        tightest = radii[radii > 0].min(initial=_WIDEST_RADIUS)

    heights = _hills(rng, tips) if closed else _climb(rng, tips, cut_off * scale)
    banks = np.sign(turn) * (radii > 0) * [rng.choice((0, 0, 2, 4)) for _ in tips]
    table: dict[str, Any] = {
        "name": f"{kind.capitalize()} {seed}"[:80],
        "closed": closed,
        "width": WIDTHS[kind],
        "runoff": "gravel" if theme == "desert" else "grass",
        "theme": theme,
        "seed": rng.randrange(10_000),
        "points": [
            {"x": round(tip.real, 1), "y": round(tip.imag, 1), "z": round(z, 1), "bank_deg": bank}
            | ({"radius": round(radius, 1)} if radius else {})
            for tip, z, bank, radius in zip(
                tips.tolist(), heights.tolist(), banks.tolist(), radii.tolist(), strict=True
            )
        ],
    }
    if not closed:
        table |= {"run_up": min(30.0, length // 8), "run_out": min(60.0, length // 5)}
    return _with_targets(TrackSpec.model_validate(table), turn)


def _circuit_plan(rng: Random, length: float) -> Vectors:
    """The corners of a loop, after a first place on its longest straight."""
    loop = _lattice_loop(rng, max(round(length / _LATTICE * 1.08), 3))
    places = np.array([a + b * rect(1, tau / 6) for a, b in loop]) * _LATTICE
    tips = places[np.abs(turns(np.pad(places, 1, "wrap"))) > 0.1]
    for _ in range(2):  # bend the lattice, so that no two corners are the same
        wave = rect(tau / rng.uniform(450, 800), rng.uniform(0, tau))
        swing = rect(0.08 / abs(wave), rng.uniform(0, tau))
        tips = tips + swing * np.sin((tips * wave.conjugate()).real + rng.uniform(0, tau))
    tips = tips + [rect(rng.uniform(0, 4), rng.uniform(0, tau)) for _ in tips]
    tips = np.roll(tips, -int(np.abs(tips - np.roll(tips, 1)).argmax()))
    start = 0.55 * tips[0] + 0.45 * tips[-1]
    return np.asarray(np.append(start, tips) - start)


def _lattice_loop(rng: Random, sides: int) -> list[Node]:
    """A random loop that visits no node twice, by adding and removing one node at a time.

    Changes that make it turn less, or bring it nearer the wanted number of sides, are always
    taken; others sometimes are (the Metropolis rule).
    """
    edge = max(sides // 5, 1)
    loop = [(0, 0)]
    for step_a, step_b in _STEPS[::2]:
        loop += [(loop[-1][0] + step_a * i, loop[-1][1] + step_b * i) for i in range(1, edge + 1)]
    loop.pop()
    visited = set(loop)
    for _ in range(min(120 * sides, 15_000)):
        index = rng.randrange(len(loop))
        near = [loop[(index + i) % len(loop)] for i in range(-2, 4)]
        way = _way(near[2], near[3])
        step = _STEPS[(way + rng.choice((-1, 1))) % 6]
        node = near[2][0] + step[0], near[2][1] + step[1]
        if node not in visited:
            changed, count = [*near[:3], node, *near[3:]], len(loop) + 1
        elif node == near[1] and len(loop) > 3:
            changed, count = [*near[:2], *near[3:]], len(loop) - 1
        else:
            continue
        cost = _turn_cost(changed) - _turn_cost(near)
        cost += 2.5 * (abs(count - sides) - abs(len(loop) - sides))
        if rng.random() < exp(-max(cost, 0.0)):
            if count > len(loop):
                loop.insert(index + 1, node)
                visited.add(node)
            else:
                visited.remove(loop.pop(index))
    return loop


def _way(start: Node, end: Node) -> int:
    return _STEPS.index((end[0] - start[0], end[1] - start[1]))


def _turn_cost(path: list[Node]) -> float:
    ways = list(map(_way, path, path[1:]))
    return sum(_TURN_COSTS[after - before] for before, after in pairwise(ways))


def _pass_plan(rng: Random, length: float) -> Vectors:
    """Legs that wind across the mountainside, each in its own band, joined by hairpins."""
    tips, side, reached = [0j], 1, 0.0
    while reached < 1.4 * length:
        start, bends = tips[-1], min(rng.choice((0, 1, 2, 2, 3, 4)), int(length // 160))
        band, x = rng.uniform(13, 19) * (bends + 1), start.real
        leg, swing = [], rng.choice((-1, 1))
        for bend in range(1, bends + 2):
            x += side * rng.uniform(42, 62) * (1 if bends else 1.3)
            swing = -swing
            y = band * bend / (bends + 1) + swing * rng.uniform(12, 28) * (bend <= bends)
            leg.append(complex(x, start.imag + min(max(y, 0.0), band)))
        leg.append(leg[-1] + complex(rng.uniform(-4, 4), rng.uniform(33, 46)))
        reached += distances_along(np.array([start, *leg]))[-1]
        tips, side = tips + leg, -side
    path = np.array(tips)
    count = np.searchsorted(distances_along(path), 1.08 * length)
    return path[: max(int(count), 4)]


def _radii(rng: Random, tips: Vectors, turn: Floats, closed: bool) -> Floats:
    """As wide as the shorter side allows, or somewhat tighter; 0 where there is no corner."""
    room = np.abs(np.roll(tips, -1) - tips) / 2
    if closed:  # the start line needs only a short piece of its straight
        room[[0, -1]] = np.maximum(2 * room[[0, -1]] - WIDTHS["circuit"], room[[0, -1]])
    widest = 0.98 * np.minimum(room, np.roll(room, 1)) / np.tan(np.abs(turn) / 2 + 1e-9)
    liked = np.array([rng.uniform(22, 45) for _ in tips]) / np.minimum(np.abs(turn) + 1e-9, 1.0)
    radii = np.minimum(np.minimum(widest, liked), _WIDEST_RADIUS)
    radii[[0, 0 if closed else -1]] = 0.0
    return np.asarray(radii)


def _hills(rng: Random, tips: Vectors) -> Floats:
    """Two long waves across the land, so that stretches near each other are near in height."""
    heights = np.zeros(len(tips))
    for wavelength in (rng.uniform(700, 1100), rng.uniform(260, 420)):
        wave = rect(tau / wavelength, rng.uniform(0, tau))
        rise = rng.uniform(0.025, 0.045) / abs(wave)
        heights += rise * np.sin((tips * wave.conjugate()).real + rng.uniform(-1, 1))
    return np.asarray(heights - heights.min())


def _climb(rng: Random, tips: Vectors, cut_off: Floats) -> Floats:
    """Up all the way or down all the way, after a gentle start."""
    runs = np.abs(np.diff(tips)) - (cut_off[1:] + cut_off[:-1]) / 2
    grades = np.array([0.02, *(rng.uniform(0.04, 0.09) for _ in runs[1:])])
    heights = np.append(0.0, np.cumsum(runs * grades))
    return np.asarray(heights if rng.random() < 0.5 else heights[-1] - heights)


def _with_targets(spec: TrackSpec, turn: Floats) -> TrackSpec:
    """Outer zones and clipping points by turns, in corners spread along the course."""
    track = Track(spec)
    timed = (track.point_distances > track.start_line) & (track.point_distances < track.finish_line)
    sharp = np.abs(turn) * timed
    corners = np.flatnonzero(sharp >= min(_JUDGED_TURN, sharp.max()))
    count = min(len(corners), _MOST_TARGETS, 1 + int(track.length // 150))
    clips, zones = [], []
    for number, corner in enumerate(corners[np.arange(count) * len(corners) // count]):
        apex, inward = track.point_distances[corner], np.sign(turn[corner]) * spec.width / 2
        if number % 2:
            clips.append(_place(track, apex, 0.9 * inward))
        else:
            ends = _place(track, apex - 5, -inward), _place(track, apex + 18, -inward)
            zones.append(Zone(points=ends, edge="right" if inward > 0 else "left", depth=2.0))
    return spec.model_copy(update={"clips": tuple(clips), "zones": tuple(zones)})


def _place(track: Track, distance: float, offset: float) -> Place:
    x, y, _ = track.pose_at(float(distance), float(offset))
    return Place(x=round(x, 1), y=round(y, 1))
