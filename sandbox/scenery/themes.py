"""Each theme's colors, and its recipe for filling the land. Sizes are meters, chosen by eye."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from sandbox.core.palette import ROAD_LINE, SURFACE_COLORS, Color, hex_colors, rgb
from sandbox.core.surfaces import SurfaceName
from sandbox.track.spec import Theme, TrackSpec

Range = tuple[float, float]


class Scatter(NamedTuple):
    """At most one item in each cell of an endless grid."""

    kind: str
    cell: float
    size: Range
    chance: float = 1.0
    cover: Range = (0.0, 1.0)
    """The values of the land's cover, a smooth noise, at which it grows. This makes clumps."""
    clearance: float = 3.5
    """From a road's edge to its own."""
    in_grid: bool = False
    """Whether they stand in line, as buildings do."""


class Contents(NamedTuple):
    """What stands in rows on a yard."""

    kind: str
    pitch: tuple[float, float]
    chance: float
    crosswise: bool = False


class RoadsideRow(NamedTuple):
    """Items at even steps along the roadside, wherever there is room."""

    kind: str
    pitch: float
    length: Range
    width: Range
    setback: float
    """From the road's edge to its own."""
    districts: Range = (0.0, 1.0)
    """Each stretch of roadside draws a number from 0 to 1, and has the rows that list it."""
    chance: float = 1.0
    where: Literal["land", "water", "quay", "start"] = "land"
    contents: Contents | None = None
    crosswise: bool = False
    """Whether its length points at the road."""


Light = tuple[float, float, float]
"""What multiplies a surface's red, green and blue."""


class Sky(NamedTuple):
    """The light and the distance, as seen in perspective."""

    zenith: Color = rgb("6fa8dc")
    haze: Color = rgb("dfe6df")
    sun: Light = (0.5, 0.42, 0.24)
    """On level ground, on top of the shade."""
    shade: Light = (0.62, 0.68, 0.84)
    clearness: float = 300.0
    """The meters at which haze hides half of what is there."""
    skyline: Literal["hills", "peaks", "mesas", "towers"] = "hills"
    distance: Color = rgb("7f9fb0")
    """Of the skyline, before the haze."""


class ThemeStyle(NamedTuple):
    ground: tuple[Color, Color]
    """In the open, and where the cover is thickest."""
    cliff: Color = rgb("9a9788")
    """Where the land is too steep for anything to grow."""
    sky: Sky = Sky()
    natural: tuple[SurfaceName, ...] = ("grass",)
    """The runoffs that the ground can stand for. Any other is painted beside the road."""
    grass: Color | None = None
    """For painted patches, where green would be out of place."""
    verge: tuple[float, Color] | None = None
    """The width and the color of a shoulder or a sidewalk."""
    center_line: Color | None = ROAD_LINE
    crosswalks: bool = False
    marker_posts: bool = False
    roughness: float = 0.0
    """The height of the hummocks in the relief shading."""
    pattern: Literal["mown", "slabs"] | None = None
    water: Literal["lakes", "sea"] | None = None
    water_colors: tuple[Color, ...] = hex_colors("c9c7a3 86b9bd 6aa3b4")
    """The shore, the shallows and the deep."""
    guardrails: Literal["bends", "everywhere"] | None = None
    shadow: Color = (42, 34, 16, 255)
    """What a shadow takes away from red, green and blue."""
    night: Color | None = None
    """What is left of white where no lamp shines."""
    tree: str = "tree"
    """What the author's trees and woods are."""
    rows: tuple[RoadsideRow, ...] = ()
    """Where two would overlap, the earlier one stays."""
    scatter: tuple[Scatter, ...] = ()
    colors: Mapping[str, tuple[Color, ...]] = {}
    """In place of those of the models."""


_PARKED = Contents("car", (2.94, 10.2), 0.6, crosswise=True)
_STACKED = Contents("container", (12.8, 2.9), 0.8)
_PLANTED = Contents("tree", (8.0, 8.0), 0.75)
_TUFTS = Scatter("tuft", 3.6, (0.6, 1.1), 0.55)
_PEBBLES = Scatter("pebbles", 4.5, (0.5, 1.2), 0.6)


def _lamps(pitch: float, districts: Range = (0.0, 1.0)) -> RoadsideRow:
    return RoadsideRow("lamp", pitch, (2.4, 2.4), (2.4, 2.4), 2.0, districts)


def _car_parks(districts: Range, setback: float = 6.0) -> RoadsideRow:
    return RoadsideRow("car park", 31, (28, 28), (17, 17), setback, districts, contents=_PARKED)


