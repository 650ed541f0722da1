"""A model as seen from above: its solids flattened to rounded boxes, lowest first."""

from cmath import phase
from cmath import rect as polar
from collections.abc import Iterator
from functools import cache
from math import pi
from typing import NamedTuple

import numpy as np

from sandbox.scenery.brush import Brush
from sandbox.scenery.items import Items
from sandbox.scenery.light import TO_SUN, toned
from sandbox.scenery.looks import looks_of
from sandbox.scenery.models import MODELS, Part
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import as_xy

_ROOF_CONTRAST = 0.16
_SHADE = 10, 16, 28, 70
_SPECK_OPACITY = 0.6
"""Of tufts and pebbles, which would otherwise be louder than the road."""


class _Plan(NamedTuple):
    """One rounded box, in the model's meters."""

    at: complex
    length: float
    width: float
    turn: float
    tone: float
    rounding: float = 0.0
    """1 is as round as it can be."""
    lift: float = 0.0
    """A shift toward the sun, which is where a crown's highlights are."""
    slope: complex = 0j
    """The way that it faces. It is lighter when that is toward the sun."""
    is_shadow: bool = False


def paint_items(brush: Brush, style: ThemeStyle, items: Items, glow: float | None = None) -> None:
    """With a `glow`, only the parts that shine, spread by that many meters."""
    model, looks = items.model, looks_of(items.kind, style)
    plans = _plans_table(items.kind, glow is not None, glow is None and model.is_far(brush.px))
    longer, wider = items.length / model.size[0], items.width / model.size[1]
    along, across = plans.length * longer[:, None], plans.width * wider[:, None]
    shown = looks.has(items.variant[:, None], plans.part) & (along * across > brush.px**2)
    item, plan = np.nonzero(shown)
    facing, at, wider = items.facing[item], plans.at[plan], wider[item]
    centers = (at.real * longer[item] + 1j * at.imag * wider) * facing
    centers += items.place[item] + plans.lift[plan] * wider
    colors = looks.colors(items.variant[item], plans.part[plan])
    colors = toned(colors, plans.tone[plan] + (plans.slope[plan] * facing).real)
    colors[plans.is_shadow[plan]] = _SHADE
    spread = glow or 0.0
    if spread:  # a small light has little to spread
        colors[:, 3] *= np.minimum(along[shown] / 12, 1.0)
    elif model.lies_flat and model.size[1] <= 1:
        colors[:, 3] *= _SPECK_OPACITY
    along, across = along[shown] + spread, across[shown] + spread
    radius = np.minimum(along, across) / 2 * (1 if spread else plans.rounding[plan])
    turn = facing * plans.turn[plan]
    brush.boxes(as_xy(centers), along, across, turn, colors, radius, 1.5 * spread)


class _PlansTable:
    """The fields of a model's plans as arrays, with the part that each one shows."""

    def __init__(self, plans: list[tuple[int, _Plan]]) -> None:
        self.part = np.array([part for part, _ in plans], int)
        columns = (np.array([plan[n] for _, plan in plans]) for n in range(len(_Plan._fields)))
        self.at, self.length, self.width, turn, self.tone, self.rounding, *rest = columns
        lift, slope, is_shadow = rest
        self.turn, self.lift, self.is_shadow = np.exp(1j * turn), lift * TO_SUN, is_shadow > 0
        self.slope = slope * TO_SUN.conjugate() * _ROOF_CONTRAST


@cache
def _plans_table(kind: str, only_glowing: bool, is_far: bool) -> _PlansTable:
    model = MODELS[kind]
    rising = sorted(enumerate(model.parts), key=lambda each: each[1].high)
    seen = [(index, part) for index, part in rising if not _is_covered(part, model.parts)]
    plans = [
        (index, plan)
        for index, part in seen
        for plan in _plans_of(part, is_stacked=model.shape == "box")
        if not only_glowing or (part.glows and not plan.is_shadow)
    ]
    if is_far:
        widest = max(seen, key=lambda each: each[1].length)[0]
        disc = _Plan(0j, 0.88 * model.size[0], 0.88 * model.size[1], 0.0, -0.08, 1.0)
        plans = [(widest, disc), plans[-1]]
    return _PlansTable(plans)


def _is_covered(part: Part, parts: tuple[Part, ...]) -> bool:
    """A glowing band that only rims a wall counts as covered too."""
    slack = 0.7 if part.glows else 0.4
    return any(
        other.high > part.high
        and other.variants == (0.0, 1.0)
        and other.form not in ("leaf", "cone")
        and 2 * abs((part.at - other.at).real) + part.length <= other.length + slack
        and 2 * abs((part.at - other.at).imag) + part.width <= other.width + slack
        for other in parts
    )


def _plans_of(part: Part, is_stacked: bool) -> Iterator[_Plan]:
    length, width, rise = part.length, part.width, part.high - part.low
    plan = _Plan(part.at, length, width, part.turn, part.tone)

    def inner(share: float, tone: float, lift: float) -> _Plan:
        smaller = plan._replace(length=length * share, width=width * share, rounding=1.0)
        return smaller._replace(tone=part.tone + tone, lift=lift * width)

    if part.form == "box" and abs(part.lean) > length:  # a boom
        plan = _Plan(part.at + part.lean / 2, abs(part.lean), length, phase(part.lean), part.tone)
    if is_stacked and part.form in ("box", "drum") and part.low > 2 and min(rise, width) > 0.8:
        rounding = float(part.form == "drum")
        yield plan._replace(lift=-min(0.3 * rise, 1.2), rounding=rounding, is_shadow=True)
    match part.form:
        case "roof":
            half = part.at + polar(width / 4, part.turn + pi / 2)
            yield plan._replace(slope=-1j)
            yield plan._replace(at=half, width=width / 2, slope=1j)
            yield plan._replace(width=0.025 * width, tone=part.tone + 0.2)
        case "hull":
            yield plan._replace(rounding=1.0)
            yield plan._replace(at=part.at - length / 5, length=0.6 * length, rounding=0.3)
        case "cone" if width > 2:  # two squares make eight points
            square = inner(0.76, -0.06, 0.012 * part.low)._replace(rounding=0.12)
            yield from (square, square._replace(turn=part.turn + pi / 4))
        case "ball":
            yield from (inner(1.0, -0.16, 0.0), inner(0.76, -0.02, 0.08), inner(0.4, 0.09, 0.17))
        case "drum" if part.taper < 0.95 and width > 2:
            yield from (inner(1.0, -0.12, 0.0), inner(part.taper, 0.04, 0.03))
        case "leaf":
            yield plan._replace(rounding=1.0, slope=polar(0.7, part.turn))
        case "drum" | "cone":
            yield plan._replace(rounding=1.0)
        case _:
            yield plan._replace(rounding=0.05)
