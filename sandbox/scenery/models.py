"""What each kind of scenery looks like from above: a stack of rounded boxes, bottom first."""

from cmath import rect as polar
from math import pi, tau
from typing import Literal, NamedTuple

from sandbox.core.palette import Color, hex_colors


class Part(NamedTuple):
    """Places and sizes are shares of the item's length and width."""

    x: float = 0.0
    y: float = 0.0
    length: float | None = 1.0
    """None makes it as long as it is wide."""
    width: float = 1.0
    rounding: float = 0.0
    """1 is as round as it can be."""
    tone: float = 0.0
    """Lighter or, below 0, darker."""
    colors: tuple[Color, ...] = ()
    """To choose from, in place of the item's own color."""
    turn: float = 0.0
    lift: float = 0.0
    """A shift toward the sun, which is where a crown's highlights are."""
    slope: complex = 0j
    """The way that it faces. It is lighter when that is toward the sun."""
    variants: tuple[float, float] = (0.0, 1.0)
    """Parts with the same range come and go together."""
    glows: bool = False
    """Whether it stays bright at night."""


class Model(NamedTuple):
    parts: tuple[Part, ...]
    size: tuple[float, float]
    """Length and width in meters, where an author places one."""
    colors: tuple[Color, ...]
    height: float = 0.0
    """In widths. With none it lies flat, under the road."""
    shape: Literal["round", "cone", "box"] = "box"
    """Of its shadow and of its solid."""
    solid: float = 1.0
    """The share of its width that stops a car."""
    is_rounded: bool = False
    """A low box with a round nose, whose shadow must have no corners."""
    overhang: float = 0.0
    """How far its parts stick out of its box, in widths."""

    def is_far(self, px: float) -> bool:
        """Whether, at `px` meters a pixel, a round one is only `FAR_DISC` and its top part."""
        return self.shape != "box" and self.size[1] < 8 * px

    @property
    def shadow_length(self) -> float:
        """That of the tallest variant, in widths."""
        return 0.85 * self.height

    @property
    def reach(self) -> float:
        """How far from its box it or its shadow may show, in widths."""
        return self.overhang + self.shadow_length + 0.1


_WHITE, _DARK, _GLASS = hex_colors("eef0ea"), hex_colors("2b323d"), hex_colors("a9c6d6")
_STEEL, _SHADE = hex_colors("aab2ba"), ((10, 16, 28, 70),)
_CARGO = hex_colors("b5574a 4a7ba6 c98f4a 4f8f7f d0683f 38587c d0cabb")
_CROWD = hex_colors("d9695a e8c468 f0efe8 5b8fc4 3c4656 6fb08a d98fb0")
_PAINTS = hex_colors("aab2ba 7a8696 a06660 d5d6d0 5f7f9c 6f8a7a")
_NEON = hex_colors("ff5fa8 4fe0ff ffc857 a07bff")
_WINDOWS = hex_colors("e8c98a d9b070 6b6a80")


def _disc(
    size: float, at: complex = 0j, tone: float = 0.0, lift: float = 0.0,
    colors: tuple[Color, ...] = (),
) -> Part:  # fmt: skip
    return Part(at.real, at.imag, None, size, 1.0, tone, colors, lift=lift)


def _lobes(count: int, reach: float, size: float, tone: float, lift: float) -> list[Part]:
    places = [polar(reach, tau * index / count + size * 9) for index in range(count)]
    return [
        _disc(size * (1 - 0.13 * (index % 3)), at, tone, lift)._replace(slope=at / reach * 0.25)
        for index, at in enumerate(places)
    ]


def _star(size: float, tone: float, lift: float, colors: tuple[Color, ...] = ()) -> list[Part]:
    """Three squares make twelve points."""
    turns = (size * 5 + index * pi / 6 for index in range(3))
    return [Part(0, 0, None, size, 0.1, tone, colors, turn, lift) for turn in turns]


