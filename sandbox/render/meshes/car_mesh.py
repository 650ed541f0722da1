"""A car's triangles, from its body's shape and its size. x is ahead of its center of mass."""

from collections.abc import Iterator
from itertools import pairwise
from math import sqrt, tau

import numpy as np

from sandbox.core.palette import Color, mix, rgb
from sandbox.render.meshes.mesh import (
    Finish,
    Mesh,
    Vertices,
    band,
    blocks,
    fan,
    joined,
    quads,
    raised,
)
from sandbox.render.meshes.solids import solid_of
from sandbox.render.meshes.wrap import wrapped
from sandbox.scenery.car_bodies import CHROME, DARK, GLASS, LAMP, Profile, Trim, trim_colors
from sandbox.scenery.dressed_cars import shape_of
from sandbox.scenery.liveries import SIZE, pattern_of
from sandbox.scenery.models import Form, Part
from sandbox.track.arrays import Floats
from sandbox.vehicle.setup import CarSetup

CAR_VERTEX = np.dtype(
    [("position", "f4", 3), ("normal", "f4", 3), ("color", "u1", 4), ("role", "f4", 2)]
)
"""The role is its finish, and then 0 for the body or its wheel's number from 1."""
TIRE_WIDTH = 0.27

_FLOOR, _CROWN = 0.17, 0.035
_ARCH = np.array([-1.0, -0.92, -0.5, 0.0, 0.5, 0.92, 1.0])
"""Places along a wheel arch, as shares of its radius."""
_USUAL_RADIUS, _USUAL_WIDTH = 0.31, 1.75
_RUBBER, _TAIL_LIGHT = rgb("22252c"), rgb("ff2a24")
_ROUND = 0.09
"""Trim that is rounded this much from above is round from every side."""
_PROUD = 0.006


def car_vertices(car: CarSetup, color: Color) -> Vertices:
    """Each wheel is about its own hub."""
    middle = (car.body.to_front_axle - car.body.to_rear_axle) / 2
    body = _Coachwork(car, color).mesh().moved((middle, 0, 0))
    left = _left_wheel(car.tires.radius, shape_of(car.appearance).rims)
    meshes = [body, *[left, left._replace(corners=left.corners * (1, -1, 1)).flipped()] * 2]
    mesh = joined(meshes)
    vertices = np.empty(mesh.corners.shape[:2], CAR_VERTEX)
    vertices["position"], vertices["normal"] = mesh.corners, mesh.normals[:, None]
    vertices["color"][..., :3], vertices["color"][..., 3] = mesh.colors.clip(0, 255), 255
    vertices["role"][..., 0] = mesh.finish[:, None]
    vertices["role"][..., 1] = np.repeat(range(5), [len(each.corners) for each in meshes])[:, None]
    return vertices.ravel()


def hubs(car: CarSetup) -> list[tuple[float, float, float]]:
    """Flush with the body's sides, whatever the track width."""
    side = car.body.width / 2 - TIRE_WIDTH / 2 + 0.035 + 0.7 * shape_of(car.appearance).flare
    return [(x, side if y > 0 else -side, car.tires.radius) for x, y in car.body.wheel_places]


def height_of(car: CarSetup) -> float:
    return shape_of(car.appearance).height * _stature(car)


def _stature(car: CarSetup) -> float:
    """Heights grow with the wheels, which must fit under the fenders, and a little with width."""
    return max(car.tires.radius / _USUAL_RADIUS, sqrt(car.body.width / _USUAL_WIDTH))


