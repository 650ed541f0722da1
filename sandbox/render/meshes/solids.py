"""The triangles of each part of a model, and of many items at once."""

from cmath import rect as polar
from collections.abc import Iterator
from functools import cache
from math import pi, tau
from typing import NamedTuple

import numpy as np

from sandbox.render.meshes.detail import Things
from sandbox.render.meshes.facades import facades
from sandbox.render.meshes.mesh import Finish, Mesh, band, fan, places_of, prism, raised
from sandbox.scenery.items import Items
from sandbox.scenery.light import toned
from sandbox.scenery.looks import looks_of, stature
from sandbox.scenery.models import MODELS, Part
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import Floats, Indices, Vectors

_SQUARE = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) / 2
_HULL = np.array([0.5, 0.28 + 0.5j, -0.5 + 0.46j, -0.5 - 0.46j, 0.28 - 0.5j])
_LEAF = raised([-0.5, 0.05 - 0.5j, 0.5, 0.05 + 0.5j, 0.0], [0.7, 0.7, 0.0, 0.7, 1.0])
_GIRTH = raised(0.8 * _SQUARE, 0.5)
_ROUGH_BALL = np.concatenate(
    (prism(_GIRTH, _GIRTH * (0.5, 0.5, 1.9)), band(0 * _GIRTH, _GIRTH)[1::2])
)
_FOOT_SHADE = {"cone": 0.8, "ball": 0.76, "box": 0.86, "drum": 0.88}
"""How bright a solid is at its foot, where less of the sky reaches it."""
_FINE = 0.8
"""A part that is shorter than this every way shows only from close by."""


class _Template(NamedTuple):
    """A model's triangles, with the part that each belongs to."""

    places: Vectors
    heights: Floats
    part: Indices
    shade: Floats


def add_items(
    things: Things, items: Items, style: ThemeStyle, ground: Floats, footing: Floats,
    taller: Floats | None = None,
) -> None:  # fmt: skip
    """Each stands at the height `ground`, and what touches that reaches `footing` further down."""
    model, looks = items.model, looks_of(items.kind, style)
    scales = stature(items) if taller is None else taller
    variants, tones = items.variant[:, None], [part.tone for part in model.parts]
    colors = toned(looks.colors(variants, np.arange(len(tones))), tones)[..., :3]
    if model.spread:  # no two that grow are quite alike
        colors *= (0.9 + 0.2 * (variants * 53 % 1))[..., None]
    glows = np.array([part.glows and style.night is not None for part in model.parts])
    unlit = Finish.GROUND if items.kind == "tuft" else Finish.MATTE
    finishes = np.where(glows, Finish.GLOWING, unlit).astype(np.uint8)

    def mesh_of(template: _Template) -> tuple[Mesh, Indices]:
        item, triangle = np.nonzero(looks.has(variants, template.part))
        part, z = template.part[triangle], template.heights[triangle]
        z = np.where(z == 0, -footing[item, None], z * scales[item, None]) + ground[item, None]
        corners = raised(_placed(items, item, template.places[triangle]), z)
        return Mesh(
            corners, colors[item, part][:, None] * template.shade[triangle], finishes[part]
        ), item

    fine, bulk, stand_in = _templates(items.kind)
    if fine:
        things.fine.append(mesh_of(fine)[0])
    if bulk:
        (things.full if stand_in else things.always).append(mesh_of(bulk)[0])
    if stand_in:
        mesh, item = mesh_of(stand_in)
        things.add_stand_ins(mesh, (scales * model.top * items.width)[item])
    things.always += _windows(items, style, ground, scales)


def outlines(items: Items, part: Part) -> Vectors:
    """A part's four corners on the ground, with a row for each item."""
    return _placed(items, np.arange(len(items)), _ring(part, _SQUARE)[None])


def rough_mesh(items: Items, style: ThemeStyle, ground: Floats) -> tuple[Mesh, Indices]:
    """From far away: one box or one pyramid each. With the item that each triangle belongs to."""
    model = items.model
    bulk = max(model.parts, key=lambda part: part.length * part.width * (part.high - part.low))
    colors = looks_of(items.kind, style).colors(items.variant, np.array(model.parts.index(bulk)))
    top = (ground + stature(items) * (bulk.high if model.shape == "box" else model.top))[:, None]
    taper = {"box": 1.0, "round": 0.45, "cone": 0.0}[model.shape]
    middle = items.place[:, None]
    lower = raised(items.corners, ground[:, None] - 2)
    upper = raised(middle + (items.corners - middle) * taper, top)
    sides = band(lower, upper).reshape(len(items), -1, 3, 3)
    faces = np.hstack((sides, fan(upper).reshape(len(items), -1, 3, 3))) if taper else sides[:, ::2]
    item = np.arange(len(items)).repeat(faces.shape[1])
    return Mesh.of(faces, colors[item]), item