def _gable(x: float = 0.0, length: float = 1.0, width: float = 1.0) -> list[Part]:
    return [
        Part(x, 0, length, width, slope=-1j),
        Part(x, width / 4, length, width / 2, slope=1j),
        Part(x, 0, length, 0.025, tone=0.2),
    ]


def _steps(count: int, span: float) -> list[float]:
    """The middles of equal parts of a span around 0."""
    return [((index + 0.5) / count - 0.5) * span for index in range(count)]


def _raised(part: Part, height: float) -> list[Part]:
    """With a shadow on the roof that it stands on."""
    return [part._replace(colors=_SHADE, tone=0.0, lift=-height, glows=False), part]


FAR_DISC = _disc(0.88, tone=-0.08)
_TREE = (
    *_lobes(7, 0.28, 0.47, -0.2, 0.0),
    _disc(0.7, tone=-0.16),
    *_lobes(5, 0.19, 0.42, -0.02, 0.06),
    _disc(0.4, lift=0.06),
    *_lobes(3, 0.09, 0.24, 0.11, 0.15),
)
_PINE = (*_star(0.72, -0.22, 0), *_star(0.53, -0.06, 0.035), *_star(0.33, 0.08, 0.07))
_SNOWY_PINE = (
    *_star(0.72, -0.1, 0),
    *_star(0.52, 0.1, 0.03),
    *(part._replace(colors=hex_colors("dce8f0")) for part in _lobes(6, 0.2, 0.24, 0, 0.09)),
    *_star(0.27, 0.22, 0.05),
    _disc(0.24, lift=0.1, colors=hex_colors("f6fafc")),
)
_PALM = (
    *(
        Part(at.real, at.imag, 0.52, 0.15, 1, turn=turn, slope=at * 3)
        for turn in (tau * index / 8 + 0.2 * (index % 3) for index in range(8))
        for at in [polar(0.25, turn)]
    ),
    _disc(0.13, colors=hex_colors("8a6f45")),
)
_CACTUS = (
    Part(0, 0, 0.9, 0.2, 1, -0.18),
    *(_disc(0.3, x, 0.02) for x in (-0.36, 0.36)),
    _disc(0.48, tone=-0.05),
    _disc(0.24, tone=0.16, lift=0.06),
)
_ROCK = (
    Part(0.06, 0.04, 0.8, 0.72, 0.45, -0.2, turn=0.3),
    Part(-0.14, -0.1, 0.62, 0.6, 0.4, -0.14, turn=1.1),
    Part(0, 0, 0.6, 0.54, 0.4, 0.0, turn=0.5, lift=0.09),
    Part(0, 0, 0.3, 0.28, 0.35, 0.13, turn=0.9, lift=0.17),
)
_TERRACES = (1, -0.2, 0), (0.84, -0.08, 0.03), (0.62, 0.03, 0.06), (0.4, 0.12, 0.09)
_BUTTE = tuple(
    Part(x * size, y * size, 0.72 * size, 0.6 * size, 0.3, tone, turn=turn + size, lift=lift)
    for size, tone, lift in _TERRACES
    for x, y, turn in ((0.12, 0.05, 0.2), (-0.12, 0.1, 1.3), (-0.02, -0.13, 2.2))
)  # fmt: skip
_HOUSE = (
    *_gable(),
    *_raised(Part(0.28, -0.2, None, 0.11, colors=hex_colors("8c8580")), 0.06),
    *(Part(x, 0.26, 0.1, 0.15, colors=_GLASS, variants=(0, 0.6)) for x in (-0.25, 0.0)),
)
_WAREHOUSE = (
    *_gable(),
    *(Part(x, 0, 0.004, 1, colors=((10, 16, 28, 36),)) for x in _steps(18, 1)),
    *(
        Part(x, y, 0.055, 0.22, colors=hex_colors("dbe6ea"), variants=(0, 0.65))
        for x in _steps(4, 0.89)
        for y in (-0.24, 0.24)
    ),
    *(_disc(0.07, x, colors=_STEEL)._replace(variants=(0.5, 1)) for x in _steps(5, 0.9)),
)
_TOWER = (
    Part(tone=0.22),
    Part(0, 0, 0.94, 0.93, tone=-0.25),
    Part(0, 0, 0.92, 0.9, lift=-0.012),
    *_raised(Part(-0.14, -0.08, 0.46, 0.5, tone=0.16, variants=(0, 0.45)), 0.06),
    Part(-0.14, -0.08, 0.4, 0.43, tone=0.05, variants=(0, 0.45)),
    *(
        Part(x, y, 0.075, 0.04, colors=_WINDOWS, variants=(0.45, 0.75), glows=True)
        for x in (-0.3, -0.2, -0.1)
        for y in (-0.24, -0.16, -0.08)
    ),
    *_raised(_disc(0.3, -0.2 + 0.1j, 0.25)._replace(variants=(0.75, 1)), 0.06),
    _disc(0.22, -0.2 + 0.1j, 0.08)._replace(variants=(0.75, 1)),
    *(
        part
        for y, variants in ((0.24, (0.0, 1.0)), (0.06, (0.2, 0.9)), (-0.26, (0.55, 1.0)))
        for part in (
            *_raised(Part(0.3, y, None, 0.12, colors=_STEEL, variants=variants), 0.025),
            _disc(0.075, complex(0.3, y), colors=_DARK)._replace(variants=variants),
        )
    ),
    Part(0, 0.49, 0.7, 0.028, 1, colors=_NEON, variants=(0.15, 0.8), glows=True),
)
_STAND = (
    Part(colors=hex_colors("9aa2aa")),
    *(Part(0, y + 0.16, 0.97, 0.07, colors=hex_colors("7d8791")) for y in _steps(5, 0.62)),
    *(
        Part(x + y * 0.02, y + 0.17, None, 0.075, 1, colors=_CROWD, variants=(gap, gap + 0.8))
        for row, y in enumerate(_steps(5, 0.62))
        for seat, x in enumerate(_steps(27, 0.94))
        if seat % 9 != 4
        for gap in [(seat * 7 + row * 3) % 5 * 0.1 - 0.1]
    ),
    *_raised(Part(0, -0.32, 1.0, 0.36, colors=_WHITE), 0.06),
    *(Part(x, -0.32, 0.1, 0.36) for x in _steps(5, 1)),
)
_CAR = (
    Part(rounding=0.55),
    Part(-0.05, 0, 0.56, 0.8, 0.45, colors=_DARK),
    Part(-0.09, 0, 0.3, 0.74, 0.25, 0.08),
)
_BOAT = (
    Part(0.29, 0, None, 0.74, 0.3, colors=_WHITE, turn=pi / 4),
    Part(-0.1, 0, 0.8, 1, 0.35, colors=_WHITE),
    Part(-0.1, 0, 0.7, 0.72, 0.35, colors=hex_colors("c4a578")),
    *_raised(Part(0.06, 0, 0.36, 0.66, 0.4, colors=_DARK), 0.1),
    Part(0.02, 0, 0.28, 0.66, 0.3),
)
_SHIP = (
    Part(0.03, 0, 0.94, 1, 1, -0.2),
    Part(-0.2, 0, 0.6, 1, 0.3, -0.2),
    Part(0.02, 0, 0.93, 0.88, 1, colors=hex_colors("a8836c")),
    *(Part(x, y, 0.115, 0.18, colors=_CARGO) for x in _steps(5, 0.62) for y in _steps(4, 0.8)),
    *_raised(Part(-0.38, 0, 0.12, 0.94, 0.15, colors=_WHITE), 0.12),
    _disc(0.24, -0.4, colors=_DARK),
)  # fmt: skip
_LAMP = (
    Part(0, 0.3, 0.1, 0.75, 1, colors=hex_colors("59626e")),
    _disc(0.26, colors=hex_colors("454d59")),
    Part(0, 0.72, 0.24, 0.42, 0.8, colors=hex_colors("fff3d0"), glows=True),
)
_TANK = (
    _disc(1, tone=-0.2),
    _disc(0.93, lift=0.015),
    _disc(0.6, tone=0.08, lift=0.04),
    Part(0.26, 0, 0.48, 0.05, colors=_STEEL, tone=-0.2),
    _disc(0.14, colors=_STEEL, tone=-0.2),
)
_CONTAINER = (
    Part(tone=-0.16),
    Part(0, 0, 0.97, 0.86),
    *(Part(x, 0, 0.022, 0.8, tone=-0.1) for x in _steps(12, 0.94)),
)
_CRATES = tuple(
    part
    for x, y, variants in (
        (-0.25, -0.25, (0, 1)),
        (0.25, -0.25, (0, 1)),
        (-0.25, 0.25, (0, 1)),
        (0.25, 0.25, (0.4, 1)),
    )
    for part in (
        Part(x, y, 0.47, 0.47, tone=-0.2 * (1 + x), variants=variants),
        Part(x, y, 0.37, 0.37, tone=0.2 * y, variants=variants),
    )
)
_VENTS = (
    *_raised(Part(0, 0, 0.7, 0.7, variants=(0, 0.3)), 0.14),
    _disc(0.45, colors=_DARK)._replace(variants=(0, 0.3)),
    *(
        Part(0, y, 1.3, 0.3, colors=_WINDOWS, variants=(0.3, 0.45), glows=True)
        for y in (-0.25, 0.25)
    ),
    *_raised(Part(0, 0, 1.4, 1.0, tone=-0.1, variants=(0.45, 0.55)), 0.25),
)
_CRANE = (
    *(Part(x, 0, 0.13, 1, tone=-0.25) for x in (-0.43, 0.43)),
    *(Part(0, y, 1, 0.13, tone=-0.1) for y in (-0.36, 0.36)),
    Part(0, -1.2, 0.3, 3.2, colors=_SHADE, lift=-0.55),
    *(Part(x, -1.2, 0.07, 3.2) for x in (-0.12, 0.12)),
    *(Part(0, y - 1.5, 0.34, 0.04, turn=0.7 * (-1) ** n) for n, y in enumerate(_steps(12, 2.5))),
    *_raised(Part(0, 0.1, 0.5, 0.62, 0.15, colors=_WHITE), 0.08),
)
_CAR_PARK = (
    Part(rounding=0.1, tone=0.3),
    Part(0, 0, 0.98, 0.96, 0.08),
    *(Part(x, y, 0.004, 0.3, tone=0.5) for x in _steps(9, 0.945) for y in (-0.3, 0.3)),
)
_PIER = (
    Part(tone=-0.2),
    *(Part(0, y, 0.9, 0.05, tone=0.05 * (index % 3)) for index, y in enumerate(_steps(16, 1))),
)
_YARD = (Part(rounding=0.05, colors=hex_colors("d8c07a")), Part(0, 0, 0.985, 0.98, 0.04))
_LAWN = (Part(rounding=0.2, tone=0.25), Part(0, 0, 0.96, 0.95, 0.17))
_RIPPLE = (Part(0, 0, 1, 0.06, 1), Part(0.3, -0.2, 0.6, 0.06, 1))
_TUFT = tuple(Part(turn * 0.5, 0, 0.13, 0.8, 1, turn=-turn) for turn in (-0.5, 0.0, 0.5))
_PEBBLES = (_disc(0.4), _disc(0.28, 0.45 + 0.2j), _disc(0.2, -0.1 + 0.5j))

