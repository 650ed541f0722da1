"""The geometry of a gymkhana: its cones, its lot, and a route through it for robots and maps."""

from cmath import phase, rect
from math import acos, ceil, radians, tau

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import Vectors, vectors_of
from sandbox.track.spec import (
    MAX_COORDINATE,
    Gate,
    Gymkhana,
    Marker,
    Place,
    Point,
    Prop,
    StopBox,
)

ROUTE_WIDTH = 5.0
CIRCLE_RADIUS = 7.0
"""Of the route around a cone: a little wider than a road car's turning circle."""
LEAST_ARC = radians(290)
"""With the way in and the way out, this makes more than a full turn around the cone."""
LOT_MARGIN = 16.0
"""Paved room around the route."""

_LEAD = 2.0
"""The route runs straight for this far on each side of a gate."""
_RUN_OUT = 25.0


def direction(marker: Marker) -> complex:
    return rect(1.0, radians(marker.heading_deg))


def turn_of(gate: Gate) -> int:
    """1 to circle counterclockwise, -1 clockwise, and 0 to pass through."""
    return {"gate": 0, "circle-left": 1, "circle-right": -1}[gate.kind]


def gate_posts(gate: Gate) -> Vectors:
    """The left cone and the right, or the one to circle."""
    offsets = np.array([0.0] if turn_of(gate) else [0.5j, -0.5j])
    return np.asarray(complex(gate.x, gate.y) + offsets * gate.width * direction(gate))


def box_corners(box: StopBox) -> Vectors:
    corners = box.length * np.array([1, -1, -1, 1]) + 1j * box.width * np.array([1, 1, -1, -1])
    return np.asarray(complex(box.x, box.y) + corners / 2 * direction(box))


def cones_of(gymkhana: Gymkhana) -> tuple[Prop, ...]:
    posts = [post for gate in gymkhana.gates for post in _in_world(gate_posts(gate))]
    return tuple(Prop(x=x, y=y) for x, y in posts)


def lot_around(route: Vectors) -> tuple[Place, ...]:
    west, east = route.real.min() - LOT_MARGIN, route.real.max() + LOT_MARGIN
    south, north = route.imag.min() - LOT_MARGIN, route.imag.max() + LOT_MARGIN
    corners = np.array([west, east, east, west]) + 1j * np.array([south, south, north, north])
    return tuple(Place(x=x, y=y) for x, y in _in_world(corners.round()))


def route_points(gymkhana: Gymkhana, behind_start: float) -> tuple[Point, ...]:
    """From behind the start to the middle of the box, or to some way past the last gate."""
    start, gates, stop = gymkhana.start, gymkhana.gates, gymkhana.stop
    if not gates and not stop:
        raise SandboxError("A gymkhana needs a gate or a box to stop in.")
    places = _straight_through(start, behind_start, _LEAD)
    ending = _straight_through(stop, stop.length / 2, 0.0) if stop else []
    straights = {0}
    for index, gate in enumerate(gates):
        if not turn_of(gate):
            straights.add(len(places))
            places += _straight_through(gate, _LEAD, _LEAD)
            continue
        onward = [_approach(each, gate) for each in gates[index + 1 : index + 2]] or ending
        beyond = 2 * complex(gate.x, gate.y) - places[-1]
        places += _around(gate, places[-1], onward[0] if onward else beyond)
    straights.add(len(places) if stop else -1)
    places += ending or [places[-1] + rect(_RUN_OUT, phase(places[-1] - places[-2]))]
    return tuple(
        Point(x=x, y=y, straight=index in straights, curbs="none")
        for index, (x, y) in enumerate(_in_world(np.array(places)))
    )


def _straight_through(marker: Marker, before: float, after: float) -> list[complex]:
    return [complex(marker.x, marker.y) + direction(marker) * way for way in (-before, after)]


def _approach(gate: Gate, coming_from: Gate) -> complex:
    """Where the route to a task aims."""
    here, there = vectors_of((coming_from, gate)).tolist()
    if turn_of(gate):
        return complex(there + rect(CIRCLE_RADIUS, _tangent(there, here, turn_of(gate))))
    return complex(there - direction(gate) * CIRCLE_RADIUS)


def _tangent(cone: complex, place: complex, turn: int) -> float:
    """The bearing from a cone at which a straight from a place joins the circle around it."""
    return phase(place - cone) + turn * acos(CIRCLE_RADIUS / max(abs(place - cone), CIRCLE_RADIUS))


def _around(gate: Gate, before: complex, after: complex) -> list[complex]:
    cone, turn = complex(gate.x, gate.y), turn_of(gate)
    joins, leaves = _tangent(cone, before, turn), _tangent(cone, after, -turn)
    arc = ((leaves - joins) * turn - LEAST_ARC) % tau + LEAST_ARC
    bearings = joins + turn * np.linspace(0, arc, ceil(arc / radians(60)) + 1)
    return [cone + rect(CIRCLE_RADIUS, bearing) for bearing in bearings]


def _in_world(places: Vectors) -> list[list[float]]:
    xy = np.column_stack((places.real, places.imag))
    return list(xy.clip(-MAX_COORDINATE, MAX_COORDINATE).tolist())