def _placed(items: Items, item: Indices, local: Vectors) -> Vectors:
    length, width = items.model.size
    along, across = items.facing * items.length / length, 1j * items.facing * items.width / width
    return np.asarray(
        items.place[item, None] + local.real * along[item, None] + local.imag * across[item, None]
    )


def _windows(items: Items, style: ThemeStyle, ground: Floats, taller: Floats) -> Iterator[Mesh]:
    for index, part in enumerate(items.model.parts):
        if part.windows:
            has = looks_of(items.kind, style).has(items.variant, np.array(index))
            corners = outlines(items[has], part)
            low, high = ((ground + z * taller)[has].repeat(4) for z in (part.low, part.high))
            walls = corners.ravel(), np.roll(corners, -1, axis=1).ravel()
            yield facades(*walls, low, high, part.windows, style.night is not None)


@cache
def _templates(kind: str) -> tuple[_Template | None, ...]:
    """The fine parts, the others, and what stands in for the others if it is simpler."""
    model = MODELS[kind]
    solids = {n: part for n, part in enumerate(model.parts) if part.form not in ("ground", "paint")}
    fine = {n: part for n, part in solids.items() if _is_fine(part)}
    bulk = {n: part for n, part in solids.items() if n not in fine}
    rough = {n: part for n, part in bulk.items() if part.high > model.top / 4}
    has_stand_in = model.shape != "box" and model.spread
    return _template(fine), _template(bulk), _template(rough, True) if has_stand_in else None


def _is_fine(part: Part) -> bool:
    return max(part.length, part.width, part.high - part.low) < _FINE and not part.glows


def _template(parts: dict[int, Part], is_rough: bool = False) -> _Template | None:
    rows = []
    for index, part in parts.items():
        corners = solid_of(part, is_rough)
        share = (corners[..., 2:] - part.low) / (part.high - part.low)
        foot = 1.0 if part.glows else _FOOT_SHADE.get(part.form, 1.0)
        shade = foot + (1.04 - foot) * share
        rows.append((places_of(corners), corners[..., 2], np.full(len(corners), index), shade))
    return _Template(*map(np.concatenate, zip(*rows, strict=True))) if rows else None


def _ring(part: Part, unit: Vectors, share: float = 1.0) -> Vectors:
    sized = (unit.real * part.length + 1j * unit.imag * part.width) * share
    return np.asarray(part.at + sized * np.exp(1j * part.turn))


def solid_of(part: Part, is_rough: bool = False) -> Floats:
    def stretched(points: Floats) -> Floats:
        heights = part.low + points[..., 2] * (part.high - part.low)
        return raised(_ring(part, places_of(points)), heights)

    if is_rough and part.form in ("cone", "drum"):
        part = part._replace(
            sides=min(part.sides, 3 if part.width < 3 else 4 + (part.width > 8) * 3)
        )
    circle = np.array([polar(0.5, tau * side / part.sides) for side in range(part.sides)])
    match part.form:
        case "ball":
            return stretched(_ROUGH_BALL if is_rough else _ball())
        case "leaf":
            sides = _LEAF[[[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]]]
            return stretched(np.concatenate((sides, sides[:, ::-1])))
        case "roof":
            slopes = band(raised(_SQUARE, 0), raised(_SQUARE.real, 1))
            return stretched(slopes[[0, 1, 2, 4, 5, 6]])
        case "hull":
            return stretched(prism(raised(_HULL * 0.88, 0), raised(_HULL, 1)))
        case "cone":
            tip = raised(np.full(part.sides, part.at + part.lean), part.high)
            return band(raised(_ring(part, circle), part.low), tip)[::2]
    unit = _SQUARE if part.form == "box" else circle
    lower = raised(_ring(part, unit), part.low)
    solid = prism(lower, raised(_ring(part, unit, part.taper) + part.lean, part.high))
    is_overhead = part.low > 2 and part.high - part.low < 1
    return np.concatenate((solid, fan(lower[::-1]))) if is_overhead else solid


@cache
def _ball() -> Floats:
    """A dented icosahedron, 1 across, from height 0 to 1."""
    dents = np.array([[1.0, 0.88, 1.04, 0.92, 1.02], [0.9, 1.03, 0.86, 1.0, 0.94]])
    turns = np.exp(1j * (tau * np.arange(5) / 5 + np.array([[0], [pi / 5]])))
    lower, upper = raised(0.52 * dents * turns, np.array([[0.3], [0.76]]) * dents[::-1] ** 0.7)
    foot, top = raised(np.zeros(5), 0.0), raised(np.full(5, 0.06), 1.0)
    after = [1, 2, 3, 4, 0]
    faces = (
        (foot, lower[after], lower), (lower, lower[after], upper),
        (upper, lower[after], upper[after]), (upper, upper[after], top),
    )  # fmt: skip
    return np.concatenate([np.stack(face, axis=1) for face in faces])
