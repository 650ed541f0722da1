"""Each kind of scenery as a few simple solids, which give its mesh and its picture from above.

Sizes are meters, for an item of the model's usual size. Beside a road, +y faces the road.
"""

from cmath import rect as polar
from dataclasses import dataclass
from functools import cached_property
from math import pi, tau
from typing import Any, Literal, NamedTuple

from sandbox.core.palette import Color, hex_colors

Form = Literal["box", "roof", "hull", "drum", "cone", "ball", "leaf", "ground", "paint"]
"""A roof's ridge and a hull's bow lie along x. Ground and paint lie on the land, whatever its
shape."""


class Glazing(NamedTuple):
    """A grid of them on each wall. A taller or wider building has more, of the same size."""

    storey: float
    bay: float
    height: float
    width: float


class Part(NamedTuple):
    form: Form
    length: float
    width: float
    low: float = 0.0
    high: float = 0.0
    at: complex = 0j
    tone: float = 0.0
    """Lighter or, below 0, darker."""
    colors: tuple[Color, ...] = ()
    """To choose from, in place of the item's own color."""
    turn: float = 0.0
    taper: float = 1.0
    """The size of its top, as a share of its foot."""
    lean: complex = 0j
    """From the middle of its foot to the middle of its top."""
    sides: int = 6
    """Of a drum or a cone."""
    windows: Glazing | None = None
    variants: tuple[float, float] = (0.0, 1.0)
    """Parts with the same range come and go together."""
    glows: bool = False
    """Whether it stays bright at night."""


@dataclass(frozen=True, eq=False)
class Model:
    parts: tuple[Part, ...]
    size: tuple[float, float]
    """Length and width, where an author places one."""
    colors: tuple[Color, ...]
    shape: Literal["round", "cone", "box"] = "box"
    """Of its solid, and of its shadow from above."""
    solid: float = 1.0
    """The share of its width that stops a car."""
    spread: float = 0.0
    """By how much its height varies, either way."""
    lies_flat: bool = False
    """Whether the road is painted over it."""
    floats: bool = False
    is_rounded: bool = False
    """A low box with a round nose, whose shadow must have no corners."""
    overhang: float = 0.0
    """How far its parts stick out of its box, in widths."""

    @cached_property
    def top(self) -> float:
        return max(part.high for part in self.parts)

    @cached_property
    def height(self) -> float:
        """In widths, for its shadow from above, which must not darken whole streets."""
        return 0.0 if self.lies_flat else min(self.top, _TALLEST_SHADOW) / self.size[1]

    def is_far(self, px: float) -> bool:
        """Whether, at `px` meters a pixel, a round one is only a disc and its top."""
        return self.shape != "box" and self.size[1] < 8 * px

    @property
    def shadow_length(self) -> float:
        """That of the tallest variant, in widths."""
        return 0.85 * self.height

    @property
    def reach(self) -> float:
        """How far from its box it or its shadow may show, in widths."""
        return self.overhang + self.shadow_length + 0.1


_TALLEST_SHADOW = 15.0
_WHITE, _DARK, _GLASS = hex_colors("eef0ea"), hex_colors("2f3744"), hex_colors("a9c6d6")
_STEEL, _CONCRETE, _BARK = hex_colors("aab2ba"), hex_colors("b9bbb6"), hex_colors("7a5c48")
_SNOW, _PLASTER = hex_colors("eef4f8"), hex_colors("efe6d2 e8d9b8 f2efe6 d9c3a5")
_CARGO = hex_colors("b5574a 4a7ba6 c98f4a 4f8f7f d0683f 38587c d0cabb")
_CROWD = hex_colors("d9695a e8c468 f0efe8 5b8fc4 3c4656 6fb08a d98fb0")
_PAINTS = hex_colors("aab2ba 7a8696 a06660 d5d6d0 5f7f9c 6f8a7a")
_NEON = hex_colors("ff5fa8 4fe0ff ffc857 a07bff")
_NEEDLES = hex_colors("4a8563 5a9160 417a63 6b9c5e 4f8a5c")
_SKIN = hex_colors("e8bf9a c99468 8a5f42")
_GRASSES = hex_colors("7fa862 b4c67c 6f9a5e e8e2a0")
_HULLS = hex_colors("38587c 8c4640 3c4656")
_LEAVES = hex_colors("5f9160 6b9c62 578a62 7aa465")

