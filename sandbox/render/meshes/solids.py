"""The triangles of each part of a model, and of many items at once."""

from collections.abc import Iterator
from functools import cache
from math import pi, tau
from typing import NamedTuple

import numpy as np

from sandbox.render.meshes.facades import facades
from sandbox.render.meshes.mesh import Finish, Mesh, band, fan, joined, places_of, prism, raised
from sandbox.scenery.items import Items
from sandbox.scenery.light import toned
from sandbox.scenery.looks import looks_of, stature
from sandbox.scenery.models import MODELS, Part
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import Flags, Floats, Indices, Vectors

_SQUARE = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) / 2
_HULL = np.array([0.5, 0.28 + 0.5j, -0.5 + 0.46j, -0.5 - 0.46j, 0.28 - 0.5j])
_LEAF = raised([-0.5, 0.05 - 0.5j, 0.5, 0.05 + 0.5j, 0.0], [0.7, 0.7, 0.0, 0.7, 1.0])
_FOOT_SHADE = {"cone": 0.74, "ball": 0.72, "box": 0.86, "drum": 0.88}
"""How bright a solid is at its foot, where less of the sky reaches it."""
_FINE = 1.0
"""A part whose second longest side is shorter than this is left out from far away."""


class _Template(NamedTuple):
    """A model's triangles, with the part that each belongs to."""

    corners: Floats
    part: Indices
    shade: Floats
    is_fine: Flags


class ItemMeshes(NamedTuple):
    coarse: Mesh
    fine: Mesh


def item_meshes(
    items: Items, style: ThemeStyle, ground: Floats, footing: Floats, taller: Floats | None = None
) -> ItemMeshes:
    """Each stands at the height `ground`, and what touches that reaches `footing` further down."""
    model, template = items.model, _template(items.kind)
    looks, parts = looks_of(items.kind, style), np.arange(len(model.parts))
    taller = stature(items) if taller is None else taller
    variants = items.variant[:, None]
    colors = toned(looks.colors(variants, parts), [part.tone for part in model.parts])[..., :3]
    if model.spread:  # no two that grow are quite alike
        colors *= (0.93 + 0.14 * (variants * 53 % 1))[..., None]
    item, triangle = np.nonzero(looks.has(variants, template.part))
    local, part = template.corners[triangle], template.part[triangle]
    heights = np.where(local[..., 2] == 0, -footing[item, None], local[..., 2] * taller[item, None])
    corners = raised(_placed(items, item, places_of(local)), heights + ground[item, None])
    glows = np.array([each.glows and style.night is not None for each in model.parts], np.uint8)
    shaded = colors[item, part][:, None] * template.shade[triangle]
    mesh, is_fine = (
        Mesh(corners, shaded, glows[part] * np.uint8(Finish.GLOWING)),
        template.is_fine[triangle],
    )
    coarse = [mesh.where(~is_fine), *_windows(items, style, ground, taller)]
    return ItemMeshes(joined(coarse), mesh.where(is_fine))


def outlines(items: Items, part: Part) -> Vectors:
    """A part's four corners on the ground, with a row for each item."""
    return _placed(items, np.arange(len(items)), _ring(part, _SQUARE)[None])


def rough_mesh(items: Items, style: ThemeStyle, ground: Floats) -> Mesh:
    """From far away: one box or one pyramid each."""
    model = items.model
    bulk = max(model.parts, key=lambda part: part.length * part.width * (part.high - part.low))
    colors = looks_of(items.kind, style).colors(items.variant, np.array(model.parts.index(bulk)))
    top = (ground + stature(items) * (bulk.high if model.shape == "box" else model.top))[:, None]
    taper = {"box": 1.0, "round": 0.45, "cone": 0.0}[model.shape]
    middle = items.place[:, None]
    lower = raised(items.corners, ground[:, None] - 2)
    upper = raised(middle + (items.corners - middle) * taper, top)
    sides = Mesh.of(band(lower, upper), colors.repeat(8, axis=0))
    if not taper:
        return sides.where(np.arange(len(sides.corners)) % 2 == 0)
    return joined([sides, Mesh.of(fan(upper), colors.repeat(2, axis=0))])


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
def _template(kind: str) -> _Template:
    model, rows = MODELS[kind], []
    for index, part in enumerate(model.parts):
        if part.form in ("ground", "paint"):
            continue
        corners = solid_of(part)
        share = (corners[..., 2:] - part.low) / (part.high - part.low)
        foot = 1.0 if part.glows else _FOOT_SHADE.get(part.form, 1.0)
        sides = sorted((part.length, part.width, part.high - part.low))
        is_fine = sides[1] < _FINE and sides[2] < 5 and not part.glows
        count = len(corners)
        shade = foot + (1.04 - foot) * share
        rows.append((corners, np.full(count, index), shade, np.full(count, is_fine)))
    return _Template(*map(np.concatenate, zip(*rows, strict=True)))


def _ring(part: Part, unit: Vectors, share: float = 1.0) -> Vectors:
    sized = (unit.real * part.length + 1j * unit.imag * part.width) * share
    return np.asarray(part.at + sized * np.exp(1j * part.turn))


def solid_of(part: Part) -> Floats:
    def stretched(points: Floats) -> Floats:
        heights = part.low + points[..., 2] * (part.high - part.low)
        return raised(_ring(part, places_of(points)), heights)

    circle: Vectors = np.exp(1j * tau * np.arange(part.sides) / part.sides) / 2
    match part.form:
        case "ball":
            return stretched(_ball())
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