STYLES: dict[Theme, ThemeStyle] = {
    "forest": ThemeStyle(
        ground=(rgb("a3bd83"), rgb("6f9a6c")),
        sky=Sky(rgb("74aad8"), rgb("e4e9d8"), skyline="peaks", distance=rgb("6c94a0")),
        verge=(1.3, rgb("b9b897")),
        center_line=rgb("ecd28a"),
        marker_posts=True,
        roughness=3.0,
        water="lakes",
        guardrails="bends",
        tree="pine",
        rows=(RoadsideRow("house", 34, (9, 12), (6.5, 8), 9, (0.0, 0.12), 0.7),),
        scatter=(
            _TUFTS,
            Scatter("bush", 6, (1.3, 2.8), 0.4, (0.2, 0.55), 1.8),
            Scatter("rock", 10, (1.4, 4.2), 0.35, (0.0, 0.36)),
            Scatter("tree", 8, (4.5, 8.5), 0.8, (0.3, 0.47), 3.2),
            Scatter("pine", 4.6, (4.0, 7.6), 0.9, (0.42, 1.0), 3.2),
        ),
        colors={"tree": hex_colors("7aa85e 8ab562 6b9c62 9ab862 d9b54f 7aa465 d98f4a")},
    ),
    "harbor": ThemeStyle(
        ground=(rgb("c6c4b6"), rgb("b4b8ae")),
        natural=("grass", "asphalt"),
        sky=Sky(rgb("6f9fe0"), rgb("f6e4d6"), (0.52, 0.41, 0.24), (0.55, 0.62, 0.78), 420),
        verge=(2.4, rgb("dedbcc")),
        crosswalks=True,
        pattern="slabs",
        water="sea",
        water_colors=hex_colors("dcd9cb 4f8fa3 5a9db0"),
        rows=(
            _lamps(38),
            RoadsideRow("crane", 52, (7, 7), (6.5, 6.5), 4.8, (0.0, 0.45), where="quay"),
            RoadsideRow("ship", 70, (48, 58), (11, 12), 13.5, (0.0, 0.45), where="water"),
            RoadsideRow("pier", 17, (2.4, 2.4), (16, 16), 12.3, (0.45, 1.0), where="water"),
            RoadsideRow(
                "boat", 4.25, (8, 11), (2.6, 3.2), 14, (0.45, 1.0), 0.6, "water", crosswise=True
            ),
            RoadsideRow("yard", 30, (28, 28), (20, 20), 6, (0.0, 0.4), contents=_STACKED),
            RoadsideRow("warehouse", 34, (24, 31), (14, 19), 8, (0.4, 0.68)),
            _car_parks((0.68, 0.8)),
            RoadsideRow("tank", 15, (12, 12), (12, 12), 8, (0.8, 0.9)),
            RoadsideRow("lawn", 20, (18, 18), (10, 10), 5, contents=_PLANTED),
            RoadsideRow("yard", 30, (28, 28), (20, 20), 31, (0.3, 0.8), contents=_STACKED),
            RoadsideRow("warehouse", 36, (24, 33), (14, 20), 31),
            RoadsideRow("yard", 16, (14, 14), (11, 11), 6.5, contents=_STACKED),
            RoadsideRow("warehouse", 18, (13, 16), (9, 11), 20),
            RoadsideRow("container", 14, (12, 12), (2.5, 2.5), 7, chance=0.3),
        ),
        scatter=(
            _PEBBLES,
            Scatter("crates", 9, (2.2, 3.8), 0.25, (0.44, 0.6), 5.6),
            Scatter("container", 14, (12, 12), 0.7, (0.0, 0.42), 9.1, in_grid=True),
            Scatter("tree", 8, (4.5, 7.5), 0.6, (0.62, 1.0), 5),
            Scatter("warehouse", 42, (26, 34), 0.9, (0.45, 0.6), 21, in_grid=True),
        ),
    ),
    "city": ThemeStyle(
        ground=(rgb("8b8f98"), rgb("7a8a84")),
        natural=("grass", "asphalt"),
        sky=Sky(
            rgb("11142e"),
            rgb("463570"),
            (0.07, 0.09, 0.13),
            (0.24, 0.26, 0.5),
            240,
            "towers",
            rgb("1c1c3e"),
        ),
        verge=(3.6, rgb("aeb0b4")),
        water_colors=hex_colors("aeb0b4 46709c 3c6390"),
        shadow=(26, 26, 20, 255),
        crosswalks=True,
        pattern="slabs",
        night=(122, 130, 176, 255),
        rows=(
            _lamps(34),
            _car_parks((0.0, 0.14)),
            RoadsideRow("lawn", 28, (25, 25), (18, 18), 5, (0.14, 0.26), contents=_PLANTED),
            RoadsideRow("tower", 23, (17, 21.5), (15, 21), 5.5),
            RoadsideRow("tower", 13, (10, 12), (9, 13), 5.5),
            RoadsideRow("tower", 14, (10, 13), (10, 13), 22),
            RoadsideRow("tree", 9, (4.5, 4.5), (4.5, 4.5), 4.6, chance=0.8),
        ),
        scatter=(
            _PEBBLES,
            Scatter("tree", 7, (4.5, 7.5), 0.7, (0.68, 1.0), 5),
            Scatter("tower", 22, (14, 20), 0.95, (0.0, 0.64), 5.6, in_grid=True),
        ),
    ),
    "circuit": ThemeStyle(
        ground=(rgb("9cc083"), rgb("86b079")),
        sky=Sky(rgb("5c9fe0"), rgb("d9e9ec"), clearness=430, distance=rgb("6f9f98")),
        verge=(1.8, rgb("6fa88a")),
        center_line=None,
        roughness=0.6,
        pattern="mown",
        water="lakes",
        guardrails="everywhere",
        rows=(
            RoadsideRow("stand", 28, (26, 26), (10, 10), 10, where="start"),
            RoadsideRow("stand", 28, (26, 26), (10, 10), 11, (0.0, 0.3)),
            RoadsideRow("warehouse", 36, (28, 33), (11, 13), 12, (0.3, 0.38)),
            RoadsideRow("tent", 8, (4.5, 6), (4, 4.5), 11.5, (0.38, 0.56), 0.75),
            _car_parks((0.0, 0.5), setback=25),
        ),
        scatter=(
            _TUFTS._replace(chance=0.3),
            Scatter("bush", 7, (1.5, 3), 0.35, (0.44, 0.6), 10),
            Scatter("tree", 6.5, (4.5, 9), 0.8, (0.53, 1.0), 10),
        ),
    ),
    "desert": ThemeStyle(
        ground=(rgb("e3c597"), rgb("d4a878")),
        natural=("grass", "gravel"),
        cliff=rgb("bd7a56"),
        sky=Sky(
            rgb("5f9fdc"),
            rgb("f8dfc6"),
            (0.47, 0.42, 0.28),
            (0.62, 0.6, 0.74),
            420,
            "mesas",
            rgb("b9776a"),
        ),
        verge=(1.8, rgb("c9ad88")),
        center_line=rgb("f0cd74"),
        marker_posts=True,
        roughness=4.5,
        shadow=(36, 44, 30, 255),
        grass=rgb("c2b880"),
        tree="palm",
        rows=(
            RoadsideRow("house", 24, (9, 13), (7, 8), 9, (0.0, 0.1), 0.8),
            RoadsideRow("tank", 31, (5, 5), (5, 5), 10, (0.0, 0.1)),
            RoadsideRow("palm", 9, (6.5, 6.5), (6.5, 6.5), 4, (0.0, 0.16), 0.6),
        ),
        scatter=(
            _PEBBLES,
            _TUFTS._replace(cell=6, chance=0.4),
            Scatter("bush", 6, (1.1, 2.4), 0.35, (0.2, 0.52), 2),
            Scatter("cactus", 10, (1.7, 2.8), 0.45, (0.0, 0.55), 4),
            Scatter("rock", 7, (1.2, 4.6), 0.45, (0.5, 1.0), 4),
            Scatter("butte", 17, (12, 27), 0.85, (0.6, 1.0), 5),
        ),
        colors={
            "bush": hex_colors("a3a56f 96a070 b3a46e"),
            "tuft": hex_colors("c2ac70 b0a468"),
            "pebbles": hex_colors("c9a478 ead2a8"),
            "rock": hex_colors("c69468 bb8862 cfa57a"),
            "house": hex_colors("d9d2c0 7fa6a3 bd7a5c"),
        },
    ),
    "snow": ThemeStyle(
        ground=(rgb("e9eff4"), rgb("d5e1ea")),
        cliff=rgb("8f9aa6"),
        sky=Sky(
            rgb("7fa9dc"),
            rgb("ece4e6"),
            (0.46, 0.32, 0.13),
            (0.62, 0.71, 0.87),
            320,
            "peaks",
            rgb("8fa3c8"),
        ),
        verge=(1.7, rgb("fafcfd")),
        roughness=3.0,
        water="lakes",
        water_colors=hex_colors("fafcfd c2dfea a9d0e2"),
        guardrails="bends",
        shadow=(46, 34, 14, 255),
        grass=rgb("dde7ee"),
        marker_posts=True,
        tree="snowy pine",
        rows=(
            RoadsideRow("house", 21, (9, 13), (7, 8.5), 8, (0.0, 0.2), 0.8),
            _lamps(30, (0.0, 0.2)),
        ),
        scatter=(
            _PEBBLES._replace(chance=0.35),
            Scatter("rock", 12, (1.4, 3.8), 0.35, (0.0, 0.5)),
            Scatter("snowy pine", 5.4, (3.6, 7.4), 0.8, (0.45, 1.0), 3.4),
        ),
        colors={
            "rock": hex_colors("8f9aa6 a0a9b3"),
            "house": hex_colors("a8544a 7a5f52 dfe7ee"),
            "bush": hex_colors("c9d8dc"),
            "pebbles": hex_colors("d5e1ea c6d5e2"),
        },
    ),
}

_PALER = 22


def style_of(spec: TrackSpec) -> ThemeStyle:
    """With no theme, the ground is the runoff, paler than a road of its kind."""
    if spec.theme:
        return STYLES[spec.theme]
    red, green, blue, alpha = SURFACE_COLORS[spec.runoff]
    lift = _PALER * (spec.runoff == spec.surface)
    ground = red + lift, green + lift, blue + lift, alpha
    return ThemeStyle((ground, ground), natural=(spec.runoff,))