HOUSE_WINDOWS, OFFICE_WINDOWS = Glazing(2.9, 2.7, 1.2, 1.1), Glazing(3.2, 2.8, 1.5, 1.7)
SHED_WINDOWS = Glazing(5.2, 6.0, 1.3, 4.2)


def _box(
    length: float, width: float, low: float, high: float, at: complex = 0j, **more: Any
) -> Part:
    return Part("box", length, width, low, high, at, **more)


def _round(form: Form, size: float, low: float, high: float, at: complex = 0j, **more: Any) -> Part:
    return Part(form, size, size, low, high, at, **more)


def _steps(count: int, span: float) -> list[float]:
    """The middles of equal parts of a span around 0."""
    return [((index + 0.5) / count - 0.5) * span for index in range(count)]


def _around(count: int, reach: float, first: float = 0.0) -> list[complex]:
    return [polar(reach, first + tau * index / count) for index in range(count)]


# A tree stops a car well outside its trunk, so low boughs or undergrowth fill that circle.
_TREE = (
    _round("ball", 3.6, -0.7, 1.35, colors=hex_colors("6a9a58 79a35c"), tone=-0.04),
    _round("cone", 0.7, 0, 5.5, colors=_BARK, sides=4),
    _round("ball", 3.9, 2.1, 5.2, 1.1 + 0.5j, tone=-0.06),
    _round("ball", 4.9, 2.6, 7.0, -0.5 - 0.2j, tone=0.04, turn=2),
)
_PINE = (
    _round("cone", 4.6, 0, 4.4, tone=-0.08),
    _round("cone", 3.6, 2.2, 6.0, turn=0.5, sides=5),
    _round("cone", 2.4, 4.2, 7.9, tone=0.08, turn=1.1, sides=5),
)
_SNOWY_PINE = (
    _round("cone", 4.6, 0, 4.4, tone=-0.04),
    _round("cone", 3.8, 1.7, 4.6, colors=_SNOW, turn=0.3, sides=5),
    _round("cone", 3.1, 2.9, 6.2, turn=0.7, sides=5),
    _round("cone", 2.1, 4.6, 7.7, colors=_SNOW, turn=1.1, sides=5),
)
_PALM = (
    _round("drum", 1.3, 0, 0.9, colors=_BARK, taper=0.45, sides=5),
    _round("drum", 0.55, 0.8, 6.4, colors=hex_colors("9a7b52"), taper=0.6, lean=0.5, sides=4),
    *(
        Part("leaf", 3.0, 1.1, 5.0 + 0.7 * (n % 2), 7.0, 0.5 + at, 0.1 * (n % 2), turn=tau * n / 8)
        for n, at in enumerate(_around(8, 1.4))
    ),
)
_BUSH = (_round("ball", 2.0, -0.4, 1.15),)
_CACTUS = (
    _round("drum", 0.62, 0, 3.7, taper=0.7, sides=5, tone=0.05),
    *(
        part
        for x, low in ((-0.75, 1.2), (0.75, 1.8))
        for part in (
            _box(0.8, 0.3, low, low + 0.32, x * 0.62, tone=-0.1),
            _round("drum", 0.42, low, low + 1.3, x, taper=0.7, sides=4),
        )
    ),
)
_ROCK = (
    Part("ball", 2.6, 2.3, -0.7, 1.35, -0.05j),
    Part("ball", 1.3, 1.1, -0.3, 0.7, 0.7 + 0.6j, -0.08, turn=1.2, variants=(0, 0.6)),
)
_BUTTE = (
    _round("drum", 20, 0, 3.6, taper=0.72, sides=9, tone=0.1),
    _round("drum", 14.2, 3.0, 7.0, taper=0.9, sides=7, tone=-0.1, turn=0.3),
    _round("drum", 12.0, 7.0, 8.0, taper=1.02, sides=7, tone=0.2, turn=0.3),
    _round("drum", 11.6, 8.0, 11.5, taper=0.86, sides=7, turn=0.3, variants=(0, 0.75)),
    _round("drum", 5.5, 11.5, 15.5, 1.5, taper=0.75, sides=5, tone=0.06, variants=(0, 0.3)),
)
_HOUSE = (
    _box(10.6, 7.6, 0, 3.3, colors=_PLASTER, windows=HOUSE_WINDOWS),
    Part("roof", 11.4, 8.6, 3.2, 6.2),
    _box(0.9, 0.9, 4.2, 6.8, 3 - 1.6j, colors=hex_colors("8c8580")),
    _box(1.1, 0.3, 0, 2.2, 3.8j, colors=_BARK),
)
_WAREHOUSE = (
    _box(29.6, 17.6, 0, 7.0, tone=0.35, windows=SHED_WINDOWS),
    _box(29.8, 17.8, 0, 1.1, colors=_CONCRETE, tone=-0.15),
    Part("roof", 30.4, 18.6, 6.9, 9.4),
    *(_box(4.2, 0.3, 0, 4.4, x + 8.9j, tone=-0.25) for x in (-6, 6)),
    *(
        Part("roof", 3.4, 3.0, 9.0, 9.9, x, colors=hex_colors("dbe6ea"), variants=(0, 0.6))
        for x in _steps(4, 26)
    ),
    *(_round("drum", 1.2, 9, 10.4, x, colors=_STEEL, variants=(0.6, 1)) for x in _steps(5, 27)),
)
_TOWER = (
    _box(20, 18, 0, 3.8, tone=-0.25),
    *(
        _box(5, 18.1, 0.5, 2.9, x, colors=hex_colors("e8b878 86b4d0 d98fa8 3a4058"), glows=True)
        for x in _steps(3, 19)
    ),
    _box(20.3, 18.3, 3.3, 3.65, colors=_NEON, glows=True, variants=(0.1, 0.8)),
    _box(19.6, 17.6, 3.8, 22, windows=OFFICE_WINDOWS),
    _box(20, 18, 22, 22.7, tone=0.15),
    _box(18.6, 16.6, 22.7, 22.75, tone=-0.05),
    _box(0.4, 1.5, 5.5, 13, 8.6 + 9.5j, colors=_NEON, glows=True, variants=(0.3, 0.9)),
    _box(9.5, 9, 22.7, 30, -2.8 - 1.4j, tone=0.1, windows=OFFICE_WINDOWS, variants=(0, 0.45)),
    _round("drum", 4.5, 22.7, 26, -4 + 2j, tone=0.25, sides=8, variants=(0.75, 1)),
    _box(11, 0.4, 23.4, 26, 8j, colors=_NEON, glows=True, variants=(0.45, 0.7)),
    *(_box(2.2, 2.2, 22.7, 24, 6 + 1j * y, colors=_STEEL) for y in (-4.5, 3.5)),
)
_STAND = (
    *(
        _box(26, 1.7, 0, 1.2 + 0.75 * row, 4.15j - 1.7j * row, colors=_CONCRETE, tone=-0.05 * row)
        for row in range(5)
    ),
    _box(26, 1.5, 0, 7.2, -4.25j, colors=_CONCRETE),
    _box(26, 0.15, 0.2, 1.5, 5j),
    *(
        _round(
            "drum", size, 0.75 * row + low, 0.75 * row + high, complex(x, 3.9 - 1.7 * row),
            colors=colors, sides=3, taper=0.8, turn=seat, variants=(gap, gap + 0.8),
        )
        for row in range(5)
        for seat, x in enumerate(_steps(21, 24.5))
        for gap in [(seat * 7 + row * 3) % 5 * 0.1 - 0.1]
        if seat % 7 != 3
        for size, low, high, colors in ((0.78, 1.2, 2.05, _CROWD), (0.38, 2.07, 2.38, _SKIN))
    ),
    *(
        _box(26 / 9, 5.6, 7.2, 7.5, x - 2.2j, colors=() if n % 2 else _WHITE)
        for n, x in enumerate(_steps(9, 26))
    ),
)  # fmt: skip
_TENT = (_box(4.8, 3.8, 0, 2.0, colors=_WHITE), Part("roof", 5.2, 4.3, 1.9, 3.3))
_CAR = (
    *(_box(0.65, 1.82, 0, 0.6, x, colors=_DARK) for x in (-1.3, 1.3)),
    _box(4.2, 1.76, 0.22, 0.85, taper=0.96),
    _box(2.5, 1.6, 0.85, 1.33, -0.25, colors=_DARK, taper=0.72),
    _box(1.8, 1.2, 1.33, 1.38, -0.25, tone=0.08),
)
_BOAT = (
    Part("hull", 9, 3, -0.3, 0.9, colors=_WHITE),
    Part("hull", 8, 2.4, 0.9, 0.95, -0.2, colors=hex_colors("c4a578")),
    _box(3.2, 2, 0.9, 1.9, 0.2, colors=_DARK, taper=0.85),
    _box(2.9, 1.9, 1.9, 2.05, 0.1),
    _round("cone", 0.2, 2, 8, 0.8, colors=_WHITE, sides=3, variants=(0, 0.6)),
)
_SHIP = (
    Part("hull", 56, 12, -0.5, 4.2, tone=-0.1),
    Part("hull", 54, 10.8, 4.2, 4.3, -0.4, colors=hex_colors("a8836c")),
    *(
        _box(6.2, 2.3, 4.3, 6.8 + 2.5 * ((n + m) % 3 == 0), complex(x - 1, y), colors=_CARGO)
        for n, x in enumerate(_steps(5, 33))
        for m, y in enumerate(_steps(4, 9.6))
    ),
    _box(6.6, 10.6, 4.3, 13.5, -22, colors=_WHITE, windows=HOUSE_WINDOWS),
    _round("drum", 2.8, 13.5, 16.5, -23, colors=_DARK),
)
_LAMP = (
    _round("drum", 0.5, 0, 0.9, colors=hex_colors("59626e"), taper=0.6, sides=4),
    _round("drum", 0.2, 0.9, 7.0, colors=hex_colors("59626e"), sides=4),
    _box(0.14, 1.9, 6.9, 7.04, 0.85j, colors=hex_colors("59626e")),
    _box(0.5, 1.0, 6.8, 7.08, 1.75j, colors=hex_colors("fff3d0"), glows=True),
)
_TANK = (
    _round("drum", 12, 0, 7.5, sides=14),
    _round("drum", 12.15, 5.4, 6.2, sides=14, colors=hex_colors("b5574a 4a7ba6")),
    _round("drum", 11.6, 7.5, 8.6, sides=14, taper=0.15, tone=0.06),
    _round("drum", 1.6, 8.5, 9.0, colors=_STEEL, tone=-0.2),
)
_CONTAINER = (
    _box(12, 2.5, 0, 2.6),
    *(_box(0.5, 2.6, 0.15, 2.63, x, tone=-0.1) for x in _steps(6, 11.6)),
    _box(12, 2.5, 2.65, 5.2, colors=_CARGO, variants=(0, 0.4)),
    _box(12, 2.5, 5.25, 7.8, colors=_CARGO, variants=(0, 0.12)),
)
_CRATES = (
    *(
        _box(1.42, 1.42, 0, high, at, tone=tone)
        for at, high, tone in zip(
            _around(4, 1.06, pi / 4), (1.3, 0.9, 1.3, 1.1), (0, -0.12, 0.1, -0.05), strict=True
        )
    ),
    _box(1.2, 1.2, 1.3, 2.4, 0.7 + 0.7j, tone=0.15, turn=0.3, variants=(0.4, 1)),
)
_VENTS = (
    _box(2.1, 2.1, 0, 1.1, variants=(0, 0.3)),
    _round("drum", 1.3, 1.1, 1.25, colors=_DARK, variants=(0, 0.3)),
    _box(3.8, 1.8, 0, 0.3, colors=_GLASS, variants=(0.3, 0.45)),
    _box(4.2, 3.0, 0, 2.4, tone=-0.1, variants=(0.45, 0.55)),
)
_CRANE = (
    *(_box(0.9, 6.5, 0, 1.2, x, tone=-0.25) for x in (-3.05, 3.05)),
    *(_box(7, 0.7, 0, 1.0, y, tone=-0.25) for y in (-2.9j, 2.9j)),
    *(_box(0.7, 0.7, 1, 13, at, lean=-0.4 * at) for at in _around(4, 4.1, pi / 4)),
    _box(4.6, 4.6, 12.6, 13.4, tone=-0.1),
    _box(3.4, 4.0, 13.4, 16, 0.8j, colors=_WHITE),
    _box(1.1, 1.6, 13.4, 23, -1.5j, lean=-16j, taper=0.5),
    _box(0.12, 0.12, 12, 23, -17.5j, colors=_DARK),
)
_CAR_PARK = (
    Part("ground", 28, 17),
    *(Part("paint", 0.12, 5, at=x + y, tone=0.6) for x in _steps(9, 26.5) for y in (-5.1j, 5.1j)),
)
_LAWN = (Part("ground", 20, 20),)
_YARD = (
    Part("ground", 30, 20),
    *(Part("paint", 29.4, 0.22, at=y, colors=hex_colors("d8c07a")) for y in (-9.7j, 9.7j)),
    *(Part("paint", 0.22, 19.4, at=x, colors=hex_colors("d8c07a")) for x in (-14.7, 14.7)),
)
_PIER = (
    *(_box(2.2, 1.9, 0.7, 0.9, 1j * y, tone=0.05 * (n % 3)) for n, y in enumerate(_steps(8, 16))),
    *(_box(0.25, 0.25, -0.5, 1.3, x + 1j * y, tone=-0.3) for x in (-1.1, 1.1) for y in (-7.5, 0)),
)
_RIPPLE = (Part("paint", 3, 0.18), Part("paint", 1.8, 0.18, at=0.9 - 0.6j))
_TUFT = tuple(
    _round("cone", 0.42, 0, 0.34 + 0.12 * n, at, lean=at * 0.9, sides=3)
    for n, at in enumerate(_around(2, 0.14))
)
_SPECTATOR = (
    _round("drum", 0.42, 0, 0.85, colors=hex_colors("3c4656 4a5f85 5c5650"), sides=3, taper=1.2),
    _round("drum", 0.6, 0.85, 1.48, sides=4, taper=0.8),
    _round("drum", 0.32, 1.5, 1.8, colors=_SKIN, sides=4, taper=0.8),
)
_FLAG = (
    _round("cone", 0.14, 0, 5.0, colors=_WHITE, sides=3),
    _box(0.75, 0.04, 1.7, 4.6, 0.42, lean=-0.1, taper=0.75),
)
_MARKER_POST = (
    _round("drum", 0.17, 0, 0.95, sides=3),
    _round("drum", 0.2, 0.68, 0.86, sides=3, colors=hex_colors("e0553f")),
)
_CHEVRON = (
    _box(0.09, 0.09, 0, 1.3, colors=_DARK),
    _box(1.0, 0.06, 1.2, 2.1),
    *(
        _box(0.28, 0.1, low, low + 0.36, way * x, colors=_DARK, lean=-2 * way * x, variants=which)
        for way, which in ((1, (0.0, 0.5)), (-1, (0.5, 1.0)))
        for low, x in ((1.29, -0.16), (1.65, 0.16))
    ),
)
_PEBBLES = (
    _round("cone", 0.45, 0, 0.15, sides=4),
    _round("cone", 0.3, 0, 0.1, 0.45 + 0.2j, sides=3),
)

