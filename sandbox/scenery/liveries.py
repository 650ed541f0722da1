"""The pattern of each livery, seen from above and from the side.

Each is drawn in meters on the left half of a car of `SIZE`, and is stretched to fit any other.
x is ahead of the middle, and y is to the left or, on the side, the height above the road.
"""

from cmath import rect
from collections.abc import Callable, Iterable
from functools import cache
from math import pi, radians, sin
from typing import NamedTuple

from shapely import LineString, MultiPolygon, Polygon, box, union_all
from shapely.geometry.base import BaseGeometry

from sandbox.vehicle.setup import LiveryName

SIZE = 4.4, 1.76
"""Length and width."""
_NOSE, _TAIL, _BEYOND = 2.3, -2.3, 1.2


class Pattern(NamedTuple):
    top: BaseGeometry
    side: BaseGeometry


@cache
def pattern_of(livery: LiveryName) -> Pattern:
    top, side = _PATTERNS[livery]()
    return Pattern(union_all(list(top)), union_all(list(side)))


_Pieces = tuple[Iterable[BaseGeometry], Iterable[BaseGeometry]]


def _disc(x: float, y: float, radius: float, sides: int = 12) -> Polygon:
    corners = (rect(radius, 2 * pi * n / sides) for n in range(sides))
    return Polygon([(x + corner.real, y + corner.imag) for corner in corners])


def _stroke(width: float, *places: tuple[float, float]) -> BaseGeometry:
    return LineString(places).buffer(width / 2, cap_style="flat", join_style="mitre")


def _pinstripe() -> _Pieces:
    top = box(_TAIL, 0.2, _NOSE, 0.42), box(_TAIL, 0.1, _NOSE, 0.145)
    kick = (_NOSE, 0.5), (-0.55, 0.5), (-0.9, 0.73), (_TAIL, 0.73)
    return top, (_stroke(0.08, *kick), box(-0.9, 0.35, 0.9, 0.4))


def _two_tone() -> _Pieces:
    hood = Polygon([(0.7, 0), (0.7, 0.66), (_NOSE, 0.42), (_NOSE, 0)])
    skirt = Polygon([(_NOSE, 0), (_NOSE, 0.42), (_TAIL, 0.62), (_TAIL, 0)])
    return (hood, box(-1.5, 0, 0.5, 0.56), box(_TAIL, 0, -1.5, 0.6)), (skirt,)


def _roundel() -> _Pieces:
    hood = _disc(1.35, 0, 0.44, 16) - box(1.1, -0.06, 1.6, 0.06)
    door = _disc(0.05, 0.53, 0.21, 16) - box(0.02, 0.4, 0.08, 0.66)
    bands = box(0.36, 0.47, 0.9, 0.59), box(-0.9, 0.47, -0.26, 0.59)
    return (hood, box(1.92, 0, _NOSE, _BEYOND), box(_TAIL, 0, 0.8, 0.17)), (door, *bands)


def _polka() -> _Pieces:
    top = (_disc(0.55 * n, 0.44 * (n % 2), 0.17, 10) for n in range(-4, 4))
    return top, (_disc(0.36 * n, 0.43 + 0.18 * (n % 2), 0.11, 10) for n in range(-2, 3))


def _honeycomb() -> _Pieces:
    top = (_disc(0.5 * n, 0.29 * (n % 2), 0.28, 6) for n in range(-4, 4))
    return top, (_disc(0.26 * n, 0.45 + 0.15 * (n % 2), 0.145, 6) for n in range(-3, 4))


def _lightning() -> _Pieces:
    def bolt(low: float, high: float) -> Polygon:
        corners = (2.2, 0.3), (0.1, 1.0), (0.4, 0.62), (-2.25, 0.9), (-0.2, 0.0), (-0.55, 0.42)
        return Polygon([(x, low + share * (high - low)) for x, share in corners])

    hood = Polygon([(2.15, 0.1), (1.3, 0.66), (1.4, 0.42), (0.6, 0.62), (1.55, 0.06), (1.5, 0.28)])
    return (hood, bolt(0.02, 0.62) & box(_TAIL, 0, 0.5, _BEYOND)), (bolt(0.3, 0.76),)


