"""The one palette, for the window, track cards and reports. Colors are RGBA, 0 to 255."""

from sandbox.core.surfaces import SurfaceName

Color = tuple[int, int, int, int]

# Panels and text
BACKDROP: Color = (21, 27, 35, 255)
PANEL: Color = (31, 39, 50, 255)
RAISED: Color = (46, 57, 72, 255)
HOVER: Color = (61, 75, 93, 255)
RULE: Color = (72, 86, 104, 255)
TEXT: Color = (240, 242, 238, 255)
MUTED: Color = (160, 173, 187, 255)
FAINT: Color = (112, 126, 143, 255)
ACCENT: Color = (255, 186, 73, 255)
GOOD: Color = (104, 211, 160, 255)
BAD: Color = (255, 122, 112, 255)
INFO: Color = (120, 190, 245, 255)

# The map
SURFACE_COLORS: dict[SurfaceName, Color] = {
    "asphalt": (88, 96, 108, 255),
    "wet": (66, 88, 116, 255),
    "gravel": (203, 178, 136, 255),
    "grass": (158, 187, 143, 255),
    "ice": (192, 218, 232, 255),
}
ROAD_LINE: Color = (240, 240, 232, 255)
CURB: Color = (216, 84, 74, 255)
"""Alternates with ROAD_LINE."""
WALL: Color = (38, 45, 57, 255)
SKID: Color = (24, 27, 33, 255)
CONE: Color = (250, 130, 50, 255)
BARREL: Color = (66, 133, 205, 255)
JUDGED: Color = (226, 110, 190, 255)
"""Clipping points and outer zones."""
SHADOW: Color = (15, 22, 30, 56)
SMOKE_COLORS: dict[SurfaceName, Color] = {
    "asphalt": (244, 244, 240, 120),
    "wet": (205, 226, 245, 80),
    "gravel": (240, 224, 192, 170),
    "grass": (128, 124, 84, 80),
    "ice": (255, 255, 255, 170),
}
MARK_COLORS: dict[SurfaceName, Color] = {
    "asphalt": (24, 27, 33, 125),
    "wet": (150, 175, 205, 70),
    "gravel": (122, 96, 60, 130),
    "grass": (92, 98, 58, 130),
    "ice": (120, 160, 185, 110),
}
CAR: Color = (255, 186, 73, 255)
RIVAL_COLORS: tuple[Color, ...] = (
    CAR,
    (70, 170, 255, 255),
    (240, 70, 70, 255),
    (244, 244, 240, 255),
    (70, 215, 130, 255),
    (175, 110, 250, 255),
    (255, 140, 205, 255),
    (200, 245, 60, 255),
    (40, 230, 230, 255),
    (255, 120, 20, 255),
)
"""For cars whose own colors are too much alike."""
BRAKE_LIGHT: Color = (255, 48, 48, 255)
GHOST: Color = (190, 225, 255, 255)

WHEEL_COLORS: tuple[Color, ...] = (
    (110, 195, 250, 255),
    (20, 175, 135, 255),
    (245, 230, 90, 255),
    (240, 110, 45, 255),
)
"""In the order of WHEEL_NAMES, cool in front and warm behind. After Okabe and Ito's set, which
stays distinct with color blindness."""

SERIES_COLORS: tuple[Color, ...] = (
    ACCENT,
    INFO,
    (214, 133, 180, 255),
    GOOD,
    TEXT,
    (150, 135, 245, 255),
)
"""For setups or runs side by side: A, B and so on."""


def rgb(digits: str) -> Color:
    """From six hex digits, with or without a `#`."""
    red, green, blue = bytes.fromhex(digits.removeprefix("#"))
    return red, green, blue, 255


def hex_colors(words: str) -> tuple[Color, ...]:
    return tuple(map(rgb, words.split()))


def fade(color: Color, opacity: float) -> Color:
    return color[0], color[1], color[2], round(color[3] * opacity)


def mix(start: Color, end: Color, share: float) -> Color:
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue, alpha