MODELS: dict[str, Model] = {
    "tree": Model(_TREE, (6, 6), _LEAVES, "round", solid=0.6, spread=0.15),
    "pine": Model(_PINE, (5, 5), _NEEDLES, "cone", 0.6, 0.2),
    "snowy pine": Model(_SNOWY_PINE, (5, 5), hex_colors("47756e 527f74"), "cone", 0.6, 0.2),
    "palm": Model(_PALM, (6, 6), hex_colors("6c9458 7c9c55"), "round", 0.2, 0.2, overhang=0.1),
    "bush": Model(_BUSH, (2, 2), _LEAVES, "round", solid=0, spread=0.2),
    "cactus": Model(_CACTUS, (2, 2), hex_colors("6d9363 7a9c68"), "round", 0.3, 0.2),
    "rock": Model(_ROCK, (2.5, 2.5), hex_colors("9da3a0 a9aaa0 90989a"), "round", 0.85, 0.3),
    "butte": Model(_BUTTE, (20, 20), hex_colors("c4835a bd7a56 cb9064"), "round", 0.85, 0.3),
    "tank": Model(_TANK, (12, 12), hex_colors("dfe2de c9d2d6"), "round", spread=0.2),
    "lamp": Model(_LAMP, (2.4, 2.4), _STEEL, "cone", solid=0.2, overhang=0.5),
    "house": Model(_HOUSE, (11, 8), hex_colors("b06a54 8a6a5a 6c7885 a5795a"), spread=0.1),
    "warehouse": Model(_WAREHOUSE, (30, 18), hex_colors("7f9db3 c2a477 b0776a 739c98"), spread=0.1),
    "tower": Model(_TOWER, (20, 18), hex_colors("7c859c 8d8496 6f8496 958f94 6c7390"), spread=0.3),
    "stand": Model(_STAND, (26, 10), hex_colors("c9584c 4a7fb5")),
    "tent": Model(_TENT, (5, 4), hex_colors("e9e6dc cf6a5a 5b8fc4 dcb65c")),
    "container": Model(_CONTAINER, (12, 2.5), _CARGO),
    "crates": Model(_CRATES, (3, 3), hex_colors("b8976a a98a62 7f97a6")),
    "crane": Model(_CRANE, (7, 6.5), hex_colors("d9a441 c9584c"), overhang=2.5),
    "vents": Model(_VENTS, (3, 3), _STEEL),
    "sign": Model((_box(12, 0.5, 0, 0.6, glows=True),), (12, 0.5), _NEON),
    "car": Model(_CAR, (4.2, 1.8), _PAINTS, is_rounded=True),
    "boat": Model(_BOAT, (9, 3), hex_colors("e9ebe6 4a7ba6 b5574a"), floats=True, is_rounded=True),
    "ship": Model(_SHIP, (56, 12), _HULLS, floats=True, is_rounded=True),
    "yard": Model(_YARD, (30, 20), hex_colors("a9aca8"), solid=0, lies_flat=True),
    "lawn": Model(_LAWN, (20, 20), hex_colors("8db07c"), solid=0, lies_flat=True),
    "car park": Model(_CAR_PARK, (28, 17), hex_colors("79818b"), solid=0, lies_flat=True),
    "pier": Model(_PIER, (2.4, 16), hex_colors("b39670"), solid=0, lies_flat=True, floats=True),
    "spectator": Model(_SPECTATOR, (0.6, 0.6), _CROWD, solid=0, spread=0.08),
    "flag": Model(_FLAG, (1, 1), hex_colors("d9695a e8c468 5b8fc4 f0efe8"), solid=0, spread=0.1),
    "marker post": Model(_MARKER_POST, (0.2, 0.2), _WHITE, solid=0),
    "chevron": Model(_CHEVRON, (1, 1), hex_colors("f0c648"), solid=0),
    "tuft": Model(_TUFT, (1, 1), _GRASSES, solid=0, lies_flat=True),
    "pebbles": Model(_PEBBLES, (1, 1), hex_colors("a8a8a0 c8c6ba"), solid=0, lies_flat=True),
    "ripple": Model(_RIPPLE, (3, 3), ((255, 255, 255, 40),), solid=0, lies_flat=True, floats=True),
}  # fmt: skip