def _checkers() -> _Pieces:
    def squares(size: float, columns: range, rows: range, low: float) -> Iterable[Polygon]:
        cells = ((x * size, low + y * size) for x in columns for y in rows if (x + y) % 2)
        return (box(x, y, x + size, y + size) for x, y in cells)

    return squares(0.32, range(-7, 7), range(2), -0.16), squares(0.18, range(-5, 5), range(2), 0.34)


def _tiger() -> _Pieces:
    def claw(x: float, root: float, tip: float) -> Polygon:
        corners = (0.14, 0), (0.02, 0.5), (-0.36, 1), (-0.15, 0.5), (-0.14, 0)
        return Polygon([(x + ahead, root + share * (tip - root)) for ahead, share in corners])

    places = [0.52 * n + 0.3 for n in range(-4, 4)]
    return (claw(x, 0.9, 0.04) for x in places), (claw(x, 0.8, 0.3) for x in places)


def _chevrons() -> _Pieces:
    top = (_stroke(0.2, (x - 0.8, -1), (x, 0), (x - 0.8, 1)) for x in (2.0, 1.5, 0.0, -0.6, -1.6))
    side = (
        _stroke(0.13, (x - 0.25, 0.3), (x, 0.53), (x - 0.25, 0.76)) for x in (0.6, 0.2, -0.2, -0.6)
    )
    return top, side


def _flames() -> _Pieces:
    def tongue(root: float, tip: float, y: float, width: float) -> Polygon:
        spine = [
            (root + (tip - root) * t, y + 0.55 * width * t * sin(7 * t), width * (1 - t**1.6) / 2)
            for t in (0, 0.25, 0.45, 0.65, 0.85)
        ]
        edges = [[(x, y + side * half) for x, y, half in spine] for side in (1, -1)]
        return Polygon([*edges[0], (tip, y + 0.5 * width), *edges[1][::-1]])

    top = [tongue(1.8, tip, y, 0.27) for tip, y in ((0.75, 0.1), (1.0, 0.37), (0.55, 0.66))]
    top += [tongue(0.55, tip, y, 0.25) for tip, y in ((-0.35, 0.12), (-0.05, 0.38))]
    side = [tongue(0.95, tip, y, 0.16) for tip, y in ((-0.3, 0.37), (-0.95, 0.52), (-0.5, 0.67))]
    return (box(1.8, 0, _NOSE, _BEYOND), *top), (box(0.95, 0, _NOSE, _BEYOND), *side)


def _shards() -> _Pieces:
    top = (
        ((2.2, 0.05), (0.8, 0.62), (1.25, 0.1)),
        ((2.1, 0.4), (1.1, 0.9), (1.3, 0.62)),
        ((0.3, 0.5), (-0.9, 0.04), (-0.6, 0.52)),
        ((-1.0, 0.9), (-2.25, 0.08), (-2.25, 0.6)),
    )
    side = ((0.95, 0.32), (-0.2, 0.72), (0.1, 0.32)), ((-0.1, 0.34), (-2.25, 0.9), (-0.8, 0.32))
    return map(Polygon, top), map(Polygon, side)


def _sunburst() -> _Pieces:
    def rays(x: float, y: float, angles_deg: Iterable[float], spread_deg: float) -> MultiPolygon:
        ends = ([rect(7, radians(a + s * spread_deg)) for s in (-1, 1)] for a in angles_deg)
        return MultiPolygon(
            [Polygon([(x, y), *((x + e.real, y + e.imag) for e in pair)]) for pair in ends]
        )

    top = rays(2.0, 0, (180, 168, 150, 124), 3.2), _disc(2.0, 0, 0.3)
    return top, (rays(1.3, 0.31, (177, 168, 152), 2.4),)


_PATTERNS: dict[LiveryName, Callable[[], _Pieces]] = {
    "pinstripe": _pinstripe, "two-tone": _two_tone, "roundel": _roundel, "polka": _polka,
    "honeycomb": _honeycomb, "lightning": _lightning, "checkers": _checkers, "tiger": _tiger,
    "chevrons": _chevrons, "flames": _flames, "shards": _shards, "sunburst": _sunburst,
}  # fmt: skip