_LEAVES = hex_colors("5f9160 6b9c62 578a62 7aa465")
MODELS: dict[str, Model] = {
    "tree": Model(_TREE, (6, 6), _LEAVES, 0.9, "round", solid=0.6),
    "pine": Model(_PINE, (5, 5), hex_colors("3f7560 467c5c 386c5e"), 1.7, "cone", solid=0.6),
    "snowy pine": Model(_SNOWY_PINE, (5, 5), hex_colors("47756e 527f74"), 1.7, "cone", solid=0.6),
    "palm": Model(_PALM, (6, 6), hex_colors("6c9458 7c9c55"), 0.9, "round", solid=0.2),
    "bush": Model(_TREE[:8] + _TREE[-3:], (2, 2), _LEAVES, 0.4, "round", solid=0),
    "cactus": Model(_CACTUS, (2, 2), hex_colors("6d9363 7a9c68"), 2.0, "round", solid=0.3),
    "rock": Model(_ROCK, (2.5, 2.5), hex_colors("9da3a0 a9aaa0 90989a"), 0.4, "round", solid=0.85),
    "butte": Model(_BUTTE, (20, 20), hex_colors("c4835a bd7a56 cb9064"), 0.4, "round", solid=0.85),
    "tank": Model(_TANK, (12, 12), hex_colors("dfe2de c9d2d6"), 0.6, "round"),
    "lamp": Model(_LAMP, (2.4, 2.4), _STEEL, 2.6, "cone", solid=0.2),
    "house": Model(_HOUSE, (11, 8), hex_colors("b06a54 8a6a5a 6c7885 a5795a"), 0.6),
    "warehouse": Model(_WAREHOUSE, (30, 18), hex_colors("7f9db3 c2a477 b0776a 739c98"), 0.4),
    "tower": Model(_TOWER, (20, 18), hex_colors("7c859c 8d8496 6f8496 958f94 6c7390"), 0.8),
    "stand": Model(_STAND, (26, 10), hex_colors("c9584c 4a7fb5"), 0.6),
    "tent": Model(tuple(_gable()), (5, 4), hex_colors("e9e6dc cf6a5a 5b8fc4 dcb65c"), 0.6),
    "container": Model(_CONTAINER, (12, 2.5), _CARGO, 1.3),
    "crates": Model(_CRATES, (3, 3), hex_colors("b8976a a98a62 7f97a6"), 0.4),
    "crane": Model(_CRANE, (7, 6.5), hex_colors("d9a441 c9584c"), 1.0, overhang=2.5),
    "vents": Model(_VENTS, (3, 3), _STEEL, 0.1),
    "sign": Model((Part(rounding=1, colors=_NEON, glows=True),), (12, 0.5), _NEON, 0.1),
    "car": Model(_CAR, (4.2, 1.8), _PAINTS, 0.4, is_rounded=True),
    "boat": Model(_BOAT, (9, 3), hex_colors("e9ebe6 4a7ba6 b5574a"), 0.3, is_rounded=True),
    "ship": Model(_SHIP, (56, 12), hex_colors("38587c 8c4640 3c4656"), 0.25, is_rounded=True),
    "yard": Model(_YARD, (30, 20), hex_colors("a9aca8"), solid=0),
    "lawn": Model(_LAWN, (20, 20), hex_colors("8db07c"), solid=0),
    "car park": Model(_CAR_PARK, (28, 17), hex_colors("79818b"), solid=0),
    "pier": Model(_PIER, (2.4, 16), hex_colors("b39670"), solid=0),
    "tuft": Model(_TUFT, (1, 1), ((40, 80, 40, 44), (255, 255, 220, 56)), solid=0),
    "pebbles": Model(_PEBBLES, (1, 1), ((40, 36, 40, 36), (255, 255, 255, 56)), solid=0),
    "ripple": Model(_RIPPLE, (3, 3), ((255, 255, 255, 40),), solid=0),
}  # fmt: skip
