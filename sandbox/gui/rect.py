"""Rectangles to lay screens out with. The origin is top left, and y points down."""

from typing import NamedTuple

from sandbox.gui.theme import GAP


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center_x(self) -> float:
        return self.x + self.width / 2

    @property
    def center_y(self) -> float:
        return self.y + self.height / 2

    @property
    def center(self) -> tuple[float, float]:
        return self.center_x, self.center_y

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def intersection(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(0.0, right - x), max(0.0, bottom - y))

    def overlaps(self, other: "Rect") -> bool:
        shared = self.intersection(other)
        return shared.width > 0 and shared.height > 0

    def moved(self, dx: float, dy: float) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def inset(self, x: float, y: float | None = None) -> "Rect":
        y = x if y is None else y
        return Rect(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)

    def place(self, width: float, height: float, across: float = 0.5, down: float = 0.5) -> "Rect":
        """A box inside this one: centered, or from 0 (left, top) to 1 (right, bottom)."""
        x = self.x + (self.width - width) * across
        y = self.y + (self.height - height) * down
        return Rect(round(x), round(y), width, height)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """The piece and the rest, as with the other cuts."""
        x, y, width, whole = self
        return Rect(x, y, width, height), Rect(x, y + height + gap, width, whole - height - gap)

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        rest, piece = self.cut_top(self.height - height - gap, gap)
        return piece, rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        x, y, whole, height = self
        return Rect(x, y, width, height), Rect(x + width + gap, y, whole - width - gap, height)

    def cut_right(self, width: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        rest, piece = self.cut_left(self.width - width - gap, gap)
        return piece, rest

    def columns(self, count: int, gap: float = GAP) -> list["Rect"]:
        step = (self.width + gap) / count
        return [Rect(self.x + i * step, self.y, step - gap, self.height) for i in range(count)]

    def rows(self, count: int, gap: float = GAP) -> list["Rect"]:
        step = (self.height + gap) / count
        return [Rect(self.x, self.y + i * step, self.width, step - gap) for i in range(count)]


class Column:
    """Hands out the rows of a rectangle from the top down."""

    def __init__(self, rect: Rect, gap: float = GAP) -> None:
        self.rest = rect
        self._gap = gap

    def take(self, height: float, gap: float | None = None) -> Rect:
        row, self.rest = self.rest.cut_top(height, self._gap if gap is None else gap)
        return row