class _Coachwork:
    """Builds the left half, about the middle of the body, and mirrors it."""

    def __init__(self, car: CarSetup, color: Color) -> None:
        self._shape, self._colors = shape_of(car.appearance), trim_colors(car.appearance, color)
        self._livery = car.appearance.livery
        self._length, self._width, self._stature = car.body.length, car.body.width, _stature(car)
        self._color, self._radius, self._axle = color, car.tires.radius, car.body.wheelbase / 2
        self._top = self._shape.height * self._stature

    def mesh(self) -> Mesh:
        trim = [mesh for each in self._shape.trim for mesh in self._trim(each)]
        shell, cabin = joined(self._shell()), joined(self._cabin())
        roof = cabin.where(cabin.corners[..., 2].min(axis=1) > self._top - 0.05)
        paintwork = self._paintwork(joined([shell, roof]))
        half = joined([shell, cabin, *self._ends(), *trim, *self._flares(), *paintwork])
        has_area = np.abs(half.normals).sum(axis=1) > 0  # the arches fold some faces flat
        return half.where(has_area).with_mirror_image()

    def _paintwork(self, panels: Mesh) -> Iterator[Mesh]:
        if self._livery:
            panels = panels.where((panels.colors[:, 0] == self._color[:3]).all(axis=1))
            stretch = np.array([self._length / SIZE[0], self._width / SIZE[1], self._stature])
            (top, side), (_, left, up) = pattern_of(self._livery), panels.normals.T
            for pattern, is_facing, axis in (
                (top, up > 0.6, 1),
                (side, (left > 0.6) & (up <= 0.6), 2),
            ):
                painted = wrapped(pattern, panels.corners[is_facing] / stretch, axis) * stretch
                mesh = Mesh.of(painted, self._colors["accent"], Finish.GLOSSY)
                yield mesh.moved(_PROUD * mesh.normals[:, None])

    def _flares(self) -> Iterator[Mesh]:
        if flare := self._shape.flare:
            around = np.exp(1j * np.linspace(-0.3, tau / 2 + 0.3, 8))

            def arc(axle: float, beyond: float, out: float) -> Floats:
                x = axle + (self._radius + beyond) * around.real
                z = np.minimum(
                    self._radius + (self._radius + beyond) * around.imag, self._deck(x) - 0.03
                )
                return raised(x + 1j * (self._width / 2 + out), z)

            for axle in self._axle, -self._axle:
                arcs = arc(axle, 0.2, -0.14), arc(axle, 0.12, flare), arc(axle, 0.05, flare + 0.01)
                for (a, b), paint in zip(pairwise(arcs), ("body", "dark"), strict=True):
                    faces = quads(a[:-1], a[1:], b[1:], b[:-1])
                    yield Mesh.of(faces, self._colors[paint], Finish.GLOSSY).flipped()

    def _along(self, profile: Profile, x: Floats | float) -> Floats:
        places, values = np.array(profile[::-1]).T
        return np.asarray(np.interp(x, places * self._length, values))

    def _side(self, x: Floats | float) -> Floats:
        return self._along(self._shape.outline, x) * self._width / 2

    def _deck(self, x: Floats | float) -> Floats:
        return self._along(self._shape.deck, x) * self._stature

    def _stations(self) -> Floats:
        """From the tail to the nose."""
        marks = [ahead * self._length for ahead, _ in (*self._shape.outline, *self._shape.deck)]
        arches = np.add.outer((-self._axle, self._axle), _ARCH * (self._radius + 0.07)).ravel()
        half = self._length / 2
        return np.array(sorted({*np.clip([*marks, *arches], -half, half).round(4).tolist()}))

    def _sections(self, x: Floats) -> Floats:
        """At each station, points from the sill up the side and over to the middle."""
        side, deck, arch = self._side(x), self._deck(x), self._radius + 0.07
        from_axle = np.abs(np.abs(x) - self._axle)
        opening = self._radius + np.sqrt(np.maximum(arch**2 - from_axle**2, 0.0))
        sill = np.where(from_axle < arch - 1e-3, np.minimum(opening, deck - 0.07), _FLOOR)
        heights = [sill, np.maximum(sill, 0.3), np.maximum(sill, 0.5 * deck + 0.1)]
        heights += np.maximum(sill, deck - 0.09), deck, deck + _CROWN, deck + _CROWN
        shares = np.array([1.0, 1.0, 1.0, 0.975, 0.85, 0.45, 0.0])
        return raised(x[:, None] + 1j * side[:, None] * shares, np.column_stack(heights))

    def _shell(self) -> Iterator[Mesh]:
        points = self._sections(self._stations())
        faces = quads(points[1:, :-1], points[:-1, :-1], points[:-1, 1:], points[1:, 1:])
        colors = np.empty((len(points) - 1, points.shape[1] - 1, 2, 4))
        colors[:], colors[:, 0] = self._color, mix(self._color, DARK, 0.55)
        yield Mesh.of(faces, colors.reshape(-1, 4), Finish.GLOSSY)
        for section, is_nose in ((points[-1], True), (points[0], False)):
            ring = np.vstack((section[0] * (1, 0, 1), section))
            yield Mesh.of(fan(ring if is_nose else ring[::-1]), self._color, Finish.GLOSSY)
        inner = self._width / 2 - TIRE_WIDTH - 0.08  # what shows through the arches
        length = min(2 * (self._axle + self._radius + 0.1), 0.95 * self._length)
        top = min(2 * self._radius + 0.05, self._deck(length / 2).item() - 0.03)
        yield Mesh.of(blocks(0.5j * inner, 1, length, inner, _FLOOR - 0.03, top), DARK)

    def _cabin(self) -> Iterator[Mesh]:
        shape, length, width = self._shape, self._length, self._width
        places = np.array([complex(x * length, across * width / 2) for x, across in shape.glass])
        places = np.array([places[0].real, *places, places[-1].real])
        foot = raised(places, self._deck(places.real))
        mirror = places[2] - 0.12 + 0.17j
        yield Mesh.of(
            blocks(mirror, 1, 0.1, 0.2, foot[2, 2] + 0.02, foot[2, 2] + 0.13),
            self._color,
            Finish.GLOSSY,
        )
        if not shape.roof:
            yield Mesh.of(fan(raised(places, foot[:, 2] + _CROWN + _PROUD)), DARK)
            top = foot[:3] * (1, 0.86, 0) + (-0.3, 0, self._top)
            screen = foot[:2], foot[1:3], top[1:], top[:2]
            yield from self._glazed(*screen, np.ones(2, bool))
            yield Mesh.of(quads(*screen), GLASS, Finish.GLASS).flipped()
            return
        front, rear, across = (
            shape.roof[0] * length,
            shape.roof[1] * length,
            shape.roof[2] * width / 2,
        )
        pillar = np.clip(places[3].real, rear + 0.12, front - 0.2)
        x = front, front, front - 0.07, pillar, rear + 0.05, rear, rear
        top = raised(x + 1j * across * np.array([0, 0.6, 1, 1, 1, 0.65, 0]), self._top)
        top[2:5, 2] -= 0.03
        yield Mesh.of(fan(top), self._color, Finish.GLOSSY)
        yield from self._glazed(
            foot[:-1], foot[1:], top[1:], top[:-1], np.array([1, 1, 0, 0, 1, 1], bool)
        )

    def _glazed(
        self, a: Floats, b: Floats, c: Floats, d: Floats, is_screen: np.ndarray
    ) -> Iterator[Mesh]:
        """Panels with a pane in each. The panes of a windscreen join, with no pillar between."""
        panels = Mesh.of(quads(a, b, c, d), self._color, Finish.GLOSSY)
        yield panels
        joins = is_screen[1:] & is_screen[:-1]
        before = np.where(np.append(True, joins), 0.0, 0.07)[:, None]
        after = 1 - np.where(np.append(joins, True), 0.0, 0.07)[:, None]

        def at(along: Floats, up: float) -> Floats:
            low, high = a + (b - a) * along, d + (c - d) * along
            return np.asarray(low + (high - low) * up + (0, _PROUD, 2.5 * _PROUD))

        panes = quads(at(before, 0.14), at(after, 0.14), at(after, 0.9), at(before, 0.9))
        panes[..., 1] *= panes[..., 1] > 1.5 * _PROUD
        yield Mesh.of(panes, GLASS, Finish.GLASS)

    def _ends(self) -> Iterator[Mesh]:
        """Lamps, grille, bumpers and exhaust."""
        nose, tail = self._length / 2, -self._length / 2

        def fitting(x: float, inner: float, outer: float, low: float, high: float) -> Floats:
            side = self._side(x).item()
            return blocks(
                complex(x, side * (inner + outer) / 2), 1, 0.05, side * (outer - inner), low, high
            )

        hood, boot = self._deck(nose).item(), self._deck(tail).item()
        yield Mesh.of(fitting(nose, 0.5, 0.97, hood - 0.14, hood - 0.02), LAMP, Finish.GLOWING)
        yield Mesh.of(fitting(nose, 0.0, 0.42, hood - 0.12, hood - 0.04), DARK)
        yield Mesh.of(fitting(nose, 0.0, 0.75, _FLOOR + 0.02, _FLOOR + 0.15), DARK)
        yield Mesh.of(fitting(tail + 0.01, 0.0, 0.96, boot - 0.25, boot - 0.07), DARK)
        yield Mesh.of(
            fitting(tail, 0.36, 0.93, boot - 0.225, boot - 0.095), _TAIL_LIGHT, Finish.BRAKE_LIGHT
        )
        yield Mesh.of(fitting(tail, 0.0, 0.97, _FLOOR - 0.02, _FLOOR + 0.16), DARK)
        yield Mesh.of(fitting(tail, 0.0, 0.24, _FLOOR + 0.23, _FLOOR + 0.35), CHROME)
        yield Mesh.of(
            fitting(tail - 0.04, 0.55, 0.7, _FLOOR, _FLOOR + 0.07),
            mix(CHROME, DARK, 0.55),
            Finish.GLOSSY,
        )

    def _trim(self, trim: Trim) -> Iterator[Mesh]:
        x, length = trim.ahead * self._length, trim.length * self._length
        inner, outer = (max(trim.left + side * trim.width / 2, 0) * self._width for side in (-1, 1))
        color, roof = self._colors[trim.paint], self._shape.roof
        on_roof = roof is not None and roof[1] <= trim.ahead <= roof[0]
        if trim.thickness:
            surface = self._top - 0.02 if on_roof else self._deck(x).item()
            low = surface if trim.low is None else trim.low * self._stature
            middle, high = complex(x, (inner + outer) / 2), low + trim.thickness * self._stature
            form: Form = "ball" if trim.rounding >= _ROUND else "box"
            solid = solid_of(Part(form, length, outer - inner, low, high, middle))
            yield Mesh.of(solid, color, Finish.GLOWING if trim.paint == "lamp" else Finish.GLOSSY)
            return
        stations = self._stations()
        xs = np.array(
            [x - length / 2, *stations[np.abs(stations - x) < length / 2], x + length / 2]
        )
        z = (self._top if on_roof else self._deck(xs) + _CROWN) + _PROUD
        right, left = raised(xs + 1j * inner, z), raised(xs + 1j * outer, z)
        yield Mesh.of(quads(right[:-1], right[1:], left[1:], left[:-1]), color, Finish.GLOSSY)


def _left_wheel(radius: float, rim: Color) -> Mesh:
    """Six spokes, so that it is seen to turn."""
    sides, half = 12, TIRE_WIDTH / 2
    around = np.exp(1j * tau * np.arange(sides) / sides) * radius

    def ring(share: float, out: float) -> Floats:
        return raised(around * share, out)

    spokes = np.where((np.arange(sides) % 2 == 0).repeat(2)[:, None], rim, _RUBBER)
    outside = joined([
        Mesh.of(band(ring(1, -half), ring(1, half - 0.03)), _RUBBER),
        Mesh.of(fan(ring(1, -half)), _RUBBER).flipped(),
        Mesh.of(band(ring(1, half - 0.03), ring(0.72, half)), mix(_RUBBER, rim, 0.06)),
        Mesh.of(band(ring(0.72, half), ring(0.62, half - 0.01)), rim),
        Mesh.of(band(ring(0.62, half - 0.01), ring(0.2, half - 0.03)), spokes),
        Mesh.of(fan(ring(0.2, half - 0.03)), rim),
    ])  # fmt: skip
    return outside._replace(corners=outside.corners[..., [0, 2, 1]] * (-1, 1, 1))
