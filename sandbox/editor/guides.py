"""What a tool shows on the map. Positions are in meters; the screen picks sizes and colors."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pymunk import Vec2d

Tone = Literal["plain", "active", "faint"]


class GuideLine(NamedTuple):
    points: Sequence[Vec2d]
    tone: Tone = "active"
    closed: bool = False


class Handle(NamedTuple):
    at: Vec2d
    tone: Tone = "plain"


class Caption(NamedTuple):
    at: Vec2d
    text: str


Guide = GuideLine | Handle | Caption


def box(corner: Vec2d, opposite: Vec2d, tone: Tone = "active") -> GuideLine:
    corners = [corner, Vec2d(opposite.x, corner.y), opposite, Vec2d(corner.x, opposite.y)]
    return GuideLine(corners, tone, closed=True)
